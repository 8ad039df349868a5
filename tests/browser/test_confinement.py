"""An author's own scripts run, and reach no other host."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from exactbook.book import build
from tests.book.courses import MODEL, cell, write
from tests.browser.widgets import live

LAB = """\
from exactbook.mdp import load
from exactbook.widgets.gallery import PolicyLab
PolicyLab(load("m.toml"))"""


@pytest.fixture
def other_host(tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_scripts_are_confined_and_widgets_still_work(tmp_path, browser, other_host):
    script = f"""<script>fetch("{other_host}", {{mode: "no-cors"}})
      .then(() => "reached", () => "refused").then((word) => (document.title = word))</script>"""
    files = {
        "a.md": f"{script}⏎⏎[Slides](slides.html)⏎{cell(LAB)}",
        "slides.html": f"<!DOCTYPE html>⏎{script}",
        "m.toml": MODEL,
    }
    build(write(tmp_path / "course", files), tmp_path / "site")
    with browser.new_page() as page:
        for path, outcome in [
            ("course/slides.html", "reached"),
            ("site/slides.html", "refused"),
            ("site/a.html", "refused"),
        ]:
            page.goto((tmp_path / path).as_uri())
            expect(page).to_have_title(outcome)
            assert page.evaluate("document.compatMode") == "CSS1Compat"
        live(page, "policy-lab")
