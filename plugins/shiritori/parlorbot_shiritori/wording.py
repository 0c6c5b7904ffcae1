"""Phrases that several of Shiritori's messages share."""

from parlorbot import Markdown, md
from parlorbot_lexicon import shorten
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.personalities import PERSONALITIES
from parlorbot_shiritori.rules import Verdict

NO_GAME = md("No game of Shiritori is running here. A moderator can use `/start_shiritori`.")
COLOUR = 0xE0608A

_REASONS = {
    Verdict.TWICE_IN_A_ROW: "You played the last word, so it's someone else's turn.",
    Verdict.WRONG_LETTER: "{word} doesn't start with **{letter}**.",
    Verdict.SYMBOLS: "{word} won't do: use letters, with hyphens or apostrophes only inside.",
    Verdict.DENIED: "{word} is not allowed in this server.",
    Verdict.UNKNOWN: "{word} is not in my dictionary.",
}


def count(number: int, noun: str = "word") -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def quote(word: str) -> Markdown:
    return md("**{}**", shorten(word))


def next_letter(match: Match) -> Markdown:
    return md("**Next letter: {}**", match.next_letter.upper())


def reason(verdict: Verdict, word: str, letter: str = "") -> Markdown:
    text = md(_REASONS[verdict], word=quote(word), letter=letter.upper())
    if verdict is Verdict.UNKNOWN and (len(word) == 1 or word.endswith("'s")):
        text += " Single letters don't count." if len(word) == 1 else " Possessives don't count."
    return text


def when_used(turn: int) -> str:
    return f"was played at turn {turn:,}" if turn else "was the starting word"


def ai_name(name: str) -> Markdown:
    return md("{} **{}**", PERSONALITIES[name].emoji, PERSONALITIES[name].title)


def average_length(match: Match) -> str:
    return f"{match.letters / match.turns:.1f} letters" if match.turns else "none yet"


def duration(seconds: float) -> str:
    """In its two largest units."""
    left = round(seconds)
    parts: list[str] = []
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1)):
        number, left = divmod(left, size)
        if number or parts:
            parts.append(count(number, unit) if number else "")
    return " ".join(filter(None, parts[:2])) or "0 seconds"
