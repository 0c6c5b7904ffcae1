"""These checks involve a member, who was named or has pressed a button."""

from functools import partial
from typing import Any

from parlorbot.builtins.selftest.messages import shows
from parlorbot.builtins.selftest.report import Skipped, expect
from parlorbot.builtins.selftest.trial import MESSAGES, Trial
from parlorbot.discord.delivery.effect_sender import MEMBER
from parlorbot.discord.delivery.rest import DiscordError
from parlorbot.engine.effects import DirectMessage, SetRole

_DMS_CLOSED = (50007, 50278)


def member_of(trial: Trial) -> int:
    if not trial.member_id:
        raise Skipped("needs --member, or a press of a button")
    return trial.member_id


async def look_up(trial: Trial) -> None:
    member_id = trial.member_id or trial.listener.user.id
    expect((await _read(trial, member_id))["user"]["id"] == str(member_id), "the member")


async def dm(trial: Trial) -> None:
    content = trial.content("A test of the bot, which deletes this again.")
    try:
        made = await trial.deliver(DirectMessage(*trial.here, member_of(trial), content))
    except DiscordError as error:
        if error.code in _DMS_CLOSED:
            raise Skipped("the member takes no DMs from this server") from None
        raise
    posts = (it.request for it in trial.transport.exchanges if it.request.template == MESSAGES)
    channel_id = int(str([*posts][-1].values["channel_id"]))
    expect(shows(await trial.read(made, channel_id), content), "the message")


async def role(trial: Trial) -> None:
    member_id, role_id = trial.target.member_id, trial.target.role_id
    if not role_id:
        raise Skipped("needs --member and --role")

    async def is_worn() -> bool:
        return str(role_id) in (await _read(trial, member_id))["roles"]

    if await is_worn():
        raise Skipped("the member has that role already, and keeps it; name another")
    leftover = "the role that the member was given. Take it back."
    take = partial(trial.deliver, SetRole(*trial.here, member_id, role_id, False))
    with trial.changing(leftover, take):
        await trial.deliver(SetRole(*trial.here, member_id, role_id, True))
    expect(await is_worn(), "the given role")
    await trial.undo(leftover)
    expect(not await is_worn(), "the taken role")


async def _read(trial: Trial, member_id: int) -> Any:
    return await trial.ask("GET", MEMBER, member_id=member_id)
