"""This module finds the compounds in use that a German or Dutch dictionary doesn't list."""

from collections.abc import Container, Iterator

from builder.languages.frequency import is_more_english, zipfs

_SHORTEST = 8
_SHORTEST_PART = 3


def compounds_in_use(code: str, firsts: Container[str], lasts: Container[str]) -> Iterator[str]:
    """Any two nouns make a third, but so would many typos: wordfreq has to have met it."""
    for word in zipfs(code):
        if len(word) >= _SHORTEST and not is_more_english(code, word):
            cuts = range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1)
            if any(word[:cut] in firsts and word[cut:] in lasts for cut in cuts):
                yield word
