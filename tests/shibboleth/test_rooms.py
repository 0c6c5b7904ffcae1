"""Joining, leaving, options, and rooms that close."""

import pytest


def test_there_is_one_lobby_and_a_command_brings_it_to_the_bottom(table, ann, bob, cat):
    ann.say("!j")
    first = table.lobby
    bob.click(first, "Join")
    assert "Players (2): @Ann and @Bob" in first.text
    cat.slash("/shibboleth join")
    bob.say("!uj")
    ann.say("!status")
    assert table.shown() == [table.channel.messages[-1]]
    assert "Players (2): @Ann and @Cat" in table.lobby.text
    assert "in already" in ann.click(table.lobby, "Join").text
    assert "You're not in this room" in bob.click(table.lobby, "Leave").text


def test_a_deleted_lobby_comes_back(parlor, table, ann):
    table.seat(2)
    parlor.owner.delete(table.lobby)
    ann.say("!nw 20")
    assert "20 words" in table.lobby.text


def test_the_games_name_alone_invites_players(table, ann):
    [invitation] = ann.say("!shibboleth").answers
    ann.click(invitation, "Join")
    assert invitation.labels == []
    assert "Players (1): @Ann" in table.lobby.text


def test_starting_takes_a_player_and_three_people_or_two_with_skew(parlor, table, ann, bob):
    ann.say("!j")
    assert "2 more players" in ann.say("!s").answer
    ann.say("!skew 0.2")
    assert "1 more player" in ann.say("!s").answer
    bob.say("!j")
    ann.say("!skew 0")
    assert "Two can play with skew on" in ann.say("!s").answer
    ann.say("!skew 0.2")
    assert "Only a player can start" in parlor.owner.say("!s").answer
    assert "Round 1 · @Ann and @Bob" in ann.say("!s").answer


def test_two_join_and_one_leaves_during_a_round(parlor, table, ann, bob, fay, gus):
    role = parlor.role("Playing Shibboleth")
    table.play()
    assert "next round" in fay.say("!join").answer
    gus.slash("/shibboleth join")
    assert "@Bob will leave when this round ends" in bob.say("!leave").answer
    assert ann.say("!players").answer.splitlines() == [
        "Players (5): @Ann, @Bob, @Cat, @Dan and @Eve",
        "Joining next round: @Fay and @Gus",
        "Leaving after this round: @Bob",
        "A team guess names your whole team: 2 or 3 people, counting you.",
    ]
    assert "Bob" in table.wearing(role)
    bob.say("!gw apple")
    assert "Winners: @Bob and @Dan" in table.result
    assert table.results[-1].pinged == {fay.mention, gus.mention}
    assert "Players (6): @Ann, @Cat, @Dan, @Eve, @Fay and @Gus" in table.lobby.text
    assert table.wearing(role) == ["Ann", "Cat", "Dan", "Eve", "Fay", "Gus"]


def test_minds_can_change_during_a_round(table, ann, bob, fay):
    table.play(3)
    fay.say("!j")
    assert "@Fay left the queue" in fay.say("!uj").answer
    bob.say("!uj")
    assert bob.say("!j").answer == "👋 @Bob will be in the next round."
    ann.say("!gw pear")
    assert table.results[-1].pinged == set()
    assert "Players (3): @Ann, @Bob and @Cat" in table.lobby.text


def test_a_thirteenth_player_is_refused_until_a_seat_comes_free(table, ann):
    table.play(12)
    last = table.people[12]
    assert "A room holds 12" in last.say("!j").answer
    ann.say("!leave")
    assert "next round" in last.say("!j").answer
    assert "A room holds 12" in ann.say("!j").answer
    table.abandon()
    assert "The room is full" in table.lobby.text
    assert "A room holds 12" in ann.click(table.lobby, "Join").text


def test_only_a_manager_may_name_others(parlor, table, ann, bob, cat):
    assert "Only a manager" in ann.say(f"!join {bob.mention}").answer
    assert "is a bot" in parlor.owner.say(f"!j {ann.mention} <@{parlor.discord.bot.id}>").answer
    assert table.is_free
    parlor.owner.say(f"!j {ann.mention} {bob.mention} {cat.mention}")
    assert "Only a manager" in ann.say("!uj bob").answer
    parlor.owner.slash("/shibboleth unjoin", members="BOB, cat")
    assert "Players (1): @Ann" in table.lobby.text


def test_joining_one_room_leaves_another_unless_in_its_round(parlor, table, ann, dan, fay):
    den = parlor.channel("den")
    table.seat(4)
    dan.at(den).say("!j")
    assert "Players (3)" in table.lobby.text
    assert "Try that in #den" in dan.say("!leave").answer
    ann.say("!s")
    ann.say("!leave")
    assert "You're in a round in #general" in ann.at(den).say("!j").answer
    fay.say("!j")
    assert "@Dan and @Fay" in fay.at(den).say("!j").answer
    assert "Fay" not in ann.say("!p").answer
    for person in (dan, fay):
        person.say("!j")
    assert "room is closed" in den.bot_said[-1]


def test_two_rooms_run_at_once_beside_shiritori(parlor, table, ann):
    parlor.enable("shiritori")
    den, chain, free = map(parlor.channel, ("den", "chain", "free"))
    parlor.owner.at(chain).slash("/start_shiritori")
    table.play(3)
    others = [person.at(den) for person in table.people[3:6]]
    for person in others:
        person.say("!j")
    dan = others[0]
    dan.say("!vd 20")
    dan.say("!s")
    ann.say("!gt cat")
    dan.say("!gt eve")
    assert "@Ann guessed" in ann.say("!status").answer
    assert "@Dan guessed" in dan.say("!status").answer
    for channel in (chain, free):
        theirs = ann.at(channel).say("!status").answer
        assert theirs == ann.at(channel).say("!shiritori status").answer != ""
    assert "Shiritori is using #chain" in table.people[7].at(chain).say("!shibboleth j").answer
    parlor.advance(20)
    assert "Winner: @Eve" in den.bot_said[-2]
    assert table.results == []
    parlor.advance(25)
    assert "Winners: @Ann and @Cat" in table.result


@pytest.mark.parametrize("name", ["w", "words", "word", "status", "players", "leave"])
def test_common_names_are_left_to_others_in_a_free_channel(table, ann, name):
    assert ann.say(f"!{name}").answer == ""


def test_the_last_to_leave_frees_the_channel(table, ann):
    players = table.people[:3]
    table.play(3)
    for player in players:
        player.say("!leave")
    ann.say("!gw pear")
    assert "Everyone has left" in table.last
    assert table.pinned == []
    assert table.is_free


def test_an_idle_lobby_closes_after_thirty_minutes(parlor, table, ann, bob):
    role = parlor.role("Playing Shibboleth")
    ann.say("!j")
    parlor.advance(1000)
    bob.click(table.lobby, "Join")
    parlor.advance(1799)
    ann.say("anyone?")
    assert table.lobby
    parlor.advance(1)
    assert [each.text[:30] for each in table.shown()] == ["🚪 This Shibboleth room closed "]
    assert table.wearing(role) == []
    assert table.is_free


def test_a_round_closes_two_hours_after_its_players_last_spoke(parlor, table, ann, fay):
    table.play()
    parlor.advance(7000)
    ann.say("it keeps the doctor away")
    parlor.advance(7199)
    fay.say("still going?")
    assert table.results == []
    parlor.advance(1)
    assert "no result. Nobody has played for 2 hours." in table.result
    assert table.pinned == []
    assert table.is_free


@pytest.mark.parametrize(
    ("command", "allowed"),
    [
        ("!vd -5", "0 to 999"),
        ("!vd 1000", "0 to 999"),
        ("!vd 1.5", "whole number"),
        ("!skew nan", "0 to 1, or a percentage"),
        ("!sk 101%", "0 to 1, or a percentage"),
        ("!sk 25", "0 to 1, or a percentage"),
        ("!nw 3", "4 to 100"),
        ("!nw 101", "4 to 100"),
        ("!mg 1", "2 to 6"),
        ("!mg seven", "2 to 6"),
    ],
)
def test_a_bad_option_says_what_is_allowed_and_changes_nothing(table, ann, command, allowed):
    ann.say("!j")
    name = command.split()[0]
    before = ann.say(name).answer
    assert allowed in ann.say(command).answer
    assert ann.say(name).answer == before


def test_anyone_may_see_an_option_and_players_and_managers_set_it(parlor, table, ann, fay):
    ann.say("!j")
    assert "Only players and managers" in fay.say("!vd 5").answer
    assert "45 seconds" in fay.say("!vetodur").answer
    assert "25%" in ann.say("!sk 25%").answer
    parlor.owner.slash("/shibboleth numwords", words=20)
    assert "20 words · 45-second veto · skew 25%" in table.lobby.text


def test_options_change_from_the_next_round(parlor, table, ann):
    table.play(5)
    for command in ("!vd 0", "!mg 2"):
        assert "From the next round" in ann.say(command).answer
    assert "Veto!" in ann.say("!gt cat eve").answer
    parlor.advance(45)
    table.take_break()
    assert "exactly 2 of your team" in ann.say("!s").answer
    assert "✅" in ann.say("!gt cat").answer


def test_a_room_follows_the_servers_settings_until_it_chooses(parlor, table, ann):
    def server_sets(seconds):
        parlor.owner.slash("/games set", game="shibboleth", setting="vetodur", value=seconds)

    ann.say("!j")
    server_sets("60")
    assert "60 seconds" in ann.say("!vd").answer
    ann.say("!vd 0")
    server_sets("70")
    assert "no veto" in ann.say("!vd").answer
    assert "70 seconds" in ann.at(parlor.channel("den")).say("!vd").answer
    ann.say("!vd 70")
    server_sets("80")
    assert "80 seconds" in ann.say("!vd").answer
