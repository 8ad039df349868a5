"""Policy iteration done wrong on purpose, to show what goes wrong."""
