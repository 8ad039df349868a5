"""The built-in kinds of problem. Each is one function, as a course’s own would be."""
