"""A course: a folder of lessons, and what its `course.toml` says about them."""

from exactbook.book.course.loading import INDEX, Course, Part, load_course, page_of

__all__ = ["INDEX", "Course", "Part", "load_course", "page_of"]
