"""The Python in a lesson: where it runs, and how what it computes is shown."""
