"""These functions keep a timer set for the next moment of each enabled game's schedules."""

from datetime import date, datetime

from parlorbot.engine.faults import report
from parlorbot.engine.places import nowhere
from parlorbot.engine.spec import HOST, GameSpec
from parlorbot.engine.state import ServerState
from parlorbot.engine.timers import Timer, TimerId


def plan(state: ServerState, now: float) -> None:
    """Set the timers afresh, as after a change of settings or zone. What is overdue stays so."""
    for game in filter(None, map(state.running, state.enabled)):
        for name in game.schedules:
            timer = state.timers.get(timer_id := TimerId(nowhere(state.id), game.name, name, ""))
            if timer is None or (timer.due > now and not timer.failures):
                _set(state, game, timer_id, now)


def move_on(state: ServerState, game: GameSpec, timer: Timer, now: float) -> date:
    """Set a schedule's timer for its next moment. Returns the day of the latest that has come."""
    day = date.fromisoformat(str(timer.args[0]))
    schedule, settings = game.schedules[timer.id.name], state.settings(game)
    while (moment := schedule.next(settings, state.zone, 0, day)) and moment <= now:
        day = datetime.fromtimestamp(moment, state.zone).date()
    # This outlasts the timer, so that no change can make it run twice for one day.
    state.choose(HOST, _note(timer.id), day.isoformat())
    _set(state, game, timer.id, now)
    return day


def _note(timer_id: TimerId) -> str:
    return f"{timer_id.game} {timer_id.name} last ran"


def _set(state: ServerState, game: GameSpec, timer_id: TimerId, now: float) -> None:
    last, due = date.fromisoformat(state.recall(_note(timer_id)) or str(date.min)), None
    try:
        due = game.schedules[timer_id.name].next(state.settings(game), state.zone, now, last)
    except Exception as error:
        report(error, "schedule failed", game=game.name, server=state.id)
    if due is None:
        state.timers.drop(timer_id)
        return
    args = (datetime.fromtimestamp(due, state.zone).date().isoformat(),)
    if (old := state.timers.get(timer_id)) is None or (old.due, old.args) != (due, args):
        state.timers.put(Timer(timer_id, due, args, None))
