"""A game or a member that floods, and a bot with more to send than Discord allows."""

import asyncio
import threading
from contextlib import suppress
from itertools import pairwise

import pytest

from parlorbot import GameError
from parlorbot.discord.delivery import outbox
from parlorbot.discord.delivery.budget import Budget, Priority
from parlorbot.engine import watchdog
from parlorbot.plugins import discover
from parlorbot_sandbox.discord.people import Person
from support.toys import Note, notes, start, toy

game = toy()


@game.command
def shout(ctx, times: int = 1):
    """Post a lot."""
    Note.create(text="shouted")
    for _ in range(times):
        ctx.post("Hey!")


@game.command
def loop(ctx):
    """Post for ever."""
    again(ctx)


@game.timer
def again(ctx):
    ctx.post("Again!")
    ctx.after(0.01, again)


@game.command
def spin(ctx):
    """Never return."""
    Note.create(text="spun")
    while True:
        pass


def logged(parlor, event):
    return [each for each in parlor.logs if each["event"] == event]


def test_an_event_that_floods_is_rolled_back_and_its_game_named(open_parlor):
    parlor = start(open_parlor, game)
    with parlor.expecting_errors():
        assert parlor.owner.say("!shout 51").answer.startswith("Sorry")
    [entry] = logged(parlor, "handler failed")
    assert (entry["game"], type(entry["exc_info"]), notes()) == ("toy", GameError, [])


def test_a_game_that_floods_over_time_is_named_and_starves_no_other_server(open_parlor):
    parlor = open_parlor(game, requests_per_second=5, default_games=("toy",))
    neighbour = Person.owning(parlor.discord, parlor.discord.add_server("Other"))
    parlor.owner.say("!loop")
    parlor.advance(10)
    assert [each["game"] for each in logged(parlor, "channel flooded")] == ["toy"]
    assert len(logged(parlor, "channel flooded, dropping messages")) == 1
    said = neighbour.say("!shout")
    parlor.advance(1.1)
    assert said.answer == "Hey!"
    assert parlor._bot.dispatcher.lanes.waiting() <= outbox.FULL + 1


def test_a_handler_that_never_returns_is_named_interrupted_and_rolled_back(
    open_parlor, monkeypatch
):
    parlor = start(open_parlor, game)
    dog, done = parlor._bot.engine.host.watchdog, threading.Event()

    def watch():
        while not done.wait(0.01):
            if any(each and each[-1].game == "toy" for each in dog._watches.values()):
                dog.inspect()

    monkeypatch.setattr(watchdog, "SLOW_SECONDS", 0.1)
    monkeypatch.setattr(watchdog, "HUNG_SECONDS", 0.5)
    (watcher := threading.Thread(target=watch)).start()
    with parlor.expecting_errors():
        answer = parlor.owner.say("!spin").answer
    done.set()
    watcher.join()
    [slow] = logged(parlor, "handler is slow")
    assert (slow["game"], "in spin" in slow["stack"]) == ("toy", True)
    assert (answer[:5], notes()) == ("Sorry", [])
    assert parlor.owner.say("!shout").answer == "Hey!"


def test_one_members_flood_is_throttled_and_the_others_play_on(open_parlor):
    parlor = start(open_parlor, game, throttle=True)
    ann, bob = parlor.member("Ann"), parlor.member("Bob")
    for _ in range(200):
        ann.say("!shout")
    said = parlor.general.bot_said
    assert (said.count("Hey!"), len(said)) == (21, 22)
    assert said[-1].startswith("That's too fast for me, so it didn't count.")
    assert bob.say("!shout").answer == "Hey!"
    refused = ann.slash("/toy shout")
    assert (refused.private, refused.text) == (True, said[-1])
    parlor.advance(3)
    assert ann.say("!shout").answer == "Hey!"


def test_a_flood_of_refusals_is_throttled_too(open_parlor):
    parlor = start(open_parlor, game, throttle=True)
    ann = parlor.member("Ann")
    for _ in range(200):
        ann.say("!toy nonsense")
    assert len(parlor.general.bot_said) == 22


@pytest.mark.parametrize("error", [SystemExit, asyncio.CancelledError])
def test_nothing_that_a_game_raises_stops_the_engine(open_parlor, error):
    def fail(ctx):
        """Fail."""
        raise error

    odd = toy()
    odd.command(odd.topic(odd.on_stop(fail)))
    parlor = open_parlor(odd, default_games=("toy",))
    with parlor.expecting_errors():
        parlor.owner.slash("/toy hold")
        assert parlor.owner.say("!fail").answer.startswith("Sorry")
        assert "free now" in parlor.owner.slash("/games release").text
    assert [each["game"] for each in logged(parlor, "topic failed")] == ["toy"]


def test_quick_play_chat_and_missed_words_are_never_throttled(open_parlor):
    parlor = open_parlor(*discover().games, throttle=True)
    parlor.enable("snake", allow_duplicates=True, allow_consecutive=True, update_topic=False)
    parlor.owner.slash("/snake add")
    ann, chat = parlor.member("Ann"), parlor.channel("chat")
    with parlor.stopped():
        for _ in range(250):
            ann.say("eye")
    for _ in range(250):
        ann.at(chat).say("!someone-elses-command")
        ann.say("eye")
        parlor.advance(0.2)
    assert "Length: 500" in ann.slash("/snake current").text


class TestMoreMovesThanRequests:
    @pytest.fixture
    def busy(self, open_parlor):
        """Twenty servers play three words a second each, on ten requests a second."""
        chosen = {
            "snake": {"allow_duplicates": "on", "update_topic": "off", "failure_action": "warn"}
        }
        [snake] = [each for each in discover().games if each.name == "snake"]
        parlor = open_parlor(snake, requests_per_second=10, default_games=("snake",), games=chosen)
        world, parlor.pairs = parlor.discord, []
        for number in range(20):
            server = world.add_server(f"Server {number}")
            Person.owning(world, server).say("!snake add")
            parlor.pairs.append([Person.joining(world, server, name) for name in ("Ann", "Bob")])
        parlor.advance(10)
        return parlor

    def play(self, parlor, seconds):
        for turn in range(seconds * 3):
            newest = [pair[turn % 2].say("eye") for pair in parlor.pairs]
            parlor.advance(1 / 3)
        return newest

    def test_all_are_stored_and_each_channels_newest_is_acknowledged_in_3_seconds(self, busy):
        newest = self.play(busy, 10)
        busy.advance(2.6)
        assert [each.reactions for each in newest] == [["🐍"]] * 20
        assert all("Length: 30" in pair[0].slash("/snake current").text for pair in busy.pairs)

    def test_turns_come_evenly_so_that_a_message_never_waits_for_the_next_second(self, busy):
        self.play(busy, 5)
        with busy.requests() as made:
            self.play(busy, 3)
        assert max(later.at - earlier.at for earlier, later in pairwise(made)) < 0.2

    def test_a_mistake_goes_ahead_and_is_never_dropped(self, busy):
        self.play(busy, 6)  # past the grace for the empty chain
        mistakes = [busy.pairs[0][0].say(word) for word in ("zebra", "yak")]
        self.play(busy, 4)
        assert [each.reactions for each in mistakes] == [["❌"], ["❌"]]
        assert sum("doesn't start with" in each for each in mistakes[0].channel.bot_said) == 2

    def test_a_bot_that_keeps_up_skips_no_reaction(self, busy):
        with busy.at_once():
            moves = [busy.pairs[0][turn % 2].say("eye") for turn in range(8)]
        assert [each.reactions for each in moves] == [["🐍"]] * 8


def order_served(*waiting):
    async def serve():
        budget, served = Budget(0), []

        async def wait(server, priority):
            await budget.take(server, priority)
            served.append((server, priority))

        tasks = [asyncio.create_task(wait(*each)) for each in waiting]
        await asyncio.sleep(0)
        for _ in tasks:
            budget.give_back()
        await asyncio.gather(*tasks)
        return served

    return asyncio.run(serve())


def test_topics_and_command_lists_go_last():
    waiting = [(1, priority) for priority in reversed(Priority)]
    assert order_served(*waiting) == sorted(waiting)


def test_servers_take_turns():
    waiting = [(server, Priority.URGENT) for server in (1, 1, 1, 2, 2, 3)]
    assert [server for server, _ in order_served(*waiting)] == [1, 2, 3, 1, 2, 1]


def test_nothing_waits_for_good():
    served = order_served(
        *[(1, Priority.URGENT)] * 500, *((2, each) for each in list(Priority)[1:])
    )
    assert [place for place, (server, _) in enumerate(served) if server == 2] == [3, 10, 25, 100]


@pytest.mark.parametrize("caught", [Exception, BaseException])
def test_a_handler_cannot_swallow_its_interruption(open_parlor, monkeypatch, caught):
    stubborn = toy()

    @stubborn.command
    def dawdle(ctx):
        """Hang, and carry on regardless."""
        Note.create(text="half done")
        with suppress(caught):
            watcher.start()
            while True:
                pass
        ctx.reply("All is well.")

    parlor = start(open_parlor, stubborn)
    watcher = threading.Timer(0.05, parlor._bot.engine.host.watchdog.inspect)
    monkeypatch.setattr(watchdog, "HUNG_SECONDS", -1)
    with parlor.expecting_errors():
        answer = parlor.owner.say("!dawdle").answer
    watcher.join()
    assert (answer[:5], notes()) == ("Sorry", [])
