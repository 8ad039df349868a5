"""Start a course from one of those that come with exactbook."""

import re
import secrets
from pathlib import Path

from exactbook.book.errors import BuildError, Fault
from exactbook.book.shipping import PACKAGE


def start_course(folder: Path, template: str) -> list[Path]:
    """Copy every file of the template or, if any would replace one in `folder`, none."""
    origin = _template(template)
    names = [
        name
        for file in sorted(origin.rglob("*"))
        if file.is_file() and "__pycache__" not in (name := file.relative_to(origin)).parts
    ]
    places = {folder / place for name in names for place in name.parents}
    taken = [place for place in places if place.is_file()]
    taken += [folder / name for name in names if (folder / name).exists()]
    if taken:
        mend = "Move it away, or choose another folder."
        raise BuildError(Fault(file, 0, "this is already there", mend=mend) for file in taken)
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        content = (origin / name).read_bytes()
        with (folder / name).open("xb") as copy:
            copy.write(_with_new_id(content) if name == Path("course.toml") else content)
    return [folder / name for name in names]


def _with_new_id(settings: bytes) -> bytes:
    """Two courses from one template must not share their readers' notes, or an output folder."""
    comment = "# Browsers keep readers' notes and progress under this id. Do not change it."
    rest = re.sub(rb"(?m)^(#.*\n)*id *=.*\n", b"", settings)
    return f'{comment}\nid = "course-{secrets.token_hex(6)}"\n\n'.encode() + rest


def _template(name: str) -> Path:
    if name == "starter":
        return PACKAGE / "starter"
    # A wheel carries the course inside the package. A checkout keeps it at the top.
    return PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parents[1] / "lessons"
