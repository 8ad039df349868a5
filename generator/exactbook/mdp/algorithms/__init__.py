"""One algorithm a file, each written as a textbook gives it and returning its whole trace.

Three files serve the others: `sweeps` the iterative methods, `programs` the linear programs, and
`settling` the total reward.
"""
