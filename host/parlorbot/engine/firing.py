"""This module fires a timer that is due: a game's own, a schedule's, or one for slow work."""

from functools import partial

from parlorbot.api import Refused, md, tr
from parlorbot.engine import schedules, stopping
from parlorbot.engine.callbacks import accepts, call_handler
from parlorbot.engine.context import EventContext
from parlorbot.engine.faults import GAME_FAULTS, log, report
from parlorbot.engine.outcome import Outcome
from parlorbot.engine.places import unscoped
from parlorbot.engine.routing import Job
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.timers import Timer
from parlorbot.engine.transaction import Transaction
from parlorbot.storage.faults import is_storage_fault

_STUCK = tr(
    "Sorry, {game} is stuck here. Someone with Manage Server can end all play in this channel with "
    "`/games release channel:`<#{channel}>, and give whoever runs this bot the reference "
    "{reference:code}."
)


def fire(game: GameSpec, timer: Timer, outcome: Outcome) -> bool:
    """Run a timer's handler. False if that failed, and it has to be tried again."""
    job = Job(partial(_call, game, timer), game, timer.id.channel)
    pass_over = job._replace(run=partial(_use_up, game, timer))
    try:
        outcome.commit(job)
    except Refused:
        outcome.commit(pass_over)
    except GAME_FAULTS as error:
        if is_storage_fault(error):
            raise
        is_parked = outcome.state.timers.note_failure(timer, outcome.now).parked
        what = "timer parked until the next start" if is_parked else "timer failed, will retry"
        if is_parked and timer.id.name in game.schedules:
            what = "schedule skipped until its next time"
            outcome.commit(pass_over)
        reference = report(error, what, timer=timer.id.name, **outcome.log_fields(job))
        if is_parked and timer.id.channel > 0:
            stuck = md(_STUCK, game=game.title, channel=timer.id.channel, reference=reference)
            outcome.post(timer.id.channel, stuck)
        return False
    return True


def _use_up(game: GameSpec, timer: Timer, txn: Transaction) -> tuple[object, ...]:
    """Drop the timer, or move a schedule's on. Returns the arguments for its handler."""
    txn.state.timers.drop(timer.id)
    if timer.id.name in game.schedules:
        day = schedules.move_on(txn.state, game, timer, txn.now)
        return (day,) if accepts(game.timers[timer.id.name].handler, [day]) else ()
    return (*timer.args, timer.result) if timer.result else timer.args


def _call(game: GameSpec, timer: Timer, txn: Transaction) -> None:
    args, declared = _use_up(game, timer, txn), game.timers.get(timer.id.name)
    ctx = EventContext(txn, game, unscoped(timer.id.key)[0] or timer.id.channel)
    if timer.result and timer.result.error:
        log.warning("slow work failed", handler=timer.id.name, exc_info=timer.result.error)
    if declared and accepts(declared.handler, args):
        call_handler(declared.handler, ctx, *args)
        return
    log.warning("timer's handler is gone or has other parameters", timer=timer.id.name)
    if ctx.holds_channel:  # the game would wait for it for good
        sorry = tr("Sorry, {game} has been updated and can't go on here. Start afresh!")
        ctx.post(md(sorry, game=game.title))
        stopping.stop_game(txn, game.name, ctx.match_id)
