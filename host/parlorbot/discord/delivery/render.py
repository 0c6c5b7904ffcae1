"""This module writes a message as Discord's JSON, split so that its size is never refused."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from parlorbot.api import Button, Embed, File, Markdown, Menu, Permission, clip, escape, md
from parlorbot.engine.effects import COUNTDOWN, Content

T = TypeVar("T")
Json = dict[str, Any]

MAX_TEXT = 2000
_MAX_EMBED_TOTAL = 6000
_EVERYTHING = ~Permission(0)
_BLANK = "\u200b"  # for where Discord insists on some text
_STYLES = {"primary": 1, "plain": 2, "success": 3, "danger": 4}


@dataclass
class Page:
    """A page is one Discord message."""

    json: Json
    files: Sequence[File]


def render(content: Content, allowed: Permission = _EVERYTHING) -> list[Page]:
    """Lay out text, then embeds, then files and controls, in as few messages as hold them."""
    content = _within(content, allowed)
    pages: list[Json] = [{"content": piece} for piece in split(content.text, MAX_TEXT)] or [{}]

    def append(field: str, groups: Iterable[list[Any]]) -> None:
        for index, group in enumerate(groups):
            if index:
                pages.append({})
            pages[-1][field] = group

    embeds = [piece for embed in content.embeds for piece in _embeds(embed)]
    append("embeds", _pack(embeds, 10, _embed_size, _MAX_EMBED_TOTAL))
    append("files", _pack([*(e.image for e in content.embeds if e.image), *content.files], 10))
    append("components", _pack(_rows(content.controls), 5))

    mentions = {"parse": [], "users": [str(each) for each in content.ping[:100]]}
    rendered = []
    for page in pages:
        files = [replace(each, name=_file_name(each)) for each in page.pop("files", ())]
        if files:
            page["attachments"] = [{"id": str(n), "filename": f.name} for n, f in enumerate(files)]
        rendered.append(Page({**page, "allowed_mentions": mentions}, files))
    return rendered


def render_edit(content: Content, allowed: Permission = _EVERYTHING) -> Page:
    """Fill the one message that an edit has, cutting it short and clearing what it omits."""
    pages = render(content, allowed)
    json: Json = {"content": "", "embeds": [], "components": [], "attachments": []}
    for page in reversed(pages):
        json |= page.json
    if len(pages) > 1:
        json["content"] = clip(json["content"] + " …", MAX_TEXT)
    return Page(json, next((page.files for page in pages if page.files), ()))


def shift_countdowns(content: Content, seconds: int) -> Content:
    """Make a message's countdowns end that much later."""

    def later(text: str) -> Markdown:
        return Markdown(COUNTDOWN.sub(lambda it: f"<t:{int(it[1]) + seconds}:R>", escape(text)))

    embeds = tuple(replace(each, text=later(each.text)) for each in content.embeds)
    return replace(content, text=later(content.text), embeds=embeds)


def looks_like(page: Page, message: Json) -> bool:
    """True if a message from a channel's history says what the page does."""

    def gist(json: Json) -> list[str]:
        texts = [json.get("content")]
        texts += [
            it.get(part) for it in json.get("embeds", ()) for part in ("title", "description")
        ]
        rows = json.get("components", ())
        texts += [each.get("custom_id") for row in rows for each in row.get("components", ())]
        return [COUNTDOWN.sub("", each or "").strip() for each in texts]

    return gist(page.json) == gist(message)


def split(text: str, limit: int) -> list[str]:
    """Cut at a line's end if there is one, else at a space, and never inside an escape."""
    pieces = []
    while len(text) > limit:
        cut = next((at for gap in "\n " if (at := text.rfind(gap, 0, limit + 1)) > 0), None)
        if cut:
            pieces.append(text[:cut])
            text = text[cut + 1 :]
        else:
            cut = limit - (limit - len(text[:limit].rstrip("\\"))) % 2
            pieces.append(text[:cut])
            text = text[cut:]
    return [piece for piece in (*pieces, text) if piece.strip()]


def _within(content: Content, allowed: Permission) -> Content:
    """Say the same with what the bot is allowed to use."""
    text, embeds, files = content.text, content.embeds, content.files
    if embeds and Permission.EMBED_LINKS not in allowed:
        text = md("\n").join(filter(None, [text, *(line for e in embeds for line in _lines(e))]))
        files += tuple(embed.image for embed in embeds if embed.image)
        embeds = ()
    if Permission.ATTACH_FILES not in allowed and (files or any(e.image for e in embeds)):
        text += md("\n-# There is a file too, but I need **Attach Files** here to send it.")
        embeds, files = tuple(replace(embed, image=None) for embed in embeds), ()
    return replace(content, text=text, embeds=embeds, files=files)


def _lines(embed: Embed) -> Iterator[str]:
    yield embed.title and md("**{}**", embed.title)
    yield embed.text
    yield from (md("**{}**\n{}", name, value) for name, value in embed.fields)
    yield embed.footer and md("-# {}", embed.footer)


def _embeds(embed: Embed) -> list[Json]:
    pieces: list[Json] = [{"description": each} for each in split(escape(embed.text), 4096)] or [{}]
    if embed.title.strip():
        pieces[0]["title"] = clip(escape(embed.title), 256)
    footer = clip(embed.footer.strip(), 1024)  # shown without formatting, so not escaped
    for field in _fields(embed):
        size = _embed_size(pieces[-1]) + len(field["name"]) + len(field["value"]) + len(footer)
        if len(pieces[-1].get("fields", ())) == 25 or size > _MAX_EMBED_TOTAL:
            pieces.append({})
        pieces[-1].setdefault("fields", []).append(field)
    if footer:
        pieces[-1]["footer"] = {"text": footer}
    if embed.image:
        pieces[-1]["image"] = {"url": f"attachment://{_file_name(embed.image)}"}
    colour = {} if embed.colour is None else {"color": embed.colour & 0xFFFFFF}
    return [(piece or {"description": _BLANK}) | colour for piece in pieces]


def _fields(embed: Embed) -> Iterator[Json]:
    for name, value in embed.fields:
        heading = clip(escape(name), 256).strip()
        for index, piece in enumerate(split(escape(value), 1024) or [_BLANK]):
            yield {"name": heading if heading and not index else _BLANK, "value": piece}


def _embed_size(embed: Json) -> int:
    texts = [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    texts += [field["name"] + field["value"] for field in embed.get("fields", ())]
    return sum(map(len, filter(None, texts)))


def _file_name(file: File) -> str:
    return re.sub(r"[^\w.-]", "_", file.name, flags=re.ASCII)[-100:] or "file"


def _rows(controls: Iterable[tuple[str, Button | Menu]]) -> list[Json]:
    rows: list[list[Json]] = []
    for custom_id, control in controls:
        item = _button(control) if isinstance(control, Button) else _menu(control)
        shares_row = rows and len(rows[-1]) < 5 and "style" in item and "style" in rows[-1][0]
        if not shares_row:
            rows.append([])
        rows[-1].append(item | {"custom_id": custom_id})
    return [{"type": 1, "components": row} for row in rows]


def _button(button: Button) -> Json:
    return {"type": 2, "style": _STYLES[button.style], "label": clip(button.label, 80)}


def _menu(menu: Menu) -> Json:
    options = [{"value": v, "label": clip(it.strip() or v, 100)} for v, it in menu.options.items()]
    picks = {"min_values": menu.picks[0], "max_values": menu.picks[1]}
    return {"type": 3, "placeholder": clip(menu.prompt, 150), "options": options, **picks}


def _pack(
    items: Iterable[T], most: int, size: Callable[[T], int] = lambda _: 0, room: int = 0
) -> list[list[T]]:
    groups: list[list[T]] = []
    for item in items:
        if not groups or len(groups[-1]) == most or sum(map(size, [*groups[-1], item])) > room:
            groups.append([])
        groups[-1].append(item)
    return groups
