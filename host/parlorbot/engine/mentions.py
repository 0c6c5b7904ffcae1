"""These functions isolate the mentions of members, roles and channels with right-to-left names."""

from dataclasses import replace
from functools import partial
from typing import Any

from parlorbot.api import Markdown
from parlorbot.engine.direction import isolate_mentions
from parlorbot.engine.effects import Content
from parlorbot.engine.transaction import Transaction


def isolate_in_effects(txn: Transaction) -> None:
    effect: Any
    for place, effect in enumerate(txn.effects):
        content = getattr(effect, "content", None)
        if content and (changed := isolated(content, txn, may_query=True)) is not content:
            txn.effects[place] = replace(effect, content=changed)


def isolated(content: Content, txn: Transaction, *, may_query: bool) -> Content:
    """Isolate those that need it. A name that is not in memory is read only with `may_query`."""
    name_of = partial(_name, txn, may_query)

    def changed(text: str) -> str:
        has_any = isinstance(text, Markdown) and "<" in text
        return Markdown(isolate_mentions(text, name_of)) if has_any else text

    embeds = tuple(
        replace(it, text=changed(it.text), fields=[(k, changed(v)) for k, v in it.fields])
        for it in content.embeds
    )
    text = Markdown(changed(content.text))
    is_same = (text, embeds) == (content.text, content.embeds)
    return content if is_same else replace(content, text=text, embeds=embeds)


def _name(txn: Transaction, may_query: bool, sigil: str, its_id: int) -> str:
    if sigil == "#":
        return channel.name if (channel := txn.server.channel(its_id)) else ""
    listed: Any = txn.server.roles if sigil == "@&" else txn.people
    name: str = next((each.name for each in listed if each.id == its_id), "")
    if name or sigil == "@&":
        return name
    return txn.host.members.name(txn.server.id, its_id, may_query=may_query)
