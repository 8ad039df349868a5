"""Lessons kept from one build to the next, for as long as nothing that they read changes."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from exactbook.book.course import Course
from exactbook.book.errors import BuildError, Fault
from exactbook.book.lessons.lesson import Lesson, read_lesson

Stamp = tuple[int, int, int] | None


class Shelf:
    def __init__(self) -> None:
        self.rerun: list[Path] = []
        """The lessons that the latest build had to run."""
        self.written: set[Path] = set()
        """The files that cells have written."""
        self._kept: dict[Path, tuple[Lesson, dict[Path, Stamp]]] = {}
        self._names: Mapping[str, str] = {}
        self._unwatched: dict[Path, Stamp] = {}

    def open(self, course: Course) -> None:
        """Begin a build."""
        valid = self._kept.keys() & course.lessons.values() if self._names == course.names else ()
        self._kept = {file: self._kept[file] for file in valid}
        self._names, self.rerun = course.names, []

    def lesson(self, file: Path, course: Course) -> Lesson:
        lesson, stamps = self._kept.get(file, (None, {}))
        # Stamped first, so that a save during a slow lesson is not missed.
        before = _stamps({file, *stamps})
        # A lesson that failed may be waiting for a file that did not exist.
        if lesson and not lesson.source.faults and before == stamps:
            return lesson
        self.rerun.append(file)
        try:
            lesson = read_lesson(file, course.root, course.names)
        except RecursionError:
            mend = "Look for HTML tags that are never closed."
            raise BuildError([Fault(file, 0, "the markup nests too deeply", mend=mend)]) from None
        stamps = {read: before.get(read, stamp) for read, stamp in _stamps(lesson.reads).items()}
        self._kept[file] = lesson, stamps
        self.written |= lesson.writes
        self._unwatched |= {read: stamps[read] for read in stamps if not in_view(read, course.root)}
        return lesson

    def unwatched_changed(self) -> bool:
        """Whether a lesson has read a hidden file, or one outside the course, that has changed."""
        seen, self._unwatched = self._unwatched, _stamps(self._unwatched)
        return seen != self._unwatched


def in_view(file: Path, root: Path) -> bool:
    """Whether a file is in the course and not hidden."""
    return file.is_relative_to(root) and not any(
        step.startswith(".") or step == "__pycache__" for step in file.relative_to(root).parts
    )


def _stamps(files: Iterable[Path]) -> dict[Path, Stamp]:
    return {file: _stamp(file) for file in files}


def _stamp(file: Path) -> Stamp:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
