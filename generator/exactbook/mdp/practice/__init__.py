"""The arithmetic of practice: small problems drawn from a seed, and what each slip would give."""
