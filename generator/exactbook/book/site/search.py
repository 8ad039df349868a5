"""What the search box looks through. It is a script, because `file://` forbids fetching."""

import json
from collections.abc import Sequence
from urllib.parse import quote

from exactbook.book.page import Page
from exactbook.book.site.assets import VENDOR, Assets

PREVIEW_INDEX = "assets/search-index.js"


def add_search(assets: Assets, pages: Sequence[Page], *, preview: bool) -> dict[str, str]:
    lessons = [[quote(page.path), page.title, _sections(page)] for page in pages]
    index = f"exactbook.searchIndex = {json.dumps(lessons, separators=(',', ':'))};\n".encode()
    if preview:
        # A hash here would change every page of the site whenever one lesson is saved.
        path = PREVIEW_INDEX
        assets.files[path] = index
    else:
        path = assets.add("search-index.js", index)
    engine = assets.add("minisearch.js", (VENDOR / "minisearch.js").read_bytes())
    return {"index": path, "engine": engine}


def _sections(page: Page) -> list[tuple[str, str, str]]:
    """The first has no anchor: it stands for the lesson itself."""
    opening = " ".join([page.description, *(s.text for s in page.sections if not s.anchor)])
    headed = [(s.anchor, s.title, s.text) for s in page.sections if s.anchor]
    return [("", page.title, opening.strip()), *headed]
