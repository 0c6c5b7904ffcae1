"""`/site` gives a member the link to their page, and hides or shows them."""

from parlorbot import Button, Context, Handlers, Markdown, Member, Part, Refused, md, tr
from parlorbot.builtins.scoreboards import choosing
from parlorbot.builtins.site import address, opting_in
from parlorbot.builtins.site.limits import CACHE_SECONDS
from parlorbot.builtins.site.models import Hidden
from parlorbot.kit import mention

handlers = Handlers()


@handlers.command(slash="site", replies="quiet", bare="never", default=True)
def link(ctx: Context, member: Member | None = None) -> None:
    """Get your page on this server's statistics site, or hide yourself there.

    Args:
        member: Whose page to get. Yours, if left out.
    """
    ctx.reply(*_parts(ctx, member.id if member else ctx.member.id))


@handlers.button(replies="quiet")
def hide(ctx: Context, member_id: int) -> None:
    # Someone who has left the server can't hide themselves, so a manager may do it for them.
    if member_id != ctx.member.id and not ctx.is_manager:
        raise Refused(md(tr("That choice is someone else's. For your own, use `/site`.")))
    Hidden.get_or_create(server=ctx.server.id, fingerprint=ctx.fingerprint(member_id))
    if member_id != ctx.member.id:
        news = tr("🌐 {manager} hid {member} on the statistics site.")
        ctx.log(md(news, manager=ctx.member, member=mention(member_id)))
    delay = md(tr("The site follows within {seconds} seconds."), seconds=CACHE_SECONDS)
    ctx.update(*_parts(ctx, member_id), md("-# {}", delay))


@handlers.button(replies="quiet")
def show(ctx: Context, member_id: int) -> None:
    if member_id != ctx.member.id:
        raise Refused(md(tr("That choice is someone else's. For your own, use `/site`.")))
    Hidden.delete_by_id((ctx.server.id, ctx.fingerprint(member_id)))
    ctx.update(*_parts(ctx, member_id))


def is_hidden(ctx: Context, member_id: int) -> bool:
    whose = {"server": ctx.server.id, "fingerprint": ctx.fingerprint(member_id)}
    return Hidden.get_or_none(**whose) is not None


def _parts(ctx: Context, member_id: int) -> list[Part]:
    is_own, hidden = member_id == ctx.member.id, is_hidden(ctx, member_id)
    parts: list[Part] = [_say_hidden(ctx, member_id) if hidden else ""]
    if not opting_in.is_public(ctx):
        how = md(
            tr("This server is not on the web. Someone with Manage Server can see `/games site`.")
        )
        parts.append(opting_in.find_obstacle(ctx) or how)
        if not address.is_served() and not hidden:
            return parts
    elif not hidden and any(it.standing(ctx, member_id) for it in choosing.enabled_boards(ctx)):
        path = f"/members/{member_id}"
        theirs = md(tr("The page of {member}:"), member=mention(member_id))
        whose = tr("Your page:") if is_own else theirs
        parts += [whose, address.link(ctx, path), *address.buttons(ctx, tr("Open the page"), path)]
    else:
        parts.append("" if hidden else tr("A player gets a page with their first score."))
        parts.append(md("{}\n{}", tr("This server's site:"), address.link(ctx)))
        parts += address.buttons(ctx, tr("Open the site"))
    if hidden and is_own:
        # Translators: a button that makes one's own name public on the statistics site again.
        parts.append(Button(tr("Show me"), show, member_id))
    elif not hidden and (is_own or ctx.is_manager):
        # Translators: these buttons hide one member's name on the statistics site.
        parts.append(Button(tr("Hide me") if is_own else tr("Hide them"), hide, member_id))
    return parts


def _say_hidden(ctx: Context, member_id: int) -> Markdown:
    if member_id != ctx.member.id:
        news = tr("{member} is hidden on the site. Only they can change that.")
        return md(news, member=mention(member_id))
    return md(
        tr(
            "You are **hidden** on this server's site. You have no page, and your scores show as "
            "“Anonymous”. This stays so after `/privacy forget`."
        )
    )
