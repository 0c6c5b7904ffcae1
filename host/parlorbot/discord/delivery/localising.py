"""This module gives a slash command its descriptions in every language that it has."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from parlorbot.api import clip
from parlorbot.commands.languages import NAMES
from parlorbot.commands.signatures import MAX_COMMAND_SIZE, MAX_DESCRIPTION
from parlorbot.engine.catalogues import Catalogues, languages_of
from parlorbot.engine.faults import log
from parlorbot.engine.spec import GameSpec

Json = dict[str, Any]

_LOCALES = {"es": ("es-ES", "es-419"), "pt": ("pt-BR",), "sv": ("sv-SE",), "zh": ("zh-CN",)}
"""Discord knows any other language by its code alone."""


def localised(definition: Json, games: Iterable[GameSpec]) -> Json:
    """Add the translations that these games have, unless Discord would refuse the whole list."""
    by_package: dict[str, tuple[GameSpec, ...]] = {}
    for game in games:
        by_package[game.package] = (*by_package.get(game.package, ()), game)
    translated = _localised(definition, ChainMap(*map(_descriptions, by_package.values())))
    if _size(translated) <= MAX_COMMAND_SIZE:
        return translated
    log.warning("translated descriptions too long, using English", command=definition["name"])
    return definition


@lru_cache(maxsize=256)
def _descriptions(games: tuple[GameSpec, ...]) -> dict[str, dict[str, str]]:
    """Translate the descriptions of one package's games: by their English, then by locale."""
    commands = [each for game in games for each in game.commands]
    texts = [*(it.description for it in games), *(it.summary for it in commands)]
    texts += [each.help for command in commands for each in command.parameters]
    found: dict[str, dict[str, str]] = {}
    for language in sorted(languages_of(games[0].package) & NAMES.keys()):
        catalogues = Catalogues()  # not the host's, which would keep the whole language in memory
        for text in texts:
            if (translated := catalogues.translate(text, language)) != text:
                locales = _LOCALES.get(language, [language])
                own = dict.fromkeys(locales, clip(translated, MAX_DESCRIPTION))
                found.setdefault(text, {}).update(own)
    return found


def _localised(node: Json, descriptions: Mapping[str, dict[str, str]]) -> Json:
    options = [_localised(each, descriptions) for each in node.get("options", ())]
    added = {"description_localizations": descriptions.get(node["description"]), "options": options}
    return node | {name: value for name, value in added.items() if value}


def _size(node: Json) -> int:
    """Count characters as Discord does, which takes each description's longest translation."""
    texts = [node["description"], *node.get("description_localizations", {}).values()]
    choices = sum(len(it["name"]) + len(it["value"]) for it in node.get("choices", ()))
    options = sum(map(_size, node.get("options", ())))
    return len(node["name"]) + max(map(len, texts)) + choices + options
