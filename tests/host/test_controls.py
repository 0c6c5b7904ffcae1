"""Rows, kinds of button and menu, mentions of commands, and messages with many controls."""

import pytest

from parlorbot import Button, Channel, GameError, Member, Menu, Role, Row, md
from parlorbot_sandbox.discord.people import NotPossible
from support import openapi
from support.help import read_help
from support.toys import start, toy

game = toy()


def grid(size):
    return [Button(str(number), resize, number) for number in range(1, size + 1)]


@game.button
def resize(ctx, size: int):
    ctx.update(f"{size} cells", *grid(size))


@game.button
def picked(ctx, picks):
    ctx.reply(", ".join(f"{type(each).__name__} {each}" for each in picks))


@game.command
def show(ctx, size: int, key: str = "", private: bool = False):
    """Show so many buttons."""
    if private:
        ctx.reply_privately("New", *grid(size))
    else:
        ctx.reply("New", *grid(size), key=key or None)


@game.command
def edit(ctx, size: int):
    """Edit the board."""
    ctx.edit("board", f"{size} cells", *grid(size))


@game.command
def remove(ctx):
    """Delete the board."""
    ctx.delete("board")


@game.command
def kinds(ctx):
    """Show every kind."""
    ctx.post(
        Row(Button("", resize, 1, emoji="🔴"), Button("Full", resize, 2, disabled=True)),
        Row(Button("Turn 3", disabled=True), Button("Rules", url="https://example.org/rules")),
        Button("Loose", resize, 3, emoji=next(iter(ctx.server.emojis), "")),
    )
    ctx.post(
        *(Menu(it.__name__, picked, options=it, picks=(1, 2)) for it in (Member, Role, Channel)),
        Menu("Shut", picked, options=["a"], disabled=True),
    )


@game.command
def point(ctx):
    """Mention commands."""
    ctx.reply(md(" ").join(map(ctx.mention_command, [show, "edit", "/toy remove", "/help"])))


@game.command(typed=False)
def hide(ctx, word: str):
    """Choose the secret word."""
    ctx.reply(f"You chose {word}.")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


def shown(parlor):
    return [it for it in parlor.general.messages if it.labels and not it.deleted]


def labels(parlor):
    return [int(label) for each in shown(parlor) for label in each.labels]


def test_rows_keep_their_buttons_and_outlast_a_crash(parlor, ann):
    parlor.discord.set_emojis(parlor.server, "party")
    with parlor.crashing():
        ann.say("!kinds")
    buttons, menus = shown(parlor)
    assert buttons.rows == [["🔴", "Full"], ["Turn 3", "Rules"], ["Loose"]]
    for message, label in [(buttons, "Full"), (buttons, "Rules"), (menus, "Shut")]:
        with pytest.raises(NotPossible):
            ann.click(message, label)
    assert ann.click(menus, "Member", ann).text == "Member Ann"
    ann.click(buttons, "🔴")
    assert buttons.text == "1 cells"
    assert openapi.violations(parlor.api.exchanges) == []


def test_menus_give_members_roles_and_channels(parlor, ann):
    menus = ann.say("!kinds").answers[-1]
    assert ann.click(menus, "Member", parlor.member("Bob"), ann).text == "Member Bob, Member Ann"
    assert ann.click(menus, "Role", parlor.role("Wolves")).text == "Role Wolves"
    assert ann.click(menus, "Channel", parlor.general).text == "Channel #general"


@pytest.mark.parametrize("sizes", [(42, 42), (42, 7), (7, 42), (60, 30, 70, 3)])
@pytest.mark.parametrize("typed", [False, True])
def test_an_edit_shows_every_button_however_many_messages_that_takes(parlor, ann, sizes, typed):
    first, *later = sizes
    ann.say(f"!show {first} board") if typed else ann.slash("/toy show", size=first, key="board")
    for size in later:
        parlor.restart()
        ann.say(f"!edit {size}")
        assert labels(parlor) == list(range(1, size + 1))
        assert shown(parlor)[0].text == f"{size} cells"
    ann.say("!remove")
    assert shown(parlor) == []


@pytest.mark.parametrize("key", ["", "board"])
@pytest.mark.parametrize(("page", "label"), [(0, 3), (1, 30)])
def test_a_click_on_either_half_updates_the_whole(parlor, ann, key, page, label):
    ann.slash("/toy show", size=42, key=key)
    assert ann.click(shown(parlor)[page], str(label)).messages == []
    assert labels(parlor) == list(range(1, label + 1))


def test_an_update_that_outgrows_its_message_goes_on_in_another(open_parlor):
    grower = toy()

    @grower.button
    def grow(ctx, number=0):
        ctx.update(*(Button(str(each), grow, each) for each in range(1, 43)))

    @grower.command
    def seed(ctx, private: bool):
        """Show one button."""
        (ctx.reply_privately if private else ctx.reply)(Button("0", grow))

    parlor = start(open_parlor, grower)
    public = parlor.owner.slash("/toy seed", private=False).message
    for label in "01":
        parlor.owner.click(public, label)
        assert labels(parlor) == list(range(1, 43))
    private = parlor.owner.slash("/toy seed", private=True).message
    rest = parlor.owner.click(private, "0")
    assert (len(private.labels), len(rest.message.labels), rest.private) == (25, 17, True)


def test_a_commands_mention_has_discords_id(parlor, ann):
    ids = {each["name"]: each["id"] for each in ann.picker}
    parlor.restart()
    [answer] = ann.say("!point").answers
    own = " ".join(f"</toy {name}:{ids['toy']}>" for name in ("show", "edit", "remove"))
    assert answer.content == f"{own} </help:{ids['help']}>"


def test_a_command_with_no_text_form_keeps_its_secret(parlor, ann):
    answer = ann.slash("/toy hide", word="crane")
    assert (answer.text, answer.private) == ("You chose crane.", True)
    assert ann.say("!hide crane").answers == []
    typed = ann.say("!toy hide crane")
    assert typed.deleted
    assert typed.answer == "@Ann, that didn't count. Use /toy hide, where only you see it."
    assert "!hide" not in read_help(ann, "toy")


@pytest.mark.parametrize(
    ("make", "advice"),
    [
        (lambda: Row(*grid(6)), "1 to 5 buttons"),
        (lambda: Row(grid(2)), r"Row\(\*buttons\)"),
        (lambda: Button("", resize), "a label or an emoji"),
        (lambda: Button("Go", resize, emoji=":smile:"), "the emoji itself"),
        (lambda: Button("Go", url="javascript:go()"), "http"),
        (lambda: Button("Go", resize, url="https://example.org"), "no handler"),
        (lambda: Menu("Go", picked, options=Member, picks=(1, 26)), "picks"),
    ],
)
def test_a_control_that_discord_would_refuse_says_what_to_change(make, advice):
    with pytest.raises(GameError, match=advice):
        make()
