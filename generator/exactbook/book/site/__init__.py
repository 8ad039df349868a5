"""Pages in, every file of the site out.

The stages: gather the assets (styles, scripts, Python, search index, licences), render each page
through its template, and pack the result for reading offline.
"""

from exactbook.book.site.assembly import assemble

__all__ = ["assemble"]
