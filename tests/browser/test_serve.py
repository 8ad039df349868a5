"""`exactbook serve`, as an author uses it."""

import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.book.courses import cell, write

FILLER = "Words.⏎⏎" * 150
LESSON = f"# A⏎{cell('import own')}{FILLER}/// hint⏎It is `{{python}} own.N`.⏎///⏎{FILLER}"


@pytest.fixture
def serve(tmp_path):
    started = []

    def start(files):
        program = [sys.executable, "-c", "from exactbook.cli import main; main()"]
        process = subprocess.Popen(
            [*program, "serve", write(tmp_path, files), "--port", "0"],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        started.append(process)
        url = re.search(r"http://127\.0\.0\.1:\d+/", process.stdout.readline())[0]
        return url, process.stdout

    yield start
    for process in started:
        process.terminate()
        process.communicate()


def test_it_reloads_in_place_and_outlives_errors(serve, visit, tmp_path):
    url, terminal = serve({"index.md": "$\\gama$", "other.md": "# Other", "own.py": "N = 1"})
    page = visit(url)
    faults = page.locator("#exactbook-faults")
    expect(faults).to_contain_text("index.md:1: bad TeX")
    assert "index.md:1: bad TeX" in terminal.readline()

    write(tmp_path, {"index.md": LESSON})
    hint = page.locator("details.hint")
    hint.locator("summary").click()
    expect(hint).to_contain_text("It is 1.")
    expect(faults).to_have_count(0)

    write(tmp_path, {"own.py": "N = <b>"})
    expect(faults).to_contain_text("N = <b>")
    expect(hint).to_contain_text("It is 1.")

    write(tmp_path, {"own.py": "N = 22"})
    expect(hint).to_contain_text("It is 22.")
    expect(hint.get_by_text("It is")).to_be_in_viewport()
    expect(faults).to_have_count(0)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["index.md", "other.md", "own.py"]


def test_it_serves_only_the_site_and_only_as_localhost(serve):
    url, terminal = serve({"index.md": "# A", "answers.txt": "private"})
    assert terminal.readline().startswith("Built")

    def status(path, **headers):
        connection = HTTPConnection(urlsplit(url).netloc)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status

    assert [status(path) for path in ("/", "/answers.txt", "/index.md")] == [200, 404, 404]
    assert status("/", Host="example.org") == 403
