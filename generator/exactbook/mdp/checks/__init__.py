"""Judges of an answer. They work out their own Q-values, so a fault in `bellman` cannot hide."""
