import shutil
import socket
import subprocess
import sys
from urllib.parse import quote

import naive
import pytest
from playwright.sync_api import expect, sync_playwright

from sprague.web.app import create_app

pytestmark = pytest.mark.once


@pytest.fixture
def client():
    return create_app().test_client()


@pytest.mark.parametrize(
    ("position", "status", "cause"),
    [
        ("examples/kayles.py 3", 400, "there is no game"),
        ("merge examples/hdu4111.in", 400, "not a whole number"),
        ("nim 10^99999", 400, "40 digits"),
        pytest.param("nim" + " 1" * 101, 400, "at most 100", id="many heaps"),
        pytest.param("nim" + " 1" * 600_000, 413, "limited to", id="large request"),
        ("octal:0.007 10^9", 422, "too much work"),
        (None, 400, "needs the text"),
    ],
)
def test_requests_are_bounded(client, position, status, cause):
    response = client.post("/_page/view", json={"position": position})
    assert (response.status_code, cause in response.json["error"]) == (status, True)


def test_foreign_hosts_and_forms_are_refused(client):
    for path in ("/", "/static/page.js"):
        assert client.get(path, headers={"Host": "games.example"}).status_code == 400
        assert client.get(path, headers={"Host": "127.0.0.1:8000"}).status_code == 200
    assert client.post("/_page/view", data={"position": "nim 1"}).status_code == 415


def test_a_busy_port_and_a_missing_extra(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "--port" in cli("serve", "--port", taken.getsockname()[1], status=2).stderr
    script = "import sys; sys.modules['flask'] = None; from sprague.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "serve"], capture_output=True, text=True)
    assert (done.returncode, ".[web]" in done.stderr) == (2, True)


@pytest.fixture(scope="module")
def site(require):
    chromium = require(shutil.which("chromium") or shutil.which("chromium-browser"), "chromium")
    command = [sys.executable, "-m", "sprague", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=chromium)
                yield browser, server.stdout.readline().split()[1]
        finally:
            server.terminate()


@pytest.fixture
def visit(site):
    browser, address = site
    context, problems = browser.new_context(viewport={"width": 380, "height": 800}), []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("request", lambda r: r.url.startswith((address, "data:")) or problems.append(r.url))

    def open_page(position=None, url=None):
        page = context.new_page()
        page.goto(url or address + (f"#position={quote(position)}" if position else ""))
        return settled(page)

    yield open_page
    context.close()
    assert not problems


def settled(page):
    expect(page.locator("body")).to_have_attribute("aria-busy", "false", timeout=30_000)
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    return settled(page)


def test_a_whole_game_of_circles(visit):
    page = visit("circles 0,0,10 -4,0,3 4,0,3 30,0,10 30,0,5")
    page.get_by_label("remove the circle 0,0,10").hover(position={"x": 45, "y": 12})
    expect(page.locator("circle.going")).to_have_count(3)
    press(page, "Why?")
    expect(page.locator("#lines")).to_contain_text("1 xor 2 = 3")
    expect(page.get_by_alt_text("The nesting tree")).to_be_visible()
    expect(page.locator("circle.win")).to_have_count(3)
    press(page, "remove the circle 30,0,5")
    press(page, "Undo")
    expect(page.locator("circle")).to_have_count(5)
    press(page, "remove the circle 30,0,5")
    while "You win!" not in page.inner_text("#status"):
        press(page, "Hint").locator("circle.win").press("Enter")
        settled(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 380


def test_a_whole_game_of_merge_by_keyboard(visit):
    page = visit("merge 1 1 2")
    for pile in (1, 2):
        page.get_by_label(f"merge pile {pile}, of 1").press("Enter")
    assert "cannot" not in settled(page).inner_text("#status")  # that move loses
    while "cannot move" not in page.inner_text("#status"):
        page.get_by_text("Take 1", exact=True).first.press("Enter")
        settled(page)
    expect(page.locator("#status")).to_contain_text("The opponent wins.")


def test_drawing_a_clash_and_sharing(visit):
    page = press(visit(), "Draw circles")

    def drag(x, reach):
        box = page.locator(".field").bounding_box()
        page.mouse.move(box["x"] + x, box["y"] + 100)
        page.mouse.down()
        page.mouse.move(box["x"] + x + reach, box["y"] + 100)
        page.mouse.up()
        settled(page)

    drag(100, 60)
    drag(160, 30)
    expect(page.locator("circle.clash")).to_have_count(2)
    expect(page.locator("#error")).to_contain_text("cross")
    drag(100, 20)
    press(page, "Done")
    shared = visit(url=page.url)
    expect(shared.locator("circle")).to_have_count(2)
    assert shared.input_value("#position") == page.input_value("#position")


def test_other_starts(visit):
    page = visit("nim 2 + kayles 5")
    press(page, "5 -> 2 + 2")
    assert "opponent played" in page.inner_text("#status")
    page.get_by_text("Paste a judge").click()
    page.fill("#judge", (naive.EXAMPLES / "hdu5299.in").read_text())
    press(page, "Load").select_option("#cases", label="Case 2")
    expect(settled(page).locator("circle")).to_have_count(6)
    assert press(page, "Random").locator("circle").count() > 2


def test_users_text_stays_text(visit):
    page = press(visit("hackenbush 0-%3Cb%3Ex%3C%2Fb%3E"), "Why?")
    assert page.locator("#board img").evaluate("image => image.naturalWidth") > 0
    expect(page.locator("b")).to_have_count(0)
    expect(visit("<b>x</b>").locator("#error")).to_contain_text("<b>x</b>")
