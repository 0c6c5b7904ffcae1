import pytest

pytestmark = pytest.mark.usefixtures("rich")


def play(arena, leader, *solvers):
    leader.say("start")
    arena.parlor.advance(4)
    return [arena.solve(each) for each in solvers][-1]


@pytest.fixture
def duel(arena, ann, bob):
    arena.open(ann, bob)
    ann.say("rounds 1")


def test_the_winners_backers_share_bets_and_antes_by_stake(arena, duel, ann, bob, cat, dan):
    ann.say("ante 10")
    assert "if Bob will type ante 10" in arena.lobby.text
    bob.click(arena.lobby, "Ante 10")
    cat.say("bet 20 on ann")
    dan.slash("/wordbattle lobby bet", amount=7, side="Bob")
    assert "Pot 47: 30 on Ann · 17 on Bob" in arena.lobby.text
    assert "Cat: 20 on Ann" in dan.say("bets").answer
    assert "16 to Ann (staked 10) and 31 to Cat (staked 20)" in play(arena, ann, ann)
    assert arena.gold(ann, bob, cat, dan) == [90 + 16 + 40, 90 + 5, 111, 93]


def test_by_buttons_alone(arena, duel, ann, bob, cat):
    bob.say("team " + "🎉" * 32)
    slip = cat.click(arena.more(cat), "Bet").message
    cat.click(slip, "Pick a side", "Team " + "🎉" * 32)
    cat.click(slip, "25 gold")
    ann.click(ann.click(arena.more(ann), "Offer an ante").message, "Ante 5")
    assert arena.gold(ann, cat) == [95, 75]


def test_a_new_bet_replaces_the_old_and_unbet_takes_it_back(arena, duel, ann, cat):
    cat.say("bet 100 Ann")
    cat.say("bet 60 Bob")
    assert "too little to stake 101" in cat.say("bet 101 Ann").answer
    assert "Pot 60: 60 on Bob" in arena.lobby.text
    cat.say("unbet")
    assert arena.gold(cat) == [100]
    cat.say("bet 5 Ann")
    ann.say("start")
    assert "stays in the pot" in cat.say("!unbet").answer
    assert "has begun" in cat.say("!bet 9 Bob").answer


def test_refusals_say_what_to_do(arena, duel, ann, cat):
    assert "Fighters can't bet" in ann.say("bet 10 Bob").answer
    assert "from 5 to" in cat.say("bet 4 Bob").answer
    assert "Pick Ann or Bob" in cat.say("bet 10 Dan").answer
    assert "for fighters" in cat.say("ante 10").answer
    assert "To earn more, join a battle" in arena.parlor.member("Eve").say("bet 5 Ann").answer
    assert cat.say("bet you lose").answers == []


@pytest.mark.parametrize("line", ["join", "team Red"])
def test_joining_returns_the_bet(arena, duel, cat, line):
    cat.say("bet 30 Ann")
    assert "Fighters can't bet, so gold goes back: 30 to Cat" in cat.say(line).answer
    assert arena.gold(cat) == [100]


@pytest.mark.parametrize(
    ("before", "line"), [("none", "leave"), ("none", "team Red"), ("Red", "team none")]
)
def test_a_side_that_dissolves_returns_its_bets(arena, duel, bob, cat, before, line):
    bob.say(f"team {before}")
    cat.say("bet 30 Bob")
    assert "That side is no more" in bob.say(line).answer
    assert arena.gold(cat) == [100]


@pytest.mark.parametrize("line", ["mode lms", "rounds 9", "extras combo", "team Red"])
def test_nobody_is_held_to_an_ante_on_other_terms(arena, duel, ann, bob, line):
    for each in (ann, bob):
        each.say("ante 50")
    ann.say("rounds 1")
    assert arena.gold(ann, bob) == [50, 50]
    assert "other terms" in ann.say(line).answer
    assert arena.gold(ann, bob) == [100, 100]


def test_an_ante_must_be_equal_and_paid_by_all(arena, duel, ann, bob):
    ann.say("ante 50")
    assert "The ante is now 20, so gold goes back: 50 to Ann" in bob.say("ante 20").answer
    assert "Not everyone matched" in ann.say("start").answer
    assert arena.gold(ann, bob) == [100, 100]


def test_with_nobody_on_the_winner_bets_go_back(arena, duel, ann, cat):
    cat.say("bet 30 Bob")
    assert "Nobody backed the winner" in play(arena, ann, ann)
    assert arena.gold(cat) == [100]


def test_a_shared_win_pays_the_backers_of_both(arena, ann, bob, cat, dan, owner):
    arena.equip(owner, purse=10)
    arena.open(ann, bob, cat)
    ann.say("rounds 2")
    dan.say("bet 10 Bob")
    owner.say("bet 10 Cat")
    assert "20 to Dan" in play(arena, ann, ann, bob)


def test_whoever_leaves_a_winning_team_forfeits_the_ante(arena, ann, bob, cat):
    arena.open(ann, bob, cat)
    for each, line in ((ann, "team Red"), (bob, "team Red"), (ann, "rounds 2")):
        each.say(line)
    for each in (ann, bob, cat):
        each.say("ante 10")
    play(arena, ann, ann)
    bob.say("!leave")
    assert "30 to Ann" in arena.solve(ann)


def test_a_forgotten_fighters_backers_are_refunded_and_they_are_not_named(
    arena, duel, ann, bob, cat
):
    for each, line in ((ann, "ante 10"), (bob, "ante 10"), (cat, "bet 30 Ann"), (ann, "start")):
        each.say(line)
    arena.parlor.forget(ann)
    [report] = [each for each in arena.shown if "Battle report" in each.text]
    assert "Ann" not in report.text
    assert (arena.gold(bob, cat), arena.parlor.traces_of(ann)) == ([100, 100], [])
