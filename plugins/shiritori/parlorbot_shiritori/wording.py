"""Several of Shiritori's messages share these phrases."""

from parlorbot import Markdown, md, tr
from parlorbot.kit import lines
from parlorbot.kit.chains import next_letter
from parlorbot_lexicon import Language
from parlorbot_lexicon.spellings import (
    ENGLISH,
    losing_letters,
)
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.personalities import PERSONALITIES
from parlorbot_shiritori.rules import Verdict

NO_GAME = md(tr("No game of Shiritori is running here. A moderator can use `/start_shiritori`."))
COLOUR = 0xE0608A

# Each reason names the word, or does without for one that the bot may not repeat.
_REASONS = {
    Verdict.TWICE_IN_A_ROW: (tr("You played the last word, so it's someone else's turn."),) * 2,
    Verdict.WRONG_LETTER: (
        tr("{word} doesn't start with **{letter}**."),
        tr("That word doesn't start with **{letter}**."),
    ),
    Verdict.SYMBOLS: (
        tr("{word} won't do: use letters, with hyphens or apostrophes only inside."),
        tr("That word won't do: use letters, with hyphens or apostrophes only inside."),
    ),
    Verdict.DENIED: (
        tr("{word} is not allowed in this server."),
        tr("That word is not allowed in this server."),
    ),
    Verdict.UNKNOWN: (
        tr("{word} is not in my dictionary."),
        tr("That word is not in my dictionary."),
    ),
    Verdict.LOSING_ENDING: (
        tr("{word} ends in **{ending}**, and no word can follow that."),
        tr("That word ends in **{ending}**, and no word can follow that."),
    ),
    Verdict.REPEAT: (
        tr("{word} was already used in this game."),
        tr("That word was already used in this game."),
    ),
}


def how_to_play(spelling: Language) -> Markdown:
    what_counts = {
        ENGLISH: tr(
            "Slang, acronyms, given names and hyphenated words count. Places and brands don't."
        ),
        "ja": tr(
            "Play Japanese nouns, in hiragana, katakana or kanji. They link by their reading."
        ),
    }
    losing = ", ".join(losing_letters(spelling))
    rules = [
        tr("Type one word that starts with the last word's final letter."),
        tr("Take turns: nobody plays twice in a row. Alone? Try `/invite_ai`."),
        what_counts.get(spelling.code, tr("Words must be in my dictionary for **{language}**.")),
        tr("**A word that ends in {ending} loses, and ends the game.**") if losing else "",
        tr(
            "**Repeating a word ends the game.** Other slips cost nothing, and "
            "`/check` tests a word."
        ),
    ]
    return lines(md("- {}", md(it, language=spelling.name, ending=losing)) for it in rules if it)


def reason(
    spelling: Language,
    verdict: Verdict,
    word: str,
    shown: Markdown | None,
    letter: str | None = None,
) -> Markdown:
    """Say why a word doesn't count. `shown` is what to call it, if it may be repeated."""
    named, unnamed = _REASONS[verdict]
    letters = {"letter": spelling.upper(letter or ""), "ending": spelling.ending(word)}
    text = md(named if shown else unnamed, word=shown, **letters)
    if verdict is Verdict.UNKNOWN and len(word) == 1:
        return md("{} {}", text, tr("Single letters don't count."))
    if verdict is Verdict.UNKNOWN and word.endswith("'s") and spelling.code == ENGLISH:
        return md("{} {}", text, tr("Possessives don't count."))
    return text


def whats_next(match: Match) -> Markdown:
    if not match.any_letter:
        return next_letter(match)
    letter = match.spelling.upper(match.ending)
    news = md(tr("Hardly any words are left for **{letter}**."), letter=letter)
    return md("{} {}", news, next_letter(match))


def ai_name(name: str) -> Markdown:
    return md("{} **{}**", PERSONALITIES[name].emoji, PERSONALITIES[name].title)


def average_length(match: Match) -> Markdown:
    if not match.turns:
        return md(tr("Average word: none yet"))
    return md(tr("Average word: {length:.1f} letters"), length=match.letters / match.turns)
