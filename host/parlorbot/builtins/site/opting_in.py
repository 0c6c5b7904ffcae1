"""`/games site` lets a server's managers put it on the site, and take it off."""

from parlorbot import Button, Context, Handlers, Markdown, Part, Refused, md, tr
from parlorbot.admin import Admin
from parlorbot.builtins.scoreboards import choosing, counting, waking
from parlorbot.builtins.scoreboards.models import Watcher
from parlorbot.builtins.site import address
from parlorbot.builtins.site.limits import CACHE_SECONDS
from parlorbot.builtins.site.models import PublicServer

NAME = "site"

_WHAT_IS_SHOWN = md(
    "{}\n- {}\n- {}\n{}",
    tr("Anyone on the web can then see, without logging in:"),
    # Translators: an item in the list of what anyone on the web can see.
    tr("this server's name, games, seasons and records"),
    # Translators: an item in the list of what anyone on the web can see.
    tr("players' display names, Discord ids, scores and ranks"),
    md(
        tr(
            "No message, word or channel is shown. Anyone can hide their own name with `/site`, "
            "so tell your members first."
        )
    ),
)
_IS_LOCAL = md(
    "-# {}",
    md(
        tr("This link works only on the bot's own computer, until whoever runs it sets `site_url`.")
    ),
)

handlers = Handlers()


@handlers.command(name="site", slash="games site", managers=True, replies="quiet", bare="never")
def manage(ctx: Context) -> None:
    """Put this server's boards and records on the web, or take them off."""
    ctx.reply(*_parts(ctx))


@handlers.button(managers=True, replies="quiet")
def opt_in(ctx: Context) -> None:
    if obstacle := find_obstacle(ctx):
        raise Refused(obstacle)
    if PublicServer.get_or_create(server=ctx.server.id)[1]:
        ctx.log(md(tr("🌐 {member} put this server on the statistics site."), member=ctx.member))
    Watcher.get_or_create(server=ctx.server.id, name=NAME)
    for game in Admin(ctx).games.values():  # also those that are off, and may be switched on
        for board in choosing.boards_of(game):
            counting.count(ctx, board)
    waking.scores_changed(ctx)
    ctx.update(*_parts(ctx))


@handlers.button(managers=True, replies="quiet")
def opt_out(ctx: Context) -> None:
    if PublicServer.delete_by_id(ctx.server.id):
        ctx.log(md(tr("🌐 {member} took this server off the statistics site."), member=ctx.member))
    if _has_scoreboards(ctx):
        Watcher.delete().where(Watcher.server == ctx.server.id, Watcher.name == NAME).execute()
    news = tr(
        "This server is off the site, and its pages go within {seconds} seconds. Scores are kept."
    )
    ctx.update(md(news, seconds=CACHE_SECONDS))


def has_opted_in(ctx: Context) -> bool:
    return PublicServer.get_or_none(server=ctx.server.id) is not None


def is_public(ctx: Context) -> bool:
    return find_obstacle(ctx) is None and has_opted_in(ctx)


def find_obstacle(ctx: Context) -> Markdown | None:
    """Say why this bot has no site, if it has none."""
    if not address.is_served():
        return md(
            tr("This bot has no statistics site. Whoever runs it must set `site_port` first.")
        )
    if NAME not in Admin(ctx).always_on or not _has_scoreboards(ctx):
        return md(
            tr("The site needs the `scoreboards` plugin. Ask whoever runs this bot to load it.")
        )
    return None


def _has_scoreboards(ctx: Context) -> bool:
    return waking.NAME in Admin(ctx).always_on


def _parts(ctx: Context) -> list[Part]:
    # Translators: a button that takes the server off the statistics site.
    obstacle, leave = find_obstacle(ctx), Button(tr("Take it off"), opt_out, style="danger")
    if not has_opted_in(ctx):
        question = md(tr("This server is **not** on the statistics site. Make it public?"))
        join = Button(tr("Make it public"), opt_in, style="primary")
        return [obstacle] if obstacle else [question, _WHAT_IS_SHOWN, join]
    if obstacle:
        return [
            obstacle,
            tr("This server has opted in, so it will be shown once the site runs."),
            leave,
        ]
    return [
        md("🌐 {}\n{}", md(tr("This server's statistics are **public**:")), address.link(ctx)),
        md(tr("Anyone can see players' names and scores there. Each can hide with `/site`.")),
        _IS_LOCAL if address.is_local() else "",
        *address.buttons(ctx, tr("Open the site")),
        leave,
    ]
