"""Measuring a run against the exact optimum, and the geometry of two-state models."""
