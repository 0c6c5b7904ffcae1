"""Controls, forms, threads, DMs, advice and time in `parlorbot demo`, in headless Chromium."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.playground import PHONE, Visitor, browser, demo, find_browser, install, small_targets

pytestmark = pytest.mark.skipif(not find_browser(), reason="needs Chromium")

OPENING = """
import parlorbot as pb

game = pb.Game("{name}", title="Opening", description="It opens.", opener="{opener}")

@game.command(typed={typed})
def challenge(ctx, member: pb.Member, rounds: int = 1):
    "Challenge someone."
    ctx.post(pb.md("{{}} is challenged to {{}}.", member.mention, rounds))

@game.command(typed={typed})
def guess(ctx):
    "Guess."
    ctx.ask(pb.Form("Guess", guessed, word=pb.Text()))

@game.form
def guessed(ctx, word: str):
    ctx.reply("You guessed " + word)

@pb.hookimpl
def register_game():
    return game
"""
OPENERS = {
    "duel": ("challenge Bob 3", True),
    "hushduel": ("challenge Bob 3", False),
    "riddle": ("guess", True),
    "hushriddle": ("guess", False),
    "typo": ("challenge Nobody x", False),
}


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    site = install(folder, "fair", Path(__file__).with_name("playground_game.py").read_text())
    for name, (opener, typed) in OPENERS.items():
        install(folder, name, OPENING.format(name=name, opener=opener, typed=typed))
    with demo(folder, **site) as process, browser() as chromium:
        yield lambda: Visitor(chromium.new_page(**PHONE), process.address)
    assert process.returncode == 0


@pytest.fixture
def visitor(visit):
    yield (person := visit().open("fair"))
    person.page.close()
    assert person.complaints == []


def test_an_opener_may_name_a_member_open_a_form_or_have_no_text_form(visitor):
    for name in ("duel", "hushduel"):
        visitor.open(name).read("@Bob is challenged to 3.")
    visitor.open("hushriddle").read("/hushriddle guess")
    visitor.open("typo").read("/typo challenge")
    visitor.open("riddle").be("Olive").log.locator(".row button").click()
    visitor.submit("apple")
    visitor.read("You guessed apple")
    expect(visitor.problems).to_be_hidden()


def test_rows_keep_their_shape_with_emoji_disabled_and_link_buttons(visitor):
    visitor.type("/fair board")
    board = visitor.read("Pick a square")
    rows = board.locator(".row")
    expect(rows).to_have_count(3)
    tops = {each.bounding_box()["y"] for each in rows.first.get_by_role("button").all()}
    assert (len(tops), small_targets(visitor.page)) == (1, [])
    expect(board.get_by_role("link", name="Rules")).to_have_attribute(
        "href", "https://example.com/"
    )
    visitor.press("🎲")
    visitor.read("The die is cast.")
    visitor.press("3")
    expect(board.get_by_role("button", name="3", exact=True)).to_be_disabled()


def test_menus_of_members_roles_and_channels(visitor):
    visitor.type("/fair menus")
    for prompt, picks, answer in [
        ("Who?", ["Bob", "Eli"], "Picked Bob and Eli."),
        ("Which role?", ["@Red"], "Picked Red."),
        ("Where?", ["#snake"], "Picked snake."),
    ]:
        visitor.choose(prompt, *picks)
        visitor.read(answer)
    expect(visitor.log.get_by_role("button", name="Closed")).to_be_disabled()


def test_a_form_is_a_dialog_that_keeps_what_was_entered_until_it_is_taken(visitor):
    visitor.type("/fair sign")
    expect(visitor.form).to_contain_text("5 characters")
    expect(visitor.form.get_by_label("Note")).to_have_value("Hello")
    assert small_targets(visitor.page) == []
    visitor.form.get_by_label("Your word").fill("     ")
    visitor.form.get_by_role("button", name="Submit").click()
    expect(visitor.form.get_by_role("alert")).to_have_text("Your word must be filled in.")
    visitor.submit(your_word="apple", note="Two\nlines")
    expect(visitor.read("apple: Two")).to_contain_text("Ann filled in Guest book")

    visitor.type("/fair sign")
    visitor.form.get_by_role("button", name="Cancel").click()
    expect(visitor.form).to_be_hidden()


def test_a_commands_mention_fills_the_composer_and_sends_nothing(visitor):
    visitor.type("/fair hint")
    visitor.press("/fair sign")
    expect(visitor.page.locator("#command b")).to_have_text("/fair sign")
    expect(visitor.form).to_be_hidden()
    visitor.page.get_by_role("button", name="Send").click()
    expect(visitor.form).to_be_visible()


def test_buttons_menus_and_forms_work_in_dms(visitor):
    visitor.be("Cat").type("/fair whisper")
    visitor.dms().choose("Which hat?", "Tall")
    visitor.read("A Tall hat for @Cat.")
    visitor.press("Sign")
    visitor.submit("mango")
    visitor.read("mango: Hello")
    expect(visitor.be("Dev").log).not_to_contain_text("mango")


def test_threads_are_listed_for_those_who_are_in_them(visitor):
    visitor.type("/fair tents")
    visitor.open("tent").read("Welcome.")
    visitor.open("den").say("howl")
    visitor.read("The den heard howl.")
    for outsider in ("Bob", "Olive"):
        assert visitor.be(outsider).channel == "fair"
        expect(visitor.channels.filter(has_text=re.compile("^(den|tent)$"))).to_have_text(["tent"])
    expect(visitor.read("A howl comes from")).to_contain_text("#No access")
    visitor.be("Ann").press("#den")
    visitor.read("The den heard howl.")
    visitor.open("fair").press("Pack up")
    listed = visitor.page.get_by_role("navigation").get_by_role("button", name="tent")
    expect(listed).to_contain_text("archived")


def test_advice_and_errors_show_on_the_page_until_dismissed(visitor):
    for _ in range(2):
        visitor.say("!fair boast")
    expect(visitor.advice.get_by_role("listitem")).to_contain_text(["Advice for fair:"])
    expect(visitor.advice).to_contain_text("f-string")
    expect(visitor.problems).to_be_hidden()
    visitor.say("!fair fall")
    expect(visitor.problems).to_contain_text("fair: KeyError: 'ladder'")
    for notes in (visitor.problems, visitor.advice):
        notes.get_by_role("button", name="Dismiss").click()
        expect(notes).to_be_hidden()


def test_each_skipped_day_runs_a_schedule_and_the_work_that_it_starts(visitor):
    visitor.say("!fair subscribe")
    for days in (1, 2):
        visitor.control("1 day")
        expect(visitor.messages.filter(has_text="Morning bread: baked")).to_have_count(days)
    visitor.say("!fair unsubscribe")


def test_a_skip_does_not_time_out_work_that_is_running(visitor):
    visitor.say("!fair bake 7")
    visitor.control("10 min")
    expect(visitor.read("Slow bread")).to_contain_text("baked")
