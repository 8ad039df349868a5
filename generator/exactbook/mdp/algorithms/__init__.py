"""One algorithm a file, each written as a textbook gives it and returning its whole trace.

`sweeps` holds what the iterative methods share, and `programs` what the two linear programs do.
"""
