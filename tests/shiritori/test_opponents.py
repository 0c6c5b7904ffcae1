from random import Random

import pytest

from parlorbot_lexicon import random_words
from parlorbot_shiritori.models import Match, UsedWord

RULE_BOOK = {  # thinking time, chance of a summons, cooldown
    "buddy": ((2, 4), 1, 0),
    "noob": ((4, 8), 0.9, 30),
    "scholar": ((3, 5), 0.7, 120),
    "sprinter": ((1, 1), 0.7, 120),
    "assassin": ((2, 3), 0.4, 300),
}


def test_one_person_can_play_alone_with_buddy(parlor, table, ann):
    assert ann.slash("/invite_ai").text.endswith("You go first. Next letter: A")
    parlor.advance(60)
    assert table.match.turns == 0
    for _ in range(5):
        move = ann.say(table.free_word())
        parlor.advance(4)
        assert move.reactions == ["✅"]
        word = table.match.last_word
        assert move.answer == f"🐶 Buddy plays {word}. Next letter: {word[-1].upper()}"
    assert "0 words with people, 5 with an AI" in ann.slash("/shiritori stats").text
    status = ann.say("!status").answer
    assert "Words played: 10" in status
    assert "by 🐶 Buddy\n" in status
    assert status.endswith("AI: 🐶 Buddy")


@pytest.mark.parametrize("name", RULE_BOOK)
def test_it_answers_on_arrival_and_after_each_move_within_its_thinking_time(
    parlor, table, ann, name
):
    (soonest, latest), _, _ = RULE_BOOK[name]
    table.play("apple")
    ann.slash("/invite_ai", personality=name)
    stalls = 0
    for _ in range(30):
        said = len(parlor.general.bot_said)
        parlor.advance(soonest - 0.001)
        assert len(parlor.general.bot_said) == said
        parlor.advance(latest - soonest + 0.001)
        assert len(parlor.general.bot_said) > said
        stalls += "hang on" in parlor.general.bot_said[said]
        parlor.advance(latest)
        assert table.match.last_ai == name
        ann.say(table.free_word())
    assert (0 < stalls < 15) if name == "noob" else stalls == 0


def test_a_quicker_human_takes_the_turn_and_the_ai_answers_that_word(parlor, table, ann, bob):
    ann.slash("/invite_ai")
    ann.say("apple")
    parlor.advance(1.9)
    assert bob.say("echo").reactions == ["✅"]
    parlor.advance(60)
    assert (table.match.turns, table.match.last_word[0]) == (3, "o")


def test_a_human_who_loses_the_race_to_the_ai_is_forgiven(parlor, table, ann, bob):
    ann.slash("/invite_ai", personality="sprinter")
    ann.say("aerobic")
    parlor.advance(1.5)
    assert table.match.next_letter != "c"
    assert bob.say("cloud").reactions == ["⏱️"]


def test_the_scholar_gives_the_meaning(parlor, table, ann):
    ann.slash("/invite_ai", personality="scholar")
    move = ann.say("apple")
    parlor.advance(5)
    assert move.answer.splitlines()[1].startswith(("noun: ", "adjective: ", "verb: ", "adverb: "))


def test_an_ais_move_can_be_a_milestone(parlor, table, ann):
    Match.update(turns=98).execute()
    ann.slash("/invite_ai")
    ann.say("apple")
    parlor.advance(4)
    assert parlor.general.bot_said[-1] == "Congrats we at turn 100 🎉"


def test_its_move_survives_a_crash(parlor, table, ann):
    ann.slash("/invite_ai")
    ann.say("apple")
    parlor.restart(60, crash=True)
    assert table.match.last_ai == "buddy"


@pytest.mark.parametrize("name", RULE_BOOK)
def test_it_takes_the_last_free_word_and_with_none_left_resigns(parlor, idle, ann, bob, name):
    idle.start("box")
    last, denied, *used = random_words(Random(0), first="x")
    UsedWord.insert_many(
        [{"match": idle.match, "word": each, "turn": 1} for each in used]
    ).execute()
    parlor.owner.say(f"!shiritori words deny {denied}")
    parlor.owner.say(f"!shiritori words allow xzx {last[-1]}zzx")
    ann.say("xzx")
    ann.slash("/invite_ai", personality=name)
    parlor.advance(16)
    assert idle.match.last_word == last

    move = ann.say(f"{last[-1]}zzx")
    parlor.advance(16)
    assert "resigns: “" in move.answer
    assert move.answer.endswith("Next letter: any")
    assert idle.match.ai is None
    assert bob.say("x-ray").reactions == ["✅"]


def test_one_ai_per_game_and_only_in_a_game(parlor, idle, ann):
    assert "No game of Shiritori is running" in ann.say("!buddy").answer
    idle.start()
    assert "Buddy joins" in ann.say("!buddy").answer
    assert "Buddy is playing" in ann.slash("/invite_ai", personality="noob").text


@pytest.mark.parametrize("name", RULE_BOOK)
def test_a_summons_succeeds_by_chance_and_either_way_starts_the_cooldown(parlor, table, ann, name):
    _, chance, cooldown = RULE_BOOK[name]
    for luck in (chance - 0.001, min(chance, 0.999)):
        parlor.random.random = lambda luck=luck: luck
        assert ("joins" if luck < chance else "doesn't come") in ann.say(f"!{name}").answer
        ann.say("!dismiss")
        if cooldown:
            parlor.advance(cooldown - 1)
            assert "Ask again in 1 second." in ann.slash("/invite_ai", personality=name).text
            parlor.advance(1)
    assert "joins" in ann.slash("/invite_ai", personality=name).text


def test_a_cooldown_is_for_one_personality_in_one_channel(parlor, table, ann):
    room = parlor.channel("room")
    parlor.owner.slash("/start_shiritori", channel=room)
    ann.slash("/invite_ai", personality="assassin")
    assert "I was never here" in ann.slash("/shiritori dismiss").text
    assert "No AI is playing" in ann.slash("/shiritori dismiss").text
    parlor.restart(60, crash=True)
    assert "Ask again in 4 minutes" in ann.say("!assassin").answer
    assert "joins" in ann.at(room).slash("/invite_ai", personality="assassin").text
    assert "joins" in ann.slash("/invite_ai", personality="scholar").text


def test_a_dismissed_ai_does_not_finish_its_thought(parlor, table, ann):
    ann.slash("/invite_ai")
    ann.say("apple")
    ann.say("!dismiss")
    parlor.advance(600)
    assert table.match.turns == 1


def test_it_leaves_after_five_minutes_without_a_human_move(parlor, table, ann):
    ann.slash("/invite_ai")
    parlor.advance(200)
    ann.say("apple")
    parlor.advance(299.999)
    assert table.match.ai == "buddy"
    parlor.advance(0.001)
    assert "Buddy leaves" in parlor.general.bot_said[-1]


def test_it_leaves_when_the_game_ends_and_its_records_are_kept_apart(parlor, table, ann):
    table.play("apple eagle")
    ann.slash("/invite_ai")
    parlor.advance(4)
    assert "A new server record! You reached 2 turns without an AI." in parlor.general.bot_said[-2]
    ann.say(table.free_word())
    summary = parlor.owner.slash("/end_shiritori").text
    assert "Buddy leaves" in summary
    assert "A new server record with an AI!" in summary
    assert "🐶 Buddy · 1 word" in summary
    people, with_ai = ann.slash("/shiritori top").text.split("With an AI")
    assert "Longest game: 2 turns" in people
    assert with_ai.splitlines()[1:] == ["🏆 Longest game: 4 turns", "#1 Ann · 1 word"]
