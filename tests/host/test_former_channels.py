"""A game that is switched on again is offered the channels that it had, and advice names them."""

import pytest

from support.toys import start, toy


@pytest.fixture
def den(snake, players):
    """A second Snake channel with a chain of two, which Snake has had to leave."""
    den = snake.channel("den")
    snake.owner.slash("/snake add", channel=den)
    players[0].at(den).say("apple")
    players[1].at(den).say("eagle")
    snake.owner.slash("/games disable", game="snake")
    snake.restart()
    return den


def enable(parlor, how="command"):
    if how == "list":
        return parlor.owner.click(parlor.owner.slash("/games list").message, "Enable Snake").message
    if how == "import":
        file = "settings.toml", b"[games.snake]\nenabled = true"
        return parlor.owner.slash("/games import", file=file).message
    return parlor.owner.slash("/games enable", game="snake").message


@pytest.mark.parametrize("how", ["command", "list", "import"])
def test_snake_carries_on_where_it_was(snake, den, players, how):
    offer = enable(snake, how)
    assert "Snake was played in #general and #den before." in offer.text
    snake.owner.click(offer, "Resume Snake in 2 channels")
    assert "It stands at 2 words, ending in eagle" in den.bot_said[-1]
    assert players[0].at(den).say("echo").reactions == ["🐍"]
    assert "Length: 3 · Record: 3" in players[0].at(den).say("!snake").answer
    assert players[0].say("kiwi").reactions == ["🐍"]
    assert "back already" in snake.owner.click(offer, "Resume Snake in 2 channels").text


def test_only_some_channels_can_be_taken_back(snake, den, players):
    snake.owner.click(enable(snake), "Or only in some", "#den")
    assert players[0].at(den).say("echo").reactions == ["🐍"]
    assert players[0].say("kiwi").reactions == []


def test_the_offer_outlasts_switching_on_and_off_again(snake, den):
    enable(snake)
    assert enable(snake).labels == []
    snake.owner.slash("/games disable", game="snake")
    assert "Resume Snake in 2 channels" in enable(snake).labels


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("gone", "was played in #general before. It can carry on there."),
        ("taken", "can't go back to #den, since Shiritori is using it now."),
        ("barred", "can't go back to #den. In this server, Snake is played in #general."),
        ("muted", "I can't play in #den until I'm given Send Messages there."),
    ],
)
def test_a_channel_that_cannot_be_had_is_left_out(snake, den, trouble, cause):
    if trouble == "gone":
        snake.discord.delete_channel(den)
    elif trouble == "taken":
        snake.enable("shiritori")
        snake.owner.at(den).slash("/start_shiritori")
    elif trouble == "barred":
        snake.owner.say("!games set snake allowed_channels #general")
    else:
        snake.discord.deny_bot(den, "SEND_MESSAGES")
    offer = enable(snake)
    assert cause in offer.text
    assert offer.labels == ["Resume Snake in #general"]


def test_an_old_offer_ends_no_game_and_needs_snake_on(snake, den, players):
    offer = enable(snake)
    snake.enable("shiritori")
    snake.owner.at(den).slash("/start_shiritori")
    assert "Shiritori is using it" in snake.owner.click(offer, "Resume Snake in 2 channels").text
    assert players[0].say("kiwi").reactions == ["🐍"]
    snake.owner.slash("/games disable", game="snake")
    assert "is off again" in snake.owner.click(offer, "Resume Snake in 2 channels").text


def test_a_game_that_players_start_is_offered_nothing(open_parlor):
    parlor = start(open_parlor, toy(opener="hold"), held=True)
    parlor.owner.slash("/games disable", game="toy")
    assert parlor.owner.slash("/games enable", game="toy").message.labels == []


def test_a_strangers_opener_is_run_in_each_channel_with_its_arguments(open_parlor):
    game = toy(opener="settle 7")

    @game.command(managers=True)
    def settle(ctx, number: int):
        """Stay here."""
        ctx.claim()
        ctx.post(f"Settled with {number}.")

    parlor = start(open_parlor, game)
    room = parlor.channel("room")
    parlor.owner.at(room).say("!settle 1")
    parlor.owner.slash("/games disable", game="toy")
    offer = parlor.owner.slash("/games enable", game="toy").message
    assert "back in #room" in parlor.owner.click(offer, "Resume Toy in #room").text
    assert room.bot_said[-1] == "Settled with 7."


def test_advice_to_end_or_change_a_game_names_its_channel(snake, players):
    staff = snake.owner.at(snake.channel("staff"))
    snake.enable("shiritori")
    staff.slash("/start_shiritori")
    refusal = staff.say("!games set snake allowed_channels #staff").answer
    assert refusal.endswith("first end all play there:\n/games release channel:#general")
    assert snake.owner.slash("/snake add", channel=staff.channel).text.endswith(
        "end all play there with /games release channel:#staff."
    )
    players[0].say("apple")
    receipt = staff.slash("/snake reset", channel=snake.general).text
    assert "/snake restore channel:#general undoes that" in receipt
