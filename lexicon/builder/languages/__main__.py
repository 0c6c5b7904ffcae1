"""Build the packs whose codes are given, or all of them."""

import argparse
from collections.abc import Callable

from builder.languages import dutch, german, japanese, polish, romance, russian, turkish
from builder.languages.assembly import Gathered, assemble
from builder.sources import CACHE

_GATHERERS: dict[str, Callable[[], Gathered]] = {
    "de": german.german,
    "es": romance.spanish,
    "fr": romance.french,
    "nl": dutch.dutch,
    "pl": polish.polish,
    "pt": romance.portuguese,
    "ru": russian.russian,
    "tr": turkish.turkish,
}


def main() -> None:
    known = [*_GATHERERS, "ja"]
    parser = argparse.ArgumentParser("python -m builder.languages", description=__doc__)
    parser.add_argument("codes", nargs="*", help=" ".join(known))
    codes = parser.parse_args().codes or known
    if unknown := set(codes).difference(known):
        parser.error(f"there is no pack {min(unknown)}. The packs are {', '.join(known)}.")
    for code in codes:
        written = japanese.build() if code == "ja" else assemble(code, _GATHERERS[code]())
        for_review = CACHE / "languages" / f"picks-{code}.txt"
        for_review.parent.mkdir(exist_ok=True)
        for_review.write_text("\n".join([*written.picks, ""]), encoding="utf-8")
        print(
            f"{code}: {written.words:,} words, {len(written.picks):,} picks, "
            f"{len(written.nouns):,} nouns, {written.size:,} bytes",
            flush=True,
        )


main()
