"""These functions keep a timer set for the next moment of each enabled game's schedules."""

from datetime import date, datetime

from parlorbot.engine.faults import report
from parlorbot.engine.places import nowhere
from parlorbot.engine.spec import GameSpec
from parlorbot.engine.state import ServerState
from parlorbot.engine.timers import Timer, TimerId


def plan(state: ServerState, now: float) -> None:
    """Set the timers afresh, as after a change of settings or zone. What is overdue stays so."""
    for game in filter(None, map(state.running, state.enabled)):
        for name in game.schedules:
            timer = state.timers.get(timer_id := TimerId(nowhere(state.id), game.name, name, ""))
            if timer is None:
                _set(state, game, timer_id, now, date.min)
            elif timer.due > now and not timer.failures:
                _set(state, game, timer_id, now, date.fromisoformat(str(timer.args[0])))


def move_on(state: ServerState, game: GameSpec, timer: Timer, now: float) -> date:
    """Set a schedule's timer for its next moment. Returns the day of the latest that has come."""
    day = date.fromisoformat(str(timer.args[1]))
    schedule, settings = game.schedules[timer.id.name], state.settings(game)
    while (moment := schedule.next(settings, state.zone, 0, day)) and moment <= now:
        day = datetime.fromtimestamp(moment, state.zone).date()
    _set(state, game, timer.id, now, day)
    return day


def _set(state: ServerState, game: GameSpec, timer_id: TimerId, now: float, last: date) -> None:
    """The timer has the day that it last ran for, so that no change makes it run twice for one."""
    try:
        due = game.schedules[timer_id.name].next(state.settings(game), state.zone, now, last)
    except Exception as error:
        due = None
        report(error, "schedule failed", game=game.name, server=state.id)
    if due is None:
        return state.timers.drop(timer_id)
    days = last.isoformat(), datetime.fromtimestamp(due, state.zone).date().isoformat()
    if (old := state.timers.get(timer_id)) is None or (old.due, old.args) != (due, days):
        state.timers.put(Timer(timer_id, due, days, None))
    return None
