"""This module gathers Polish, from the word list of SJP.PL."""

from builder.languages import sources
from builder.languages.assembly import Gathered
from builder.languages.notices import CC_BY, Credit
from parlorbot_lexicon.packs.vocabulary import Vocabulary


def polish() -> Gathered:
    share = sources.debian("wpolish")
    forms = sources.lines(share / "dict/polish")
    entries = sources.lines(sources.debian("ipolish") / "ispell/polish.mwl.gz")
    # An entry without affixes is most often an irregular form of another.
    stems = {entry.partition("/")[0] for entry in entries if "/" in entry}
    vocabulary = Vocabulary(
        words=set(filter(str.islower, forms)),
        headwords=set(filter(str.islower, stems)),
        # Nearly every Polish noun is someone's surname, so those don't count against it.
        names=set(),
    )
    credit = Credit(
        f"{sources.named('wpolish')} and {sources.named('ipolish')} (Debian): SJP.PL's dictionary "
        "(https://sjp.pl/slownik/ort/), copyright 2008-2018 Marek Futrega and the Polish "
        "Alternative Dictionary Editing Team.",
        f"Words and dictionary forms. Of its five licences, {CC_BY} is chosen.",
        share / "doc/wpolish/copyright",
        "sjp-pl",
    )
    return Gathered(vocabulary, [credit])
