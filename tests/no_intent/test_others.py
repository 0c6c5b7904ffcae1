"""Shibboleth, which reads no chat, and strangers' games, which know nothing of /say."""

from parlorbot import Context, Game, Message, Refused, Rest
from parlorbot_shibboleth import idling, rules


def test_shibboleth_needs_only_its_commands_and_leaves_the_clues_alone(
    parlor, ann, bob, cat, monkeypatch
):
    monkeypatch.setattr(rules, "draw_words", lambda *_: ["apple", "cherry", "pear"])
    dealt = rules.Deal(("apple", "pear"), ("apple", "pear", "apple"))
    monkeypatch.setattr(rules, "deal", lambda *_: dealt)
    parlor.enable("shibboleth")
    for each in (ann, bob, cat):
        each.slash("/shibboleth join")
    ann.slash("/shibboleth start")
    for _ in range(3):  # clues keep the round open
        parlor.advance(idling.ROUND_HOURS * 3600 / 2)
        assert not ann.say("it keeps doctors away").answer
    assert ann.slash("/say", text="a clue").private
    ann.slash("/shibboleth guessword", word="pear")
    assert any(each.startswith("🏁") for each in parlor.general.bot_said)
    assert not any("can't read" in each for each in parlor.general.bot_said)


def stranger(heard, name="count"):
    game = Game(name, title="Count", description="Count together.")

    @game.command
    def start(ctx: Context) -> None:
        """Start counting."""
        ctx.claim()
        ctx.thread("Side room", private=False).post("Here too.")

    @game.command(replies="private")
    def whisper(ctx: Context, secret: Rest) -> None:
        """Tell a secret."""
        ctx.reply(f"Noted: {secret}")

    @game.command(typed=False)
    def guess(ctx: Context, secret: str) -> None:
        """Guess in secret."""
        heard.append(secret)

    @game.on_message
    def hear(ctx: Context, message: Message) -> None:
        heard.append(message.text)
        if message.text == "zero":
            raise Refused("Start at one.")
        ctx.react(message, "👍")
        ctx.reply("Go on.")

    @game.on_edit
    def edited(ctx: Context, message_id: int, text: str = "") -> None:
        heard.append(text)

    @game.on_webhook
    def hooked(ctx: Context, message: Message) -> None:
        heard.append(message.text)

    return game


def started(open_parlor, game):
    parlor = open_parlor(game, message_content=False)
    parlor.enable(game)
    parlor.owner.slash(f"/{game.name} start")
    return parlor, parlor.member("Ann")


def test_a_strangers_game_plays_unchanged_and_never_hears_an_empty_text(open_parlor):
    parlor, ann = started(open_parlor, stranger(heard := []))
    ann.edit(ann.say("one"), "two")
    ann.say("three", webhook_id="5")
    ann.slash("/say", text="*one*")
    assert parlor.general.bot_said[-2:] == ["@Ann: *one* 👍", "Go on."]
    refused = ann.slash("/say", text="zero")
    assert (refused.private, refused.text) == (True, "Start at one.")
    assert heard == ["*one*", "zero"]


def test_in_a_games_own_thread(open_parlor):
    parlor, ann = started(open_parlor, stranger([]))
    [thread] = [each for each in parlor.server.channels.values() if each.parent]
    ann.at(thread).slash("/say", text="one")
    assert thread.bot_said[-2:] == ["@Ann: one 👍", "Go on."]


def test_a_private_command_stays_private(open_parlor):
    _, ann = started(open_parlor, stranger([]))
    told = ann.slash("/say", text="!whisper swordfish")
    assert (told.private, told.message.text) == (True, "Noted: swordfish")


def test_a_plugin_keeps_the_name_say(open_parlor):
    _, ann = started(open_parlor, stranger([], name="say"))
    assert "/parlorbot-say" in ann.say("one").answer
    assert ann.slash("/parlorbot-say", text="one").text == "@Ann: one 👍"


def test_a_secret_for_a_slash_only_command_is_turned_away_in_private(open_parlor):
    parlor, ann = started(open_parlor, stranger(heard := []))
    before = parlor.general.bot_said
    told = ann.slash("/say", text="!count guess swordfish")
    assert (told.private, "Use /count guess" in told.text) == (True, True)
    assert (parlor.general.bot_said, heard) == (before, [])
