"""Follows docs/tutorial.md in a folder, as a reader would."""

import re
import shlex
import subprocess
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
FILE = r"(Save this as|Add this to the end of) `(?P<path>[^`]+)`[^`]*?\n(?P<fence>`{3,})\w+\n"
STEP = re.compile(rf"{FILE}(?P<text>.*?\n)(?P=fence)\n|^exactbook (?P<command>[^\n]+)", re.M | re.S)


def follow_tutorial(exactbook, folder, env=None):
    for step in STEP.finditer((DOCS / "tutorial.md").read_text(encoding="utf-8")):
        if step["path"]:
            with (folder / step["path"]).open("a", encoding="utf-8") as file:
                file.write("\n" * bool(file.tell()) + step["text"])
        elif step["command"] != "serve":
            command = [exactbook, *shlex.split(step["command"])]
            subprocess.run(command, cwd=folder, check=True, env=env)
    return folder / "site"
