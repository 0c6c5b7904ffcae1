"""These are the handlers of the settings panel's menus, buttons and form.

Each control carries its game's name, its channel's id or 0 for the server, and its setting's key.
So the panel stores nothing, and works after a restart.
"""

from typing import Any, NamedTuple

from parlorbot import Channel, Context, Form, Handlers, Markdown, Refused, Text, md, tr
from parlorbot.admin import Admin, GameSpec, Setting
from parlorbot.builtins.games import changes, screens, values
from parlorbot.builtins.naming import find_game
from parlorbot.kit import listing

LONGEST_VALUE = 4000
_OUTDATED = md(tr("The game has changed since that was shown. Use `/games settings` again."))

handlers = Handlers()
control = handlers.button(managers=True, replies="quiet")


class Target(NamedTuple):
    """A target is the setting that a control changes, and where."""

    game: GameSpec
    setting: Setting
    channel: Channel | None


# Finding the way


@control
def open_settings(ctx: Context, page: int) -> None:
    ctx.update(*screens.home(ctx, page))


@control
def start_settings(ctx: Context) -> None:
    ctx.reply(*screens.home(ctx))


@control
def pick_game(ctx: Context, picks: list[str]) -> None:
    open_game(ctx, picks[0], 0, False, 0)


@control
def open_game(ctx: Context, name: str, channel_id: int, explain: bool, page: int) -> None:
    ctx.update(*screens.overview(ctx, *_place(ctx, name, channel_id), page, explain))


@control
def pick_setting(ctx: Context, name: str, channel_id: int, picks: list[str]) -> None:
    open_setting(ctx, name, channel_id, picks[0], 0)


@control
def open_setting(ctx: Context, name: str, channel_id: int, key: str, page: int) -> None:
    ctx.update(*screens.editor(ctx, *_target(ctx, name, channel_id, key), page))


@control
def pick_channel(ctx: Context, name: str, key: str, picks: list[Channel]) -> None:
    if key:
        open_setting(ctx, name, picks[0].id, key, 0)
    else:
        open_game(ctx, name, picks[0].id, False, 0)


# Changing


@control
def set_word(ctx: Context, name: str, channel_id: int, key: str, word_key: str) -> None:
    target = _target(ctx, name, channel_id, key)
    words = {screens.key_of(each): each for each in target.setting.kind.words}
    if word_key not in words:
        raise Refused(_OUTDATED)
    _choose(ctx, target, words[word_key])


@control
def pick_word(ctx: Context, name: str, channel_id: int, key: str, picks: list[str]) -> None:
    set_word(ctx, name, channel_id, key, picks[0])


@control
def pick_thing(ctx: Context, name: str, channel_id: int, key: str, picks: list[Any]) -> None:
    if picks[0].id == ctx.server.id and not isinstance(picks[0], Channel):
        raise Refused(tr("Everyone has that role. Choose another."))
    _choose(ctx, _target(ctx, name, channel_id, key), picks[0].mention)


@control
def add_channels(ctx: Context, name: str, channel_id: int, key: str, picks: list[Channel]) -> None:
    target = _target(ctx, name, channel_id, key)
    _choose(ctx, target, ", ".join([*_listed(ctx, target), *(str(each.id) for each in picks)]))


@control
def remove_channels(ctx: Context, name: str, channel_id: int, key: str, picks: list[str]) -> None:
    target = _target(ctx, name, channel_id, key)
    if not (left := [each for each in _listed(ctx, target) if each not in picks]):
        raise Refused(
            md(tr("An empty list means every channel. Add another first, or tap **All**."))
        )
    _choose(ctx, target, ", ".join(left))


@control
def ask_value(ctx: Context, name: str, channel_id: int, key: str) -> None:
    game, setting, channel = _target(ctx, name, channel_id, key)
    now = setting.kind.store(getattr(Admin(ctx).settings(game, channel), setting.name))
    box = Text(
        0 if setting.kind.shape == "text" else 1,
        label=setting.name,
        hint=setting.kind.expected,
        value=now[:LONGEST_VALUE],
        long="\n" in now,
    )
    there = tr("{game} in {channel}").format(game=game.title, channel=channel)
    title = there if channel else game.title
    ctx.ask(Form(title, enter_value, name, channel_id, key, value=box))


@handlers.form(managers=True, replies="quiet")
def enter_value(ctx: Context, name: str, channel_id: int, key: str, value: str) -> None:
    game, setting, channel = target = _target(ctx, name, channel_id, key)
    changes.change(ctx, game, setting, value, channel)
    _show_change(ctx, target)


# Resetting


@control
def reset_setting(ctx: Context, name: str, channel_id: int, key: str) -> None:
    _choose(ctx, _target(ctx, name, channel_id, key), None)


@control
def reset_those(
    ctx: Context, name: str, channel_id: int, key: str, which: str, in_panel: bool
) -> None:
    game, setting, _ = target = _target(ctx, name, channel_id, key)
    own = list(changes.followers(ctx, *target))
    if own and which != screens.fingerprint(own):
        changed = tr("Nothing was reset, since the channels have changed. Here is how it stands.")
        ctx.update(changed, *screens.editor(ctx, *target))
        return
    for each in own:
        changes.choose(ctx, game, setting, None, each)
    news = changes.report(ctx, *target)
    if own:
        named = listing(changes.shortened([it.mention for it in own]))
        news += "\n" + md(tr("That now goes for {channels} too."), channels=named)
    ctx.update(*(screens.editor(ctx, *target, news=news) if in_panel else [news]))


@control
def reset_channel(ctx: Context, name: str, channel_id: int) -> None:
    game, channel = _place(ctx, name, channel_id)
    overrides = Admin(ctx).overrides(game)
    had: list[Markdown] = []
    for setting_name, value in (overrides.get(channel, {}) if channel else {}).items():
        setting = game.settings[setting_name]
        changes.choose(ctx, game, setting, None, channel)
        had.append(md("{:code} {}", setting_name, values.show(setting, value, brief=True)))
    news = md(tr("{channel} has no settings of its own now."), channel=channel)
    # Translators: it is a channel.
    undo = md("-# {}", md(tr("It had {settings}."), settings=listing(had))) if had else ""
    ctx.update(news, undo, *screens.overview(ctx, game, channel))


def _place(ctx: Context, name: str, channel_id: int) -> tuple[GameSpec, Channel | None]:
    game = find_game(ctx, name, tools=True)
    archived = (each for each in Admin(ctx).overrides(game) if each.id == channel_id)
    channel = ctx.server.channel(channel_id) or next(archived, None)
    if channel_id and channel is None:
        unseen = tr("I can't see {channel}. Pick another channel.")
        raise Refused(md(unseen, channel=md("<#{}>", channel_id)))
    return game, channel


def _target(ctx: Context, name: str, channel_id: int, key: str) -> Target:
    game, channel = _place(ctx, name, channel_id)
    if (setting := screens.settings_for(game, channel).get(key)) is None:
        raise Refused(_OUTDATED)
    return Target(game, setting, channel)


def _listed(ctx: Context, target: Target) -> list[str]:
    """List the ids in a setting's list of channels, without those that are gone."""
    chosen = getattr(Admin(ctx).settings(target.game, target.channel), target.setting.name)
    return [str(each) for each in chosen or () if ctx.server.channel(each)]


def _choose(ctx: Context, target: Target, text: str | None) -> None:
    changes.choose(ctx, target.game, target.setting, text, target.channel)
    _show_change(ctx, target)


def _show_change(ctx: Context, target: Target) -> None:
    ctx.update(*screens.editor(ctx, *target, news=md("✅ {}", changes.report(ctx, *target))))
