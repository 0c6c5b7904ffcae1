"""A right-to-left name, or a stray direction control, doesn't reorder its line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlorbot import Button, Embed, Member, Menu, Refused, md
from parlorbot.api.text import escape
from parlorbot.discord.delivery.render import render, render_edit
from parlorbot.engine.direction import isolate
from parlorbot.engine.effects import Content
from parlorbot.kit import mention
from parlorbot_sandbox.discord.limits import check_message
from support.playground import browser, find_browser
from support.toys import start, toy

NAMES = ["שרלוק", "محمد علي", "שרלוק_2", "Eve\u202e", "\u2067Eve", "\u2069\u202eשרלוק\u2067\u2067"]

# Where each of the characters 1, 3, 4 and 5 is drawn, in a line whose direction the client takes
# from its first letter, as phones do, and in one that is always left to right.
PLACES = """(line) => ["auto", "ltr"].map((dir) => {
    const node = Object.assign(document.createElement("p"), {dir, textContent: line});
    document.body.replaceChildren(node);
    return ["1", "3", "4", "5"].map((mark) => {
        const range = new Range(), at = line.indexOf(mark);
        range.setStart(node.firstChild, at);
        range.setEnd(node.firstChild, at + 1);
        return range.getBoundingClientRect().left;
    });
})"""

game = toy()


@game.command
def score(ctx, member: Member):
    """Show a line in every place where there can be one."""
    line = f"1) {member} 3 - 4 {member}, 5 points"
    mentioned = md("1) {0} 3 - 4 {0}, 5 points", mention(member.id))
    card = Embed(line, mentioned, fields=[(line, line)], footer=line)
    menu = Menu(line, picked, options={"a": line})
    ctx.reply(line, mentioned, md(f"{line}!"), card, Button(line, pressed), menu)


@game.command
def wait(ctx, member: Member):
    """Refuse with a mention."""
    raise Refused(md("1) {0} 3 - 4 {0}, 5 points", member))


@game.command
def recall(ctx, member_id: str):
    """Mention someone who is not at hand."""
    ctx.reply(md("{} 5", mention(int(member_id))))


@game.button
def pressed(ctx):
    ctx.reply("Pressed.")


@game.button
def picked(ctx, picks):
    ctx.reply("Picked.")


@game.topic
def topic(ctx):
    return "1) שרלוק 3 - 4 מרים, 5 points"


@pytest.fixture(scope="module")
def is_in_order():
    if not find_browser():
        pytest.skip("needs Chromium")

    def check(lines):
        with browser() as chromium:
            page = chromium.new_page()
            return [all(it == sorted(it) for it in page.evaluate(PLACES, each)) for each in lines]

    return check


def test_in_chromium_every_line_keeps_its_order(open_parlor, is_in_order):
    parlor, lines = start(open_parlor, game, held=True), []
    for name in NAMES:
        person = parlor.member(name)
        [shown] = person.slash("/toy score", member=person).messages
        [refusal] = person.slash("/toy wait", member=person).messages
        [card], (button, menu) = shown.embeds, shown.controls
        texts = [*shown.content.split("\n"), refusal.content, card["title"], card["description"]]
        texts += [card["fields"][0]["name"], card["fields"][0]["value"], card["footer"]["text"]]
        texts += [button["label"], menu["placeholder"], menu["options"][0]["label"]]
        lines += [each.replace(f"<@{person.id}>", f"@{name}") for each in texts]
    parlor.advance(5)
    lines.append(parlor.general.topic)
    unprotected = [f"1) {name} 3 - 4 {name}, 5 points" for name in NAMES]
    verdicts = is_in_order(lines + unprotected)
    assert [line for line, is_fine in zip(lines, verdicts, strict=False) if not is_fine] == []
    assert verdicts[len(lines) :] == [False] * len(NAMES)


@pytest.mark.parametrize(
    ("text", "isolated"),
    [
        ("**שרלוק** wins", "**(שרלוק)** wins"),
        ("Players: שרלוק, מרים and محمد علي.", "Players: (שרלוק), (מרים) and (محمد علي)."),
        ("שרלוק\\_הולמס7 · 12", "(שרלוק\\_הולמס7) · 12"),
        ("Why: הוא קלקל את השרשרת שוב ושוב ושוב היום, 3 פעמים", None),
        ("שלום, עולם!", "שלום, עולם!"),
        ("https://example.org/שרלוק", "https://example.org/שרלוק"),
        ("@\u202eeveryone", "@\u200beveryone"),
    ],
)
def test_names_are_set_apart_one_by_one_and_prose_whole(text, isolated):
    whole = text.replace(": ", ": (") + ")"
    assert isolate(text).translate({0x200E: "", 0x2068: "(", 0x2069: ")"}) == (isolated or whole)


@given(st.text(st.characters(max_codepoint=0x58F) | st.sampled_from("🐍日本\u200d\ufe0f")))
def test_other_text_is_untouched(text):
    assert isolate(text) is text


@given(st.sampled_from(["א", "א ", "א, ", "אב גד a", "\u202e"]), st.integers(1, 3000))
def test_limits_hold_and_no_cut_leaves_an_isolate_open(unit, times):
    text = "x" + unit * times
    card = Embed(text, text, fields=[(text, text)], footer=text)
    rows = ((("a", Button(text, print)),), (("b", Menu(text, print, options={"a": text})),))
    content = Content(escape(text), (card,), rows)
    for page in render(content):
        check_message(page.json)
        assert str(page.json).count("\\u2068") == str(page.json).count("\\u2069")
    check_message(render_edit(content)[0].json)


def test_only_a_mention_that_needs_it_is_isolated_even_after_a_restart(open_parlor):
    parlor = start(open_parlor, game)
    ann, sherlock = parlor.member("Ann"), parlor.member("שרלוק")
    for person in (ann, sherlock):
        person.slash("/help")
    parlor.restart()
    shown = [parlor.owner.say(f"!recall {it.id}").answers[0].content for it in (ann, sherlock)]
    assert shown == [f"<@{ann.id}> 5", f"\u200e\u2068<@{sherlock.id}>\u2069 5"]


def test_a_games_tests_read_and_press_as_before(open_parlor):
    sherlock = start(open_parlor, game).member("שרלוק")
    [shown] = sherlock.slash("/toy score", member=sherlock).messages
    line = "1) שרלוק 3 - 4 שרלוק, 5 points"
    assert shown.text.startswith(line)
    assert sherlock.click(shown, line).text == "Pressed."


def test_a_name_that_is_copied_from_a_message_is_found(open_parlor):
    sherlock = start(open_parlor, game).member("שרלוק")
    assert "@שרלוק 3" in sherlock.say(f"!wait {isolate('שרלוק')}").answer
