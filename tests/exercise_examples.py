"""The examples of docs/exercises.md, as a course."""

import re
from pathlib import Path

DOC = (Path(__file__).parents[1] / "docs" / "exercises.md").read_text("utf-8")


def fenced(fence, language):
    return re.findall(rf"^{fence}{language}\n(.*?)^{fence}$", DOC, re.DOTALL | re.MULTILINE)


def write_course(folder):
    folder.mkdir(exist_ok=True)
    (kind,) = fenced("```", "python")
    (folder / "queues.py").write_text(kind, "utf-8")
    (folder / "index.md").write_text("\n".join(["# Try\n", *fenced("````", "markdown")]), "utf-8")
    return folder
