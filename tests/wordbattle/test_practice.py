"""Practice can be skipped, shuffled and run on, and it makes way for a battle."""

from parlorbot_wordbattle.models import PracticeRun, Round


def test_nonstop_practice_runs_until_a_word_gets_no_answer(arena, ann, bob):
    ann.say("!word")
    arena.solve(ann)
    ann.click(arena.last, "Keep going")
    seen = []
    for number in range(75):
        seen.append(arena.word)
        assert "practice points" in arena.solve((ann, bob)[number % 2])
    assert len(set(seen)) == 75
    ann.say("z" * len(arena.word))
    assert "practice is over" not in arena.let_lapse()
    assert "Nobody answered, so practice is over.\nWords solved: 75" in arena.let_lapse()
    assert (arena.round, PracticeRun.select().count()) == (None, 0)


def test_it_outlasts_a_restart_between_words_and_can_be_stopped(arena, ann):
    ann.say("!word nonstop")
    ann.say(arena.word)
    arena.parlor.restart(downtime=600)
    arena.parlor.advance(4)
    assert "@Ann stopped the practice. The word was" in ann.click(arena.card, "Stop").text
    ann.slash("/wordbattle practice", words="nonstop")
    ann.say(arena.word)
    assert "stopped the practice" in ann.say("stop").answer
    arena.parlor.advance(10)
    assert arena.round is None


def test_skipping_tells_the_word_refunds_its_clues_and_sets_another(arena, ann):
    arena.equip(ann, purse=100)
    ann.say("!word")
    word = arena.word
    ann.say("!w b 4")
    assert f"The word was {word.upper()}. Clues are refunded." in ann.say("skip").answer
    assert arena.word != word
    assert arena.gold(ann) == [100]


def test_someone_elses_word_is_safe_from_skipping_for_25_seconds(arena, ann, bob):
    ann.say("!word")
    for label in ("skip", "stop"):
        assert "@Ann is practising" in bob.say(label).answer
    arena.parlor.advance(25)
    word = arena.word
    bob.click(arena.card, "Skip")
    assert arena.word != word


def test_so_is_their_run_between_words(arena, ann, bob):
    ann.say("!word nonstop")
    ann.say(arena.word)
    assert "@Ann is practising" in bob.say("stop 😂").answer


def test_shuffling_keeps_the_word_and_its_clock(arena, ann):
    ann.say("!word")
    Round.update(word="listen", letters="NSTLIE", scale=1).execute()
    arena.parlor.advance(15)
    for shuffle in (lambda: ann.click(arena.card, "Shuffle"), lambda: ann.say("shuffle")):
        before = arena.round.letters
        shuffle()
        assert sorted(arena.round.letters) == sorted(before)
        assert before not in arena.card.text
    assert "+95 practice points" in arena.solve(ann)


def test_a_command_that_solves_the_word_is_an_answer(arena, ann):
    ann.say("!word")
    Round.update(word="post", letters="TSPO").execute()
    assert "got STOP" in ann.say("stop").answer


def test_an_answer_inside_a_sentence_gets_a_nudge(arena, ann):
    ann.say("!word")
    assert "Type just the one word" in ann.say(f"is it {arena.word}?").answer


def test_a_battles_word_cannot_be_skipped(arena, ann, bob):
    arena.fight(ann, bob)
    assert ann.say("skip").answers == []
    assert "only for practice" in ann.say("!skip").answer


def test_practice_makes_way_for_a_battle_or_a_quest(arena, ann, bob):
    arena.equip(ann, purse=100)
    ann.say("!word nonstop")
    ann.say("!w b 4")
    assert "@Ann is practising" in bob.say("!wordbattle").answer
    arena.parlor.advance(25)
    assert "Practice makes way for @Bob. The word was" in bob.say("!wordbattle").answer
    assert arena.gold(ann) == [100]
    bob.say("abort")
    ann.say("!word nonstop")
    ann.say(arena.word)
    assert "Set out" in bob.say("!wordquest soup").answers[-1].labels
    arena.parlor.advance(10)
    assert arena.round is None


def test_a_finished_word_leads_on_to_sparring(arena, ann):
    ann.say("!word")
    arena.solve(ann)
    ann.click(arena.last, "Spar for gold")
    assert "Doodle" in arena.lobby.text
