"""The examples in the solver's two pages are run, and must print what the pages show."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from exactbook import mdp
from exactbook.cli.solve import solve
from exactbook.mdp import limits

DOCS = Path(__file__).parents[2] / "docs"


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


@pytest.fixture(params=["models.md", "solver.md"])
def page(request, tmp_path, monkeypatch):
    text = (DOCS / request.param).read_text(encoding="utf-8")
    for name, content in blocks(text, r'\w+ title="(.*?)"'):
        (tmp_path / name).write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return text


def test_python_examples(page):
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, "", "", 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted
    assert not failed


def test_command_examples(page):
    assert blocks(page, "console")
    for example in blocks(page, "console"):
        command, shown = example.split("\n", 1)
        printed = CliRunner().invoke(solve, shlex.split(command)[3:]).output
        assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


def test_every_function_and_limit_is_documented():
    text = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("models.md", "solver.md"))
    for name in mdp.__all__:
        assert getattr(mdp, name)
        assert name[0].isupper() or re.search(rf"[`.]{name}\b", text), name
    stated = re.findall(r"\| ([\d,]+) \|\n", text.partition("## Limits")[2])
    enforced = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert sorted(stated) == sorted(enforced)


def test_type_checkers_see_the_same_names_as_python():
    source = Path(mdp.__file__).read_text(encoding="utf-8")
    assert sorted(re.findall(r"\b(\w+) as \1\b", source)) == mdp.__all__
