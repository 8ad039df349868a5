"""One algorithm a file, each written as a textbook gives it and returning its whole trace."""
