"""A night of a hidden-role game is played through DM menus and a private thread."""

import pytest

from parlorbot import Button, Member, Menu, Permission, md
from parlorbot.storage.tables import ClaimRow, MessageRow, PlaceRow
from parlorbot_sandbox.discord.people import NotPossible
from parlorbot_sandbox.discord.rest import Fault
from support import openapi
from support.toys import Note, notes, start, toy

game = toy(permissions={Permission.CREATE_PRIVATE_THREADS: "for the wolves"})


@game.command
def night(ctx, wolf: Member, seer: Member, villager: Member, shared: bool = False):
    """Start the night."""
    ctx.claim(shared=shared)
    den = ctx.thread("wolves", private=True, members=[wolf])
    prey = {each.name: each.name for each in (seer, villager)}
    den.post("Whom do you bite?", Menu("Bite", bite, options=prey), key="vote")
    ctx.dm(wolf, md("You are the wolf. Meet in {}.", den.channel))
    ctx.dm(
        seer,
        "You are the seer.",
        Menu("Look at", look, wolf.name, options=[wolf.name, villager.name]),
    )
    ctx.reply("Night falls.", key="village")
    ctx.after(60, dawn)


@game.button
def look(ctx, wolf, picks):
    ctx.update(f"{ctx.member}, {picks[0]} is {'a' if picks[0] == wolf else 'no'} wolf.")
    ctx.edit("village", "Night falls. The seer has looked.")


@game.button
def bite(ctx, picks):
    Note.create(text=picks[0])
    ctx.reply(f"You bite {picks[0]}.", key="bitten")
    ctx.edit("vote", "The vote is over.")
    ctx.pin("bitten")


@game.on_message
def hear(ctx, message):
    if ctx.channel.name == "wolves":
        ctx.react(message, "🐺")


@game.timer(raced=True)
def dawn(ctx):
    den = ctx.thread("wolves", private=True)
    ctx.post(f"Dawn. {notes()[0] if notes() else 'Nobody'} is dead.")
    ctx.release()
    den.post("Sleep well.")


@game.command
def lounge(ctx, out: Member | None = None):
    """Open a public thread."""
    ctx.claim()
    room = ctx.thread("lounge", private=False, members=[ctx.member], remove=[out] if out else [])
    ctx.reply(md("Come to {}.", room.channel))
    room.post("Welcome.", Button("Close", close))


@game.button
def close(ctx):
    ctx.release()


@game.on_failure
def failed(ctx, failure):
    ctx.post(f"No {failure.action} {failure.key}: {failure.reason}")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def people(parlor):
    return {it: parlor.member(it.title()) for it in ("wolf", "seer", "villager")}


def is_tidy():
    keys = {row.key for row in MessageRow.select()} - {"village"}
    return not (keys or ClaimRow.select().count() or PlaceRow.select().count())


@pytest.mark.parametrize("shared", [False, True])
def test_a_night_across_crashes(parlor, people, shared):
    wolf, seer, villager = people.values()
    with parlor.crashing(downtime=300):
        parlor.owner.slash("/toy night", **people, shared=shared)
    [den] = parlor.general.threads
    assert (den.private, wolf.dms) == (True, ["You are the wolf. Meet in #wolves."])
    assert [each.sees_channel(den) for each in people.values()] == [True, False, False]
    assert wolf.at(den).say("hungry").reactions == ["🐺"]
    with pytest.raises(NotPossible):
        villager.click(den.messages[0], "Bite", "Seer")

    parlor.restart(crash=True)
    seer.click(seer.last_dm, "Look at", "Wolf")
    assert seer.dms == ["Seer, Wolf is a wolf."]
    with parlor.crashing(downtime=300):
        wolf.click(den.messages[0], "Bite", "Villager")
    assert den.messages[-1].pinned
    parlor.advance(61)
    assert den.bot_said == ["The vote is over.", "You bite Villager.", "Sleep well."]
    assert parlor.general.bot_said == [
        "Night falls. The seer has looked.",
        "Dawn. Villager is dead.",
    ]
    assert (den.archived, den.locked, ClaimRow.select().count()) == (True, True, 0)
    assert [row.key for row in MessageRow.select()] == ([] if shared else ["village"])
    assert openapi.violations(parlor.api.exchanges) == []


@pytest.mark.parametrize("crash", [False, True])
def test_a_thread_whose_answer_was_lost_is_not_opened_twice(parlor, people, crash):
    faults = [Fault(502, done_anyway=True)]
    parlor.api.faults = lambda it: faults.pop() if faults and it.path.endswith("/threads") else None
    parlor.owner.slash("/toy night", **people)
    parlor.restart(200, crash=True) if crash else parlor.advance(5)
    assert [each.bot_said for each in parlor.general.threads] == [["Whom do you bite?"]]
    assert people["wolf"].dms == ["You are the wolf. Meet in #wolves."]


@pytest.mark.parametrize("latency", [0, 0.15, 2.5])
def test_an_answer_can_mention_the_thread_that_it_opens(parlor, latency):
    parlor.api.latency = min(latency, 0.15)
    faults = [Fault(429, retry_after=latency)] * (latency > 1)
    parlor.api.faults = lambda it: faults.pop() if faults and it.path.endswith("/threads") else None
    answer = parlor.owner.slash("/toy lounge")
    parlor.advance(5 * bool(latency))
    assert answer.text == "Come to #lounge."


def test_a_dm_waits_only_so_long_for_the_thread_that_it_mentions(parlor, people):
    faults = [Fault(429, retry_after=100)]
    parlor.api.faults = lambda it: faults.pop() if faults and it.path.endswith("/threads") else None
    parlor.owner.slash("/toy night", **people)
    parlor.advance(11)
    assert people["wolf"].dms == ["You are the wolf. Meet in wolves."]
    parlor.advance(100)
    assert parlor.general.thread("wolves").bot_said == ["Whom do you bite?"]
    assert parlor.general.bot_said == ["Night falls."]


def test_a_name_means_the_same_thread_until_it_is_closed(parlor, people):
    wolf, seer, _ = people.values()
    wolf.say("!lounge")
    seer.slash("/toy lounge", out=wolf)
    [room] = parlor.general.threads
    assert (seer.id in room.members, wolf.id in room.members) == (True, False)
    seer.click(room.messages[0], "Close")
    assert room.archived
    assert wolf.say("!lounge").answer == "Come to #lounge."
    assert len(parlor.general.threads) == 2


@pytest.mark.parametrize("command", ["!games disable toy", "!games release"])
@pytest.mark.parametrize("inside", [False, True])
def test_stopping_the_game_closes_its_threads(parlor, people, command, inside):
    parlor.discord.deny_bot(parlor.general, "MANAGE_THREADS")
    parlor.owner.slash("/toy night", **people)
    [den] = parlor.general.threads
    parlor.owner.at(den if inside else parlor.general).say(command)
    assert (den.archived, den.locked, is_tidy()) == (True, False, True)


def test_without_the_permission_nothing_starts_and_the_player_is_told_which(parlor, people):
    parlor.discord.deny_bot(parlor.general, "CREATE_PRIVATE_THREADS")
    assert parlor.owner.slash("/toy night", **people).text == (
        "I can't open a thread in #general until I'm given Create Private Threads there."
    )
    inside = parlor.owner.at(parlor.channel("side", parent=parlor.general))
    assert "start it in a text channel" in inside.slash("/toy lounge").text
    assert is_tidy()


def test_a_permission_that_everyone_has_can_be_taken_from_the_bot_too(parlor):
    parlor.discord.revoke_from_bot(parlor.server, "SEND_MESSAGES_IN_THREADS")
    assert "until I'm given Send Messages in Threads" in parlor.owner.say("!lounge").answer


def test_a_thread_that_discord_refuses_spills_nothing_into_the_channel(parlor, people):
    parlor.api.faults = lambda it: Fault(400, 160006) if it.path.endswith("/threads") else None
    parlor.owner.slash("/toy night", **people)
    assert sorted(parlor.general.bot_said) == ["Night falls.", "No thread wolves: error"]


@pytest.mark.parametrize("unseen", [False, True])
def test_the_game_hears_that_its_thread_was_deleted_and_keeps_its_channel(parlor, unseen):
    parlor.owner.say("!lounge")
    if unseen:
        with parlor.stopped():
            parlor.discord.delete_channel(parlor.general.thread("lounge"))
    else:
        parlor.discord.delete_channel(parlor.general.thread("lounge"))
    assert parlor.general.bot_said[-1] == "No thread lounge: target_gone"
    assert ClaimRow.select().count() == 1
    parlor.owner.say("!lounge")
    assert parlor.general.thread("lounge").bot_said == ["Welcome."]


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize("goes_on", [False, True])
def test_a_match_whose_only_clock_went_with_its_thread_is_stopped(open_parlor, shared, goes_on):
    talk = toy()
    talk.on_stop(lambda ctx: ctx.post("Stopped."))
    talk.on_failure(lambda ctx, failure: ctx.after(5, time_up) if goes_on else None)

    @talk.timer
    def time_up(ctx):
        ctx.post("Time is up.")
        ctx.release()

    @talk.command
    def huddle(ctx):
        """Talk in a thread."""
        ctx.claim(shared=shared)
        ctx.thread("huddle", private=False).after(60, time_up)

    parlor = start(open_parlor, talk)
    parlor.owner.say("!huddle")
    parlor.discord.delete_channel(parlor.general.thread("huddle"))
    parlor.advance(60)
    assert parlor.general.bot_said == ["Time is up." if goes_on else "Stopped."]
    assert is_tidy()


def test_the_answer_to_a_click_in_a_dm_outlasts_a_crash(parlor, people):
    parlor.owner.slash("/toy night", **people)
    seer = people["seer"]
    parlor.api.faults = lambda it: Fault(0) if "/interactions/" in it.path else None
    seer.click(seer.last_dm, "Look at", "Wolf")
    parlor.restart(30, crash=True)
    assert seer.dms == ["You are the seer.", "Seer, Wolf is a wolf."]
    assert "Wolf" not in str(parlor.general.bot_said)


def test_someone_who_has_left_the_server_cant_play_on_from_their_dms(parlor, people):
    parlor.owner.slash("/toy night", **people)
    (seer := people["seer"]).leave()
    assert "no longer in the server" in seer.click(seer.last_dm, "Look at", "Wolf").text
    assert parlor.general.bot_said == ["Night falls."]


def test_a_click_in_a_dm_has_the_members_roles_and_a_quiet_button_survives_typing(open_parlor):
    strict = toy()

    @strict.button(managers=True, replies="quiet")
    def reset(ctx):
        ctx.reply("Reset.")

    @strict.command(replies="private")
    def send(ctx):
        """Send a button."""
        ctx.reply(Button("Reset", reset))

    parlor = start(open_parlor, strict)
    mod, ann = parlor.member("Mod", parlor.role("Mods", "MANAGE_GUILD")), parlor.member("Ann")
    for each in (mod, ann):
        each.say("!send")
    assert mod.click(mod.last_dm, "Reset").text == "Reset."
    assert "Manage Server" in ann.click(ann.last_dm, "Reset").text
