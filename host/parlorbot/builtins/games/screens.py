"""These functions draw the settings panel. `panel.py` has the handlers that its controls name."""

from collections.abc import Iterator, Mapping
from hashlib import sha256
from itertools import islice
from typing import Any

from parlorbot import (
    Button,
    Channel,
    Context,
    Embed,
    Markdown,
    Menu,
    Part,
    Refused,
    Role,
    Row,
    md,
    plural,
    tr,
)
from parlorbot.admin import Admin, GameSpec, Setting
from parlorbot.builtins.games import changes, language, values
from parlorbot.builtins.naming import configurable
from parlorbot.kit import lines, listing

PAGE = 25
"""A menu holds this many options."""

ROOM_FOR_HELP = 600
"""Each setting's help is shown unasked only if the list then has no more characters than this."""

_SWITCH_WORDS = {
    # Translators: a button that switches a setting on.
    "on": tr("On"),
    # Translators: a button that switches a setting off.
    "off": tr("Off"),
    # Translators: a button that leaves a setting without a value.
    "none": tr("None"),
}
# Translators: a button that chooses all channels.
_BUTTON_WORDS = _SWITCH_WORDS | {"all": tr("All")}


def key_of(name: str) -> str:
    """Get what stands for a name in a control, whose id is too short for a long one."""
    return sha256(name.encode()).hexdigest()[:8]


def home(ctx: Context, page: int = 0) -> list[Part]:
    enabled = Admin(ctx).enabled
    games = sorted(configurable(ctx).values(), key=lambda it: it not in enabled)
    if not games:
        raise Refused(tr("Whoever runs this bot has not installed any games."))
    off = [each for each in games if not (each.always_on or each in enabled)]
    titles = {it.name: it.title for it in games}
    titles |= {it.name: tr("{game} (off)").format(game=it.title) for it in off}
    advice = tr("Pick a game, to set it up for the whole server or for one channel.")
    return [
        lines([md("⚙️ **{}**", tr("Settings")), advice, language.footnote(ctx)]),
        Menu(tr("Pick a game"), "pick_game", options=_page(titles, page)),
        *_turners(titles, page, "open_settings"),
    ]


def overview(
    ctx: Context, game: GameSpec, channel: Channel | None, page: int = 0, explain: bool = False
) -> list[Part]:
    """Draw a game's settings, for the server or a channel."""
    listed = settings_for(game, channel)
    shown, address = _page(listed, page), (game.name, channel.id if channel else 0)
    overrides = Admin(ctx).overrides(game)

    def row(setting: Setting) -> Markdown:
        value = changes.describe(ctx, game, setting, channel, brief=not explain)
        return md("{:code}: {}", setting.name, value)

    rows = [row(each) for each in shown.values()]
    helped = [md("{}\n-# {}", it, each.help) for it, each in zip(rows, shown.values(), strict=True)]
    has_help = explain or sum(map(len, helped)) <= ROOM_FOR_HELP
    below = {it: own for it, own in overrides.items() if not channel or it.parent_id == channel.id}
    others = list(_channel_rows(game, below))
    most = PAGE if explain else changes.MOST_NAMED // 2
    if len(others) > most:
        others[most:] = [md(plural("And {n} more.", "And {n} more.", len(others) - most))]
    # Translators: their own settings.
    heading = md("\n**{}**", tr("Channels with their own")) if others else ""
    text = lines([_scope(channel), *(helped if has_help else rows), heading, *others])

    buttons = [Button(tr("All games"), "open_settings", 0)]
    if not explain and (not has_help or len(below) > most):
        buttons.insert(0, Button(tr("Explain"), "open_game", *address, True, page))
    if channel in overrides:
        buttons.insert(
            0, Button(tr("Reset this channel"), "reset_channel", *address, style="danger")
        )
    if channel:
        buttons.insert(0, Button(tr("Whole server"), "open_game", game.name, 0, False, 0))
    label = tr("{setting} · {help}")
    labels = {key: label.format(setting=it.name, help=it.help) for key, it in shown.items()}
    return [
        Embed(tr("{game} settings").format(game=game.title), text),
        Menu(tr("Change a setting"), "pick_setting", *address, options=labels),
        *_turners(listed, page, "open_game", *address, explain),
        Menu(tr("Set up one channel"), "pick_channel", game.name, "", options=Channel),
        Row(*buttons),
    ]


def editor(
    ctx: Context,
    game: GameSpec,
    setting: Setting,
    channel: Channel | None,
    page: int = 0,
    news: str = "",
) -> list[Part]:
    """Draw one setting, with the control that suits its kind, and any `news` of a change."""
    admin, key = Admin(ctx), key_of(setting.name)
    address = game.name, channel.id if channel else 0, key
    value = getattr(admin.settings(game, channel), setting.name)
    # Translators: it is a setting.
    now = md(tr("It is {value}."), value=changes.describe(ctx, game, setting, channel))
    standing = news or lines([now, changes.kept(ctx, game, setting, channel)])
    is_typed = not setting.kind.shape and setting.kind.refers_to in (None, "emoji")
    # Translators: it is a setting. {expected} is as in "It must be {expected}."
    rule = md("-# {}", md(tr("It can be {expected}."), expected=setting.kind.expected))
    text = lines([_scope(channel), setting.help, rule if is_typed else "", standing])

    buttons = reset_followers(ctx, game, setting, channel, in_panel=True)
    if channel in changes.own_values(ctx, game, setting):
        buttons.insert(0, Button(tr("Reset"), "reset_setting", *address))
    elif not channel and _can_be_reset(admin, game, setting):
        buttons.insert(0, Button(tr("Reset to default"), "reset_setting", *address))
    if channel:
        buttons.append(Button(tr("Whole server"), "open_setting", game.name, 0, key, 0))
    back = game.name, address[1], False, list(settings_for(game, channel)).index(key) // PAGE
    narrow = Menu(tr("Set it for one channel"), "pick_channel", game.name, key, options=Channel)
    return [
        Embed(f"{game.title}: {setting.name}", text),
        *_controls(ctx, setting, value, address, page),
        *[narrow] * setting.per_channel,
        Row(*buttons, Button(tr("Back"), "open_game", *back)),
    ]


def reset_followers(
    ctx: Context, game: GameSpec, setting: Setting, channel: Channel | None, *, in_panel: bool
) -> list[Button]:
    """Make the button that resets the channels which keep their own value, if any does."""
    if not (own := list(changes.followers(ctx, game, setting, channel))):
        return []
    label = plural("Reset that channel", "Reset those {n} channels", len(own))
    address = game.name, channel.id if channel else 0, key_of(setting.name)
    return [Button(label, "reset_those", *address, fingerprint(own), in_panel, style="danger")]


def fingerprint(channels: list[Channel]) -> str:
    """Sum up which channels a button was made for, so that it can't reset any that came later."""
    return key_of(str([each.id for each in channels]))[:6]


def settings_for(game: GameSpec, channel: Channel | None) -> dict[str, Setting]:
    """Get the settings that the server or a channel can have, by their keys."""
    return {key_of(n): it for n, it in game.settings.items() if it.per_channel or not channel}


def _controls(
    ctx: Context, setting: Setting, value: Any, address: tuple[str, int, str], page: int
) -> Iterator[Part]:
    kind = setting.kind

    def word_button(label: str, word: str) -> Button:
        is_now = kind.store(value) == word
        style: Any = "primary" if is_now else "plain"
        return Button(label, "set_word", *address, key_of(word), style=style)

    if kind.shape == "choice" and set(kind.words) <= set(_SWITCH_WORDS):
        yield Row(*(word_button(_SWITCH_WORDS[each], each) for each in kind.words))
    elif kind.shape == "choice":
        words = {
            key_of(it): label or values.NOTHING for it, label in values.labels(setting).items()
        }
        yield Menu(tr("Choose"), "pick_word", *address, options=_page(words, page))
        yield from _turners(words, page, "open_setting", *address)
    elif kind.shape == "list":
        prompt = tr("Add channels") if value else tr("Choose channels")
        yield Menu(prompt, "add_channels", *address, options=Channel, picks=(1, PAGE))
        listed = {str(it): str(it_is) for it in value or () if (it_is := ctx.server.channel(it))}
        if listed := _page(listed, 0):
            most = 1, len(listed)
            yield Menu(
                tr("Remove channels"), "remove_channels", *address, options=listed, picks=most
            )
    elif kind.refers_to == "channel":
        yield Menu(tr("Choose a channel"), "pick_thing", *address, options=Channel)
    elif kind.refers_to == "role":
        yield Menu(tr("Choose a role"), "pick_thing", *address, options=Role)
    else:
        yield Button(tr("Change"), "ask_value", *address, style="primary")
    if kind.shape != "choice":
        others = (each for each in kind.words if each != kind.store(value))
        yield from (word_button(_BUTTON_WORDS.get(it) or it.capitalize(), it) for it in others)


def _can_be_reset(admin: Admin, game: GameSpec, setting: Setting) -> bool:
    """A language that was chosen keeps the server's out, even if it is the game's default."""
    name = setting.name
    if getattr(admin.settings(game), name) != getattr(admin.defaults(game), name):
        return True
    chosen = admin.chosen_language(game) if name == game.language_setting else None
    return chosen is not None and chosen == getattr(game.settings_class, name)


def _scope(channel: Channel | None) -> Markdown:
    scope = md(tr("In {channel}"), channel=channel) if channel else tr("For the whole server")
    return md("-# {}", scope)


def _channel_rows(
    game: GameSpec, overrides: Mapping[Channel, Mapping[str, Any]]
) -> Iterator[Markdown]:
    for channel, own in overrides.items():
        shown = [
            md("{:code} {}", name, values.show(game.settings[name], value, brief=True))
            for name, value in own.items()
        ]
        yield md("{}: {}", channel, listing(changes.shortened(shown, 3)))


def _page(options: Mapping[str, Any], page: int) -> dict[str, Any]:
    """Get one page, or the last if an old button asks for one that is no longer there."""
    start = min(page, max(0, len(options) - 1) // PAGE) * PAGE
    return dict(islice(options.items(), start, start + PAGE))


def _turners(options: Mapping[str, Any], page: int, handler: str, *args: Any) -> list[Row]:
    if len(options) <= PAGE:
        return []
    is_last = (page + 1) * PAGE >= len(options)
    previous = Button(tr("Previous"), handler, *args, page - 1, disabled=not page)
    return [Row(previous, Button(tr("Next"), handler, *args, page + 1, disabled=is_last))]
