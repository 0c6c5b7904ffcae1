"""The playing role and the notify role."""

import pytest


def choose(parlor, setting, role):
    return parlor.owner.slash("/games set", game="shibboleth", setting=setting, value=role.name)


def test_players_wear_the_role_that_the_room_or_else_the_server_names(parlor, table, ann, bob):
    usual, chosen, local = map(parlor.role, ("Playing Shibboleth", "Spies", "Den spies"))
    den = parlor.channel("den")
    ann.say("!j")
    choose(parlor, "playing_role", chosen)
    bob.say("!j")
    assert (table.wearing(usual), table.wearing(chosen)) == (["Ann"], ["Bob"])
    answer = parlor.owner.at(den).slash("/shibboleth roomrole", role=local)
    ann.at(den).say("!j")
    assert ann.member.roles == [local]
    parlor.owner.click(answer.message, "Use the server's role")
    assert ann.member.roles == [chosen]
    assert answer.text == "Players in #den wear @Spies."


def test_the_role_is_kept_on_moving_to_another_room(parlor, table, ann):
    role = parlor.role("Playing Shibboleth")
    ann.say("!j")
    ann.at(parlor.channel("den")).say("!j")
    assert ann.member.roles == [role]


def test_a_role_with_moderation_permissions_is_never_given(parlor, table, ann):
    for name in ("Playing Shibboleth", "Notify of Shibboleth Games"):
        role = parlor.role(name, "KICK_MEMBERS")
    refusals = [
        choose(parlor, "playing_role", role).text,
        choose(parlor, "notify_role", role).text,
        parlor.owner.slash("/shibboleth roomrole", role=role).text,
        ann.say("!notify").answer,
    ]
    assert all("carries moderation permissions" in each for each in refusals)
    assert "Players (1)" in ann.say("!j").answer
    assert ann.member.roles == []


def test_a_games_manager_cannot_help_themselves_to_a_role(parlor, table):
    hosts, secret = parlor.role("Hosts"), parlor.role("Inner circle")
    choose(parlor, "manager_role", hosts)
    host = parlor.member("Zoe", hosts)
    assert "Manage Server" in host.slash("/shibboleth roomrole", role=secret).text
    assert "wear no role" in host.slash("/shibboleth roomrole").text


@pytest.mark.parametrize("name", ["notify of shibboleth games", "Game night"])
def test_the_notify_role_is_taken_and_dropped_and_never_pinged(parlor, table, ann, name):
    role = parlor.role(name)
    if name == "Game night":
        assert "no notify role" in ann.say("!notify").answer
        choose(parlor, "notify_role", role)
    ann.say("!notify")
    table.play()
    assert ann.member.roles == [role]
    ann.slash("/shibboleth unnotify")
    assert ann.member.roles == []
    assert not any(each.pinged for each in table.channel.messages if each.author.is_bot)


def test_a_role_out_of_reach_is_reported_once(parlor, table, ann):
    for name in ("Playing Shibboleth", "Notify of Shibboleth Games"):
        parlor.discord.move_to_top(parlor.server, parlor.role(name))
    table.play()
    ann.say("!gw pear")
    [report] = [text for text in table.channel.bot_said if "move my own role above" in text]
    assert "who has @Playing Shibboleth" in report
    assert "who has @Notify of Shibboleth Games" in ann.say("!notify").answer
    parlor.discord.revoke_from_bot(parlor.server, "MANAGE_ROLES")
    assert "until a manager gives me Manage Roles" in ann.say("!notify").answer
