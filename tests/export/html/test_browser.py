"""The recap in a real Chromium, opened from a file."""

from contextlib import contextmanager

import pytest

from tests.support.browser import CHROMIUM, NO_CHROMIUM, launch
from tests.support.recaps import WIDE_GRID, ZONES, recap, saved

pytestmark = pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
HOSTILE = ["</script><b>x", "<!--<script>", "</template></svg><img src=x>", "W" * 40]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = launch(playwright)
        yield browser
        browser.close()


def written(save):
    page = save.with_suffix(".html")
    page.write_text(recap(save), encoding="utf-8")
    return page


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    return written(saved(tmp_path_factory.mktemp("recap") / "a.jsonl", f"{WIDE_GRID}; fight The yard; {ZONES}"))


@contextmanager
def opened(browser, file, **options):
    """Yields the page, and then checks that it asked for nothing but itself and that nothing went wrong."""
    with browser.new_context(**options) as context:
        page, requests, faults = context.new_page(), [], []
        page.set_default_timeout(15_000)
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.goto(file.as_uri())
        yield page
        assert (requests, faults) == ([file.as_uri()], [])


def shown(page, fight=1):
    return page.locator(f"#fight-{fight} h4:visible").text_content()


def wait_for_turn(page, heading, fight=1):
    page.locator(f"#fight-{fight} h4:visible", has_text=heading).wait_for()


def is_inside(inner, outer):
    one, other = inner.bounding_box(), outer.bounding_box()
    return all(
        other[start] <= one[start] and one[start] + one[length] <= other[start] + other[length]
        for start, length in (("x", "width"), ("y", "height"))
    )


def swipe(page, across, down=0):
    page.locator("#fight-1 .map").scroll_into_view_if_needed()
    top = page.locator("#fight-1 .map").bounding_box()["y"]
    session = page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        point = {"x": 180 + across * share, "y": top + 100 + down * share}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth") - 360


def test_keys_step_the_replay_that_is_in_view(browser, evening):
    with opened(browser, evening) as page:
        seen = [shown(page)]
        for key in ("ArrowRight", "}", "ArrowLeft", "{", "[", "[", "]"):
            page.keyboard.press(key)
            seen.append(shown(page))
        assert seen == [
            "Round 1 Vex",
            "Round 1 Orc",
            "Round 2 Vex",
            "Round 1 Archer",
            "Round 1 Vex",
            "Before the start Setting up",
            "Before the start Setting up",
            "Round 1 Vex",
        ]
        page.locator("#fight-2 input").focus()
        page.keyboard.press("ArrowRight")
        assert (shown(page), shown(page, 2)) == ("Round 1 Vex", "Round 1 Rat")
        assert "Rat's turn" in page.locator("#fight-2 output").text_content()


def test_the_map_and_everyone_s_state_follow_the_turn(browser, evening):
    with opened(browser, evening) as page:

        def drawn(fight, *classes):
            return [page.locator(f"#fight-{fight} .map .{name}").count() for name in classes]

        assert drawn(1, "path", "attack", "area-cells") == [1, 1, 0]
        assert drawn(2, "route", "attack", "area") == [1, 1, 0]
        vex = page.locator("#fight-1 .people.live li", has_text="Vex")
        assert "20/20" in vex.text_content()
        for fight in (1, 2):
            page.locator(f"#fight-{fight}").get_by_label("Next turn").click()
        assert "17/20" in vex.text_content()
        assert drawn(2, "route", "attack", "area") == [0, 0, 1]


def test_a_turning_point_leads_to_its_turn_every_time(browser, evening):
    with opened(browser, evening) as page:
        for _ in range(2):
            page.locator("#fight-1 .points a", has_text="biggest").click()
            wait_for_turn(page, "Round 2 Vex")
            assert page.locator("#fight-1 .map .area-cells").count() == 1
            page.keyboard.press("Home")
            assert "Setting up" in shown(page)


def test_a_phone_steps_by_touch_and_frames_the_action(browser, evening):
    with opened(browser, evening, **PHONE) as page:
        pane = page.locator("#fight-1 .map")
        assert is_inside(pane.locator(".halo"), pane)
        # The tap comes first, since Chromium takes one that closely follows a swipe as stopping it.
        page.locator("#fight-1").get_by_label("Next turn").tap()
        wait_for_turn(page, "Round 1 Orc")
        swipe(page, -120)
        wait_for_turn(page, "Round 1 Archer")
        assert is_inside(pane.locator(".halo"), pane)
        assert pane.locator(".halo").bounding_box()["width"] > 18
        swipe(page, 120)
        wait_for_turn(page, "Round 1 Orc")
        swipe(page, 10, -80)
        assert shown(page) == "Round 1 Orc"
        assert overflow(page) == 0
        assert page.locator(".card .wide").evaluate_all("all => all.every(box => box.scrollWidth <= box.clientWidth)")
        assert is_inside(page.locator('#fight-1 [data-heading="A turn"]').first, page.locator("#fight-1 .statistics"))
        page.locator("#fight-1").get_by_text("Whole map").click()
        assert pane.evaluate("pane => pane.scrollWidth > 2 * pane.clientWidth")
        assert overflow(page) == 0


def test_a_tall_map_keeps_the_acting_combatant_in_the_window(browser, tmp_path):
    script = "game plain; grid 60x30; add Vex pc hp=9 init=9 at=AX29; add Orc hp=9 init=5 at=B2; start; next; next"
    with opened(
        browser, written(saved(tmp_path / "a.jsonl", script)), viewport={"width": 1280, "height": 1500}
    ) as page:
        pane, halo = page.locator(".map"), page.locator(".map .halo")
        assert is_inside(halo, pane)
        assert pane.bounding_box()["height"] < 500
        page.set_viewport_size({"width": 1280, "height": 700})
        page.get_by_label("Next turn").evaluate("button => button.scrollIntoView(false)")
        for _ in range(2):
            page.get_by_label("Next turn").dispatch_event("click")
            assert is_inside(halo, pane)
            assert 0 < halo.bounding_box()["y"] < 700 - halo.bounding_box()["height"]


def test_it_reads_in_full_with_scripts_off(browser, evening):
    with opened(browser, evening, java_script_enabled=False, **PHONE) as page:
        words = page.locator("body").inner_text()
        assert all(each in words for each in ("The party won", "First blood", "Archer's turn", "Rat's turn"))
        assert page.locator("article:visible").count() == page.locator("article").count()
        assert page.locator("#fight-1 .still svg:visible").count() == 3
        assert page.locator("button:visible").count() == 0
        assert overflow(page) == 0


def test_every_turn_is_shown_in_print_and_on_request(browser, evening):
    with opened(browser, evening, color_scheme="dark") as page:
        turns = page.locator("#fight-1 article")
        page.emulate_media(media="print")
        assert turns.locator("visible=true").count() == turns.count()
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
        page.emulate_media(media="screen")
        assert turns.locator("visible=true").count() == 1
        page.locator("#fight-1").get_by_text("All turns").click()
        assert turns.locator("visible=true").count() == turns.count()


@pytest.mark.parametrize(("scene", "place"), [("link <b>A </svg>", "at=<b>A"), ("grid 5x5", "at=A1"), ("", "")])
def test_names_stay_text(browser, tmp_path, scene, place):
    adds = ";".join(f'add "{name}" hp=9 {place}' for name in HOSTILE)
    save = saved(tmp_path / "a.jsonl", f"game plain; {scene}; title </title><script>; {adds}; start; note one_two")
    save.write_bytes(save.read_bytes().replace(b"one_two", rb"one\u2028</script>two"))
    with opened(browser, written(save), **PHONE) as page:
        assert page.title() == "</title><script>"
        assert page.locator(".people.live b").all_text_contents() == HOSTILE
        assert "</script>two" in page.locator("article.shown").inner_text()
        assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
        assert overflow(page) == 0


def test_the_policy_stops_any_other_script_and_any_fetch(browser, evening, tmp_path):
    (tmp_path / "other.css").write_text("h1 { display: none }")
    added = '<script>document.title = "ran"</script><link rel="stylesheet" href="other.css">'
    edited = tmp_path / "edited.html"
    edited.write_text(evening.read_text(encoding="utf-8").replace("<main>", f"{added}<main>"), encoding="utf-8")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(edited.as_uri())
        assert page.title() == "An evening of 2 fights"
        assert page.locator("h1").is_visible()
