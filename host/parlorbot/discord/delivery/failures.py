"""This module tells games, players and the operator of what Discord would not do."""

from collections.abc import Callable, Hashable

from parlorbot.api import Action, Failure, md, tr
from parlorbot.discord.delivery.refusals import TWO_FACTOR, UNKNOWN_CHANNEL, Refusals, Undelivered
from parlorbot.discord.guilds import GuildView
from parlorbot.engine import effects, events
from parlorbot.engine.effects import Content, Delivery, Post
from parlorbot.engine.faults import log
from parlorbot.engine.places import unscoped
from parlorbot.engine.recent import Recent
from parlorbot.engine.worker import Worker

NEEDS_TWO_FACTOR = md(
    tr(
        "This server requires two-factor authentication for moderation, so I can't change roles "
        "or topics, or delete messages. Whoever runs this bot can switch it on for their Discord "
        "account."
    )
)
_REPEAT_WARNING_SECONDS = 3600
_REMEMBERED_WARNINGS = 1000
_ACTIONS: dict[type[effects.Effect], Action] = {
    effects.Post: "post", effects.Answer: "post", effects.DirectMessage: "dm",
    effects.Edit: "edit", effects.Update: "edit", effects.Pin: "pin", effects.Delete: "delete",
    effects.React: "react", effects.SetRole: "role", effects.OpenThread: "thread",
    effects.SetThreadMember: "thread", effects.Close: "thread",
}  # fmt: skip
_REACTION_FIXES = {
    "no_permission": tr("I need **Add Reactions** and **Read Message History** in this channel."),
    "target_gone": tr("My emoji is gone. Someone with Manage Server can pick one: `/games set`."),
}


class Failures:
    """This passes each failure on to its game, and warns of each kind once an hour."""

    def __init__(self, worker: Worker, submit: Callable[[events.Event], object]) -> None:
        self._now, self._troubles = worker.clock.steady, worker.engine.host.troubles
        self._submit, self._translator = submit, worker.engine.translator
        self._warned_at: Recent[Hashable, float] = Recent(_REMEMBERED_WARNINGS)
        self.refusals = Refusals(self._now)

    def failed(
        self,
        server: GuildView,
        effect: effects.Effect,
        failed: Delivery,
        why: Undelivered,
        send: Callable[[Delivery], None],
    ) -> None:
        """`effect` is the delivery's, addressed to the thread that it went to, if any."""
        member_id, key, role_id = (
            getattr(effect, it, None) for it in ("member_id", "key", "role_id")
        )
        key = effect.name if isinstance(effect, effects.OpenThread) else key and unscoped(key)[1]
        failure = Failure(_ACTIONS[type(effect)], why.reason, member_id, key, role_id)
        notice = None
        if why.code == TWO_FACTOR:
            self._troubles.setdefault(server.id, {})["two factor"] = notice = NEEDS_TWO_FACTOR
        elif failure.action == "react" and (fix := _REACTION_FIXES.get(failure.reason)):
            # A reaction is often a game's only answer, and without it the game looks dead.
            notice = md("{} {}", tr("Play goes on, but I can't add my reactions."), md(fix))
        if self.is_first_this_hour(effect.channel_id, failure.action, failure.reason):
            is_usual = failure.reason in ("dm_closed", "member_gone", "message_gone")
            what = {"action": failure.action, "reason": failure.reason, "detail": why.detail}
            where = {"game": effect.game, "server": server.id, "channel": effect.channel_id}
            (log.info if is_usual else log.warning)("not delivered", **what, **where)
            if notice and effect.channel_id > 0:
                post = Post(effect.game, effect.channel_id, Content(notice))
                send(Delivery(self._translator(server).effect(post)))
        if why.code == UNKNOWN_CHANNEL and failure.action != "dm":  # it went unannounced
            self._submit(events.ChannelDeleted(server, effect.channel_id))
        elif isinstance(effect, effects.DirectMessage) and effect.if_closed:
            send(Delivery(Post(effect.game, effect.channel_id, effect.if_closed)))
        elif failed.tell_game and not isinstance(effect, effects.Close):
            about = failed.effect.channel_id, failure, effect.match, effect.thread
            self._submit(events.EffectFailed(server, effect.game, *about))

    def succeeded(self, server: GuildView, effect: effects.Effect) -> None:
        if isinstance(effect, effects.SetRole) or type(getattr(effect, "target", "")) is int:
            self._troubles.get(server.id, {}).pop("two factor", None)

    def is_first_this_hour(self, *what: Hashable) -> bool:
        last, now = self._warned_at.get(what), self._now()
        if last is not None and now - last < _REPEAT_WARNING_SECONDS:
            return False
        self._warned_at[what] = now
        return True
