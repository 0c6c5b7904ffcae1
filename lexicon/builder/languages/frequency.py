"""This module says how common words are, by wordfreq."""

import functools
import math
from collections.abc import Mapping


@functools.cache
def zipfs(code: str) -> Mapping[str, float]:
    """Each word in lower case, commonest first. A score of 3 is once in a million words."""
    from wordfreq import get_frequency_dict

    return {
        word: round(math.log10(share) + 9, 2) for word, share in get_frequency_dict(code).items()
    }


def is_more_english(code: str, word: str) -> bool:
    """Whether English text has a word at least as often, which marks loans and foreign names."""
    return zipfs("en").get(word, 0) >= zipfs(code).get(word, 0.1)
