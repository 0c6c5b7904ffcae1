"""Even health, the boards, spoilers, and a report that agrees with the profile."""

import pytest


def test_a_lobby_offers_even_health_where_one_blow_could_fell_someone(arena, ann, bob):
    arena.equip(bob, level=12, weapon="W5", armour="A5")
    arena.open(ann, bob)
    assert "Even health" not in arena.lobby.labels
    ann.say("mode lms")
    assert "Ann could fall to one blow" in arena.lobby.text
    ann.click(arena.lobby, "Even health")
    assert "Even health" not in arena.lobby.labels
    ann.say("start")
    arena.parlor.advance(4)
    assert arena.card.text.count("40/40 HP · 1/8 PP") == 2
    assert "10 damage\nBob · 30/40 HP" in arena.solve(ann)
    told = [arena.solve(bob, ending=" !") for _ in range(4)]
    assert ["Bob wins" in each for each in told] == [False, False, False, True]
    assert "Level" not in told[-1]
    ann.click(arena.last, "Fight again")
    assert "Even health" in arena.lobby.text


@pytest.mark.parametrize(
    ("mode", "weapon", "is_offered"),
    [("lms", None, False), ("lms", "W5", True), ("turns", None, False), ("turns", "W3", True)],
)
def test_gear_and_charges_count_toward_that_blow(arena, ann, bob, mode, weapon, is_offered):
    arena.equip(ann, level=3)
    arena.equip(bob, level=3, weapon=weapon)
    arena.open(ann, bob)
    ann.say(f"mode {mode}")
    assert ("Even health" in arena.lobby.labels) == is_offered


@pytest.mark.parametrize(("mode", "health"), [("lms", "20/20 HP"), ("turns", "46/46 HP")])
def test_a_crowd_has_less_even_health_but_nobody_falls_to_one_blow(arena, mode, health):
    arena.parlor.enable("wordbattle", even_health="on")
    arena.fight(*(arena.parlor.member(f"P{number}") for number in range(15)), mode=mode)
    assert arena.card.text.count(health) == 15


def test_someone_with_no_team_is_not_listed_under_one(arena, ann, bob, cat):
    arena.fight(ann, bob, cat, mode="lms", teams={"Red": [ann, bob]})
    assert arena.card.text.index("Cat") < arena.card.text.index("Team Red")
    assert "You never strike a teammate" in ann.say("!w t Bob").answer


def test_with_many_fighters_the_letters_come_below_the_board(arena):
    arena.fight(*(arena.parlor.member(f"P{number}") for number in range(6)), mode="lms")
    arena.parlor.advance(15)
    text = arena.card.text
    assert text.rindex(" HP") < text.index("Unscramble") < text.index("Part of speech")


def test_boards_by_wins_and_by_skill_say_what_they_rank(arena, ann, bob):
    for winner in [ann] * 8 + [bob] * 4:
        arena.fight(ann, bob, rounds=1)
        arena.solve(winner)
    assert arena.character(bob).points > arena.character(ann).points
    assert "The handicap gives underdogs more" in ann.say("!wordrank").answer
    wins, skill = ann.say("!wordrank wins").answer, ann.slash("/wordbattle board skill").text
    assert "🥇 Ann · 8 wins\n🥈 Bob · 4 wins" in wins
    assert "This ranks battles won" in wins
    assert "🥇 Ann · skill +33 · 12 rounds\n🥈 Bob · skill -34" in skill
    assert "fair share of rounds" in skill


def test_a_lead_stands_when_the_last_three_words_go_unsolved(arena, ann, bob):
    arena.fight(ann, bob, rounds=5)
    arena.solve(ann)
    arena.solve(ann)
    assert "🏆 Ann wins!" in [arena.let_lapse() for _ in range(3)][-1]


def test_out_of_turn_a_right_and_a_wrong_guess_get_the_same_reply(arena, ann, bob, cat):
    arena.fight(ann, bob, cat, mode="turns")
    one, other = (it for it in (ann, bob, cat) if f"{it.member.name}'s word" not in arena.card.text)
    right, wrong = one.say(arena.word), other.say("zzzzzz")
    assert "It isn't your turn" in right.answer == wrong.answer
    assert (one.say("zzzzzz").answers, other.say(arena.word).answers) == ([], [])


@pytest.mark.parametrize("has_rival", [False, True])
def test_a_bettor_who_feeds_answers_is_reported_and_forfeits(
    arena, owner, ann, bob, cat, dan, has_rival
):
    arena.equip(cat, purse=50)
    arena.equip(dan, purse=50)
    arena.open(ann, bob)
    cat.say("bet 20 Ann")
    if has_rival:
        dan.say("bet 10 Ann")
    ann.say("rounds 1")
    ann.say("start")
    arena.parlor.advance(4)
    assert "you'll forfeit any stake" in arena.solve(cat)
    assert cat.say(arena.word).answers == []
    report = arena.solve(ann)
    assert "I reported Cat to the managers" in report
    assert "Cat forfeits a stake of 20 gold" in report
    assert arena.gold(cat, dan) == [30, 70 if has_rival else 50]
    assert "@Cat reported" in owner.slash("/wordbattle admin record").text


@pytest.mark.parametrize("form", ["try {}", "Ann, I think that it is {}!!", "spaced"])
def test_an_answer_in_a_spectators_chat_is_a_spoiler_too(arena, ann, bob, cat, form):
    arena.fight(ann, bob)
    text = " ".join(arena.word) if form == "spaced" else form.format(arena.word.upper())
    assert bob.say(text).answers == []
    assert "replayed with a new word" in cat.say(text).answer


def test_the_reports_gold_is_the_change_in_the_profile(arena, ann, bob, cat):
    for each in (ann, bob):
        arena.equip(each, purse=100)
    arena.open(ann, bob)
    for person, line in [(ann, "rounds 1"), (ann, "ante 10"), (bob, "ante 10"), (ann, "start")]:
        person.say(line)
    arena.parlor.advance(4)
    bob.say("!w b 5")
    arena.solve(cat)  # a replay, which refunds that clue
    bob.say("!w b 4")
    report = arena.solve(ann)
    assert "+50 gold\n└ 40 earned · +10 from the ante" in report
    assert "-35 gold\n└ 5 earned · -10 from the ante · -30 for clues" in report
    assert arena.gold(ann, bob) == [150, 65]


def test_a_doubtful_guess_costs_no_combo(arena, ann, bob):
    arena.parlor.enable("wordbattle", combo="on")
    arena.fight(ann, bob)
    arena.solve(ann)
    ann.say("thanks 👍")
    assert "combo of 1 link" in arena.solve(ann, ending=" 🎉")


def test_a_target_needs_no_number(arena, ann, bob, cat, dan):
    arena.fight(ann, bob, cat, dan, mode="lms")
    assert "You strike @Cat (1), then the" in ann.say("!w t Cat").answer
    assert "@Dan (3), then @Bob (2), then @Cat (1)" in ann.say("!w t Dan, Bob").answer
    arena.solve(ann)
    assert arena.fighter(dan).is_out


def test_a_manager_awards_gold_on_the_record(arena, owner, ann, bob):
    assert "Manage Server" in bob.slash("/wordbattle admin award", member=ann, amount=5).text
    news = owner.slash("/wordbattle admin award", member=ann, amount=250, reason="Quiz night").text
    assert "@Ann was awarded 250 gold" in news
    assert "+250 Award" in ann.say("!w i").answer
    assert "Quiz night" in owner.slash("/wordbattle admin record").text
