"""Phrases that several of Snake's messages share."""

from parlorbot import Markdown, md
from parlorbot_lexicon import shorten
from parlorbot_snake.models import Chain
from parlorbot_snake.settings import SnakeSettings


def count(number: int, noun: str = "word") -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quote(word: str) -> Markdown:
    return md("**{}**", shorten(word))


def whats_next(chain: Chain) -> Markdown:
    if chain.next_letter is None:
        return md("Any word starts the chain.")
    return md("**Next letter: {}**", chain.next_letter.upper())


def house_rules(settings: SnakeSettings) -> str:
    rules = [f"Words need at least {count(settings.min_length, 'letter')}."]
    if settings.dictionary:
        rules.append("Dictionary words only.")
    if not settings.allow_duplicates:
        rules.append("No repeats.")
    if not settings.allow_consecutive:
        rules.append("No playing twice in a row.")
    if settings.failure_action == "reset":
        rules.append("A mistake breaks the chain.")
    return " ".join(rules)
