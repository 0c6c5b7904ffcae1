"""A room's options are its channel's settings."""

from parlorbot_shibboleth import game


def settings(parlor, **options):
    return parlor.owner.slash("/games settings", game="shibboleth", **options).text


def test_a_rooms_option_is_shown_named_and_can_be_reset(parlor, table, ann):
    ann.say("!j")
    ann.say("!vetodur 5")
    assert "#general: vetodur 5" in settings(parlor)
    told = parlor.owner.slash("/games set", game="shibboleth", setting="vetodur", value="90")
    assert told.text.endswith("#general (5) keeps its own value.")
    assert "5-second veto" in table.lobby.text
    parlor.owner.click(told.message, "Reset that channel")
    assert "90-second veto" in table.lobby.text


def test_an_open_lobby_shows_a_change_for_the_server_or_the_channel(parlor, table, ann, bob):
    thread = parlor.channel("side", parent=parlor.general)
    ann.say("!j")
    [side] = bob.at(thread).say("!j").answers
    parlor.owner.say("!games set shibboleth numwords 20")
    assert "20 words" in table.lobby.text
    parlor.owner.say("!games set shibboleth numwords 8 in #general")
    assert ("8 words" in table.lobby.text, "8 words" in side.text) == (True, True)
    ann.say("!nw 9")
    assert "9 words" in side.text


def test_a_running_round_keeps_its_options(parlor, table, ann):
    table.play(5)
    parlor.owner.say("!games set shibboleth vetodur 0 in #general")
    assert "In this round, the veto lasts 45 seconds" in ann.say("!vd").answer


def test_options_that_rooms_had_before_carry_over(parlor, table, ann, old_tables):
    role, den = parlor.role("Spies"), parlor.channel("den")
    resting, gone = parlor.channel("resting", parent=den), parlor.channel("gone")
    parlor.discord.archive(resting)
    parlor.discord.delete_channel(gone)
    room = {"server": parlor.server.id, "rounds_started": 2, "list_pinned": False}
    room |= {"told_of_role_trouble": False}
    with old_tables(parlor, game, "0001_initial") as insert:
        insert("shibboleth_room", channel=parlor.general.id, vetodur=0, skew=0.25, **room)
        own = {"numwords": 20, "maxguess": 2, "playing_role": role.id}
        insert("shibboleth_room", channel=den.id, **own, **room)
        for channel in (resting, gone):
            insert("shibboleth_room", channel=channel.id, vetodur=7, **room)
    assert settings(parlor).endswith(
        "Channels with their own\n#general: vetodur 0 and skew 0.25\n"
        "#den: numwords 20, maxguess 2 and playing_role @Spies"
    )
    assert "no veto" in ann.say("!vd").answer
    assert "7 seconds" in ann.at(resting).say("!vd").answer
    ann.at(den).say("!j")
    assert table.wearing(role) == ["Ann"]
