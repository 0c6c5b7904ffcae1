"""These commands give the notify role, and choose a room's playing role."""

from parlorbot import Button, Handlers, Markdown, Permission, Refused, Role, md, tr
from parlorbot_shibboleth import roles, rooms
from parlorbot_shibboleth.settings import NOTIFY_ROLE, ShibbolethContext, require_harmless

handlers = Handlers()


@handlers.command(replies="quiet")
def notify(ctx: ShibbolethContext) -> None:
    """Take the role that people ping when they want a game."""
    role = _notify_role(ctx)
    ctx.give_role(ctx.member, role)
    ctx.reply(md(tr("🔔 I'm giving you {role}. `/shibboleth unnotify` drops it."), role=role))


@handlers.command(replies="quiet")
def unnotify(ctx: ShibbolethContext) -> None:
    """Drop the notify role."""
    role = _notify_role(ctx)
    ctx.take_role(ctx.member, role)
    ctx.reply(
        md(tr("🔕 I'm taking {role} off you. `/shibboleth notify` brings it back."), role=role)
    )


@handlers.command(managers=True, replies="quiet", bare="never")
def roomrole(ctx: ShibbolethContext, role: Role | None = None) -> None:
    """See or set the role that this room's players wear, in place of the server's.

    Args:
        role: A role with no moderation permissions.
    """
    if role:
        # Whoever joins gets the role, and any channels it opens: too much for a manager_role.
        if not ctx.member_can(Permission.MANAGE_SERVER):
            raise Refused(md(tr("To choose a role, you need the **Manage Server** permission.")))
        require_harmless(role)
        _choose(ctx, role.id)
    reset = Button(tr("Use the server's role"), clear_room_role)
    is_own = ctx.settings.playing_role != ctx.server_settings.playing_role
    ctx.reply(_who_wears_what(ctx), *[reset] * is_own)


@handlers.button(managers=True, replies="quiet")
def clear_room_role(ctx: ShibbolethContext) -> None:
    _choose(ctx, ctx.server_settings.playing_role)
    ctx.update(_who_wears_what(ctx))


def _choose(ctx: ShibbolethContext, role_id: int | None) -> None:
    ctx.set_channel_setting("playing_role", role_id)
    roles.reset_role_warning(ctx)
    roles.give_playing_role(ctx, *rooms.seats(ctx))


def _who_wears_what(ctx: ShibbolethContext) -> Markdown:
    role = roles.playing_role(ctx)
    if role is None or role.moderates:
        return md(
            tr("Players in {channel} wear no role. Name one to change that."), channel=ctx.channel
        )
    if roles.bot_manages_roles(ctx):
        return md(tr("Players in {channel} wear {role}."), channel=ctx.channel, role=role)
    return md(
        tr("Players in {channel} wear {role}, once I'm given **Manage Roles**."),
        channel=ctx.channel,
        role=role,
    )


def _notify_role(ctx: ShibbolethContext) -> Role:
    role = roles.notify_role(ctx)
    if role is None:
        raise Refused(
            md(
                tr(
                    "This server has no notify role. A manager can create one named **{name}**, "
                    "or choose one with `/games set shibboleth notify_role`."
                ),
                name=NOTIFY_ROLE,
            )
        )
    require_harmless(role)
    if not roles.bot_manages_roles(ctx):
        raise Refused(md(tr("I can't change roles until a manager gives me **Manage Roles**.")))
    roles.reset_role_warning(ctx)
    return role
