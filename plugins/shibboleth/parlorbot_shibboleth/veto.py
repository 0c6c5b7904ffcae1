"""The veto is the time after a team guess, in which a word guess can decide the round instead."""

from parlorbot import Button, Handlers, Markdown, md, plural, tr
from parlorbot.kit import Card, countdown
from parlorbot_shibboleth import boards, buttons, idling, rooms
from parlorbot_shibboleth.models import Round
from parlorbot_shibboleth.settings import ShibbolethContext
from parlorbot_shibboleth.wording import in_seconds

WARNING_SECONDS = 10

WARNING = "warning"

handlers = Handlers()


def open_veto(ctx: ShibbolethContext, round: Round) -> None:
    idling.stop(ctx)  # a veto ends by itself, and must outlast any downtime
    _start_clock(ctx, round.vetodur)
    CARD.show(ctx, round)


def hold(ctx: ShibbolethContext, round: Round) -> None:
    round.veto_left = ctx.time_left("veto_ends") or 0
    round.save()
    stop_clock(ctx)
    boards.clear_notice(ctx, round, WARNING)
    CARD.refresh(ctx, round)


def resume(ctx: ShibbolethContext, round: Round) -> None:
    _start_clock(ctx, round.veto_left)
    CARD.refresh(ctx, round)


def clock(ctx: ShibbolethContext, round: Round) -> Markdown:
    left = ctx.time_left("veto_ends")
    if left is None:
        seconds = in_seconds(max(1, int(round.veto_left)))
        return md(tr("The veto's clock is stopped, with {time} left."), time=seconds)
    return md(tr("The veto ends {countdown}."), countdown=countdown(ctx, left))


def stop_clock(ctx: ShibbolethContext) -> None:
    ctx.cancel("veto_ends")
    ctx.cancel(veto_warning)


@handlers.timer(raced=True)
def veto_warning(ctx: ShibbolethContext) -> None:
    round = Round.get_by_id(ctx.channel.id)
    warning = md(
        plural(
            "⏰ **{n} second left** to guess the word!",
            "⏰ **{n} seconds left** to guess the word!",
            WARNING_SECONDS,
        )
    )
    boards.post_notice(ctx, round, WARNING, ctx.post, warning, buttons.guess_word_button(round))


def _start_clock(ctx: ShibbolethContext, seconds: float) -> None:
    ctx.after(seconds, "veto_ends")
    if seconds > WARNING_SECONDS:
        ctx.after(seconds - WARNING_SECONDS, veto_warning)


def _message(ctx: ShibbolethContext, round: Round) -> list[Markdown | Button]:
    return [
        md("⏳ **{}** {}", tr("Veto!"), boards.team_guess(round)),
        md(
            tr(
                "Last chance: any player can tap **Guess word** to decide the round that way "
                "instead. If nobody does, the team guess decides."
            )
        ),
        clock(ctx, round),
        *buttons.for_round(round),
    ]


def _round_in_veto(ctx: ShibbolethContext) -> Round | None:
    round = rooms.current_round(ctx)
    return round if round and round.in_veto else None


CARD = Card(handlers, "veto", _round_in_veto, _message)
