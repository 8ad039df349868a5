from pathlib import Path

import pytest
from click.testing import CliRunner

from exactbook.book.course import load_course
from exactbook.cli import main
from tests.book.courses import write

LESSONS = Path(__file__).parents[2] / "lessons"


def new(*arguments):
    return CliRunner().invoke(main, ["new", *map(str, arguments)])


def test_other_files_are_left_alone(tmp_path):
    write(tmp_path, {"mine.md": "mine"})
    assert new(tmp_path).exit_code == 0
    assert (tmp_path / "course.toml").is_file()
    assert (tmp_path / "mine.md").read_text() == "mine"


def test_nothing_is_written_if_anything_would_be_replaced(tmp_path):
    result = new(write(tmp_path, {"index.md": "mine"}))
    assert result.exit_code == 1
    assert "index.md: this is already there" in result.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("index.md", "mine")]


@pytest.mark.parametrize("template", ["starter", "mdp"])
def test_each_new_course_has_its_own_id(tmp_path, template):
    for name in "ab":
        new(tmp_path / name, "--template", template)
    a, b = (load_course(tmp_path / name) for name in "ab")
    assert a.id != b.id
    assert (a.title, a.parts) == (b.title, b.parts)


def test_the_whole_bundled_course(tmp_path):
    assert new(tmp_path, "--template", "mdp").exit_code == 0
    for name in ("policy-iteration.md", "models/machine.toml"):
        assert (tmp_path / name).read_bytes() == (LESSONS / name).read_bytes()
