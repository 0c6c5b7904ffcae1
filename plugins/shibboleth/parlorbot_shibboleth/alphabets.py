"""These functions sort words, and write their small letters, as a language does."""

from itertools import groupby

from parlorbot_lexicon import fold, get_language, languages

ENGLISH = "en"


def still_installed(language: str) -> str:
    """Give a stored language back, or English if its pack has been taken away since."""
    return language if language == ENGLISH or language in languages() else ENGLISH


def with_small_i(text: str, language: str) -> str:
    """Lower the capitals that `str.lower` may get wrong: Turkish pairs its I and i otherwise."""
    if language == ENGLISH:
        return text
    return text.replace("I\u0307", "i").replace("İ", "i").replace("I", fold("I", language))


def in_order(words: list[str], language: str) -> list[str]:
    """Sort by the language's alphabet, whatever the capitals. Kanji sort by their reading."""
    if language == ENGLISH:
        return sorted(words)
    rules = get_language(language)
    ranks = _ranks(rules.alphabet)

    def rank(char: str) -> tuple[bool, int]:
        return char.isalpha(), ranks.get(char, len(ranks) + ord(char))

    return sorted(words, key=lambda word: ([*map(rank, rules.link(word))], word))


def _ranks(alphabet: str) -> dict[str, int]:
    """A letter listed beside its plain one, as ñ is, has its own place. Others, like ä, share."""
    ranks: dict[str, int] = {}
    for plain, letters in groupby(alphabet, key=fold):
        shared = ranks.get(plain)
        for letter in letters:
            ranks[letter] = len(ranks) if shared is None else shared
    return ranks
