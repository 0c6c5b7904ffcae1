"""A game's threads keep their secrets and their moves when things go wrong."""

import pytest

from parlorbot import Button, GameError, Member
from parlorbot_sandbox.discord.rest import Fault
from support.toys import Note, fail_once, notes, start, toy


def wolves():
    game = toy()

    @game.command
    def night(ctx, one: Member, two: Member):
        """Open the den."""
        ctx.claim()
        ctx.thread("den", private=True, members=[one, two])

    @game.command
    def expel(ctx, who: Member):
        """Take someone out, then write what they must not read."""
        ctx.thread("den", private=True, remove=[who]).post("The seer is Cat.")

    @game.command
    def lounge(ctx, out: Member | None = None):
        """Open a public thread."""
        ctx.claim()
        ctx.thread("den", private=False, members=[ctx.member], remove=[out] if out else [])

    @game.on_message
    def hear(ctx, message):
        if message.text == "done":
            ctx.react(message, "✅")
            ctx.release()

    return game


@pytest.fixture
def pack(open_parlor):
    parlor = start(open_parlor, wolves())
    return parlor, parlor.member("Ann"), parlor.member("Bob")


def reads(person, parlor, text):
    said = (it for thread in parlor.general.threads for it in thread.messages)
    return any(text in each.text and person.sees(each) for each in said)


def test_asking_for_a_private_thread_never_gives_a_public_one(pack):
    parlor, ann, bob = pack
    ann.slash("/toy lounge")
    with pytest.raises(GameError, match="open with private=False"):
        ann.slash("/toy expel", who=bob)
    assert not reads(parlor.member("Dan"), parlor, "The seer")


@pytest.mark.parametrize("fault", [Fault(429, retry_after=5), Fault(502)], ids=["429", "502"])
def test_a_post_waits_for_the_removal_that_came_before_it(pack, fault):
    parlor, ann, bob = pack
    parlor.owner.slash("/toy night", one=ann, two=bob)
    fail_once(parlor, fault, "DELETE", "/thread-members/")
    parlor.owner.slash("/toy expel", who=bob)
    assert not reads(bob, parlor, "The seer")
    parlor.advance(6)
    assert [reads(each, parlor, "The seer") for each in (ann, bob)] == [True, False]


def test_a_keyed_reply_to_a_click_in_a_dm_stays_out_of_the_channel(open_parlor):
    game = toy()

    @game.button
    def look(ctx):
        ctx.reply("Bob is a wolf.", key="seen")

    @game.command
    def deal(ctx):
        """Send the seer's button."""
        ctx.dm(ctx.member, Button("Look", look))

    parlor = start(open_parlor, game)
    parlor.owner.slash("/toy deal")
    assert parlor.owner.click(parlor.owner.last_dm, "Look").text == "Bob is a wolf."
    assert "Bob is a wolf." not in parlor.general.bot_said


def test_one_member_who_cant_be_added_keeps_no_other_out(pack):
    parlor, ann, bob = pack
    parlor.api.faults = lambda it: Fault(403, 50001) if it.path.endswith(f"/{ann.id}") else None
    parlor.owner.slash("/toy night", one=ann, two=bob)
    parlor.advance(120)
    assert bob.sees_channel(parlor.general.thread("den"))


@pytest.mark.parametrize("shared", [False, True])
def test_what_was_written_in_a_thread_during_downtime_comes_before_timers(open_parlor, shared):
    game = toy()

    @game.timer
    def dawn(ctx):
        Note.create(text="dawn")
        ctx.release()

    @game.command
    def night(ctx):
        """Start the night."""
        ctx.claim(shared=shared)
        ctx.thread("den", private=True, members=[ctx.member])
        ctx.after(60, dawn)

    @game.on_message(catch_up=True)
    def hear(ctx, message):
        Note.create(text=message.text)

    parlor = start(open_parlor, game)
    parlor.owner.say("!night")
    parlor.owner.say("hello")  # the channel itself has no gap
    parlor.api.latency = 0.1
    with parlor.stopped():
        parlor.owner.at(parlor.general.thread("den")).say("bite Cat")
        parlor.advance(120)
    parlor.advance(10)
    assert notes()[-2:] == ["bite Cat", "dawn"]


def test_a_timer_set_after_closing_a_thread_is_still_its_matchs(open_parlor):
    game = toy()

    @game.timer
    def morning(ctx):
        ctx.edit("board", "Morning")

    @game.button
    def sleep(ctx):
        ctx.release()  # closes the thread, and the match goes on
        ctx.after(10, morning)

    @game.command
    def play(ctx):
        """Start a match."""
        ctx.claim(shared=True)
        ctx.reply("Night", key="board")
        ctx.thread("den", private=True).post(Button("Sleep", sleep))

    parlor = start(open_parlor, game)
    boards = [parlor.owner.slash("/toy play").message for _ in range(2)]
    for thread in parlor.general.threads:
        parlor.owner.click(thread.messages[0], "Sleep")
    parlor.advance(11)
    assert [each.text for each in boards] == ["Morning", "Morning"]


def test_a_late_reaction_doesnt_reopen_a_closed_thread(pack):
    parlor, ann, _ = pack
    ann.slash("/toy lounge")
    faults = [Fault(429, retry_after=1)]
    parlor.api.faults = lambda it: faults.pop() if faults and "/reactions/" in it.path else None
    parlor.discord.deny_bot(parlor.general, "MANAGE_THREADS")  # so it is not locked
    ann.at(den := parlor.general.thread("den")).say("done")
    assert den.archived
    parlor.advance(10)
    assert den.archived, "the reaction reopened it"


def test_no_removal_is_asked_for_that_the_bot_may_not_make(pack):
    parlor, ann, bob = pack
    parlor.discord.deny_bot(parlor.general, "MANAGE_THREADS")
    ann.slash("/toy lounge", out=bob)
    assert not [each for each in parlor.api.exchanges if each.method == "DELETE"]


def test_erasure_reaches_a_threads_name(open_parlor):
    game = toy()

    @game.command
    def room(ctx):
        """Open your own room."""
        ctx.claim()
        ctx.thread(f"room {ctx.member.id}", private=True, members=[ctx.member])

    parlor = start(open_parlor, game)
    (ann := parlor.member("Ann")).slash("/toy room")
    parlor.forget(ann)
    assert parlor.traces_of(ann) == []


def test_what_is_written_while_a_threads_news_is_held_up_is_late(open_parlor):
    game = toy()

    @game.command
    def room(ctx):
        """Open a thread."""
        ctx.claim()
        ctx.thread("room", private=False).post("The next letter is E.")

    @game.on_message(catch_up=True)
    def hear(ctx, message):
        Note.create(text=f"{message.text} {message.late}")

    parlor = start(open_parlor, game)
    fail_once(parlor, Fault(429, retry_after=20), "POST", "/messages")
    parlor.owner.say("!room")
    for word in ("apple", "eagle"):
        parlor.advance(15)
        parlor.owner.at(parlor.general.thread("room")).say(word)
    assert notes() == ["apple True", "eagle False"]
