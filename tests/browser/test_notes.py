import json

from playwright.sync_api import expect

from tests.browser.small_course import (
    add_note,
    button,
    download,
    export_work,
    import_work,
    second_tab,
    small_site,
)


def notes(page):
    return page.locator(".note-text")


def edit(page, text):
    button(page, "Edit").first.click()
    page.get_by_label("Edit note").fill(text)


def test_a_note_is_added_ticked_edited_deleted_and_restored_by_keyboard(visit):
    page = visit(small_site() / "arrivals.html")
    expect(page.locator(".notes")).to_contain_text("stay in this browser")
    page.get_by_label("New note").fill("Define <b>rate</b>")
    for key in ("Control+Enter", "Tab", "Tab", "Space", "Tab", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type(" sooner")
    page.keyboard.press("Control+Enter")
    expect(button(page, "Edit")).to_be_focused()
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(notes(page)).to_have_count(0)
    expect(button(page, "Undo")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_label("New note").fill("Half a thou")
    page.reload()
    expect(page.get_by_label("Define <b>rate</b> sooner")).to_be_checked()
    expect(page.get_by_label("New note")).to_have_value("Half a thou")
    page.locator("[rel=next]").click()
    expect(page.locator("h1")).to_have_text("Service")
    expect(notes(page)).to_have_count(0)


def test_two_tabs_keep_each_others_notes_and_edits(visit):
    page = visit(small_site() / "arrivals.html")
    tab = second_tab(page)
    add_note(page, "One")
    edit(page, "One, said here")
    add_note(tab, "Two")
    edit(tab, "One, said there")
    button(tab, "Save").click()
    page.wait_for_function("exactbook.notes.all()[0].value.text.endsWith('there')")
    button(page, "Save").click()
    for each in (page, tab):
        expect(notes(each)).to_have_text(["One, said there", "Two", "One, said here"])


def test_markdown_lists_notes_by_lesson_as_plain_text(visit):
    page = visit(small_site() / "deep down/service.html")
    add_note(page, "Is V* <b>best</b>?\n# Surely")
    page.goto((small_site() / "arrivals.html").as_uri())
    add_note(page, "Add a picture")
    page.get_by_label("Add a picture").check()
    assert download(page, "Export notes as Markdown") == (
        "# Notes on Queues\n\n## Arrivals\n\n- [x] Add a picture\n\n## Service\n\n"
        "- [ ] Is V\\* \\<b\\>best\\</b\\>?  \n  \\# Surely\n"
    )


def test_one_file_carries_all_work_to_another_browser(visit, host):
    page = visit(small_site() / "deep down/service.html")
    page.evaluate("exactbook.store.write('widget:code', {source: 'return 1'})")
    page.goto((small_site() / "arrivals.html").as_uri())
    add_note(page, "Ask on Monday")
    page.get_by_label("I have finished this lesson").check()
    page.get_by_label("Service outpaces arrivals").check()
    button(page.locator("#stable"), "Check").click()
    work = json.dumps(export_work(page))

    other = visit(host(small_site()) + "arrivals.html")
    import_work(other, "\ufeff" + work)
    expect(other.locator(".notes-status")).to_contain_text("Imported 4 items.")
    expect(other.locator("#stable .verdict")).to_have_text("✓ Correct.")
    expect(other.get_by_label("I have finished this lesson")).to_be_checked()
    import_work(other, work)
    expect(other.locator(".notes-status")).to_contain_text("Imported 0 items.")
    expect(notes(other)).to_have_text(["Ask on Monday"])
    other.locator("[rel=next]").click()
    expect(other.locator("h1")).to_have_text("Service")
    assert other.evaluate("exactbook.store.read('widget:code')") == {"source": "return 1"}


def test_an_import_replaces_nothing_unasked(visit):
    page = visit(small_site() / "arrivals.html")
    add_note(page, "Old words")
    page.evaluate("exactbook.store.write('widget:code', 'old')")
    work = json.dumps(export_work(page))
    edit(page, "New words")
    button(page, "Save").click()
    page.evaluate("exactbook.store.write('widget:code', 'new')")
    import_work(page, work)
    expect(notes(page)).to_have_count(2)
    assert sorted(notes(page).all_inner_texts()) == ["New words", "Old words"]
    assert page.evaluate("exactbook.store.read('widget:code')") == "new"
    button(page, "Use the file’s versions").click()
    assert page.evaluate("exactbook.store.read('widget:code')") == "old"


def test_a_wrong_file_is_refused_whole_with_its_reason(visit):
    page = visit(small_site() / "arrivals.html")
    sound = {"page": "arrivals.html", "key": "finished", "value": True}
    work = {"format": "exactbook-work", "version": 1, "course": "queues", "entries": [sound]}
    for text, reason in [
        (json.dumps(work)[:-5], "not a whole file"),
        (json.dumps(work | {"version": 2}), "newer edition"),
        (json.dumps(work | {"course": "chains"}), "another course, “chains”"),
        (json.dumps(work | {"entries": [sound, sound | {"key": "note:1"}]}), "damaged"),
    ]:
        import_work(page, text)
        expect(page.locator(".notes-status")).to_contain_text(reason)
    assert page.evaluate("localStorage.length") == 0
    import_work(page, json.dumps(work))
    expect(page.get_by_label("I have finished this lesson")).to_be_checked()
