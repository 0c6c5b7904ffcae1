"""This module shows the extras, and switches them in a lobby."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from parlorbot import Button, Embed, Handlers, Refused, Rest, Suggest, md
from parlorbot.kit import lines, listing
from parlorbot_wordbattle.battle import lobby
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import Extra, options, options_on
from parlorbot_wordbattle.rules import decay
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import BLUE, after_name, any_of, confirm, said

_ON, _OFF = {"on", "and", "words", "health", "based"}, {"off", "no", "none"}

handlers = Handlers()


def _suggest(ctx: WordContext, typed_so_far: Mapping[str, str]) -> list[str]:
    return [*options(), "all", "none", *(f"{name} off" for name in options())]


def _means_extras(ctx: WordContext) -> bool:
    """In a lobby, "extras are fun" is chat."""
    first, *others = after_name(ctx).casefold().split() or [""]
    known = {name[:4] for name in (*options(), *_ON, *_OFF, "all")}
    return lobby.is_open(ctx) and (not others or first[:4].rstrip(",") in known)


@handlers.command(bare="held", replies="quiet", unprefixed=_means_extras)
def extras(ctx: WordContext, names: Annotated[Rest, Suggest(_suggest)] = Rest("")) -> None:  # noqa: B008
    """See combos, specials, even health and other extras, or switch them in a lobby.

    Args:
        names: What to switch on, such as: combo specials. Or: combo off, all, none.
    """
    if not names:
        ctx.reply(*_panel(ctx, Fight.find(ctx)))
        return
    fight = lobby.find_lobby(ctx)
    words = names.casefold().replace(",", " ").split()
    chosen = [name for word in words if word not in _ON | _OFF for name in _read(word)]
    on = _OFF.isdisjoint(words)
    with lobby.changing_terms(fight):
        for name in chosen or (_read("all") if on else options()):
            options()[name].switch(fight, on)
    titles = [options()[name].title for name in options_on(fight)]
    confirm(ctx, md("Extras: {}.", listing(titles or ["none"])))


@handlers.button(replies="private")
def press_extras(ctx: WordContext, token: int) -> None:
    ctx.reply(*_panel(ctx, lobby.pressed(ctx, token)))


@handlers.button(replies="quiet")
def switch_extra(ctx: WordContext, token: int, name: str, on: bool) -> None:
    fight = lobby.pressed(ctx, token)
    with lobby.changing_terms(fight):
        options()[name].switch(fight, on)
    ctx.update(*_panel(ctx, fight))


def _read(word: str) -> list[str]:
    """A name's first four letters are enough. "all" leaves the mode and health as they are."""
    if word == "all":
        return [name for name, each in options().items() if each.is_in_all]
    if word == "decay":
        raise Refused(md("Decay is for the whole server: `/games set wordbattle decay on`."))
    if found := [name for name in options() if name[:4] == word[:4]]:
        return found
    known = listing((md("`{}`", name) for name in options()), "or")
    raise Refused(md("{:code} is not an extra. Pick {}.", word[:40], known))


def _panel(ctx: WordContext, fight: Fight | None) -> list[Embed | Button]:
    """This battle's extras, or with no battle here those that a lobby would open with."""
    rows, buttons = [], []
    for name, each in options().items():
        on = each.applies(fight) if fight else each.is_default(ctx.settings)
        rows.append(md("{} **{}** (`{}`): {}", "✅" if on else "⬜", each.title, name, each.rule))
        if fight and not fight.battle.begun:
            label = f"Turn {'off' if on else 'on'} {each.title.lower()}"
            buttons.append(Button(label, switch_extra, fight.battle.token, name, not on))
    mark = "✅" if ctx.settings.decay else "⬜"
    switches = any_of(ctx, "extras combo", "extras combo off", "extras all", "extras none")
    always = (said(ctx, each) for each in ("cheer NAME", "bet 10 NAME", "ante 10"))
    rows += [
        md("{} **Decay** (a server setting): {}", mark, decay.RULE),
        md("\nIn a lobby, type {}.", switches),
        md("Always there: {} and {} for spectators, {} for fighters.", *always),
    ]
    return [Embed("Extras", lines(rows), colour=BLUE), *buttons]


class Chooser(Extra):
    """This extra adds the Extras button to a lobby."""

    def applies(self, fight: Fight) -> bool:
        return not fight.battle.begun

    def more_buttons(self, fight: Fight) -> Sequence[Button]:
        return [Button("Extras", press_extras, fight.battle.token)]
