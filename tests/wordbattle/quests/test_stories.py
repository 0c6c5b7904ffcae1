"""The shipped quests, and the one in the docs, played from start to end."""

import re
from collections import Counter, deque
from pathlib import Path
from random import Random

import pytest

from parlorbot_lexicon import random_puzzles
from parlorbot_wordbattle.quests import checks, fields, library

SHIPPED = library.load(Path("nowhere/quests"))
DOCS = Path(__file__).parents[3] / "docs"
ENDINGS = [(key, scene.name) for key, quest in SHIPPED.quests.items() for scene in quest.endings]


def routes(quest):
    """The fewest moves to each scene: a choice's label, True to win, False to lose, or None."""
    ways = [way for scene in quest.scenes.values() for way in (*scene.choices, *scene.detours)]
    most = Counter()
    for test in (test for way in ways for tests in way.condition.alternatives for test in tests):
        most[test.memory] = max(most[test.memory], test.at_least)

    def after(memories, event):
        kept = Counter({name: n for name, n in memories.items() if name not in event.forget})
        return (kept + Counter(event.remember)) & most

    found, seen, waiting = {}, set(), deque([([quest.opening], Counter(), [])])
    while waiting:
        names, memories, moves = waiting.popleft()
        for scene in map(quest.scenes.get, names):
            if (state := (scene.name, frozenset(memories.items()))) in seen:
                continue
            seen.add(state)
            if detour := scene.detour(memories):
                waiting.appendleft((detour, memories, moves))
                continue
            found.setdefault(scene.name, moves)
            now = after(memories, scene)
            for way in scene.open_choices(now).values():
                waiting.append((way.next, after(now, way), [*moves, way.label]))
            if trial := scene.trial:
                waiting += [(trial.win, now, [*moves, True]), (trial.lose, now, [*moves, False])]
            if scene.next:
                waiting.append((scene.next, now, [*moves, None] if scene.lines else moves))
    return found


def test_four_quests_ship_without_a_fault():
    assert SHIPPED.faults == []
    assert sorted(SHIPPED.quests) == ["horse", "lift", "sallow", "soup"]


@pytest.mark.parametrize("key", SHIPPED.quests)
def test_every_scene_can_come_up_and_is_short(key):
    quest = SHIPPED.quests[key]
    assert set(routes(quest)) == set(quest.scenes)
    assert max(sum(len(line.text) for line in s.lines) for s in quest.scenes.values()) <= 600


@pytest.mark.parametrize(("key", "ending"), ENDINGS)
def test_every_ending_is_reached(trail, arena, ann, bob, key, ending):
    quest = SHIPPED.quests[key]
    people = [ann, bob][: quest.players[0]]
    trail.set_out(key, *people)
    for move in routes(quest)[ending]:
        if isinstance(move, bool):
            trail.try_trial(people, win=move)
        else:
            trail.press(move or "", *people)
    title = quest.scenes[ending].ending
    assert title in arena.last.text
    assert not re.search(r"[{}]|\[if", trail.said)
    assert title in ann.say("!wordrating").answer
    assert "Unscramble" in ann.say("!word").answer


def test_the_lift_goes_on_with_longer_words_and_keeps_the_best_floor(trail, arena, ann):
    trail.set_out("lift", ann)
    while "Floor 31:" not in trail.card.text:
        if trail.scene.trial:
            trail.try_trial([ann], win=True)
        else:
            trail.press("Going up" if "Going up" in trail.card.labels else "", ann)
    solved = re.findall(r"got (\w+) in", trail.said)
    assert len(solved[0]) <= 5 < 8 <= len(solved[-1])
    assert len(set(solved)) == len(solved)
    ann.say("!wordquest leave")
    trail.set_out("lift", ann)
    trail.press("Going up", ann)
    assert "best: floor 31" in ann.say("!wordrating").answer


def test_the_example_in_the_docs_plays(trail, arena, ann):
    page = (DOCS / "writing-quests.md").read_text(encoding="utf-8")
    trail.write("sock.toml", re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert "The Lost Sock" in ann.say("!wordquest").answer
    trail.set_out("sock", ann)
    trail.press("Fetch a torch", ann)
    assert "eyes off the torch" in trail.card.text
    trail.try_trial([ann], win=True)
    assert "Victory: Doing Well" in arena.last.text
    assert arena.gold(ann) == [10]


def test_the_docs_have_every_key_category_and_quest():
    page = " ".join((DOCS / "writing-quests.md").read_text(encoding="utf-8").split())
    for key in {key for keys in fields.KEYS.values() for key in keys}:
        assert re.search(rf"[`.\[]{key}\b", page), key
    assert ", ".join(checks.CATEGORIES) in page
    assert {each.category for each in random_puzzles(Random(0))} == set(checks.CATEGORIES)
    page = (DOCS / "games/wordbattle-quests.md").read_text(encoding="utf-8")
    for key, quest in SHIPPED.quests.items():
        size = "{} to {}".format(*quest.players)
        assert f"| {quest.title} | `!wordquest {key}` | {size} | {len(quest.endings)} |" in page
