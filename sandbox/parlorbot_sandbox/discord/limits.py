"""These checks refuse what Discord would, such as a message that is too long."""

import re
from collections.abc import Container, Iterator

from parlorbot_sandbox.discord.components import check_rows
from parlorbot_sandbox.discord.errors import check_length, require
from parlorbot_sandbox.discord.model import Json

_LOCALES = {
    "bg", "cs", "da", "de", "el", "en-GB", "en-US", "es-419", "es-ES", "fi", "fr", "hi", "hr", "hu",
    "id", "it", "ja", "ko", "lt", "nl", "no", "pl", "pt-BR", "ro", "ru", "sv-SE", "th", "tr", "uk",
    "vi", "zh-CN", "zh-TW",
}  # fmt: skip


def check_message(body: Json, own_emojis: Container[int] = ()) -> None:
    check_length("content", body.get("content"), 2000)
    check_length("nonce", body.get("nonce"), 25)
    check_length("attachments", body.get("attachments"), 10)
    check_length("embeds", body.get("embeds"), 10)
    total = sum(size for embed in body.get("embeds") or () for size in _embed_sizes(embed))
    require(total <= 6000, f"embeds hold {total} characters, over 6000")
    check_rows(body.get("components") or [], own_emojis)


def check_commands(commands: list[Json]) -> None:
    check_length("commands", commands, 100)
    _check_names_differ(commands)
    for command in commands:
        size = _check_command(command, depth=0)
        require(size <= 8000, f"/{command['name']} holds {size} characters, over 8000")


def check_choices(choices: list[Json]) -> int:
    check_length("choices", choices, 25)
    return sum(
        check_length("choice name", each["name"], 100, 1)
        + check_length("choice value", str(each["value"]), 100)
        for each in choices
    )


def _embed_sizes(embed: Json) -> Iterator[int]:
    require(set(embed) - {"color", "type"}, "an embed is empty")
    yield check_length("embed title", embed.get("title"), 256)
    yield check_length("embed description", embed.get("description"), 4096)
    yield check_length("embed footer", embed.get("footer", {}).get("text"), 2048)
    check_length("embed fields", embed.get("fields"), 25)
    for field in embed.get("fields", ()):
        yield check_length("field name", field["name"].strip(), 256, 1)
        yield check_length("field value", field["value"].strip(), 1024, 1)


def _check_command(node: Json, depth: int) -> int:
    name = node["name"]
    require(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower(), f"bad name {name!r}")
    localised = node.get("description_localizations") or {}
    require(localised.keys() <= _LOCALES, f"{name} has a description in an unknown locale")
    descriptions = (node.get("description"), *localised.values())  # only the longest one counts
    size = len(name) + max(check_length(f"{name}'s description", it, 100, 1) for it in descriptions)
    options = node.get("options") or []
    check_length(f"{name}'s options", options, 25)
    _check_names_differ(options)
    nesting = {each["type"] < 3 for each in options}
    require(len(nesting) < 2 and not (depth > 1 and True in nesting), f"{name} nests wrongly")
    required = [bool(each.get("required")) for each in options]
    require(required == sorted(required, reverse=True), f"{name} has a required option too late")
    require(not (node.get("choices") and node.get("autocomplete")), "choices with autocomplete")
    size += check_choices(node.get("choices") or [])
    return size + sum(_check_command(each, depth + 1) for each in options)


def _check_names_differ(nodes: list[Json]) -> None:
    require(len({each["name"] for each in nodes}) == len(nodes), "a name is repeated")
