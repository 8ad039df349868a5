"""The package installs outside the checkout and builds a working site, on each Python named.

EXACTBOOK_PYTHONS lists the interpreters, separated as PATH is; by default, this one. The first
builds from an sdist with no Node at hand, and the others from a git address.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.browser.test_same_in_browser import PINNED, files_in
from tests.browser.widgets import live, numbers, set_field
from tests.tutorial import follow_tutorial

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[2]
PYTHONS = os.environ.get("EXACTBOOK_PYTHONS", sys.executable).split(os.pathsep)


def run(*command, **options):
    subprocess.run([str(word) for word in command], check=True, **options)


@pytest.mark.parametrize("python", PYTHONS)
def test_a_wheel_builds_courses_that_work(python, tmp_path, visit):
    folder = tmp_path / "mes leçons"
    run(python, "-m", "venv", folder / "env")
    scripts = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    # With only the environment on PATH there is no Node.
    bare = os.environ | {"PATH": str(scripts)}
    pip = [scripts / "python", "-m", "pip", "--quiet"]
    if python == PYTHONS[0]:
        run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", tmp_path, cwd=ROOT)
        run(*pip, "wheel", "--no-deps", "-w", tmp_path, *tmp_path.glob("*.tar.gz"), env=bare)
    else:
        run(*pip, "wheel", "--no-deps", "-w", tmp_path, f"git+{ROOT.as_uri()}")
    run(*pip, "install", *tmp_path.glob("*.whl"), env=bare)
    exactbook = shutil.which("exactbook", path=scripts)

    page = visit(follow_tutorial(exactbook, folder, bare) / "fishery.html", offline=True)
    assert "60" in numbers(set_field(live(page, "policy-lab"), "discount", "0.95"))

    run(exactbook, "new", "décisions", "--template", "mdp", cwd=folder, env=bare)
    run(exactbook, "build", "décisions", "--out", "le site", cwd=folder, env=bare)
    assert files_in(folder / "le site" / "traces") == files_in(PINNED)
    lab = live(visit(folder / "le site" / "policy-iteration.html", offline=True), "policy-lab")
    assert "8897/360" in numbers(set_field(lab, "discount", "37/41"))
