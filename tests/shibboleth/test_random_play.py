"""Whatever people do, in whatever order, the rooms stay sound and the channels tidy."""

from random import Random

import pytest

from parlorbot_shibboleth.models import Round, Seat

COMMANDS = ["j"] * 8 + ["s"] * 4 + ["uj", "a", "pause", "unpause", "unpause", "st", "word", "sk .5"]


def act(parlor, person, random):
    round = Round.get_or_none(channel=person.channel.id)
    tappable = [
        each
        for each in [*person.channel.messages[-30:], *person.dm_messages[-3:]]
        if each.labels and not each.deleted
        if not each.private or each.interaction.user.id == person.id
    ]
    roll = random.random()
    if roll < 0.05:
        parlor.advance(random.choice([5, 40, 40, 700, 2000]))
    elif roll < 0.06:
        parlor.forget(person)
    elif roll < 0.065:
        parlor.restart(downtime=100, crash=True)
    elif roll < 0.1 and round:
        person.say(f"!gw {random.choice(round.words)}")
    elif roll < 0.25 and round:
        person.say(f"!gt <@{random.choice(round.hands).member}>")
    elif roll < 0.6 and tappable:
        message = random.choice(tappable)
        label, control = random.choice(list(zip(message.labels, message.controls, strict=True)))
        picks = random.sample(control.get("options", []), control.get("min_values", 0))
        person.click(message, label, *(each["label"] for each in picks))
    else:
        person.say(f"!shibboleth {random.choice(COMMANDS)}")


@pytest.mark.parametrize("seed", range(3))
def test_random_play(parlor, table, seed):
    random, role = Random(seed), parlor.role("Playing Shibboleth")
    channels, people = [parlor.general, parlor.channel("den")], table.people[:7]
    people[0].close_dms()
    for _ in range(400):
        act(parlor, random.choice(people).at(random.choices(channels, [5, 1])[0]), random)
        seats = list(Seat.select())
        assert {each.member for each in seats} == {p.id for p in people if role in p.member.roles}
        for channel in channels:
            shown, round = table.shown(channel), Round.get_or_none(channel=channel.id)
            waiting = not round and any(each.channel == channel.id for each in seats)
            assert sum("Start" in each.labels for each in shown) == waiting
            assert sum("Veto!" in each.text for each in shown) == bool(round and round.in_veto)
            assert sum(each.pinned for each in shown) <= 1
    assert len(table.results) > 3
    parlor.advance(3 * 3600)
    assert (Seat.select().count(), table.pinned, table.wearing(role)) == (0, [], [])
    assert {each["action"] for each in parlor.logs if each["log_level"] == "warning"} <= {"dm"}
