"""Several of Shiritori's messages share these phrases."""

from parlorbot import Markdown, md
from parlorbot.kit.chains import next_letter
from parlorbot_shiritori.models import Match
from parlorbot_shiritori.personalities import PERSONALITIES
from parlorbot_shiritori.rules import Verdict

RULES = md(
    "- Type one word that starts with the last word's final letter.\n"
    "- Take turns: nobody plays twice in a row. Alone? Try `/invite_ai`.\n"
    "- Slang, acronyms, given names and hyphenated words count. Places and brands don't.\n"
    "- **Repeating a word ends the game.** Other slips cost nothing, and `/check` tests a word."
)
NO_GAME = md("No game of Shiritori is running here. A moderator can use `/start_shiritori`.")
COLOUR = 0xE0608A

_REASONS = {
    Verdict.TWICE_IN_A_ROW: "You played the last word, so it's someone else's turn.",
    Verdict.WRONG_LETTER: "{word} doesn't start with **{letter}**.",
    Verdict.SYMBOLS: "{word} won't do: use letters, with hyphens or apostrophes only inside.",
    Verdict.DENIED: "{word} is not allowed in this server.",
    Verdict.UNKNOWN: "{word} is not in my dictionary.",
    Verdict.REPEAT: "{word} was already used in this game.",
}


def reason(verdict: Verdict, word: str, shown: Markdown, letter: str | None = None) -> Markdown:
    """Say why a word doesn't count. `shown` is what to call it."""
    text = md(_REASONS[verdict], word=shown, letter=(letter or "").upper())
    if verdict is Verdict.UNKNOWN and (len(word) == 1 or word.endswith("'s")):
        text += " Single letters don't count." if len(word) == 1 else " Possessives don't count."
    return text


def whats_next(match: Match) -> Markdown:
    if not match.any_letter:
        return next_letter(match)
    letter = match.last_word[-1].upper()
    return md("Hardly any words are left for **{}**. {}", letter, next_letter(match))


def when_used(turn: int) -> str:
    return f"was played at turn {turn:,}" if turn else "was the starting word"


def ai_name(name: str) -> Markdown:
    return md("{} **{}**", PERSONALITIES[name].emoji, PERSONALITIES[name].title)


def average_length(match: Match) -> str:
    return f"{match.letters / match.turns:.1f} letters" if match.turns else "none yet"
