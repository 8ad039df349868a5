"""From disk in Firefox, which refuses more than Chromium does and keeps a store for each file."""

import json

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette

from exactbook.book.course import load_course
from tests.browser.conftest import LESSONS
from tests.browser.small_course import small_site
from tests.firefox import installed_firefox

pytestmark = pytest.mark.firefox

PAGES = list(load_course(LESSONS, faults=[]).lessons)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    assert installed_firefox(), "These tests need Firefox"
    folder = tmp_path_factory.mktemp("firefox")
    driver = Marionette(
        bin=installed_firefox(),
        port=0,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "gecko.log"),
        # Automation relaxes this. Readers have it on.
        prefs={"security.fileuri.strict_origin_policy": True},
    )
    driver.start_session()
    driver.set_window_rect(width=1300, height=900)
    yield driver
    driver.quit(in_app=False)
    driver.cleanup()


def value(firefox, expression):
    return firefox.execute_script(f"return {expression}", sandbox=None)


def until(firefox, expression):
    return Wait(firefox, timeout=60).until(lambda _: value(firefox, expression), message=expression)


def find(firefox, selector):
    element = firefox.find_element(By.CSS_SELECTOR, selector)
    firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [element])
    return element


def notes(firefox):
    return [note.text for note in firefox.find_elements(By.CSS_SELECTOR, ".note-text")]


@pytest.mark.parametrize("name", PAGES)
def test_every_widget_comes_alive(firefox, site, name):
    firefox.navigate((site / name).as_uri())
    widgets = firefox.find_elements(By.CSS_SELECTOR, ".widget")
    assert len(widgets) == (site / name).read_text("utf-8").count(" data-widget=")
    for widget in widgets:
        selector = f"#{widget.get_attribute('id')}"
        find(firefox, selector)
        until(firefox, f"document.querySelector('{selector}[data-state=live]') !== null")


def test_the_lab_solves_a_discount_that_the_build_never_saw(firefox, site):
    firefox.navigate((site / "policy-iteration.html").as_uri())
    field = find(firefox, ".widget input[name=discount]")
    until(firefox, "document.querySelector('.widget[data-state=live]') !== null")
    field.clear()
    field.send_keys("37/41")
    until(firefox, """document.querySelector('.widget data[value="8897/360"]') !== null""")


def test_fonts_search_and_the_theme_reach_a_page_in_a_folder(firefox):
    firefox.navigate((small_site() / "index.html").as_uri())
    find(firefox, ".theme-switch").click()
    find(firefox, ".search-button").click()
    find(firefox, "dialog input").send_keys("clerk")
    until(firefox, "document.querySelector('.search-results a') !== null")
    find(firefox, ".search-results a").click()
    until(firefox, "document.title.startsWith('Service') && document.readyState === 'complete'")
    assert value(firefox, "[document.documentElement.dataset.theme, location.search]") == [
        "dark",
        "",
    ]
    until(
        firefox,
        "[...document.fonts].some((it) => /Serif/.test(it.family) && it.status == 'loaded')",
    )


def test_notes_stay_with_their_file_and_the_page_says_so(firefox, tmp_path):
    arrivals, service = small_site() / "arrivals.html", small_site() / "deep down/service.html"
    firefox.navigate(arrivals.as_uri())
    find(firefox, ".new-note textarea").send_keys("On arrivals")
    find(firefox, ".new-note button").click()
    firefox.navigate(service.as_uri())
    assert value(firefox, "exactbook.notes.all().length") == 0
    assert "this lesson only" in find(firefox, ".store-per-file").text

    note = {"text": "Brought in", "done": False, "created": "2100-01-01T00:00:00.000Z"}
    pages = ("arrivals.html", "deep down/service.html")
    entries = [{"page": page, "key": "note:a", "value": note} for page in pages]
    work = {"format": "exactbook-work", "version": 1, "course": "queues", "entries": entries}
    (tmp_path / "work.json").write_text(json.dumps(work))
    for file, expected in [(service, ["Brought in"]), (arrivals, ["On arrivals", "Brought in"])]:
        firefox.navigate(file.as_uri())
        value(firefox, "document.querySelector('.transfer input').hidden = false")
        find(firefox, ".transfer input").send_keys(str(tmp_path / "work.json"))
        report = until(firefox, "document.querySelector('.notes-status p').textContent")
        assert report.startswith("Imported 1 item. Left out 1 item of other lessons")
        firefox.refresh()
        assert notes(firefox) == expected
