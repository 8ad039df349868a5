"""The preview: a site held in memory, rebuilt on every save, and served to this computer alone."""

from exactbook.book.preview.server import Server
from exactbook.book.preview.state import Preview
from exactbook.book.preview.watching import changes

__all__ = ["Preview", "Server", "changes"]
