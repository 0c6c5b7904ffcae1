"""What every mode shares, played in Rounds."""


def test_most_rounds_wins_and_the_report_adds_it_up(arena, ann, bob):
    arena.equip(bob, level=2)
    arena.fight(ann, bob)
    assert "+100 points and 25 gold" in arena.solve(bob, after=2.5)
    assert "Round 2 of 3" in arena.card.text
    assert "★☆☆ Bob · 100 points\n☆☆☆ Ann · 0 points" in arena.card.text
    arena.solve(ann, after=70)
    said = arena.solve(ann, after=70)
    assert "🏆 Ann wins!" in said
    assert "👑 Ann · 2 solves · +30 points · +41 gold\n└ 📈 Rank #2" in said
    assert "Bob · 1 solve · +100 points · +30 gold\n\n⚡ Fastest: Bob" in said
    assert arena.gold(ann, bob) == [3 + 3 + 5 + 30, 25 + 5]
    assert not arena.is_fighting


def test_the_report_tells_of_levels_and_ranks_gained(arena, ann, bob):
    arena.fight(ann, bob)
    for each in (bob, bob, ann):
        arena.solve(each)
    assert "└ ⬆️ Level 2: Stable Speller · 📈 Rank #1" in arena.last.text
    arena.fight(ann, bob, rounds=2)
    arena.solve(ann)
    assert "Rank #1, up from #2" in arena.solve(ann)


def test_points_break_a_tie_and_then_it_is_shared(arena, ann, bob):
    arena.fight(ann, bob, rounds=2)
    arena.solve(ann, after=15)
    assert "Bob wins on points!" in arena.solve(bob)
    before = arena.gold(ann, bob)
    arena.fight(ann, bob, rounds=2)
    arena.solve(ann)
    assert "Ann and Bob share the win!" in arena.solve(bob)
    assert arena.gold(ann, bob) == [each + 25 + 5 + 10 for each in before]


def test_a_team_pools_its_rounds_and_shares_the_prize(arena, ann, bob, cat):
    arena.fight(ann, bob, cat, teams={"Red": [bob, cat]})
    for each in (ann, bob, cat):
        arena.solve(each)
    assert "Team Red wins!" in arena.last.text
    assert arena.gold(ann, bob, cat) == [30, 45, 45]
    assert [arena.character(each).skill for each in (ann, bob, cat)] == [0, 0, 0]


def test_an_unsolved_round_counts_as_played_but_not_for_skill(arena, ann, bob):
    arena.fight(ann, bob, rounds=2)
    arena.solve(ann)
    arena.let_lapse()
    assert arena.gold(ann, bob) == [25 + 5 + 20, 5]
    assert [arena.character(each).skill for each in (ann, bob)] == [100, -100]


def test_three_unsolved_in_a_row_end_it_without_a_winner(arena, ann, bob):
    arena.fight(ann, bob, rounds=10)
    for _ in range(2):
        arena.let_lapse()
    arena.solve(ann)
    said = [arena.let_lapse() for _ in range(3)]
    assert "No winner. 3 words in a row went unsolved." in said[-1]
    assert arena.gold(ann, bob) == [25 + 5, 5]


def test_a_battle_with_no_solve_pays_nothing(arena, ann, bob):
    arena.fight(ann, bob, rounds=1)
    assert "No winner. No word was solved." in arena.let_lapse()
    assert (arena.gold(ann, bob), arena.character(ann).battles) == ([0, 0], 0)


def test_of_simultaneous_right_answers_only_the_first_scores(arena, ann, bob, cat):
    arena.fight(ann, bob)
    word = arena.word
    with arena.parlor.at_once():
        for each in (bob, ann, cat, bob):
            each.say(word)
    assert [arena.character(each).points for each in (ann, bob, cat)] == [0, 100, 0]
    arena.parlor.advance(4)
    assert "Round 2 of 3" in arena.card.text


def test_each_outsider_forces_one_replay_and_is_then_ignored(arena, ann, bob, cat, dan):
    arena.equip(ann, purse=30)
    arena.fight(ann, bob)
    spoiled = arena.word
    ann.say("!w b 4")
    assert cat.say("wrong").answers == []
    said = arena.solve(cat)
    assert "@Cat, you aren't in this battle" in said
    assert "replayed" in said
    assert (arena.word != spoiled, arena.gold(ann, cat)) == (True, [30, 0])
    assert "Round 1 of 3" in arena.card.text
    assert arena.solve(cat) == ""
    assert "replayed" in arena.solve(dan)
    assert "+100 points" in arena.solve(ann)


def test_the_handicap_starts_after_four_rounds_among_exactly_these_players(arena, ann, bob, cat):
    arena.fight(ann, bob, rounds=4)
    for each in (ann, ann, ann, bob):
        assert "+100 points and" in arena.solve(each)
    arena.fight(ann, bob, cat, rounds=1)
    assert "+100 points and" in arena.solve(ann)
    arena.fight(bob, ann)
    arena.let_lapse()
    assert "+47 points (95 × 0.50, handicap) and 11 gold" in arena.solve(ann, after=15)
    assert "+160 points (100 × 1.60, underdog) and 40 gold" in arena.solve(bob)


def test_aborting_takes_most_fighters_and_pays_no_participation(arena, ann, bob, cat, dan):
    arena.fight(ann, bob, cat, dan)
    arena.solve(ann)
    assert "still fighting" in arena.parlor.member("Eve").say("!abort").answer
    assert "1 of 3 votes" in ann.say("!abort").answer
    assert "1 of 3 votes" in ann.say("!abort").answer
    assert "2 of 3 votes" in bob.say("!abort").answer
    assert "Aborted. The fighters called it off." in cat.say("!abort").answer
    assert arena.gold(ann, bob, cat, dan) == [25, 0, 0, 0]


def test_a_manager_aborts_alone_even_between_rounds(arena, ann, bob, owner):
    arena.fight(ann, bob)
    ann.say(arena.word)
    assert "A manager called it off" in owner.say("!abort").answer
    report = arena.last
    arena.parlor.advance(200)
    assert arena.last is report


def test_leaving_forfeits_and_the_last_side_wins(arena, ann, bob, cat):
    arena.fight(ann, bob, cat, rounds=5)
    arena.solve(ann)
    assert "Ann has left the battle" in ann.say("!leave").answer
    assert "Ann" not in arena.card.text
    assert "out of this battle already" in ann.say("!leave").answer
    assert "Cat wins!" in bob.say("!leave").answer
    assert arena.gold(ann, bob, cat) == [25, 0, 5 + 10]


def test_settings_that_no_word_fits_end_the_battle_with_advice(arena, ann, bob):
    arena.parlor.enable("wordbattle", shortest_word=15, longest_word=15, vocabulary="everyday")
    arena.fight(ann, bob)
    assert "no word that fits this server's settings" in arena.last.text
    assert not arena.is_fighting


def test_battles_in_two_channels_keep_apart(arena, ann, bob):
    other = arena.parlor.channel("other")
    arena.fight(ann, bob)
    arena.fight(ann.at(other), bob.at(other), rounds=1)
    assert ann.at(other).say(arena.word).answers == []
    arena.channel = other
    assert "Bob wins" in arena.solve(bob.at(other))
    arena.channel = arena.parlor.general
    assert "+100 points" in arena.solve(ann)
