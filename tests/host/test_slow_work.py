"""`ctx.run` does slow work off the engine, and its handler always hears how that went."""

import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

import aiohttp
import disnake
import pytest

from parlorbot import Refused
from parlorbot.discord.delivery.slow_work import MOST_IN_A_SERVER
from support.toys import Note, notes, start, toy

game = toy()


def fetch(url):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as answer:
        return answer.read().decode()


async def fetch_async(url):
    async with aiohttp.ClientSession() as session, session.get(url) as answer:
        return await answer.text()


WORK = {"upper": str.upper, "fail": int, "fetch": fetch, "async": fetch_async}
WORK |= {"table": lambda _: notes(), "exit": exit}


@game.command
def work(ctx, kind: str, given: str = "cat", refuse: bool = False):
    """Do some slow work."""
    ctx.run(WORK[kind], given, then=done, then_args=[kind], timeout=20)
    if refuse:
        raise Refused("No.")


@game.result
def done(ctx, kind: str, result):
    Note.create(text=kind)
    ctx.post(f"{kind}: {type(result.error).__name__ if result.error else result.value}")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def url():
    class Hello(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(b"hello")

    with HTTPServer(("127.0.0.1", 0), Hello) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.mark.parametrize(
    ("kind", "heard"),
    [("upper", "CAT"), ("fail", "ValueError"), ("exit", "SystemExit"), ("table", "GameError")],
)
def test_the_handler_hears_the_value_or_the_error_once(parlor, kind, heard):
    assert parlor.owner.say(f"!work {kind}").answer == f"{kind}: {heard}"
    parlor.restart(60)
    assert notes() == [kind]
    assert ("slow work failed" in str(parlor.logs)) == (kind != "upper")


@pytest.mark.parametrize("kind", ["fetch", "async"])
def test_real_requests_take_no_fake_time(parlor, url, kind):
    before = parlor.now
    assert parlor.owner.say(f"!work {kind} {url}").answer == f"{kind}: hello"
    assert parlor.now == before


def test_play_goes_on_meanwhile(parlor):
    with parlor.slow_work():
        parlor.owner.say("!work upper")
        parlor.advance(19)
        parlor.owner.say("!toy hold")
    assert parlor.general.bot_said == ["Held.", "upper: CAT"]


def test_work_that_overruns_times_out_and_its_late_result_is_dropped(parlor):
    with parlor.slow_work():
        parlor.owner.say("!work upper")
        parlor.advance(20)
    assert parlor.general.bot_said == ["upper: TimeoutError"]


@pytest.mark.parametrize("crash", [False, True])
def test_work_that_a_restart_cut_off_is_reported_at_once(parlor, crash):
    with parlor.slow_work():
        parlor.owner.say("!work upper")
        parlor.restart(crash=crash)
    parlor.advance(60)
    assert parlor.general.bot_said == ["upper: InterruptedError"]


def test_a_result_waits_for_the_gateway_to_come_back(parlor):
    with parlor.slow_work():
        parlor.owner.say("!work upper")
        outage = parlor.disconnected()
        outage.__enter__()
    parlor.advance(60)
    outage.__exit__(None, None, None)
    assert parlor.general.bot_said == ["upper: CAT"]


def test_nothing_comes_of_work_that_was_undone_or_whose_game_was_stopped(parlor):
    parlor.owner.say("!work upper cat on")
    with parlor.slow_work():
        parlor.owner.say("!work upper")
        parlor.owner.slash("/games disable", game="toy")
        parlor.enable(game)
    parlor.advance(60)
    assert parlor.general.bot_said == ["No."]


def test_one_servers_stuck_work_leaves_room_for_anothers(parlor):
    other = parlor.add_server("Other")
    parlor.enable_in(other.server, game)
    with parlor.slow_work():
        for _ in range(40):
            parlor.owner.say("!work upper")
        other.say("!work upper")
        assert len(parlor._held_work) == MOST_IN_A_SERVER + 1
    assert parlor.general.bot_said == ["upper: CAT"] * 40


def test_with_client_reaches_the_simulator_and_loopback(open_parlor, url):
    escapee, seen = toy(), []

    @escapee.command
    def reach(ctx):
        """Use disnake itself."""
        channel_id = ctx.channel.id

        async def call(client):
            channel = await client.fetch_channel(channel_id)
            await channel.send(await fetch_async(url), file=disnake.File(__file__, "test.py"))
            try:
                await channel.fetch_message(1)
            except disnake.NotFound as error:
                seen.append(error.code)

        ctx.with_client(call)

    [answer] = start(open_parlor, escapee).owner.say("!reach").answers
    assert (answer.text, list(answer.files), seen) == ("hello", ["test.py"], [10008])


def worker(done):
    game = toy()

    @game.result
    def back(ctx, result):
        Note.create(text=str(result.error or result.value))

    @game.command
    def fetch(ctx, last: bool = False):
        """Start some work."""
        ctx.claim(shared=last)
        ctx.run(lambda: done.append(1) or "fetched", then=back)
        if last:
            ctx.release()

    return game


def test_a_storage_fault_doesnt_cut_off_slow_work(open_parlor):
    parlor = start(open_parlor, worker([]))
    with parlor.slow_work():
        parlor.owner.slash("/toy fetch")
        parlor._bot.engine.needs_reload.add(parlor.server.id)
        parlor.owner.slash("/toy hold")
    assert notes() == ["fetched"]


def test_work_asked_for_as_a_match_ends_is_done(open_parlor):
    parlor = start(open_parlor, worker(done := []))
    parlor.owner.slash("/toy fetch", last=True)
    assert done


def test_work_that_timed_out_while_waiting_its_turn_is_let_go(open_parlor):
    parlor = start(open_parlor, worker([]))
    with parlor.slow_work():
        for _ in range(20):
            parlor.owner.slash("/toy fetch")
        parlor.advance(60)
        assert len(notes()) == 20
        assert len(parlor._bot.dispatcher.slow_work._tasks) == 4
