"""This module writes an effect as the outbox stores it. Later releases must read this format."""

import json
import re
from base64 import b64decode, b64encode
from dataclasses import fields
from typing import Any

from parlorbot.api import Button, Channel, Embed, File, Markdown, Member, Menu, Role, escape
from parlorbot.engine import effects
from parlorbot.engine.effects import Content, Effect

_KINDS: dict[str, type[Effect]] = {
    "post": effects.Post, "dm": effects.DirectMessage, "edit": effects.Edit,
    "update": effects.Update, "pin": effects.Pin, "delete": effects.Delete,
    "react": effects.React, "role": effects.SetRole, "thread": effects.OpenThread,
    "thread member": effects.SetThreadMember, "close": effects.Close,
}  # fmt: skip
_NAMES = {kind: name for name, kind in _KINDS.items()}
_OFFERS: dict[str, Any] = {"member": Member, "role": Role, "channel": Channel}
_NOT_PROSE = ("style", "image", "offers", "url", "emoji")


def dump(effect: Effect) -> str:
    effect = effects.lasting(effect)
    values = {each.name: getattr(effect, each.name) for each in fields(effect)}
    return json.dumps({"kind": _NAMES[type(effect)], **values}, default=_plain)


def load(text: str) -> Effect:
    values = json.loads(text)
    contents = {it: _content(**values[it]) for it in ("content", "if_closed") if values.get(it)}
    kind = _KINDS[values.pop("kind")]
    return kind(**values | contents)


def without_member(stored: str, member: Member) -> str | None:
    """Make a member "Someone" in a stored effect. None if it can't be had without their id."""
    names = (each for name in (member.name, member.username) for each in (escape(name), name))
    naming = re.compile(rf"{member.mention}|(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {k: v if k in _NOT_PROSE else clean(v) for k, v in value.items()}
        if isinstance(value, list):
            return [clean(each) for each in value]
        return naming.sub("Someone", value) if isinstance(value, str) else value

    values = json.loads(stored)
    for content in filter(None, map(values.get, ("content", "if_closed"))):
        content |= {part: clean(content[part]) for part in ("text", "embeds")}
        content["rows"] = [[(name, clean(it)) for name, it in row] for row in content["rows"]]
        content["ping"] = [each for each in content["ping"] if each != member.id]
    return None if str(member.id) in (cleaned := json.dumps(values)) else cleaned


def _plain(part: object) -> dict[str, Any]:
    match part:
        case Content():
            return {each.name: getattr(part, each.name) for each in fields(part)}
        case Embed():
            pairs = [(escape(name), escape(value)) for name, value in part.fields]
            texts = {"title": escape(part.title), "text": escape(part.text), "fields": pairs}
            return {**texts, "footer": part.footer, "colour": part.colour, "image": part.image}
        case File(name, data):
            return {"name": name, "data": b64encode(data).decode()}
        case Menu():
            offers = next((name for name, it in _OFFERS.items() if it is part.offers), None)
            choice = {"options": part.options, "offers": offers, "picks": part.picks}
            return {"prompt": part.prompt, "disabled": part.disabled, **choice}
        case Button():
            return {it: getattr(part, it) for it in ("label", "style", "emoji", "disabled", "url")}
    raise TypeError(f"A message can't hold a {type(part).__name__}.")


def _content(text: str, embeds: Any, rows: Any, files: Any, ping: Any) -> Content:
    made = (tuple((name, _control(**it)) for name, it in row) for row in rows)
    shown = tuple(_embed(**each) for each in embeds)
    return Content(Markdown(text), shown, (*made,), (*map(_file, files),), (*ping,))


def _control(offers: str = "", options: Any = None, **others: Any) -> Button | Menu:
    if options is None:
        return Button(**others)
    return Menu(handler="", options=_OFFERS.get(offers, options), **others)


def _embed(title: str, text: str, fields: Any, image: Any, **others: Any) -> Embed:
    pairs = [(Markdown(name), Markdown(value)) for name, value in fields]
    picture = image and _file(image)
    return Embed(Markdown(title), Markdown(text), fields=pairs, image=picture, **others)


def _file(stored: dict[str, str]) -> File:
    return File(stored["name"], b64decode(stored["data"]))
