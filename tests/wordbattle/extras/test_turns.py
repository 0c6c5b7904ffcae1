import pytest

from parlorbot_wordbattle.models import Stance, Turn


@pytest.fixture
def start(arena, fight_with):
    """Gives the fighters in the order of their turns."""

    def start(*people, lines=()):
        fight_with(["mode turns", *lines], *people)
        return sorted(people, key=lambda each: Stance.get(fighter=arena.fighter(each)).place)

    return start


@pytest.fixture
def turn(arena):
    def turn(person, move, ending=""):
        solve = person.say(arena.word + ending).answer
        said = person.say(move).answer
        arena.parlor.advance(4)
        return f"{solve}\n{said}"

    return turn


def test_attack_guard_and_charge(arena, start, turn, ann, bob):
    one, two = start(ann, bob)
    turn(one, "charge")
    turn(two, "guard")
    assert "🔋 charged" in arena.card.text
    said = turn(one, "attack")
    assert "15 damage (10 for speed, +20 charge, halved by the guard)" in said
    assert "hits back: 4 damage" in said
    assert "10 damage\n" in turn(two, "attack")
    assert "10 damage\n" in turn(one, "attack")
    assert [arena.fighter(each).hp for each in (one, two)] == [18, 7]
    turn(two, "guard")
    assert "is up already" not in turn(one, "charge")
    assert "Your guard is up already" in turn(two, "guard")
    two.say("charge")
    arena.parlor.advance(4)
    assert "wins!" in turn(one, "attack")


def test_a_word_is_ones_own_for_40_seconds_and_then_may_be_stolen(arena, start, turn, ann, bob):
    _, two = start(ann, bob)
    arena.parlor.advance(39)
    assert "isn't your turn" in two.say(arena.word).answer
    arena.parlor.advance(1)
    assert "may steal" in arena.last.text
    said = turn(two, "attack")
    assert "Stolen from" in said
    assert "7 damage" in said
    assert "✅" in turn(two, "attack")


def test_the_move_is_the_solvers_by_button_or_slash_and_else_an_attack(arena, start, ann, bob):
    one, two = start(ann, bob)
    assert "after a solve" in one.say("!guard").answer
    one.say(arena.word)
    assert "to choose" in two.click(arena.last, "Attack").text
    one.click(arena.last, "Guard")
    arena.parlor.advance(4)
    two.say(arena.word)
    assert "charges up" in two.slash("/wordbattle move charge").text
    assert "charges up" in arena.last.text
    arena.parlor.advance(4)
    one.say(arena.word)
    arena.parlor.advance(14)
    arena.parlor.restart(downtime=600, crash=True)
    assert [each for each in arena.shown if "Attack" in each.labels] == [arena.last]
    arena.parlor.advance(1)
    assert "10 damage" in arena.last.text


@pytest.mark.parametrize(
    ("last_move", "result"), [("attack", "wins on health"), ("guard", "share")]
)
def test_it_ends_after_ten_turns_each(arena, start, turn, ann, bob, last_move, result):
    one, two = start(ann, bob)
    Turn.update(lap=10).execute()
    turn(one, "charge")
    assert result in turn(two, last_move)
    assert not arena.is_fighting


def test_it_ends_if_nobody_does_anything(arena, start, ann, bob):
    start(ann, bob)
    arena.parlor.advance(3 * 104)
    assert "3 words in a row" in arena.last.text


def test_a_team_shares_its_turn_and_its_charge(arena, turn, ann, bob, cat):
    arena.fight(ann, bob, cat, mode="turns", teams={"Red": [ann, bob]})
    if "Cat's word" in arena.card.text:
        turn(cat, "charge")
    turn(ann, "charge")
    turn(cat, "attack")
    assert " charge)" in turn(bob, "attack")


@pytest.mark.parametrize("has_solved", [False, True])
@pytest.mark.parametrize("forgotten", [False, True])
def test_it_goes_on_without_whoever_has_the_turn(
    arena, start, turn, ann, bob, cat, has_solved, forgotten
):
    one, two, three = start(ann, bob, cat)
    if has_solved:
        one.say(arena.word)
    arena.parlor.forget(one) if forgotten else one.say("!leave")
    if has_solved:
        arena.parlor.advance(15 + 4)
    else:
        assert "charges up" in turn(three, "charge")
    assert "isn't your turn" in three.say(arena.word).answer
    assert "10 damage" in turn(two, "attack")


def test_stopping_leaves_no_prompt_or_timer(arena, start, ann, bob, owner):
    one, _ = start(ann, bob)
    one.say(arena.word)
    owner.say("!abort")
    report = arena.last
    arena.parlor.advance(200)
    assert [each for each in arena.shown if each.labels] == [report] == [arena.last]


def test_combos_and_specials_wait_for_ones_own_turn(arena, start, turn, ann, bob):
    one, two = start(ann, bob, lines=["extras all"])
    turn(one, "guard")
    turn(two, "charge")
    turn(one, "charge", " +double")
    turn(two, "guard", " +shield")
    assert "shield takes all of it" in turn(one, "attack")
    assert "+20 charge" in (said := turn(two, "attack"))
    assert "+2 combo" in said


def test_a_deleted_prompt_can_be_asked_for_again(arena, start, ann, bob, owner):
    one, _ = start(ann, bob)
    one.say(arena.word)
    owner.delete(arena.last)
    one.say("!status")
    assert "raises a guard" in one.click(arena.last, "Guard").text


@pytest.mark.parametrize("how", ["leaves", "is forgotten"])
def test_nobody_waits_for_the_move_of_someone_who_has_gone(arena, ann, bob, cat, how):
    arena.fight(ann, bob, cat, mode="turns")
    arena.parlor.advance(41)
    ann.say(arena.word)
    prompt = arena.last
    if how == "leaves":
        ann.say("!leave")
    else:
        arena.parlor.forget(ann)
    arena.parlor.advance(arena.pause + 1)
    assert prompt.deleted
    assert "Round 2" in arena.card.text
