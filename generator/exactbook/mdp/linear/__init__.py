"""Exact linear algebra: the textbook method with its steps, and faster ones without."""
