"""This module draws the help's screens, and has the buttons that lead from one to another.

Only a private message is turned in place. A tap on a public one opens the tapper's own copy.
"""

from parlorbot import (
    Button,
    Context,
    Embed,
    Handlers,
    Markdown,
    Menu,
    Part,
    Permission,
    Refused,
    md,
    plural,
    tr,
)
from parlorbot.admin import Admin, GameSpec
from parlorbot.builtins.help import commands, screens
from parlorbot.builtins.help.reader import is_private, reader
from parlorbot.kit import clip, dotted, lines, listing

FRONT, RULES, COMMANDS, MANAGERS = "front", "rules", "commands", "managers"
_LABELS = {RULES: tr("More rules"), COMMANDS: tr("Commands"), MANAGERS: tr("For managers")}
_RULES_LINES, _START_LINES, _GAMES_LINES = 11, 4, 14
_MOST_CHANNELS, _MOST_OPTIONS = 3, 25

handlers = Handlers()


def overview(ctx: Context) -> list[Part]:
    games = Admin(ctx).enabled
    short = [md("**{}** · {:code}", it.title, _help(ctx, it)) for it in games]
    full = [lines([line, it.description]) for line, it in zip(short, games, strict=True)]
    titles = clip(", ".join(each.title for each in games), screens.WIDTH * (_GAMES_LINES - 4))
    read = reader(ctx)
    fitting = (it for it in map(lines, (full, short)) if screens.height(read(it)) <= _GAMES_LINES)
    # Translators: one game.
    text = next(fitting, lines([titles, md(tr("To read about one, add its name to `/help`."))]))
    options = {it.name: it.title for it in [*games, *commands.tools(ctx)][:_MOST_OPTIONS]}
    return [
        Embed(tr("Games in this server"), lines([text, _elsewhere(ctx)])),
        Menu(tr("Read about…"), pick, is_private(ctx), options=options),
    ]


def first_screen(ctx: Context, game: GameSpec, *, is_only: bool = False) -> list[Part]:
    """Open a game's help. With `is_only` there is no overview, so it points to the tools too."""
    if game.always_on and not game.rules:  # all that there is to say is in its commands
        for section in [COMMANDS, MANAGERS] if is_private(ctx) else [COMMANDS]:
            if _pages(ctx, game, section):
                return _section(ctx, game, section, 0)
    return _front(ctx, game, _elsewhere(ctx) if is_only else "")


@handlers.button(replies="private")
def turn(ctx: Context, in_place: bool, name: str, section: str, number: int) -> None:
    game = _find(ctx, name)
    parts = _front(ctx, game) if section == FRONT else _section(ctx, game, section, number)
    (ctx.update if in_place else ctx.reply)(*parts)


@handlers.button(replies="private")
def pick(ctx: Context, in_place: bool, picks: list[str]) -> None:
    (ctx.update if in_place else ctx.reply)(*first_screen(ctx, _find(ctx, picks[0])))


def _front(ctx: Context, game: GameSpec, footnote: str = "") -> list[Part]:
    opening, more = _rules(ctx, game)
    if more and opening[-1].isalnum():
        opening += "…"
    facts = [] if game.always_on else [_how_to_start(ctx, game), _where(ctx, game)]
    if ctx.say_command and game.reads_chat:
        # Translators: the command is /say.
        advice = tr("Where this says to type something, use {command:code}.")
        facts.append(md(advice, command=ctx.say_command))
    sections = [RULES] * bool(more) + [it for it in (COMMANDS, MANAGERS) if _pages(ctx, game, it)]
    if game.always_on and game.commands and not sections:
        facts = [md(tr("Its commands are for managers."))]
    return [
        Embed(game.title, lines([opening, *facts, footnote])),
        *(_button(ctx, _LABELS[each], game, each) for each in sections),
    ]


def _section(ctx: Context, game: GameSpec, section: str, number: int) -> list[Part]:
    if not (pages := _pages(ctx, game, section)):
        if section == MANAGERS:
            raise Refused(md(tr("That page is for managers. Try **Commands**.")))
        return _front(ctx, game)
    number %= len(pages)  # the game may have changed since the button was made
    notes, steps, read = [], {}, reader(ctx)
    if len(pages) > 1:
        notes.append(tr("Page {page} of {pages}.").format(page=number + 1, pages=len(pages)))
        steps = {"◀": number - 1, tr("Next ▶"): number + 1}
    if section != RULES and not ctx.say_command:
        notes.append(tr("You can type {prefix} in place of /.").format(prefix=ctx.prefix))
    title, footer = f"{game.title} · {read(_LABELS[section])}", " ".join(map(read, notes))
    return [
        Embed(title, pages[number], footer=footer),
        *(_button(ctx, label, game, section, to) for label, to in steps.items()),
        _button(ctx, tr("Back"), game, FRONT),
    ]


def _pages(ctx: Context, game: GameSpec, section: str) -> list[str]:
    if section == RULES:
        return [*screens.cut(_rules(ctx, game)[1], screens.HEIGHT)]
    listed = commands.usable(ctx, game, managers=section == MANAGERS)
    read = reader(ctx, game)
    return [*screens.pack(read(commands.describe(ctx, each)) for each in listed)]


def _rules(ctx: Context, game: GameSpec) -> tuple[str, str]:
    """Part the rules into what the first screen has room for, and the rest."""
    rules = game.rules if game.rules.strip() else game.description
    return screens.part(reader(ctx, game)(rules), _RULES_LINES)


def _how_to_start(ctx: Context, game: GameSpec) -> Markdown:
    advice, more = screens.part(reader(ctx, game)(game.how_to_start), _START_LINES)
    if more:
        advice += " …"
    openers = (it for it in game.commands if f"{game.opener} ".startswith(" ".join(it.name) + " "))
    if not advice and (opener := next(openers, None)):
        advice = md(tr("Use {command:code}."), command=opener.slash_name)
    return md(tr("**To start:** {advice}"), advice=advice) if advice else md("")


def _where(ctx: Context, game: GameSpec) -> Markdown:
    own = Admin(ctx).context(game)
    seen = [it for it in own.held_channels if own.at(it).member_can(Permission.VIEW_CHANNEL)]
    seen.sort(key=lambda each: each != ctx.channel)
    if seen:
        return md(tr("**Being played in:** {channels}"), channels=_some([each.id for each in seen]))
    if allowed := own.settings.allowed_channels:
        return md(tr("**Can be played in:** {channels}"), channels=_some([*allowed]))
    return md(tr("No channel has a match going right now."))


def _some(channel_ids: list[int]) -> Markdown:
    shown = [md("<#{}>", each) for each in channel_ids[:_MOST_CHANNELS]]
    others = len(channel_ids) - len(shown)
    more = plural("{channels} and {n} more", "{channels} and {n} more", others)
    return md(more, channels=md(", ").join(shown)) if others else listing(shown)


def _elsewhere(ctx: Context) -> Markdown:
    tools = {each.name: each for each in commands.tools(ctx)}
    setup = tools.pop("games", None)
    names = [md("{:code}", it) for tool in tools.values() for it in commands.slash_names(ctx, tool)]
    return lines(
        [
            md(tr("**Also:** {commands}"), commands=dotted(*names)) if names else "",
            md(tr("**Setting up:** {command:code}"), command=_help(ctx, setup)) if setup else "",
        ]
    )


def _button(ctx: Context, label: str, game: GameSpec, section: str, number: int = 0) -> Button:
    return Button(label, turn, is_private(ctx), game.name, section, number)


def _find(ctx: Context, name: str) -> GameSpec:
    admin = Admin(ctx)
    for each in (*admin.enabled, *admin.always_on.values()):
        if each.name == name:
            return each
    raise Refused(md(tr("That game is off here now. See `/help` for what is on.")))


def _help(ctx: Context, game: GameSpec) -> str:
    return f"{'/' if is_private(ctx) or ctx.say_command else ctx.prefix}help {game.name}"
