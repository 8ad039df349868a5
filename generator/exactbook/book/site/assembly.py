"""The site's files, put together."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from exactbook.book.course import INDEX, Course
from exactbook.book.errors import BuildError, Fault
from exactbook.book.page import Page
from exactbook.book.site import bundles, offline
from exactbook.book.site.assets import Assets
from exactbook.book.site.navigation import Navigation, outline
from exactbook.book.site.runtime import add_runtime
from exactbook.book.site.search import add_search
from exactbook.book.site.styles import add_styles
from exactbook.book.site.templates import Templates

ALL_LESSONS = "all-lessons.html"


def assemble(
    course: Course,
    pages: Sequence[Page],
    *,
    attachments: Mapping[str, bytes],
    preview: bool = False,
) -> dict[str, bytes]:
    """Every file of the site, by path. A preview has no zip and no service worker."""
    assets = Assets()
    navigation = Navigation(course, pages)
    shared = {
        "styles": add_styles(assets, course),
        "scripts": bundles.add_scripts(assets),
        "search": add_search(assets, pages, preview=preview),
        "licences": bundles.add_licences(assets),
        "has_numbers": any(page.widgets or "<data " in page.body for page in pages),
    }
    press = Press(course, pages, navigation, add_runtime(assets, pages), shared)
    resources = [*assets.files.items(), *attachments.items()]
    if preview:
        return _merge(course, resources, press.run(archive=None))

    # The zip cannot hold itself, so its pages do not offer it.
    archive = offline.archive_name(course)
    portable = _merge(course, resources, press.run(archive=None))
    hosted = _merge(course, resources, press.run(archive=archive))
    extras = [
        (archive, offline.archive(portable)),
        (offline.SERVICE_WORKER, offline.service_worker(hosted)),
    ]
    return _merge(course, hosted.items(), extras)


@dataclass(frozen=True)
class Press:
    """Renders the lessons, and a list of them where the course needs one."""

    course: Course
    pages: Sequence[Page]
    navigation: Navigation
    widget_scripts: Mapping[str, Sequence[str]]
    shared: Mapping[str, Any]

    def run(self, archive: str | None) -> list[tuple[str, bytes]]:
        jobs = [("lesson.html", page) for page in self.pages]
        contents = self._contents_page()
        if contents:
            jobs.append(("contents.html", contents))
        templates = Templates(self.course.templates)
        context = {
            **self.shared,
            "course": self.course,
            "archive": archive and quote(archive, safe=""),
            "contents": contents and contents.path,
            "parts": self.navigation.parts,
        }
        return [
            (page.path, templates.render(template, context | self._about(page)).encode())
            for template, page in jobs
        ]

    def _contents_page(self) -> Page | None:
        if all(page.path != INDEX for page in self.pages):
            return Page(INDEX, self.course.title, "", self.course.description, "", (), ())
        if self.navigation.abridged:
            return Page(ALL_LESSONS, "All lessons", "", "", "", (), ())
        return None

    def _about(self, page: Page) -> dict[str, Any]:
        return {
            "page": page,
            "root": "../" * page.path.count("/") or "./",
            "place": self.navigation.place(page.path),
            "outline": outline(page),
            "widget_scripts": self.widget_scripts.get(page.path, ()),
        }


def _merge(course: Course, *groups: Iterable[tuple[str, bytes]]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for group in groups:
        for path, content in group:
            if files.setdefault(path, content) != content:
                file = course.lessons.get(path, course.root / path)
                message = f"the site needs the name {path} for a file of its own"
                raise BuildError([Fault(file, 0, message, mend="Rename this one.")])
    return files
