"""A rebuild runs only the lessons that a change touches, and gives what a fresh build would."""

import pytest

from exactbook.book import BuildError
from exactbook.book.builder import Builder
from tests.book.courses import MODEL, cell, write

FILES = {
    "cites.md": "@thm-a",
    "states.md": "/// theorem {#thm-a}⏎///",
    "model.md": cell("from exactbook.mdp import load⏎m = load('m.toml')") + "`{python} m.discount`",
    "module.md": cell("import own") + "`{python} own.N`",
    "folder.md": cell("import os") + "`{python} sorted(os.listdir('data'))`",
    "m.toml": MODEL,
    "own.py": "N = 1",
    "data/one": "",
}


@pytest.mark.parametrize(
    ("change", "rerun"),
    [
        ({"states.md": "/// theorem⏎///⏎/// theorem {#thm-a}⏎///"}, ["states.html"]),
        ({"m.toml": MODEL.replace("9/10", "1/10")}, ["model.html"]),
        ({"own.py": "N = 2"}, ["module.html"]),
        ({"data/two": ""}, ["folder.html"]),
        ({"new.md": "# New"}, ["new.html"]),
        ({"course.toml": 'order = ["states"]'}, []),
    ],
)
def test_change(tmp_path, change, rerun):
    builder = Builder(write(tmp_path, FILES))
    before = builder.bind()
    write(tmp_path, change)
    after = builder.bind()
    assert [f"{file.stem}.html" for file in builder.shelf.rerun] == rerun
    assert after == Builder(tmp_path).bind() != before


def test_a_failed_lesson_is_tried_again(tmp_path):
    builder = Builder(write(tmp_path, {"a.md": cell("import later")}))
    with pytest.raises(BuildError):
        builder.bind()
    write(tmp_path, {"later.py": ""})
    assert len(builder.bind().pages) == 1


def test_what_a_cell_writes_is_no_change(tmp_path):
    text = cell("from pathlib import Path⏎p = Path('i.svg')⏎p.write_text('a')⏎p.read_text()")
    builder = Builder(write(tmp_path, {"a.md": text + "![](i.svg)"}))
    builder.bind()
    builder.bind()
    assert (builder.shelf.rerun, builder.shelf.written) == ([], {tmp_path / "i.svg"})


def test_a_file_outside_the_course_is_followed(tmp_path):
    files = {"course/a.md": cell("with open('../n.txt') as file: file.read()"), "n.txt": "1"}
    builder = Builder(write(tmp_path, files) / "course")
    builder.bind()
    assert not builder.shelf.unwatched_changed()
    write(tmp_path, {"n.txt": "22"})
    assert builder.shelf.unwatched_changed()
