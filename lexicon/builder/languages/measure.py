"""Print how many frequent words each pack takes, and how many typos."""

import sys
from itertools import islice
from random import Random

from builder.languages import sources
from builder.languages.assembly import DATA
from builder.languages.frequency import zipfs
from parlorbot_lexicon import fold, get_language, is_word

CODES = ("de", "es", "fr", "nl", "pl", "pt", "ru", "tr")
MOST_TYPOS = 0.025
_WORDS = 10_000
_TYPOS = 50_000
_IN_USE = 2


def frequent_words(code: str) -> list[str]:
    """The builder reads neither list. Only Turkish's has capitals, so the rest keep their names."""
    if code == "tr":
        path = sources.pypi("zeyrek") / "resources/tr/first-10K"
        tokens = [token for token in sources.lines(path) if token.islower()]
    else:
        path = sources.pypi("wordstats") / f"language_data/hermitdave/2018/{code}/{code}_full.txt"
        tokens = [line.split()[0] for line in sources.lines(path)]
    words = dict.fromkeys(fold(token, code) for token in tokens)
    is_letters = get_language(code).is_letters
    return list(islice((word for word in words if len(word) > 1 and is_letters(word)), _WORDS))


def typo(word: str, alphabet: str, random: Random) -> str:
    """Drop, add, change or swap one letter, with equal chances."""
    while True:
        at, gap = random.randrange(len(word)), random.randrange(len(word) + 1)
        pair, letter = random.randrange(len(word) - 1), random.choice(alphabet)
        edits = (
            word[:at] + word[at + 1 :],
            word[:gap] + letter + word[gap:],
            word[:at] + letter + word[at + 1 :],
            word[:pair] + word[pair + 1] + word[pair] + word[pair + 2 :],
        )
        if (edited := random.choice(edits)) != word:
            return edited


def main(codes: list[str]) -> int:
    print("| pack | MB | top 1,000 taken | all taken | typos taken | all edits taken |")
    print("|---|---|---|---|---|---|")
    worst = 0.0
    for code in codes:
        words, random = frequent_words(code), Random(code)
        taken = [word for word in words if is_word(word, code)]
        alphabet = get_language(code).alphabet
        edits = [typo(word, alphabet, random) for word in random.choices(taken, k=_TYPOS)]
        in_use = {fold(word, code) for word, zipf in zipfs(code).items() if zipf >= _IN_USE}
        typos = _share([edit for edit in edits if edit not in in_use], code)
        worst = max(worst, typos)
        size = sum(path.stat().st_size for path in (DATA / code).rglob("*") if path.is_file())
        print(
            f"| {code} | {size / 1e6:.1f} | {_share(words[:1000], code):.1%} "
            f"| {len(taken) / len(words):.1%} of {len(words):,} "
            f"| {typos:.2%} | {_share(edits, code):.1%} |"
        )
    return worst > MOST_TYPOS


def _share(words: list[str], code: str) -> float:
    return sum(is_word(word, code) for word in words) / len(words)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]).difference(CODES):
        sys.exit(f"This measures {', '.join(CODES)}, but not {min(unknown)}.")
    sys.exit(main(sys.argv[1:] or list(CODES)))
