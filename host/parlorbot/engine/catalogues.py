"""This module finds and reads the gettext catalogues that packages ship."""

import gettext
import struct
import sys
from functools import cache, partial
from pathlib import Path
from typing import TypeVar

from parlorbot.api.phrases import Original, translate
from parlorbot.engine.faults import log

ENGLISH = "en"

T = TypeVar("T")


def package_of(module: str) -> str:
    return module.partition(".")[0]


def catalogue_path(package: str, language: str) -> Path | None:
    """Say where a package keeps a language's compiled catalogue, unless it has no folder."""
    file = getattr(sys.modules.get(package), "__file__", None)
    folder = Path(file).parent / "locales" if file else None
    return folder and folder / language / "LC_MESSAGES" / f"{package}.mo"


@cache
def languages_of(package: str) -> frozenset[str]:
    """Get the codes of the languages that a package has catalogues for, without opening any."""
    any_one = catalogue_path(package, "*")
    found = any_one.parents[2].glob(f"*/LC_MESSAGES/{any_one.name}") if any_one else ()
    return frozenset(each.parts[-3] for each in found)


class Catalogues:
    """This opens each catalogue when it is first needed, and keeps it."""

    def __init__(self) -> None:
        self._open: dict[tuple[str, str], gettext.NullTranslations] = {}

    def translate(self, text: T, language: str) -> T:
        """Translate what can be. A faulty translation is logged, and English is shown instead."""
        try:
            return text if language == ENGLISH else translate(text, partial(self._find, language))
        except (LookupError, ValueError) as error:
            fix = "Its placeholders must be the original's. See `parlorbot translations --check`."
            log.warning("faulty translation", language=language, cause=repr(error), fix=fix)
            return text

    def _find(self, language: str, original: Original) -> str | None:
        key = package_of(original.module), language
        if key not in self._open:
            self._open[key] = _read(*key)
        if original.plural:
            return self._open[key].ngettext(original.text, original.plural, original.number) or None
        return self._open[key].gettext(original.text) or None if original.text else None


class _Missing(gettext.NullTranslations):
    """This fallback tells a missing translation from one that is the same as the English."""

    def gettext(self, message: str) -> str:
        return ""

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return ""


def _read(package: str, language: str) -> gettext.NullTranslations:
    path = catalogue_path(package, language)
    if not (path and language in languages_of(package)):
        return _Missing()
    try:
        with path.open("rb") as file:
            catalogue = gettext.GNUTranslations(file)
    except (OSError, ValueError, LookupError, struct.error) as error:
        log.warning("catalogue not read", file=str(path), cause=str(error))
        return _Missing()
    catalogue.add_fallback(_Missing())
    return catalogue
