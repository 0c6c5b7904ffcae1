"""These handlers answer the buttons on a lobby's card, and those behind its **More**."""

from parlorbot import Button, Handlers, md
from parlorbot_wordbattle.battle.fight import Fight
from parlorbot_wordbattle.battle.hooks import MODES, hooks_of, mode_of
from parlorbot_wordbattle.battle.lobby import (
    abort,
    admit,
    own_fighter,
    pressed,
    set_mode,
    start,
    unseat,
)
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import any_of

handlers = Handlers()


@handlers.button(replies="quiet")
def press_join(ctx: WordContext, token: int) -> None:
    admit(pressed(ctx, token))


@handlers.button(replies="private")
def press_more(ctx: WordContext, token: int) -> None:
    ctx.reply(*_more(pressed(ctx, token)))


@handlers.button(replies="private")
def press_mode(ctx: WordContext, token: int, name: str) -> None:
    fight = pressed(ctx, token)
    set_mode(fight, name)
    ctx.update(md("The mode is now **{}**.", mode_of(fight).title), *_more(fight))


@handlers.button(replies="quiet")
def press_start(ctx: WordContext, token: int) -> None:
    start(pressed(ctx, token))


@handlers.button(replies="quiet")
def press_leave(ctx: WordContext, token: int) -> None:
    fight = pressed(ctx, token)
    unseat(fight, own_fighter(fight))


@handlers.button(replies="quiet")
def press_abort(ctx: WordContext, token: int) -> None:
    abort(pressed(ctx, token))
    ctx.update("The lobby is closed.")


def _more(fight: Fight) -> list[str | Button]:
    """Only the buttons that this member can use."""
    ctx, token = fight.ctx, fight.battle.token
    others = [each for each in MODES.values() if each is not mode_of(fight) and not each.is_extra]
    switches = [Button(f"Switch to {it.title}", press_mode, token, it.name) for it in others]
    may_abort = ctx.is_manager or fight.leader.member == ctx.member.id
    terms = ["team NAME", f"mode {others[0].name}", *["rounds 5"] * mode_of(fight).has_length]
    terms += ["extras", "spar", "ante 10", "schedule 9pm"]
    return [
        md("**Fighters** may type {}.", any_of(ctx, *terms)),
        md("**Spectators** may type {}.", any_of(ctx, "cheer NAME", "bet 10 NAME")),
        *(switches if fight.fighter(ctx.member.id) else ()),
        *(button for hooks in hooks_of(fight) for button in hooks.more_buttons(fight)),
        *[Button("Abort", press_abort, token, style="danger")] * may_abort,
    ]
