"""However requests fail and whenever the bot is killed, a channel ends as if nothing had."""

from random import Random

import pytest

from parlorbot import Rest
from parlorbot_sandbox.discord.rest import Fault
from support.toys import Note, start, toy

pytestmark = pytest.mark.filterwarnings("ignore:.*No message was sent")

FAULTS = [
    *(Fault(429), Fault(429, retry_after=200, shared=True), Fault(503), Fault(0)),
    *(Fault(502, done_anyway=True), Fault(0, done_anyway=True)),
]
game = toy()


@game.command
def do(ctx, steps: Rest):
    """Do these things, each as verb:key:text."""
    Note.create(text=steps)
    for verb, key, text in (each.split(":") for each in steps.split()):
        if verb in ("post", "reply"):
            getattr(ctx, verb)(text, key=key)
        elif verb == "edit":
            ctx.edit(key, text)
        else:
            getattr(ctx, verb)(key)


def expected(steps):
    """Each message that should be left, with whether it is pinned."""
    messages, keys = [], {}
    for verb, key, text in (each.split(":") for each in steps):
        if verb in ("post", "reply"):
            messages.append([text, False])
            keys[key] = messages[-1]
        elif verb == "delete":
            keys.pop(key, []).clear()
        elif key in keys:
            keys[key][verb != "edit"] = text if verb == "edit" else verb == "pin"
    return [tuple(each) for each in messages if each]


@pytest.mark.parametrize("seed", range(30))
def test_the_channel_shows_what_was_stored(open_parlor, seed):
    parlor, random, chance = start(open_parlor, game), Random(seed), Random(-seed)
    parlor.api.short_limits, parlor.api.latency = True, 0.15
    parlor.api.faults = lambda _: chance.choice(FAULTS) if chance.random() < 0.25 else None
    verbs = ["post", "post", "edit", "edit", "pin", "unpin", "delete"] + ["reply"] * (seed % 2)
    for turn in range(25):
        steps = (f"{random.choice(verbs)}:{random.choice('ab')}:m{turn}x{n}" for n in range(3))
        if random.random() < 0.5:
            parlor.owner.say(f"!do {' '.join(steps)}")
        else:
            parlor.owner.slash("/toy do", steps=" ".join(steps))
        parlor.advance(random.choice([0, 0.1, 0.2, 1, 20]))
        if random.random() < 0.2:
            parlor.restart(random.choice([1, 600]), crash=True)
    parlor.api.faults = lambda _: None
    parlor.advance(3000)

    stored = " ".join(each.text for each in Note.select().order_by(Note.id)).split()
    left = (it for it in parlor.general.messages if it.author.is_bot and not it.private)
    shown = [(it.text, it.pinned) for it in left if not it.deleted]
    in_order = sorted if "reply" in verbs else list  # an interaction's answer skips the queue
    assert in_order(shown) == in_order(expected(stored))
    assert "host_outbox" not in parlor.traces_of(parlor.server)
