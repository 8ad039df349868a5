from pathlib import Path

from click.testing import CliRunner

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


def test_the_whole_bundled_course(tmp_path):
    assert new(tmp_path, "--template", "mdp").exit_code == 0
    for name in ("course.toml", "policy-iteration.md", "models/machine.toml"):
        assert (tmp_path / name).read_bytes() == (LESSONS / name).read_bytes()
