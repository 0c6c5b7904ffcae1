"""Missing permissions, people who go, and the off switch."""

import pytest

from parlorbot_shibboleth.models import Hand, Player, Round, Seat


@pytest.fixture
def playing(parlor, table):
    return parlor.role("playing SHIBBOLETH")


def traces_of(person):
    return [row for model in (Seat, Hand, Player) for row in model.filter(member=person.id)]


def test_the_game_runs_without_pins_roles_or_embeds(parlor, table, playing, ann):
    parlor.discord.revoke_from_bot(parlor.server, "PIN_MESSAGES", "MANAGE_ROLES", "EMBED_LINKS")
    assert "apple · cherry" in table.play().text
    assert (table.pinned, table.wearing(playing)) == ([], [])
    ann.say("!gw pear")
    table.take_break()
    ann.say("!s")
    assert "✅" in table.result
    assert not any("role" in text for text in table.channel.bot_said)
    assert [entry for entry in parlor.logs if entry["log_level"] == "warning"] == []


def test_a_player_who_leaves_the_server_stays_until_the_round_ends(
    parlor, table, playing, ann, cat
):
    table.play()
    cat.leave()
    ann.say("!gt cat eve")
    parlor.advance(45)
    assert f"Winners: @Ann, {cat.mention} and @Eve" in table.result
    assert "Players (4): @Ann, @Bob, @Dan and @Eve" in table.lobby.text


def test_a_player_reported_unknown_in_mid_round_is_dropped_at_its_end(parlor, table, ann, cat):
    table.play()
    cat.leave()
    parlor.owner.slash("/shibboleth roomrole", role=parlor.role("Spies"))
    assert f"Leaving after this round: {cat.mention}" in ann.say("!p").answer
    ann.say("!gw pear")
    assert cat.mention in table.result
    assert "Players (4)" in table.lobby.text


@pytest.mark.parametrize("stage", [None, "!rn", "!gt cat", "!pause"])
@pytest.mark.parametrize("how", ["disable", "release"])
def test_stopping_the_game_takes_back_roles_and_unpins(
    parlor, table, playing, ann, fay, stage, how
):
    table.play()
    fay.say("!j")
    ann.say(stage or "!gw pear")
    assert len(table.wearing(playing)) == 6
    parlor.owner.slash(f"/games {how}", **({"game": "shibboleth"} if how == "disable" else {}))
    assert (table.wearing(playing), table.pinned) == ([], [])
    assert not any(each.labels for each in table.shown())
    assert "- pear: @Bob and @Dan" in table.result
    assert (Seat.select().count(), Round.select().count(), Hand.select().count()) == (0, 0, 0)
    said = table.channel.bot_said
    parlor.advance(3 * 3600)
    assert table.channel.bot_said == said
    parlor.owner.slash("/games enable", game="shibboleth")
    assert "lobby for round 2" in ann.say("!j").answer


def test_a_deleted_channel_frees_its_players(parlor, table, playing, ann):
    den = parlor.channel("den")
    for person in table.people[:3]:
        person.at(den).say("!j")
    ann.at(den).say("!s")
    parlor.discord.delete_channel(den)
    assert table.wearing(playing) == []
    assert "Players (1)" in ann.say("!j").answer


def test_someone_forgotten_in_the_lobby_is_gone_from_it(parlor, table, playing, ann, bob):
    table.seat(2)
    parlor.forget(ann)
    assert "Players (1): @Bob" in table.lobby.text
    assert table.wearing(playing) == ["Bob"]
    parlor.forget(bob)
    assert table.is_free


def test_a_round_goes_on_without_someone_forgotten(parlor, table, ann, cat, eve, fay):
    board = table.play(5, "!vd 0")
    fay.say("!j")
    for person in (fay, cat, eve):
        parlor.forget(person)
    assert table.results == []
    assert "Under Guess team, they are now Someone." in table.last
    assert "@Ann, @Bob, Someone, @Dan and Someone" in board.text
    menu = ann.click(board, "Guess team").message
    ann.click(menu, "Choose your teammates", "Someone (player 3)", "Someone (player 5)")
    ann.click(menu, "Yes, guess it")
    assert "Winners: @Ann, Someone and Someone" in table.result
    assert "Players (3)" in table.lobby.text
    assert traces_of(cat) == traces_of(fay) == []


@pytest.mark.parametrize("place", [0, 1, 2], ids=["the guesser", "a rival", "one of the guessed"])
def test_a_veto_goes_on_without_someone_forgotten(parlor, table, ann, place):
    table.play()
    [veto] = ann.say("!gt cat eve").answers
    gone = table.people[place]
    parlor.forget(gone)
    assert gone.mention not in veto.content
    parlor.advance(45)
    assert "✅" in table.result
    assert gone.member.name not in table.result + table.lobby.text
    assert traces_of(gone) == []
    assert Player.select().count() == 4


def test_the_deal_finds_out_who_has_left_the_server_even_with_no_role(table, ann, cat, dan):
    table.seat(5)
    cat.leave()
    dan.close_dms()
    ann.say("!start")
    [_, departure, pointer] = table.shown()
    assert f"{cat.mention} has left the server" in departure.text
    assert pointer.text.startswith("@Dan, I can't DM you")
    table.abandon()
    assert departure.deleted
    assert "Players (4): @Ann, @Bob, @Dan and @Eve" in table.lobby.text
