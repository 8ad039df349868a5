import io
import json
import posixpath
import re
from dataclasses import replace
from hashlib import sha256
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from exactbook.book.errors import BuildError
from exactbook.book.site import assemble
from tests.book.site.outline_course import course_of, lesson, site_of


def soup(site, path):
    return BeautifulSoup(site[path], "html.parser")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pages = [lesson("index.html"), lesson("un été/a#b.html"), lesson("last.html")]
    course = course_of(tmp_path_factory.mktemp("course"), pages)
    return assemble(course, pages, attachments={"data.csv": b"1,2\n"})


def test_every_address_is_relative_and_leads_to_a_file(site):
    addresses = [
        (path, address)
        for path in site
        if path.endswith(".html")
        for tag in soup(site, path).find_all()
        for name in ("href", "src", "data-index", "data-engine")
        if (address := tag.get(name)) and not address.startswith(("#", "data:"))
    ]
    (sheet,) = (path for path in site if path.endswith(".css"))
    addresses += [(sheet, url) for url in re.findall(r"url\(([^)#]+)\)", site[sheet].decode())]
    assert len(addresses) > 50
    for path, address in addresses:
        assert posixpath.normpath(posixpath.join(path, "..", unquote(address))) in site


def test_assets_are_named_by_their_content(site):
    assets = [path for path in site if path.startswith("assets/")]
    assert assets
    for path in assets:
        assert sha256(site[path]).hexdigest().startswith(path.split(".")[-2])


def test_the_zip_is_the_site_without_its_ways_of_going_offline(site):
    with ZipFile(io.BytesIO(site["queues.zip"])) as zipped:
        assert set(zipped.namelist()) == set(site) - {"queues.zip", "service-worker.js"}
        assert zipped.read("data.csv") == b"1,2\n"
        assert b"queues.zip" not in zipped.read("index.html")
        assert {entry.date_time for entry in zipped.infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert b"queues.zip" in site["index.html"]


def test_the_service_worker_saves_all_but_the_zip(site):
    release = json.loads(re.match(rb"const RELEASE = (.*);", site["service-worker.js"])[1])
    assert set(release["files"]) == set(site) - {"queues.zip", "service-worker.js"}


def test_a_changed_attachment_alone_is_a_new_release(tmp_path):
    pages = [lesson("index.html")]
    first, again, changed = (
        assemble(course_of(tmp_path, pages), pages, attachments={"a.txt": text})
        for text in (b"one", b"one", b"two")
    )
    assert first == again
    assert first["service-worker.js"] != changed["service-worker.js"]


def test_licences_ship_with_the_site(site):
    text = site[soup(site, "index.html").find(string="Third-party licences").parent["href"][2:]]
    for name in ("katex", "pyodide", "minisearch", "source-serif-4", "htpy", "markupsafe"):
        assert f"\n{name}\n" in text.decode().lower()


def test_a_preview_changes_only_the_edited_page_and_the_index(tmp_path):
    before = site_of(tmp_path, [lesson("index.html"), lesson("a.html", text="old")])
    after = site_of(tmp_path, [lesson("index.html"), lesson("a.html", text="new")])
    assert {path for path in after if after[path] != before[path]} == {
        "a.html",
        "assets/search-index.js",
    }
    assert not {"queues.zip", "service-worker.js"} & set(after)


def test_a_preview_shows_a_new_title_on_the_neighbouring_page(tmp_path):
    pages = [lesson("index.html"), lesson("a.html")]
    site_of(tmp_path, pages)
    pages[1] = replace(pages[1], title_html="Renamed")
    assert "Renamed" in soup(site_of(tmp_path, pages), "index.html").select_one("[rel=next]").text


def test_a_course_without_a_front_page_gets_a_list_of_its_lessons(tmp_path):
    site = site_of(tmp_path, [lesson("a.html"), lesson("b/c.html")])
    links = soup(site, "index.html").select(".contents a")
    assert [link["href"] for link in links] == ["./a.html", "./b/c.html"]


def test_a_page_does_not_grow_with_the_course(tmp_path):
    def built(length):
        pages = [lesson("index.html"), *(lesson(f"{n:04}.html") for n in range(length))]
        return site_of(tmp_path, pages)

    short, long = built(100), built(1000)
    assert len(short["0050.html"]) == len(long["0050.html"])
    assert soup(long, "0999.html").select_one("[aria-current=page]")["href"] == "./0999.html"
    assert soup(long, "0500.html").select_one(".all-lessons")["href"] == "./all-lessons.html"
    assert len(soup(long, "all-lessons.html").select(".contents a")) == 1001


def test_titles_stay_text(tmp_path):
    title = '<b>"{{ 1 + 1 }}"</b> & co'
    page = soup(site_of(tmp_path, [lesson("a.html")], title=title), "index.html")
    assert page.title.text == page.h1.text == page.select_one(".course-title").text == title


def test_a_file_that_the_site_would_overwrite_is_refused(tmp_path):
    pages = [lesson("index.html")]
    with pytest.raises(BuildError, match=r"queues\.zip: the site needs the name"):
        assemble(course_of(tmp_path, pages), pages, attachments={"queues.zip": b"mine"})
