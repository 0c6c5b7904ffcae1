"""`/help` and the welcome."""

from support.help import read_help
from support.toys import start, toy

game, other = toy(rules="Be quick."), toy("other")


@game.command(aliases=["g"])
def guess(ctx, word: str, times: int = 1):
    """Guess the word."""


@game.command(managers=True, bare="never")
def wipe(ctx):
    """Wipe the scores."""


def test_with_nothing_enabled_help_says_who_can_change_that(open_parlor):
    parlor = open_parlor(game)
    assert "You can switch games on" in parlor.owner.slash("/help").text
    assert "Someone with Manage Server can" in parlor.member("Ann").say("!h").answer
    assert "Toy is off here" in parlor.owner.slash("/help", game="toy").text


def test_help_lists_the_enabled_games_only(open_parlor):
    parlor = open_parlor(game, other, toy("third"))
    parlor.enable("toy")
    parlor.enable("other")
    overview = parlor.member("Ann").slash("/help")
    assert overview.private
    assert "Toy · /help toy\nThe toy game." in overview.text
    assert "The other game." in overview.text
    assert "third" not in overview.text
    assert "/help games" not in overview.text
    assert "!help games" in parlor.owner.say("!HELP").answer


def test_a_games_page_has_its_rules_and_both_forms_of_each_command(open_parlor):
    parlor = start(open_parlor, game, other, prefix="?")
    [page] = parlor.owner.say("?help toy").answers
    assert "Be quick." in page.text
    commands = parlor.owner.click(page, "Commands").text
    assert "/toy guess <word> [times] ?guess ?g\nGuess the word." in commands
    assert "You can type ? in place of /." in commands
    assert (
        "For managers\n/toy wipe\nWipe the scores." in parlor.owner.click(page, "For managers").text
    )


def test_with_one_game_help_goes_straight_to_its_page(open_parlor):
    assert "Be quick." in start(open_parlor, game).owner.slash("/help").text


def test_owners_have_a_page_too(open_parlor):
    assert "/games set <game> <setting> <value>" in read_help(open_parlor().owner, "games")


def test_a_server_that_adds_the_bot_gets_one_welcome(open_parlor):
    parlor = open_parlor(game)
    server = parlor.discord.add_server("New", with_bot=False)
    parlor.discord.invite_bot(server)
    parlor.discord.set_outage(server, True)
    parlor.discord.set_outage(server, False)
    parlor.restart(crash=True)
    [welcome] = server.general.bot_said
    assert "/games list" in welcome
    assert parlor.general.bot_said == []


def test_so_does_one_that_added_it_while_it_was_down(open_parlor):
    parlor = open_parlor(game, default_games=("toy",))
    server = parlor.discord.add_server("New", with_bot=False)
    with parlor.stopped():
        parlor.discord.invite_bot(server)
    [welcome] = server.general.bot_said
    assert "You can play Toy here" in welcome


def test_the_welcome_finds_a_channel_that_the_bot_may_write_in(open_parlor):
    world = open_parlor(game).discord
    server = world.add_server("New", with_bot=False)
    lounge = world.add_channel(server, "lounge")
    world.deny_bot(server.general, "SEND_MESSAGES")
    world.invite_bot(server)
    assert (len(server.general.bot_said), len(lounge.bot_said)) == (0, 1)


def test_a_server_that_takes_the_bot_back_finds_its_games_as_they_were(open_parlor):
    parlor = start(open_parlor, game)
    parlor.discord.kick_bot(parlor.server)
    parlor.discord.invite_bot(parlor.server)
    assert "toy" in parlor.owner.commands
    assert len(parlor.general.bot_said) == 1
