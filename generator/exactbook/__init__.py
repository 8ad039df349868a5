"""A static-site generator for interactive lessons, with an exact solver for decision processes."""
