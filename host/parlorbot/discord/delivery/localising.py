"""This module gives a slash command its descriptions in every language that it has."""

import sys
from collections.abc import Collection, Iterable
from typing import Any

from parlorbot.api import clip
from parlorbot.commands.languages import NAMES
from parlorbot.commands.signatures import MAX_COMMAND_SIZE, MAX_DESCRIPTION
from parlorbot.engine.catalogues import ENGLISH, Catalogues, languages_of
from parlorbot.engine.faults import log

Json = dict[str, Any]

_LOCALES = {"es": ("es-ES", "es-419"), "pt": ("pt-BR",), "sv": ("sv-SE",), "zh": ("zh-CN",)}
"""Discord knows any other language by its code alone."""


def localised(definition: Json, packages: Iterable[str], catalogues: Catalogues) -> Json:
    """Add the translations, unless Discord would then refuse the server's whole list."""
    languages = {each for package in packages for each in languages_of(package)} & NAMES.keys()
    translated = _localised(definition, sorted(languages - {ENGLISH}), catalogues)
    if _size(translated) <= MAX_COMMAND_SIZE:
        return translated
    log.warning("translated descriptions too long, using English", command=definition["name"])
    return definition


def _localised(node: Json, languages: Collection[str], catalogues: Catalogues) -> Json:
    english = node["description"]
    texts = {
        locale: sys.intern(str(clip(text, MAX_DESCRIPTION)))  # each choice of games repeats them
        for language in languages
        if (text := catalogues.translate(english, language)) != english
        for locale in _LOCALES.get(language, [language])
    }
    options = [_localised(each, languages, catalogues) for each in node.get("options", ())]
    added = {"description_localizations": texts, "options": options}
    return node | {name: value for name, value in added.items() if value}


def _size(node: Json) -> int:
    """Count characters as Discord does, which takes each description's longest translation."""
    texts = [node["description"], *node.get("description_localizations", {}).values()]
    choices = sum(len(it["name"]) + len(it["value"]) for it in node.get("choices", ()))
    options = sum(map(_size, node.get("options", ())))
    return len(node["name"]) + max(map(len, texts)) + choices + options
