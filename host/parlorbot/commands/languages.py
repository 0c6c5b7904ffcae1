"""This module reads the name of a language."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from parlorbot.api import Languages, listing
from parlorbot.commands.kinds import BadValue, Kind, Scope

NAMES = {
    "bg": ("Български", "Bulgarian"), "cs": ("Čeština", "Czech"), "da": ("Dansk", "Danish"),
    "de": ("Deutsch", "German"), "el": ("Ελληνικά", "Greek"), "en": ("English", "English"),
    "es": ("Español", "Spanish"), "fi": ("Suomi", "Finnish"), "fr": ("Français", "French"),
    "hi": ("हिन्दी", "Hindi"), "hr": ("Hrvatski", "Croatian"), "hu": ("Magyar", "Hungarian"),
    "id": ("Bahasa Indonesia", "Indonesian"), "it": ("Italiano", "Italian"),
    "ja": ("日本語", "Japanese"), "ko": ("한국어", "Korean"), "lt": ("Lietuvių", "Lithuanian"),
    "nl": ("Nederlands", "Dutch"), "no": ("Norsk", "Norwegian"), "pl": ("Polski", "Polish"),
    "pt": ("Português", "Portuguese"), "ro": ("Română", "Romanian"), "ru": ("Русский", "Russian"),
    "sv": ("Svenska", "Swedish"), "th": ("ไทย", "Thai"), "tr": ("Türkçe", "Turkish"),
    "uk": ("Українська", "Ukrainian"), "vi": ("Tiếng Việt", "Vietnamese"),
    "zh": ("中文", "Chinese"),
}  # fmt: skip
"""These are the languages of Discord's apps, each with its own name and its English one."""

CODE_PAGES = {
    **dict.fromkeys(("cs", "hr", "hu", "pl", "ro"), "cp1250"),
    **dict.fromkeys(("bg", "ru", "uk"), "cp1251"),
    "el": "cp1253", "tr": "cp1254", "lt": "cp1257", "vi": "cp1258", "th": "cp874", "ja": "cp932",
    "zh": "cp936", "ko": "cp949",
}  # fmt: skip
"""Windows saves text in these, where it is set to a language that cp1252 can't write."""


def language_of(locale: str) -> str:
    """Get the language of a locale: "pt" for "pt-BR" or "pt_BR"."""
    return locale.replace("_", "-").partition("-")[0].lower()


@dataclass
class LanguageKind(Kind):
    """This kind takes a language by its code or its name. It asks for them only when it must."""

    offered: Languages
    shape = "choice"

    @property
    def words(self) -> tuple[str, ...]:  # type: ignore[override]
        return tuple(self.offered.source())

    @property
    def expected(self) -> str:  # type: ignore[override]
        return listing((f"{name} ({code})" for code, name in self.offered.source().items()), "or")

    @property
    def names(self) -> Mapping[str, str]:
        """These are the languages' own names, by code."""
        return self.offered.source()

    @property
    def labels(self) -> dict[str, str]:
        """These show each language in a menu, by all that one might type for it."""
        return {code: _label(code, name) for code, name in self.names.items()}

    def find(self, text: str) -> str | None:
        """Get the code of the language that someone named, if it is on offer."""
        offered = self.names
        for code, name in offered.items():
            known = (code, name, f"{name} ({code})", _label(code, name), *NAMES.get(code, ()))
            if _folded(text) in map(_folded, known):
                return code
        return language_of(text) if language_of(text) in offered else None

    def parse(self, text: str, scope: Scope | None) -> str:
        if (code := self.find(text)) is None:
            raise BadValue
        return code


def _label(code: str, name: str) -> str:
    """Write a language as "Deutsch · German (de)"."""
    return " · ".join(dict.fromkeys([name, *NAMES.get(code, ())[1:]])) + f" ({code})"


def _folded(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))
