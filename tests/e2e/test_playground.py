"""`parlorbot demo`, played in headless Chromium."""

import http.client
import json
import re
from random import Random
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from parlorbot_lexicon import anagrams, random_words
from support.playground import Visitor, browser, demo, find_browser
from support.program import free_port

NO_BROWSER = "No Chromium on the PATH or in $CHROMIUM, so the page was not tried."


@pytest.fixture(scope="module")
def playground(tmp_path_factory):
    with demo(tmp_path_factory.mktemp("demo")) as process:
        yield process
    assert (process.returncode, process.last_words) == (0, "")


@pytest.fixture(scope="module")
def chromium():
    if not find_browser():
        pytest.skip(NO_BROWSER)
    with browser() as running:
        yield running


@pytest.fixture
def visitor(playground, chromium):
    page = chromium.new_page(viewport={"width": 1100, "height": 800})
    yield (person := Visitor(page, playground.address))
    page.close()
    assert person.complaints == []


def test_snake_through_a_restart(visitor):
    visitor.open("snake")
    expect(visitor.say("apple")).to_contain_text("🐍")
    visitor.control("Restart the bot")
    expect(visitor.be("Bob").say("eagle")).to_contain_text("🐍")
    visitor.control("10 min")
    expect(visitor.page.locator("#topic")).to_contain_text("2 words · record 2")
    visitor.be("Cat").say("zebra")
    expect(visitor.read("broke the chain").locator(".mention")).to_have_text("@Cat")
    visitor.type("/snake top all")
    expect(visitor.read("Snake leaderboard").locator(".embed strong").first).to_have_text("Ann")


def test_shiritori_against_an_ai(visitor):
    visitor.open("shiritori")
    letter = re.search(r"Next letter: (\w)", visitor.read("The first word is").inner_text())[1]
    word = next(random_words(Random(0), first=letter, lengths=(9, 12)))
    expect(visitor.say(word)).to_contain_text("✅")
    visitor.type("/invite_ai")
    visitor.page.get_by_role("button", name="Send").click()
    visitor.read("joins")
    visitor.control("15 s")
    visitor.read(re.compile(r"plays \w+"))


def test_shibboleth_with_dms_pins_private_replies_and_menus(visitor):
    visitor.open("shibboleth")
    for name in ("Ann", "Bob"):
        visitor.be(name).press("Join")
        visitor.read(f"@{name}")
    visitor.page.get_by_label("Allow DMs").uncheck()
    visitor.press("Start")
    visitor.read("I can't DM you")
    visitor.press("Show my word")
    secret = visitor.read("Your word for round 1")
    expect(secret).to_contain_text("Only you can see this")
    bobs = secret.locator(".content strong").inner_text()

    visitor.be("Ann")
    expect(visitor.log).not_to_contain_text("Your word for round 1")
    visitor.open("Direct messages").read("Your word for round 1")
    visitor.open("shibboleth").page.get_by_role("button", name="Pins (1)").click()
    expect(visitor.page.get_by_role("dialog")).to_contain_text(bobs)
    visitor.page.keyboard.press("Escape")

    visitor.be("Bob").press("Guess team")
    menu = visitor.read("Choose your teammates")
    menu.get_by_text("Choose your teammates").press("ArrowDown")
    expect(menu.get_by_role("button", name="Olive", exact=True)).to_be_focused()
    menu.get_by_role("button", name="Ann", exact=True).click()
    visitor.press("Yes, guess it")
    expect(visitor.log.locator("time.relative").last).to_contain_text("seconds")
    visitor.control("1 min")
    visitor.read("🏁 Round 1 is over")


def test_wordbattle_with_clues_and_a_chart(visitor):
    visitor.open("wordbattle").say("!wordbattle")
    visitor.say("rounds 1")
    visitor.be("Bob").say("join")
    visitor.be("Ann").press("Start")
    letters = visitor.read("Unscramble:").locator(".h2").inner_text().split(": ")[1]
    visitor.control("15 s")
    visitor.read("💡")
    visitor.say(anagrams(letters)[0])
    visitor.read("@Ann got")
    visitor.say("!wordrating")
    chart = visitor.log.get_by_role("img", name="skill.png")
    expect(chart).to_have_js_property("complete", True)
    assert chart.evaluate("image => image.naturalWidth") > 100


def test_markup_in_a_message_stays_text(visitor):
    nasty = "<script>alert(1)</script> <img src=x onerror=alert(2)> [a](javascript:alert(3))"
    expect(visitor.say(nasty).locator(".content")).to_have_text(nasty)
    visitor.say("!help <b>**x**</b>")
    visitor.read("I don't know a game called <b>**x**</b>")
    expect(visitor.log.locator("script, b, a, img:not(.avatar)")).to_have_count(0)


def test_markdown(visitor):
    said = visitor.say(r"**bold *both*** ~~gone~~ `*code*` \*plain\* snake_case_name @bob #snake")
    for tag, text in {"strong > em": "both", "s": "gone", "code": "*code*"}.items():
        expect(said.locator(f".content {tag}")).to_have_text(text)
    expect(said.locator(".content")).to_contain_text("*plain* snake_case_name")
    expect(said.locator(".mention")).to_have_text(["@Bob", "#snake"])


def test_by_keyboard_alone(visitor):
    keys, page = visitor.page.keyboard, visitor.page
    keys.press("Alt+Digit1")
    expect(visitor.log).to_have_attribute("data-place", "Olive general")
    keys.type("/games set")
    keys.press("Enter")
    for typed, offered in [("sna", "Snake"), ("min", "min_length")]:
        keys.type(typed)
        expect(page.get_by_role("listbox").get_by_role("option")).to_have_text([offered])
        keys.press("ArrowDown")
        keys.press("Enter")
    keys.type("2\n")
    visitor.read("min_length is now 2")

    keys.type("helo\n")
    visitor.read("helo")
    keys.press("ArrowUp")
    keys.type(" there\n")
    expect(visitor.read("helo there")).to_contain_text("edited")
    keys.press("Alt+ArrowDown")
    expect(visitor.log).to_have_attribute("data-place", "Olive shibboleth")


def test_a_file_goes_out_and_comes_back(visitor):
    visitor.be("Olive").type("/games export")
    with visitor.page.expect_download() as download:
        visitor.read("parlorbot-settings.toml").get_by_role("link").click()
    visitor.type("/games import")
    visitor.page.get_by_label("file", exact=True).set_input_files(download.value.path())
    visitor.page.get_by_role("button", name="Send").click()
    visitor.read("Imported!")


def test_a_narrow_screen_has_every_control_and_no_sideways_scroll(visitor):
    visitor.page.set_viewport_size({"width": 340, "height": 640})
    visitor.open("wordbattle").be("Eli").say("x" * 300)
    for name in ("Send", "1 day", "Restart the bot"):
        expect(visitor.page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    for part in ("html", "#messages"):
        assert visitor.page.locator(part).evaluate("it => it.scrollWidth <= it.clientWidth")


def ask(playground, method, path, body=None, **headers):
    connection = http.client.HTTPConnection(urlsplit(playground.address).netloc)
    headers = {"Content-Type": "application/json"} | {
        k.replace("_", "-"): v for k, v in headers.items()
    }
    connection.request(method, path, body and json.dumps(body), headers)
    status = connection.getresponse().status
    connection.close()
    return status


def test_only_its_own_page_on_loopback_is_answered(playground):
    sockets = psutil.Process(playground.pid).net_connections()
    assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
    port, hello = (
        urlsplit(playground.address).port,
        {"person": "Eli", "channel": "general", "text": "hi"},
    )
    assert ask(playground, "GET", "/", Host=f"localhost:{port}") == 200
    assert ask(playground, "POST", "/api/say", hello, Origin=f"http://127.0.0.1:{port}") == 200
    for foreign in (
        {"Host": f"example.com:{port}"},
        {"Origin": "https://example.com"},
        {"Origin": "null"},
    ):
        assert ask(playground, "GET", "/", **foreign) == 403
        assert ask(playground, "POST", "/api/say", hello, **foreign) == 403
    assert ask(playground, "POST", "/api/say", hello, Content_Type="text/plain") == 415
    assert ask(playground, "GET", "/..%2Fpage.py") == 404
    for action, body in [
        ("say", {"text": 1}),
        ("skip", {"seconds": "inf"}),
        ("nothing", hello),
        ("click", hello),
    ]:
        assert ask(playground, "POST", f"/api/{action}", body) == 400


def test_it_says_how_to_go_live_and_touches_nothing_real(tmp_path):
    (tmp_path / "settings.toml").write_text('database = "real.db"\nprefix = "?"')
    nowhere = f"http://127.0.0.1:{free_port()}/api/v10"
    real = {"DISCORD_TOKEN": "real", "DISCORD_API_URL": nowhere, "PARLORBOT_DATABASE": "env.db"}
    with demo(tmp_path, **real) as process:
        [bot] = psutil.Process(process.pid).children()
    assert "`parlorbot setup`" in process.first_lines[1]
    assert [each.name for each in tmp_path.iterdir()] == ["settings.toml"]
    assert not bot.is_running()


def test_a_restart_finds_a_new_game_and_gives_it_a_channel(program, chromium):
    site = str(program.folder / "site")
    with demo(program.folder, PYTHONPATH=site) as process:
        visitor = Visitor(chromium.new_page(), process.address)
        source = "from parlorbot import *\n@hookimpl\ndef register_game():\n"
        source += "    return Game('late', title='Late', description='New.')"
        program.add_game("late", source)
        program.add_game("broken", "1 / 0")
        visitor.control("Restart the bot")
        visitor.open("late").read("Late is on!")
        expect(visitor.page.locator("#problems")).to_contain_text("broken: ZeroDivisionError")
        visitor.page.close()
