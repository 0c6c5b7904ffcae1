"""This module has what a server may choose about the referee."""

from dataclasses import dataclass
from typing import Annotated

from parlorbot import Context, Permission, Range, Refused, RoleId, Server, Settings, md, setting, tr

NAME = "referee"

Minutes = Annotated[int, Range(1, 7 * 24 * 60)]


def _check_role(role_id: RoleId | None, server: Server) -> None:
    if role_id is None:
        return
    if any(role.id == role_id and role.moderates for role in server.roles):
        why = tr(
            "{role} carries moderation permissions, so I won't hand it out. Choose another role."
        )
        raise Refused(md(why, role=md("<@&{}>", role_id)))
    if Permission.MANAGE_ROLES not in server.bot_permissions():
        raise Refused(md(tr("To hand out a role I need **Manage Roles**. Give me that first.")))


@dataclass(frozen=True)
class RefereeSettings(Settings):
    """These are the referee's settings."""

    mistakes: Annotated[int, Range(0, 50)] = setting(
        0, tr("How many mistakes in one game earn a time-out from it. 0 turns that off.")
    )
    within_minutes: Minutes = setting(10, tr("The minutes within which those mistakes must fall."))
    timeout_minutes: Minutes = setting(10, tr("How many minutes such a time-out lasts."))
    breaker_role: RoleId | None = setting(
        None, tr("A role for whoever last broke a chain."), check=_check_role, per_channel=False
    )


RefereeContext = Context[RefereeSettings]
