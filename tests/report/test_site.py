import pytest
from playwright.sync_api import expect

from tests.report.browser import CHROMIUM
from tests.report.conftest import HOSTILE, SENTENCE

pytestmark = [pytest.mark.browser, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]
VIEWS = ("Best model", "A against B", "Heatmap", "Size and family", "Domains", "Bias", "Segments")


@pytest.fixture
def page(browser, run):
    page, troubles = browser.new_page(), []
    page.requested = []
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", troubles.append)
    page.on("dialog", lambda dialog: troubles.append(dialog.message) or dialog.dismiss())
    page.on("request", lambda request: page.requested.append(request.url))
    page.goto((run / "site" / "index.html").as_uri())
    yield page
    assert troubles == []
    assert [url for url in page.requested if not url.startswith((run / "site").as_uri())] == []
    page.close()


def show(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()
    expect(page.locator("nav [aria-current]")).to_have_text(view)


def test_the_board_sorts_and_loads_no_segments(page):
    board = page.get_by_role("region", name="Board")
    expect(board.locator("tbody th").last).to_have_text("tiny")
    board.get_by_role("button", name="chrF").click()
    expect(board.locator("tbody th").first).to_have_text("tiny")
    page.keyboard.press("Enter")
    expect(board.locator("th[aria-sort=descending]")).to_have_text("chrF")
    scores = [float(text.split()[0]) for text in board.locator("tbody td:nth-child(2)").all_inner_texts()]
    assert scores == sorted(scores, reverse=True)
    assert not [url for url in page.requested if "/segments/" in url]


def test_the_best_model_is_darkest_also_where_lower_is_better(page):
    show(page, "Heatmap")

    def darkest():
        squares = page.locator(".heat tbody td:nth-child(2) a")
        inks = squares.evaluate_all(
            "all => all.map(a => a.parentNode.style.backgroundColor.match(/\\d+/g).reduce((x, y) => +x + +y))"
        )
        return float(squares.all_inner_texts()[inks.index(min(inks))]), list(map(float, squares.all_inner_texts()))

    value, column = darkest()
    assert value == max(column)
    page.get_by_label("Metric").select_option("ter")
    page.wait_for_selector("[data-address*='metric=ter']")
    value, column = darkest()
    assert value == min(column)


def test_from_a_heatmap_square_to_a_flagged_segment(page):
    show(page, "Heatmap")
    page.get_by_role("link", name="huge, corpus fi-en").click()
    page.locator("#choose-show").select_option("flagged")
    card = page.locator(".segment", has_text="“She” where the translation has “He”")
    expect(card.locator("mark:visible")).to_have_text(["She", "He"])
    expect(card).to_contain_text("Hän kävelee aina")
    card.get_by_text("Raw reply").click()
    expect(card.get_by_text("Translation: 😀 He")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("status")).to_have_text("30 of 30 segments")


def test_search_worst_first_pages_and_two_systems(page):
    show(page, "Segments")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".segment")).to_have_count(5)
    page.locator("#choose-order").select_option("worst")
    expect(page.locator(".segment").first).to_contain_text("house 4")
    page.locator("#choose-other").select_option("tiny")
    page.wait_for_selector("[data-address*='other=tiny']")
    page.get_by_label("Search").fill("HOUSE 17")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("1 of 30 segments")
    expect(page.locator(".segment strong")).to_have_count(2)
    expect(page.get_by_label("Search")).to_be_focused()


@pytest.mark.parametrize("width", [1280, 375])
def test_every_view_fits_the_screen_and_hostile_text_stays_text(page, width):
    page.set_viewport_size({"width": width, "height": 800})
    for view in VIEWS:
        show(page, view)
        expect(page.locator("main")).to_contain_text(HOSTILE)
        assert page.locator("main script, [onerror]").count() == 0
        assert page.evaluate("Promise.all([...document.images].map(image => image.decode())).then(() => true)")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, view


def test_arabic_that_begins_with_a_latin_word_runs_right_to_left(page):
    show(page, "Segments")
    page.get_by_label("Direction").select_option(label="English → Arabic")
    expect(page.locator(".text[lang=ar]").first).to_have_text(f"{SENTENCE['ar']} 0")
    expect(page.locator(".text[lang=ar]").first).to_have_css("direction", "rtl")
    expect(page.locator(".text[lang=en]").first).to_have_css("direction", "ltr")


def test_dark_mode(page):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(19, 26, 33)")
