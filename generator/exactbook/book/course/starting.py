"""Start a course from one of those that come with exactbook."""

from pathlib import Path

from exactbook.book.errors import BuildError, Fault

PACKAGE = Path(__file__).parents[2]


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
        with (folder / name).open("xb") as copy:
            copy.write((origin / name).read_bytes())
    return [folder / name for name in names]


def _template(name: str) -> Path:
    if name == "starter":
        return PACKAGE / "starter"
    # A wheel carries the course inside the package. A checkout keeps it at the top.
    return PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parents[1] / "lessons"
