"""This module writes a message as Discord's JSON, split so that its size is never refused."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from parlorbot.api import (
    Button,
    Channel,
    Embed,
    File,
    Markdown,
    Member,
    Menu,
    Permission,
    Role,
    clip,
    escape,
    md,
    tr,
)
from parlorbot.engine.direction import fit, isolate, mend
from parlorbot.engine.effects import COUNTDOWN, MAX_ROWS, Ask, Content, Control
from parlorbot.engine.places import Place
from parlorbot.engine.translating import Say

T = TypeVar("T")
Json = dict[str, Any]

MAX_TEXT, MAX_LABEL, MAX_FORM_LABEL = 2000, 80, 45
_MAX_EMBED_TOTAL = 6000
_EVERYTHING = ~Permission(0)
_BLANK = "\u200b"  # for where Discord insists on some text
_NO_FILES = md(tr("There is a file too, but I need **Attach Files** here to send it."))
_STYLES = {"primary": 1, "plain": 2, "success": 3, "danger": 4}
_LINK_STYLE = 5
_CHANNEL_MENTION = re.compile(r"(?<!\\)<#(-[0-9]{1,19})>")
_MENU_TYPES: dict[object, int] = {None: 3, Member: 5, Role: 6, Channel: 8}
WRITABLE_CHANNEL_TYPES = [0, 2, 5, 10, 11, 12]


@dataclass
class Page:
    """A page is one Discord message."""

    json: Json
    files: Sequence[File]


def render(content: Content, allowed: Permission = _EVERYTHING, say: Say = escape) -> list[Page]:
    """Lay out text, then embeds, then files and controls, in as few messages as hold them."""
    content = _within(content, allowed, say)
    pages: list[Json] = [{"content": piece} for piece in _pieces(content.text, MAX_TEXT)] or [{}]

    def append(field: str, groups: Iterable[list[Any]]) -> None:
        for index, group in enumerate(groups):
            if index:
                pages.append({})
            pages[-1][field] = group

    embeds = [piece for embed in content.embeds for piece in _embeds(embed)]
    append("embeds", _pack(embeds, 10, _embed_size, _MAX_EMBED_TOTAL))
    append("files", _pack([*(e.image for e in content.embeds if e.image), *content.files], 10))
    append("components", _pack(map(_row, content.rows), MAX_ROWS))

    mentions = {"parse": [], "users": [str(each) for each in content.ping[:100]]}
    rendered = []
    for page in pages:
        files = [replace(each, name=_file_name(each)) for each in page.pop("files", ())]
        if files:
            page["attachments"] = [{"id": str(n), "filename": f.name} for n, f in enumerate(files)]
        rendered.append(Page({**page, "allowed_mentions": mentions}, files))
    return rendered


def render_edit(
    content: Content, allowed: Permission = _EVERYTHING, has: int = 1, say: Say = escape
) -> list[Page]:
    """Lay out an edit of `has` messages. A single one's text is cut short rather than split."""
    pages = render(content, allowed, say)
    json: Json = {"content": "", "embeds": [], "components": [], "attachments": []}
    if has > 1 or len(content.rows) > MAX_ROWS:
        return [Page(json | page.json, page.files) for page in pages]
    for page in reversed(pages):
        json |= page.json
    if len(pages) > 1:
        json["content"] = clip(json["content"] + " …", MAX_TEXT)
    return [Page(json, next((page.files for page in pages if page.files), ()))]


def render_form(ask: Ask) -> Json:
    fields = []
    for custom_id, it in ask.fields:
        box = {"type": 4, "custom_id": custom_id, "style": 1 + it.long, "required": bool(it.low)}
        box |= {"min_length": it.low, "max_length": it.high}
        box |= {"placeholder": fit(it.hint, 100)} if it.hint else {}
        # Discord refuses a form whose own text would not pass.
        box |= {"value": it.value[: it.high]} if len(it.value) >= max(it.low, 1) else {}
        fields.append({"type": 18, "label": fit(it.label, MAX_FORM_LABEL), "component": box})
    return {
        "custom_id": ask.custom_id,
        "title": fit(ask.title, MAX_FORM_LABEL),
        "components": fields,
    }


def shift_countdowns(content: Content, seconds: int) -> Content:
    """Make a message's countdowns end that much later."""
    return _rewrite(content, COUNTDOWN, lambda it: f"<t:{int(it[1]) + seconds}:R>")


def name_threads(content: Content, places: Mapping[int, Place]) -> Content:
    """Give Discord's ids to threads that were mentioned before they had any."""

    def real(mention: re.Match[str]) -> str:
        if (place := places.get(int(mention[1]))) is None:
            return mention[0]
        return f"<#{place.thread}>" if place.thread else md("**{}**", place.name)

    return _rewrite(content, _CHANNEL_MENTION, real) if places else content


def _rewrite(
    content: Content, pattern: re.Pattern[str], change: Callable[[re.Match[str]], str]
) -> Content:
    def changed(text: str) -> Markdown:
        return Markdown(pattern.sub(change, escape(text)))

    embeds = tuple(
        replace(it, text=changed(it.text), fields=[(k, changed(v)) for k, v in it.fields])
        for it in content.embeds
    )
    return replace(content, text=changed(content.text), embeds=embeds)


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


def _pieces(text: str, limit: int) -> list[str]:
    text = escape(text)
    if (isolated := isolate(text)) == text:
        return split(text, limit)
    return [mend(piece) for piece in split(isolated, limit - 3)]


def _within(content: Content, allowed: Permission, say: Say) -> Content:
    """Say the same with what the bot is allowed to use."""
    text, embeds, files = content.text, content.embeds, content.files
    if embeds and Permission.EMBED_LINKS not in allowed:
        text = md("\n").join(filter(None, [text, *(line for e in embeds for line in _lines(e))]))
        files += tuple(embed.image for embed in embeds if embed.image)
        embeds = ()
    if Permission.ATTACH_FILES not in allowed and (files or any(e.image for e in embeds)):
        text += md("\n-# {}", say(_NO_FILES))
        embeds, files = tuple(replace(embed, image=None) for embed in embeds), ()
    return replace(content, text=text, embeds=embeds, files=files)


def _lines(embed: Embed) -> Iterator[str]:
    yield embed.title and md("**{}**", embed.title)
    yield embed.text
    yield from (md("**{}**\n{}", name, value) for name, value in embed.fields)
    yield embed.footer and md("-# {}", embed.footer)


def _embeds(embed: Embed) -> list[Json]:
    pieces: list[Json] = [{"description": each} for each in _pieces(embed.text, 4096)] or [{}]
    if embed.title.strip():
        pieces[0]["title"] = fit(escape(embed.title), 256)
    footer = fit(embed.footer.strip(), 1024)  # shown without formatting, so not escaped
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
        heading = fit(escape(name), 256).strip()
        for index, piece in enumerate(_pieces(value, 1024) or [_BLANK]):
            yield {"name": heading if heading and not index else _BLANK, "value": piece}


def _embed_size(embed: Json) -> int:
    texts = [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
    texts += [field["name"] + field["value"] for field in embed.get("fields", ())]
    return sum(map(len, filter(None, texts)))


def _file_name(file: File) -> str:
    return re.sub(r"[^\w.-]", "_", file.name, flags=re.ASCII)[-100:] or "file"


def _row(controls: Iterable[Control]) -> Json:
    items = []
    for custom_id, control in controls:
        item = _button(control) if isinstance(control, Button) else _menu(control)
        items.append(item | _given(custom_id=custom_id, disabled=control.disabled))
    return {"type": 1, "components": items}


def _button(button: Button) -> Json:
    emoji = _given(name=button.emoji)
    if own := re.fullmatch(r"<(a?):(\w+):([0-9]+)>", button.emoji):
        emoji = {"name": own[2], "id": own[3]}
    style = _LINK_STYLE if button.url else _STYLES[button.style]
    label = fit(button.label, MAX_LABEL) if button.label.strip() else ""
    return {"type": 2, "style": style, **_given(label=label, emoji=emoji, url=button.url)}


def _menu(menu: Menu) -> Json:
    options = [{"value": v, "label": fit(it.strip() or v, 100)} for v, it in menu.options.items()]
    kinds = _given(options=options, channel_types=menu.offers is Channel and WRITABLE_CHANNEL_TYPES)
    picks = {"min_values": menu.picks[0], "max_values": menu.picks[1]}
    prompt = fit(menu.prompt, 150)
    return {"type": _MENU_TYPES[menu.offers], "placeholder": prompt, **kinds, **picks}


def _given(**values: object) -> Json:
    return {name: value for name, value in values.items() if value}


def _pack(
    items: Iterable[T], most: int, size: Callable[[T], int] = lambda _: 0, room: int = 0
) -> list[list[T]]:
    groups: list[list[T]] = []
    for item in items:
        if not groups or len(groups[-1]) == most or sum(map(size, [*groups[-1], item])) > room:
            groups.append([])
        groups[-1].append(item)
    return groups
