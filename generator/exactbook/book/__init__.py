"""From a course to its site."""
