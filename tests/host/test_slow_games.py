"""A slow game is suspended where it is slow, and other servers don't queue behind it."""

import asyncio
import threading
from collections import Counter
from types import SimpleNamespace
from typing import Annotated

import pytest
from structlog.testing import capture_logs

from parlorbot import Suggest
from parlorbot.engine import watchdog
from parlorbot.engine.threads import EngineThread
from parlorbot.engine.worker import Worker
from parlorbot.plugins import discover
from parlorbot.storage import ownership
from parlorbot.storage.model import MemberField, database
from parlorbot_sandbox.discord.people import Person
from support.toys import toy

STOPWATCH = SimpleNamespace(seconds=0.0)
game = toy()


def dawdle(ctx, typed):
    STOPWATCH.seconds += 3
    return ["offered"]


@game.command
def take(ctx, seconds: float = 3):
    """Be slow."""
    STOPWATCH.seconds += seconds
    ctx.reply("Done at last.")


@game.command
def pick(ctx, word: Annotated[str, Suggest(dawdle)]):
    """Be slow to suggest."""


@game.command
def race(ctx, again: bool = False):
    """Start a clock."""
    ctx.after(10, bell, again)


@game.timer(raced=True)
def bell(ctx, again):
    ctx.post("Time.")
    if again:
        STOPWATCH.seconds += 3
        ctx.after(2, bell, again)


@game.on_stop
def stop(ctx):
    STOPWATCH.seconds += 30


@pytest.fixture
def parlor(open_parlor, monkeypatch):
    monkeypatch.setattr(watchdog, "time", SimpleNamespace(monotonic=lambda: STOPWATCH.seconds))
    parlor = open_parlor(game, toy("other"), default_games=("toy", "other"))
    parlor.owner.say("!toy hold")
    return parlor


def offend(parlor):
    for _ in range(3):
        parlor.advance(2)
        parlor.owner.say("!take")


def test_it_is_suspended_in_that_server_alone_and_everyone_is_told(parlor):
    neighbour = Person.owning(parlor.discord, parlor.discord.add_server("Other"))
    offend(parlor)
    assert "I have paused it in this server for 5 minutes" in parlor.general.bot_said[-1]
    [entry] = [each for each in parlor.logs if each["event"] == "slow game suspended"]
    assert (entry["game"], entry["server"]) == ("toy", parlor.server.id)
    again = f"Please try again <t:{round(parlor.now + 300)}:R>."
    assert parlor.owner.slash("/toy take").text.endswith(again)
    assert "Toy is paused for a while" in parlor.owner.slash("/games doctor").text
    assert parlor.owner.at(parlor.channel("room")).say("!other hold").answer == "Held."
    assert neighbour.say("!take").answer == "Done at last."


def test_its_clocks_wait_and_it_comes_back_by_itself(parlor):
    parlor.owner.say("!race")
    offend(parlor)
    parlor.advance(300)
    assert parlor.general.bot_said[-1] == "Toy is back. Play on!"
    parlor.advance(3.9)
    assert "Time." not in parlor.general.bot_said
    parlor.advance(0.1)
    assert parlor.general.bot_said[-1] == "Time."
    offend(parlor)
    assert "for 15 minutes" in parlor.general.bot_said[-1]


def test_its_clocks_wait_through_a_storage_fault_too(parlor):
    parlor.owner.say("!race")
    offend(parlor)
    parlor._bot.engine.needs_reload.add(parlor.server.id)
    parlor.owner.say("!help")
    parlor.advance(200)
    assert "Time." not in parlor.general.bot_said


def test_slow_timers_are_charged(parlor):
    parlor.owner.say("!race yes")
    parlor.advance(200)
    assert parlor.general.bot_said.count("Time.") == 3


def test_slow_autocomplete_is_charged(parlor):
    offered = [parlor.owner.start_typing("/toy pick", word="").choices for _ in range(4)]
    assert list(map(len, offered)) == [1, 1, 1, 0]


@pytest.mark.parametrize(("seconds", "pause"), [(0.09, 0), (3, 30), (25, 60)])
def test_quick_handlers_and_a_slow_one_now_and_then_are_left_alone(parlor, seconds, pause):
    for _ in range(100):
        assert parlor.owner.say(f"!take {seconds}").answer == "Done at last."
        parlor.advance(pause)


def test_a_suspended_game_can_be_disabled_and_the_manager_is_not_charged_for_it(parlor):
    offend(parlor)
    assert "is off" in parlor.owner.slash("/games disable", game="toy").text
    assert parlor._bot.engine.host.watchdog.seconds["games"] == 0


def test_the_engine_takes_servers_in_turn():
    async def serve():
        thread, go, order = EngineThread(), threading.Event(), []
        thread.run(1, lambda: go.wait() and (lambda: None))
        for server in (1, 1, 1, 2, 2, 3):
            thread.run(server, lambda server=server: lambda: order.append(server))
        go.set()
        while len(order) < 6:  # noqa: ASYNC110
            await asyncio.sleep(0.001)
        return order

    assert asyncio.run(serve()) == [2, 3, 1, 2, 1, 1]


def test_the_loop_waits_for_a_burst_and_then_takes_its_results_at_once():
    async def serve():
        thread, done = EngineThread(patience=60), []
        for server in range(100):
            thread.run(server, lambda server=server: lambda: done.append(server))
        await asyncio.sleep(0)
        return done

    assert asyncio.run(serve()) == list(range(100))


def test_the_loop_goes_on_while_a_game_is_slow_and_loses_no_result():
    async def serve():
        thread, go, done = EngineThread(patience=0.001), threading.Event(), []
        thread.run(1, lambda: go.wait() and (lambda: done.append("slow")))
        await asyncio.sleep(0)
        thread._patience = 3600  # so that waiting again would hang
        thread.run(2, lambda: lambda: done.append("next"))
        await asyncio.sleep(0)
        assert done == []
        go.set()
        await thread.finish(int)
        return done

    assert asyncio.run(serve()) == ["slow", "next"]


def test_a_result_that_raises_is_logged_and_holds_up_no_other():
    async def serve():
        thread = EngineThread(patience=60)
        thread.run(1, lambda: lambda: 1 / 0)
        await thread.finish(int)

    with capture_logs() as logs:
        asyncio.run(serve())
    assert [each["event"] for each in logs] == ["background work failed"]


@pytest.mark.parametrize("step", [1, 4, 20, 1 << 22, 4 << 22, 20 << 22])
def test_servers_are_spread_over_the_threads_however_their_ids_are_spaced(step):
    async def spread():
        worker = Worker(None, range(4), None, None)
        return Counter(worker._runner(10**18 + number * step) for number in range(200))

    shares = asyncio.run(spread())
    assert min(shares[each] for each in range(4)) > 25


def test_forgetting_scans_no_whole_table_in_each_server(open_parlor):
    parlor = open_parlor(*discover().games)
    if not hasattr(parlor.config.database, "parent"):
        pytest.skip("This reads SQLite's plans.")
    run, models = [], parlor._bot.engine.host.models
    database.query_hooks.append(run.append)
    ownership.erase_member(models, 1, 2)
    for model in models:
        for column in (it for it in ownership.columns(model, MemberField) if not it.null):
            list(model.select().where(column == 2))
    database.query_hooks.pop()
    plans = (database.execute_sql(f"EXPLAIN QUERY PLAN {it.sql}", it.params) for it in run)
    steps = [row[-1] for plan in plans for row in plan]
    assert len(steps) > 50
    assert [each for each in steps if each.startswith("SCAN")] == []
