"""Markov chains: where they go, the loops that they end in, and what they earn."""
