"""The stages of a build.

1. Read `course.toml` and find the lessons.
2. Read and run each lesson by itself.
3. Typeset all the formulas together.
4. Bind lessons into pages, checking every reference and link.
5. If nothing was wrong, have the theme assemble the site, and only then write it.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from exactbook.book.binding import Binder
from exactbook.book.course import Course, load_course
from exactbook.book.errors import BuildError, Fault
from exactbook.book.lesson import Lesson, read_lesson
from exactbook.book.markup.pieces import Formula
from exactbook.book.output import check_output, write_site
from exactbook.book.page import Page
from exactbook.book.site import assemble
from exactbook.book.typesetting import Typesetter

Progress = Callable[[int, int, str], None]
"""Told how many lessons are done, how many there are, and what is being worked on."""

Stamp = tuple[int, int, int] | None


def build(
    course: str | PathLike[str], out: str | PathLike[str], progress: Progress | None = None
) -> Course:
    """Build a course into a folder, or raise a `BuildError` and leave the folder as it was."""
    builder = Builder(Path(course), progress)
    check_output(Path(out), builder.folder)
    built, files = builder.site()
    write_site(files, Path(out))
    return built


@dataclass(frozen=True)
class _Kept:
    lesson: Lesson
    stamps: dict[Path, Stamp]


class Builder:
    """Builds a course again and again, running only the lessons whose files have changed."""

    def __init__(self, folder: Path, progress: Progress | None = None) -> None:
        self.folder = folder
        self.rerun: list[str] = []
        """The pages whose lessons the latest build had to run."""
        self.written: set[Path] = set()
        """The files that cells have written."""
        self._unwatched: dict[Path, Stamp] = {}
        self._progress = progress or (lambda *_: None)
        self._kept: dict[Path, _Kept] = {}
        self._names: dict[str, str] = {}
        self._typesetter = Typesetter({})

    def site(self, *, preview: bool = False) -> tuple[Course, dict[str, bytes]]:
        course, pages, used = self.pages()
        attachments = {path: file.read_bytes() for path, file in used.items()}
        return course, assemble(course, pages, attachments=attachments, preview=preview)

    def pages(self) -> tuple[Course, list[Page], dict[str, Path]]:
        """The course, its pages, and the images and downloads that they use."""
        faults: list[Fault] = []
        course = load_course(self.folder, faults)
        lessons = self._lessons(course, faults)
        self._progress(len(lessons), len(lessons), "formulas and pages")
        if self._typesetter.macros != course.macros:
            self._typesetter = Typesetter(course.macros)
        pieces = (piece for lesson in lessons.values() for piece in lesson.pieces.held)
        self._typesetter.prepare(piece for piece in pieces if isinstance(piece, Formula))
        binder = Binder(course, lessons, self._typesetter)
        pages = [binder.page(path) for path in lessons]
        if faults or binder.faults:
            raise BuildError(faults + binder.faults)
        return course, pages, binder.addresses.attachments

    def unwatched_changed(self) -> bool:
        """Whether a lesson has read a hidden file, or one outside the course, that has changed."""
        seen, self._unwatched = self._unwatched, _stamps(self._unwatched)
        return seen != self._unwatched

    def _lessons(self, course: Course, faults: list[Fault]) -> dict[str, Lesson]:
        kept = self._kept if self._names == course.names else {}
        self._kept, self._names, self.rerun = {}, dict(course.names), []
        lessons = {}
        for done, (path, file) in enumerate(course.lessons.items()):
            entry = kept.get(file)
            if not entry or entry.stamps != _stamps(entry.stamps):
                self._progress(done, len(course.lessons), file.name)
                self.rerun.append(path)
                # Stamped first, so that a save during a slow lesson is not missed.
                before = _stamps(entry.stamps if entry else [file])
                try:
                    lesson = read_lesson(file, course.root, course.names)
                except BuildError as error:
                    faults += error.faults
                    continue
                except RecursionError:
                    mend = "Look for HTML tags that are never closed."
                    faults.append(Fault(file, 0, "the markup nests too deeply", mend=mend))
                    continue
                now = _stamps(lesson.reads)
                entry = _Kept(lesson, {file: before.get(file, now[file]) for file in now})
                self.written |= lesson.writes
                self._unwatched |= {
                    file: stamp for file, stamp in now.items() if not _in_view(file, course.root)
                }
            lessons[path] = entry.lesson
            faults += entry.lesson.source.faults
            # A lesson that failed may be waiting for a file that does not exist yet.
            if not entry.lesson.source.faults:
                self._kept[file] = entry
        return lessons


def _in_view(file: Path, root: Path) -> bool:
    return file.is_relative_to(root) and "/." not in f"/{file.relative_to(root).as_posix()}"


def _stamps(files: Iterable[Path]) -> dict[Path, Stamp]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
