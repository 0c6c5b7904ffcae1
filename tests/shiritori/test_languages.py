"""The AIs play every language by its rules."""

from itertools import chain, cycle
from random import Random

import pytest

from parlorbot_lexicon import fold, get_language, is_offensive, is_word, nouns, random_words
from parlorbot_shiritori import matches
from parlorbot_shiritori.personalities import PERSONALITIES

LANGUAGES = ["en", "de", "es", "fr", "pt", "nl", "pl", "ru", "tr", "ja"]


def start(table, language):
    table.parlor.enable("shiritori", language=language)
    table.parlor.owner.slash("/start_shiritori")
    table.parlor.advance(5)


def free_word(table, random):
    match = table.match
    words = chain(
        random_words(random, first=match.next_letter, language=match.language),
        random_words(random, language=match.language),
    )
    fair = (each for each in words if match.language != "en" or each[-1] not in "jqxyz")
    return matches.first_free(table.parlor.server.id, match, fair)


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_ais_play_200_legal_turns(parlor, idle, ann, code):
    start(idle, code)
    language, random, used = get_language(code), Random(0), {idle.match.last_word}
    # In English the Assassin soon leaves no word for X, which test_personalities.py deals with.
    names = cycle(each for each in PERSONALITIES if (each, code) != ("assassin", "en"))
    for turn in range(200):
        if turn % 40 == 0:
            ann.slash("/shiritori dismiss")
            ann.slash("/invite_ai", personality=next(names))
        used.add(word := free_word(idle, random))
        assert ann.say(word).reactions == ["✅"], word
        letter = idle.match.next_letter or ""
        parlor.advance(16)
        answer = idle.match.last_word
        assert idle.match.last_ai, word
        assert language.link(answer).startswith(letter), (word, answer)
        assert is_word(answer, code)
        assert not any([answer in used, is_offensive(answer, code), language.loses(answer)]), answer
        used.add(answer)
    assert idle.match.turns == 400


def test_an_ai_goes_on_where_a_letter_starts_no_words(parlor, idle, ann):
    start(idle, "pl")
    matches.begin(parlor.server.id, parlor.general.id, "sok", parlor.now, "pl")
    ann.slash("/invite_ai", personality="sprinter")
    ann.say("koty")
    parlor.advance(2)
    assert (idle.match.turns, idle.match.ai) == (2, "sprinter")


def test_a_thinking_ai_leaves_when_the_language_changes(parlor, table, ann):
    ann.slash("/invite_ai")
    ann.say("apple")
    parlor.enable("shiritori", language="ru")
    parlor.advance(10)
    assert (table.match.language, table.match.turns, table.match.ai) == ("ru", 0, None)
    assert is_word(table.match.last_word, "ru")


def test_a_change_between_games_waits_for_the_next(parlor, table, ann):
    table.play("area")
    parlor.member("Cat").say("area")
    parlor.enable("shiritori", language="ja")
    parlor.advance(125)
    assert (table.match.language, table.match.ended_at) == ("ja", None)
    assert table.match.last_word in parlor.general.bot_said[-1]
    assert "ん" in ann.slash("/shiritori rules").text


def test_check_gives_no_english_meaning_for_another_languages_word(idle, ann):
    start(idle, "de")
    answer = ann.slash("/check", word="Gift").text
    assert ("gift is a word" in answer, "present" in answer) == (True, False)
    assert "English words only" in answer


def test_scholar_plays_long_words_where_a_pack_has_no_rare_picks(parlor, idle, ann):
    start(idle, "tr")
    ann.slash("/invite_ai", personality="scholar")
    for word in ["kedi", "kapak", "kalem", "kasa", "kilit"]:
        idle.match.update(any_letter=True).execute()
        assert ann.say(word).reactions == ["✅"]
        parlor.advance(6)
        assert len(idle.match.last_word) >= 9


def test_the_first_word_is_shown_as_it_is_spelled(parlor, idle):
    start(idle, "de")
    opening = parlor.general.bot_said[-1]
    [noun] = [each for each in nouns("de") if fold(each, "de") == idle.match.last_word]
    assert noun[0].isupper()
    assert noun in opening
