"""Courses made of ready pages, with no Markdown to convert."""

from exactbook.book.course import Course, Part
from exactbook.book.page import Page, Section
from exactbook.book.site import assemble


def lesson(path, text="Words."):
    title = path.removesuffix(".html")
    body = f'<h2 id="start">Start</h2><p>{text}</p>'
    return Page(path, title, title, "", body, (Section(2, "start", "Start", "Start", text),), ())


def course_of(root, pages, title="Queues", **settings):
    parts = (Part("", tuple(page.path for page in pages)),)
    return Course(root=root, title=title, id="queues", parts=parts, **settings)


def site_of(root, pages, **settings):
    return assemble(course_of(root, pages, **settings), pages, attachments={}, preview=True)
