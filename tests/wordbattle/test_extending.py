"""A mode and an extra can be added without touching those that exist."""

from dataclasses import replace

from parlorbot import md
from parlorbot_wordbattle.battle import hooks


class Turns(hooks.Mode):
    name, title = "turns", "Turns"

    def goal(self, battle):
        return "Two solves win."

    def board(self, fight):
        return md("It is {}'s turn.", fight.name(self.whose_turn(fight)))

    def whose_turn(self, fight):
        return fight.standing[fight.battle.played % len(fight.standing)]

    def may_answer(self, fight, fighter):
        return fighter is self.whose_turn(fight)

    def winners(self, fight):
        return [side for side in fight.sides if side.tally[0] == 2] or None


class LongWords(hooks.Extra):
    def applies(self, fight):
        return True

    def terms(self, fight):
        return "Long words."

    def choose_words(self, fight, wanted):
        return replace(wanted, lengths=(9, 9))

    def adjust(self, fight, solve):
        solve.points += 20

    def ended(self, fight, outcome):
        fight.say(f"Aborted: {outcome.aborted}")


def test_a_new_mode_is_offered_and_played(arena, ann, bob, monkeypatch):
    monkeypatch.setitem(hooks.MODES, "turns", Turns())
    arena.open(ann, bob)
    ann.click(arena.more(ann), "Switch to Turns")
    ann.say("start")
    arena.parlor.advance(4)
    assert "It is Ann's turn" in arena.card.text
    said = [arena.solve(each) for each in (bob, ann, bob, ann)]
    assert said[0] == ""
    assert "Ann wins" in said[-1]


def test_a_new_extra_shapes_words_and_points_and_hears_every_ending(arena, ann, bob):
    hooks.EXTRAS.append(LongWords())
    try:
        arena.open(ann)
        assert "Long words." in arena.lobby.text
        assert "Aborted: True" in ann.say("abort").answer
        arena.fight(ann, bob, rounds=1)
        assert len(arena.word) == 9
        said = arena.solve(ann)
    finally:
        hooks.EXTRAS.pop()
    assert "+120 points and 30 gold" in said
    assert "Aborted: False" in said
