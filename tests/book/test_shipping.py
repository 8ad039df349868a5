"""What a course's own widget takes to the browser."""

import base64
import gzip
import json

import pytest

from exactbook.book import build
from exactbook.book.errors import BuildError

WIDGET = """
from exactbook.widgets import Widget

class Dial(Widget):
    def solve(self):
        return 1
    def view(self, trace, step):
        return "</script><!-- text"
    def steps(self, trace):
        return ["Only"]
"""


def built(tmp_path, files, cell="from parts.dial import Dial\nDial()"):
    for name, text in (files | {"a.md": f"# A\n\n```{{python}}\n{cell}\n```\n"}).items():
        (tmp_path / "course" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "course" / name).write_text(text, encoding="utf-8")
    build(tmp_path / "course", tmp_path / "site")
    return tmp_path / "site"


def test_only_the_files_that_a_widget_imports_are_shipped(tmp_path):
    files = {
        "parts/dial.py": "from . import scale\nimport units\n" + WIDGET,
        "parts/scale.py": "import statistics",
        "parts/answers.py": "",
        "units.py": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import numpy",
    }
    [script] = built(tmp_path, files).glob("assets/python-course.*")
    shipped = json.loads(gzip.decompress(base64.b64decode(script.read_text().split('"')[1])))
    assert list(shipped) == ["parts/dial.py", "parts/scale.py", "units.py"]


@pytest.mark.parametrize("module", ["yaml", "tkinter", "exactbook.book"])
def test_an_import_that_the_browser_lacks_stops_the_build(tmp_path, module):
    files = {"parts/dial.py": f"def later():\n    import {module}\n{WIDGET}"}
    with pytest.raises(BuildError, match=rf"dial\.py:2: the browser will not have `{module}`"):
        built(tmp_path, files)


def test_a_widget_defined_in_a_cell_is_told_where_to_go(tmp_path):
    with pytest.raises(BuildError, match=r"top level of a \.py file"):
        built(tmp_path, {}, cell=WIDGET + "Dial()")


def test_a_course_without_widgets_carries_no_python(tmp_path):
    assert not list(built(tmp_path, {}, cell="x = 1").glob("assets/python*"))
