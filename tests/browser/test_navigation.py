from playwright.sync_api import expect

from tests.browser.small_course import button, small_site

PHONE = {"viewport": {"width": 360, "height": 700}}


def test_previous_and_next_walk_the_course_through_folders(visit):
    page = visit(small_site() / "index.html")
    expect(page.locator("[rel=prev]")).to_have_count(0)
    for way, title in [("next", "Arrivals"), ("next", "Service"), ("prev", "Arrivals")]:
        page.locator(f"[rel={way}]").click()
        expect(page.locator("h1")).to_have_text(title)
        expect(page.locator(".sidebar [aria-current=page]")).to_have_text(title)


def test_the_outline_follows_the_scroll(visit):
    page = visit(small_site() / "arrivals.html")
    current = page.locator(".outline [aria-current]")
    expect(page.locator(".outline .katex")).to_have_count(1)
    expect(current).to_have_count(0)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    expect(current).to_have_text("Érlang and the telephone")
    page.locator(".outline").get_by_text("In code").click()
    expect(current).to_have_text("In code")


def test_a_heading_links_to_itself_and_lands_below_the_bar(visit):
    page = visit(small_site() / "arrivals.html")
    heading = page.get_by_role("heading", name="In code", exact=True)
    heading.get_by_role("link").click()
    assert page.url.endswith("#in-code")
    bar = page.locator(".top-bar").bounding_box()
    assert bar["height"] <= heading.bounding_box()["y"] < 2 * bar["height"]


def test_the_drawer_opens_on_a_phone_without_javascript(visit):
    page = visit(small_site() / "index.html", java_script_enabled=False, **PHONE)
    expect(page.locator(".sidebar")).to_be_hidden()
    button(page, "Contents").click()
    page.locator(".sidebar").get_by_text("Service").click()
    expect(page.locator("h1")).to_have_text("Service")
    expect(page.locator("button:visible")).to_have_count(1)


def test_the_drawer_closes_when_a_section_is_chosen_or_the_focus_leaves(visit):
    page = visit(small_site() / "arrivals.html", **PHONE)
    drawer = page.locator(".sidebar")
    button(page, "Contents").click()
    drawer.get_by_text("In code").click()
    expect(drawer).to_be_hidden()
    button(page, "Contents").click()
    drawer.get_by_text("Service").press("Tab")
    expect(drawer).to_be_hidden()


def test_the_first_tab_stop_skips_to_the_lesson(visit):
    page = visit(small_site() / "index.html")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Skip to the lesson")).to_be_in_viewport()
    page.keyboard.press("Enter")
    page.keyboard.press("Tab")
    expect(page.locator(".lesson p a")).to_be_focused()


def test_columns_stand_clear_of_the_navigation_and_stack_on_a_phone(visit):
    page = visit(small_site() / "deep down/service.html", viewport={"width": 1280, "height": 800})
    sidebar = page.locator(".sidebar").bounding_box()
    boxes = [column.bounding_box() for column in page.locator(".column").all()]
    assert len({box["y"] for box in boxes}) == 1
    assert boxes[0]["x"] >= sidebar["width"]
    assert min(box["width"] for box in boxes) > 300
    page.set_viewport_size(PHONE["viewport"])
    assert [column.bounding_box()["x"] for column in page.locator(".column").all()] == [16] * 3
