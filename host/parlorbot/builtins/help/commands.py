"""These functions list the commands that a member may use, and write each for the help."""

from parlorbot import Context, Markdown, Permission, md, tr
from parlorbot.admin import Admin, Command, GameSpec


def usable(ctx: Context, game: GameSpec, *, managers: bool) -> list[Command]:
    """List the players' commands, or those of the managers' that this member may use."""
    admin = Admin(ctx)
    owners = {**admin.games, **admin.always_on}
    commands = [
        each
        for each in admin.commands(game)
        if each.managers == managers
        and (not managers or admin.context(owners[each.game]).is_manager)
    ]
    return sorted(commands, key=lambda each: len(each.slash))  # groups last


def tools(ctx: Context) -> list[GameSpec]:
    """List the tools that have something for this member. One with a gate is for moderators."""
    admin = Admin(ctx)
    moderates = ctx.member_can(Permission.TIMEOUT_MEMBERS) or any(
        admin.context(each).is_manager for each in (admin.game, *admin.enabled)
    )
    return [
        tool
        for tool in admin.always_on.values()
        if tool is not admin.game
        and (moderates or "gate" not in tool.listeners)
        and (usable(ctx, tool, managers=False) or usable(ctx, tool, managers=True))
    ]


def slash_names(ctx: Context, tool: GameSpec) -> list[str]:
    """List the slash commands that a tool gives this member, without any that it only adds to."""
    admin = Admin(ctx)
    others = {*admin.games, *admin.always_on} - {tool.name}
    commands = usable(ctx, tool, managers=False) + usable(ctx, tool, managers=True)
    return [*dict.fromkeys(f"/{it.slash[0]}" for it in commands if it.slash[0] not in others)]


def describe(ctx: Context, command: Command) -> Markdown:
    """Write its slash form, and each typed form that isn't just that with the prefix."""
    short = [it for it in command.bare_names if len(it) == 1 or it != command.name]
    typed = [it for it in short if it != command.slash]
    if command.default and command.typed and len(command.slash) > 1:
        typed.append((command.game,))
    if command.typed and not _is_typed_as_its_slash(ctx, command):
        typed.insert(0, (command.game, *command.name))
    typed = [] if ctx.say_command else typed
    forms = [command.usage(command.slash_name), *(ctx.prefix + " ".join(it) for it in typed)]
    described = md("{}\n{}", md(" ").join(md("{:code}", form) for form in forms), command.summary)
    # Translators: it is a command that works only as a slash command.
    return described if command.typed else md("{} {}", described, tr("It can't be typed."))


def _is_typed_as_its_slash(ctx: Context, command: Command) -> bool:
    admin = Admin(ctx)
    first, rest = command.slash[0], command.slash[1:]
    if parent := admin.games.get(first) or admin.always_on.get(first):
        named = (it for it in admin.commands(parent) if rest in it.text_names)
        return next(named, None) is command if rest else command.default
    return command.slash in command.bare_names and command.bare != "held"
