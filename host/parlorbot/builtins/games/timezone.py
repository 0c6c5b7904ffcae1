"""`/games timezone` shows and changes the time zone that a server's games go by."""

from collections.abc import Mapping
from typing import Annotated
from zoneinfo import ZoneInfo

from parlorbot import Button, Context, Handlers, Markdown, Refused, Rest, Row, Suggest, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.games import zones
from parlorbot.kit import clip, lines, listing

MOST_OFFERED = 5
MOST_SUGGESTED = 25
_SHOWN = tr("🕒 This server's time zone is **{zone}**, where it is **{time}** on {weekday}.")
_CHANGED = tr("🕒 This server's time zone is now **{zone}**, where it is **{time}** on {weekday}.")
_WEEKDAYS = (
    tr("Monday"), tr("Tuesday"), tr("Wednesday"), tr("Thursday"), tr("Friday"), tr("Saturday"),
    tr("Sunday"),
)  # fmt: skip

handlers = Handlers()


def _suggest(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    text = typed.get("zone", "").strip()
    if text:
        keys = [*filter(None, [_find(text)]), *zones.meanings(text, ctx.now)]
        keys = keys or zones.containing(text) or zones.nearest(text)
    else:
        keys = [zones.UTC, *zones.WELL_KNOWN]
    labels = {zones.name_of(key): _label(ctx, key) for key in keys[:MOST_SUGGESTED]}
    # Only labels that have the typed text in them are shown.
    is_plain = all(text.casefold() in each.casefold() for each in labels.values())
    return labels if is_plain else {key: f"{text} → {it}" for key, it in labels.items()}


@handlers.command(managers=True, replies="quiet", bare="never")
def timezone(ctx: Context, zone: Annotated[Rest, Suggest(_suggest)] | None = None) -> None:
    """See or change the time zone of this server's daily and weekly games.

    Args:
        zone: A big city such as New York, an offset such as UTC+2, or "default".
    """
    if zone is None:
        # Translators: cities are typed by their English names.
        advice = md(tr("To change it, name a big city: `/games timezone New York`."))
        ctx.reply(_describe(ctx, _SHOWN), advice)
    elif _find(zone):
        set_timezone(ctx, zone)
        ctx.reply(_describe(ctx, _CHANGED))
    else:
        problem, keys = _alternatives(ctx, zone)
        ctx.reply(
            md("{} {}", problem, tr("Tap yours, or name a big city that keeps your time.")),
            *(Row(Button(_label(ctx, key), pick_timezone, key)) for key in keys),
        )


@handlers.button(managers=True, replies="quiet")
def pick_timezone(ctx: Context, key: str) -> None:
    set_timezone(ctx, key)
    ctx.update(_describe(ctx, _CHANGED))


def current(ctx: Context) -> str:
    return zones.name_of(str(ctx.local_time.tzinfo))


def set_timezone(ctx: Context, text: str) -> None:
    if not (key := _find(text)):
        problem, keys = _alternatives(ctx, text)
        offered = listing((md("{:code}", each) for each in keys), "or")
        raise Refused(md("{} {}", problem, md(tr("Did you mean {name}?"), name=offered)))
    Admin(ctx).set_timezone(None if key == zones.UTC else ZoneInfo(key))


def _find(text: str) -> str | None:
    # A suggestion that is edited after it was picked arrives as its label.
    name = text.rpartition("→")[2].partition("·")[0].strip()
    return zones.UTC if name.casefold() == "default" else zones.find(name)


def _alternatives(ctx: Context, text: str) -> tuple[Markdown, list[str]]:
    """Say why the text won't do, and list what it may mean. Refuses if nothing comes close."""
    shown = clip(text, 40)
    if keys := zones.meanings(text, ctx.now):
        unsure = md(tr("I can't be sure which time zone {name:code} means."), name=shown)
        return unsure, keys[:MOST_OFFERED]
    unknown = md(tr("I don't know a time zone called {name:code}."), name=shown)
    if keys := zones.nearest(text):
        return unknown, keys[:MOST_OFFERED]
    # Translators: places are typed by their English names, so say that.
    advice = md(tr("Try your country, its biggest city, or an offset such as `UTC+2`."))
    raise Refused(md("{} {}", unknown, advice))


def _label(ctx: Context, key: str) -> str:
    return f"{zones.place(key)} · {zones.clock(key, ctx.now)}"


def _describe(ctx: Context, news: str) -> Markdown:
    name, now = current(ctx), ctx.local_time
    told = md(news, zone=name, time=f"{now:%H:%M}", weekday=_WEEKDAYS[now.weekday()])
    fixed = tr("That never changes for daylight saving. If your clocks do, name a city.")
    return lines([told, md("-# {}", fixed) if name[3:4] in ("+", "-") else ""])
