"""However requests fail and whenever the bot is killed, matches and threads end the same."""

from random import Random

import pytest

from parlorbot import Button
from parlorbot.storage.tables import ClaimRow, MessageRow, OutboxRow, PlaceRow
from parlorbot_sandbox.discord.rest import Fault
from support.toys import start, toy

FAULTS = [
    *(Fault(429), Fault(429, retry_after=200, shared=True), Fault(503), Fault(0)),
    *(Fault(502, done_anyway=True), Fault(0, done_anyway=True)),
]
SIZES = (3, 30, 60)
game = toy()


def board(name, size):
    return name, *(Button(str(number), press, number) for number in range(size))


@game.button
def press(ctx, number):
    ctx.reply("Pressed.")


@game.command
def play(ctx, name: str, first: int, second: int, third: int):
    """Play a whole match by itself."""
    ctx.claim(shared=True)
    room = ctx.thread(name, private=True, members=[ctx.member])
    for each in (ctx, room):
        each.post(*board(name, first), key="board")
    ctx.after(5, change, name, second, False, key="second")
    ctx.after(10, change, name, third, True, key="third")


@game.timer
def change(ctx, name, size, is_last):
    for each in (ctx, ctx.thread(name, private=True)):
        each.edit("board", *board(name, size))
    if is_last:
        ctx.release()


def buttons(channel):
    shown = (each for each in channel.messages if not each.deleted)
    return sorted(int(label) for each in shown for label in each.labels)


@pytest.mark.parametrize("seed", [*range(10), 21, 39, 54, 112, 133, 162, 165])
def test_each_board_and_thread_is_there_once_and_nothing_is_left(open_parlor, seed):
    parlor, chance, last = start(open_parlor, game), Random(seed), {}
    parlor.api.latency = 0.15
    parlor.api.faults = lambda _: chance.choice(FAULTS) if chance.random() < 0.15 else None
    for name in "abcd":
        *_, last[name] = sizes = chance.choices(SIZES, k=3)
        parlor.owner.say(f"!play {name} {' '.join(map(str, sizes))}")
        for _ in range(3):
            parlor.advance(chance.choice([0.1, 0.4, 1, 6]))
            if chance.random() < 0.3:
                parlor.restart(chance.choice([0, 300]), crash=True)
    parlor.api.faults = lambda _: None
    parlor.advance(1000)

    threads = parlor.general.threads
    assert sorted(each.name for each in threads) == list(last)
    for each in threads:
        assert (buttons(each), each.archived) == (list(range(last[each.name])), True)
        assert parlor.owner.id in each.members
    assert buttons(parlor.general) == sorted(n for size in last.values() for n in range(size))
    assert not any(it.select().count() for it in (ClaimRow, MessageRow, OutboxRow, PlaceRow))
