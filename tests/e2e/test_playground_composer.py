"""Commands, scrolling and phones in `parlorbot demo`, in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

from support.playground import PHONE, Visitor, browser, demo, find_browser, small_targets

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium")


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    with demo(tmp_path_factory.mktemp("demo")) as process, browser() as chromium:
        yield lambda **device: Visitor(chromium.new_page(**device), process.address)
    assert (process.returncode, process.last_words) == (0, "")


@pytest.fixture
def visitor(visit):
    yield (person := visit())
    person.page.close()
    assert person.complaints == []


@pytest.fixture
def phone(visit):
    yield (person := visit(**PHONE))
    person.page.close()
    assert person.complaints == []


def commands_sent(visitor):
    sent = []
    visitor.page.on(
        "request", lambda it: it.url.endswith("api/slash") and sent.append(it.post_data_json)
    )
    return sent


def box(visitor):
    return visitor.page.get_by_role("combobox", name="Message")


@pytest.mark.parametrize("typed", ["/", "/aban", "/shibboleth"])
def test_enter_runs_no_command_that_was_not_chosen(visitor, typed):
    sent = commands_sent(visitor.open("shibboleth"))
    visitor.page.keyboard.type(f"{typed}\n\n\n")
    expect(visitor.notice).to_contain_text("Choose a command from the list")
    expect(box(visitor)).to_have_value(typed)
    visitor.say("nothing ran")
    assert sent == []


def test_a_chosen_command_waits_in_the_composer_until_it_is_sent(visitor):
    sent, keys = commands_sent(visitor.open("snake")), visitor.page.keyboard
    keys.type("/curr")
    keys.press("ArrowDown")
    keys.down("Enter")
    keys.down("Enter")  # held, so that it repeats
    keys.up("Enter")
    expect(visitor.page.locator("#command b")).to_have_text("/snake current")
    assert sent == []
    keys.press("Enter")
    visitor.read("Ann used /snake current")


def test_the_channels_game_comes_first(visitor):
    for channel, typed in [("snake", "/"), ("wordbattle", "/"), ("wordbattle", "/s")]:
        box(visitor.open(channel)).fill(typed)
        expect(visitor.offers.first).to_contain_text(f"/{channel} ")
    box(visitor.open("shiritori")).fill("/s")
    assert all("shiritori" in each for each in visitor.offers.all_inner_texts()[:3])


def test_only_a_manager_is_offered_the_commands_for_managers(visitor):
    for_managers = {"/snake add", "/games enable", "/wordbattle admin ban"}
    box(visitor).fill("/")
    offered = set(visitor.offers.all_inner_texts())
    assert ("/snake top" in offered, offered & for_managers) == (True, set())
    box(visitor).press("Escape")
    box(visitor.be("Olive")).fill("/")
    assert set(visitor.offers.all_inner_texts()) >= for_managers


@pytest.mark.parametrize("typed", ["/check heck", "/CHECK   heck ", "/check word:heck"])
def test_a_typed_argument_is_kept(visitor, typed):
    sent = commands_sent(visitor.open("shiritori"))
    with visitor.page.expect_response(re.compile("api/slash")):
        visitor.type(typed)
    assert [(it["command"], it["options"]) for it in sent] == [("/check", {"word": "heck"})]
    expect(visitor.read("Ann used /check")).to_contain_text(re.compile("heck", re.IGNORECASE))


def test_a_typed_argument_is_kept_when_its_command_is_clicked(visitor):
    box(visitor).fill("/check heck")
    visitor.offers.first.click()
    expect(visitor.page.get_by_label("word", exact=True)).to_have_value("heck")


def test_an_argument_that_does_not_fit_is_named_and_nothing_is_sent(visitor):
    sent = commands_sent(visitor)
    visitor.type("/snake current please")
    expect(visitor.notice).to_have_text("/snake current takes nothing after its name.")
    expect(box(visitor)).to_have_value("/snake current please")
    visitor.type("/wordbattle profile Zed")
    expect(visitor.notice).to_contain_text("“Zed” doesn't suit")
    assert sent == []


def test_a_command_that_fails_to_send_comes_back_with_its_arguments(visitor):
    visitor.page.route("**/api/slash", lambda it: it.fulfill(status=400, body="No answer."))
    visitor.type("/check heck")
    expect(visitor.notice).to_have_text("No answer.")
    expect(visitor.page.get_by_label("word", exact=True)).to_have_value("heck")


@pytest.mark.parametrize("distance", [30, 300])
def test_scrolling_up_stays_until_the_player_writes(visitor, distance):
    def from_the_end():
        return visitor.log.evaluate("it => it.scrollHeight - it.clientHeight - it.scrollTop")

    for line in ("!help", "!help wordbattle", "!help shibboleth"):
        visitor.say(line)
    visitor.say("my own message is the newest")
    visitor.log.evaluate(f"it => it.scrollTop -= {distance}")
    visitor.control("15 s")  # this draws the page again, as the end of each 20 s wait does
    expect(visitor.page.get_by_role("status")).to_have_text("Bot online")
    visitor.control("15 s")
    assert from_the_end() == pytest.approx(distance, abs=2)
    visitor.type("/snake current")
    expect(visitor.messages.last).to_contain_text("Ann used /snake current")
    assert from_the_end() < 2


def test_the_wordbattle_channel_is_free_for_a_word(visitor):
    visitor.open("wordbattle").press("/wordbattle practice")
    expect(visitor.page.locator("#command b")).to_have_text("/wordbattle practice")
    visitor.page.keyboard.press("Escape")
    visitor.say("!word")
    visitor.read("Unscramble:")


def test_on_a_phone_players_have_names(phone):
    for name in ("Olive", "Ann", "Bob", "Cat", "Dev", "Eli"):
        shown = phone.page.get_by_role("radiogroup").get_by_text(name, exact=True)
        expect(shown).to_be_in_viewport(ratio=1)


def test_on_a_phone_every_target_is_44_pixels(phone):
    phone.open("shibboleth").say("hello #snake")
    box(phone).fill("/")
    assert small_targets(phone.page) == []
    phone.type("/wordbattle ranking")
    assert small_targets(phone.page) == []
    expect(phone.dms().page.get_by_label("Allow DMs")).to_be_visible()
    assert small_targets(phone.page) == []


def test_on_a_phone_a_tap_on_a_player_or_a_channel_raises_no_keyboard(phone):
    for target in (phone.page.get_by_role("radio", name="Bob"), phone.channels.nth(1)):
        box(phone).focus()
        target.tap()
        expect(phone.log).to_have_attribute("data-place", re.compile("^Bob"))
        expect(box(phone)).not_to_be_focused()


def test_the_second_server_has_the_same_players_and_its_own_games(visitor):
    expect(visitor.open("snake").say("apple")).to_contain_text("🐍")
    visitor.switch("Second server")
    assert visitor.channel == "snake"
    expect(visitor.log).not_to_contain_text("apple")
    expect(visitor.be("Bob").say("zebra")).to_contain_text("🐍")
    visitor.page.reload()
    visitor.read("zebra")
    visitor.switch("Playground").read("apple")
