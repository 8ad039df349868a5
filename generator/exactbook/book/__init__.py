"""From a course to its site, and the few names that a lesson's cells import."""

from exactbook.book.builder import build
from exactbook.book.cells.values import Markdown, TeX, listing, matrix
from exactbook.book.errors import BuildError

__all__ = ["BuildError", "Markdown", "TeX", "build", "listing", "matrix"]
