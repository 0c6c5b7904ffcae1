"""Measures what each language costs in time and memory, each in a fresh process, on Linux.

`make bench-languages` fails if a language in use takes 5 MB or more.
"""

import itertools
import multiprocessing
import sys
import time
from pathlib import Path
from random import Random

import parlorbot_lexicon as lexicon

MOST_BYTES = 5_000_000
MOVES = 5000


def resident():
    return 1024 * int(Path("/proc/self/status").read_text().split("VmRSS:")[1].split()[0])


def judge(text, language):
    """Ask what a game asks about one message."""
    if word := lexicon.read_message(text, language.code).word:
        word = (*language.readings(word), word)[0]
        language.link(word), language.ending(word), language.loses(word)
        lexicon.tier(word, language.code), lexicon.is_offensive(word, language.code)


def measure(code):
    began = time.perf_counter()
    lexicon.languages()
    listing = time.perf_counter() - began
    language, random, before = lexicon.get_language(code), Random(1), resident()
    began = time.perf_counter()
    judge(language.alphabet[:4], language)
    first, judging = time.perf_counter() - began, 0
    words = itertools.islice(lexicon.random_words(random, language=code), MOVES)
    for word, noun in zip(words, itertools.cycle(lexicon.nouns(code))):
        began = time.perf_counter()
        judge(word, language), judge(noun, language), judge(word[::-1], language)
        judging += time.perf_counter() - began
        start = language.ending(word)
        lexicon.has_run_out(start, lambda words: [], most_taken=0, language=code)
    return listing, first, judging / MOVES / 3, resident() - before


def main():
    print("| language | listing all, ms | first move, ms | a move, µs | memory, MB |")
    print("|---|---|---|---|---|")
    too_large = []
    for code in sys.argv[1:] or lexicon.languages():
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            listing, first, move, memory = pool.apply(measure, [code])
        times = f"{listing * 1e3:.0f} | {first * 1e3:.1f} | {move * 1e6:.0f}"
        print(f"| {code} | {times} | {memory / 1e6:.1f} |")
        too_large += [code] if memory >= MOST_BYTES else []
    if too_large:
        sys.exit(f"These take 5 MB or more: {', '.join(too_large)}")


if __name__ == "__main__":
    main()
