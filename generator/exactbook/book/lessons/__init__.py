"""Each lesson by itself: read, run, outlined, and kept until something that it read changes."""
