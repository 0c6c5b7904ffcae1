"""This module writes each pack's NOTICE, and copies the licences that go with it."""

import shutil
import textwrap
from dataclasses import dataclass
from pathlib import Path

from builder.languages.sources import named

COMMON_LICENCES = Path("/usr/share/common-licenses")
CC_BY_SA = "CC BY-SA 4.0 (https://creativecommons.org/licenses/by-sa/4.0/)"
CC_BY = "CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)"


@dataclass(frozen=True)
class Credit:
    work: str
    use: str
    """This says what was taken from it, and under which licence."""
    licence: Path | None = None
    """This is the source's own notice, to be copied."""
    saved_as: str = ""


_EVERY_PACK = (
    Credit(
        "wordfreq 3.1.1, by Robyn Speer.",
        "How common each word is, and which compounds and rare words are in use. "
        f"Its data is {CC_BY_SA}, and draws on Google Books Ngrams "
        "(http://books.google.com/ngrams), the Leeds Internet Corpus, Wikipedia, ParaCrawl, "
        "OpenSubtitles by way of OPUS, Twitter, and the freely available SUBTLEX word lists by "
        "Marc Brysbaert and colleagues.",
    ),
    Credit(
        f"{named('naughty-words')}, the List of Dirty, Naughty, Obscene, and Otherwise Bad Words, "
        "by Shutterstock and contributors.",
        f"Used only to leave words out of the bot's picks. {CC_BY}.",
    ),
    Credit(
        "Faker 40.83.0, by Daniele Faraglia.",
        "Used only to leave given names out of the bot's picks. MIT.",
    ),
)
_UNDER_MPL = (
    "words.dawg is subject to the terms of the Mozilla Public License, v. 2.0 "
    "(licences/mpl-2.0.txt). Its source form is the packages named below, with the lists and "
    "the program in parlorbot's lexicon/builder. The frequencies and the choice of words in "
    f"tiers.dawg and picks.txt are under {CC_BY_SA}."
)
_CHANGES = (
    "This is a modified version of the works below: their words were inflected, merged, put in "
    "lower case and stored as a word graph. Names, abbreviations and some other entries were left "
    "out, and some everyday words were added. It comes without warranty, and none of their "
    "authors endorses it."
)


def write_licences(folder: Path, code: str, credits: list[Credit], *, is_mpl: bool) -> str:
    """Copy the licences into a pack, and return the text of its NOTICE."""
    texts = {credit.saved_as: credit.licence for credit in credits if credit.licence}
    if is_mpl:
        texts["mpl-2.0"] = COMMON_LICENCES / "MPL-2.0"
    shutil.rmtree(folder / "licences", ignore_errors=True)
    (folder / "licences").mkdir()
    for name, path in texts.items():
        shutil.copyfile(path, folder / "licences" / f"{name}.txt")
    terms = _UNDER_MPL if is_mpl else f"It is under {CC_BY_SA}, and its sources' notices apply."
    paragraphs = [
        _wrap(f"This pack is licensed apart from parlorbot's code. {terms}"),
        _wrap(_CHANGES),
        *map(_credit, [*credits, *_EVERY_PACK]),
        _wrap(
            f"The lists in lexicon/builder/lists/{code}, from which offensive.txt and nouns.txt "
            "come, were written for this project, and are model-written."
        ),
    ]
    return "\n\n".join(paragraphs)


def _credit(credit: Credit) -> str:
    see = f" See licences/{credit.saved_as}.txt." if credit.licence else ""
    return f"{_wrap(credit.work)}\n{_wrap(credit.use + see, '    ')}"


def _wrap(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, 100, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
