"""`/games language` shows and changes the language that the bot writes in, not the one played."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from parlorbot import Context, Handlers, Markdown, Refused, Rest, Suggest, md, tr
from parlorbot.admin import Admin, GameSpec, Setting
from parlorbot.builtins.games import values
from parlorbot.kit import clip, lines, listing

_DEFAULT = "en"

handlers = Handlers()


def _suggest(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    admin, labels = Admin(ctx), dict[str, str]()
    # A game's labels have the English names too, so that typing "German" finds Deutsch.
    for setting in _settings(admin.games.values()).values():
        labels |= values.labels(setting)
    return {code: labels.get(code, f"{name} ({code})") for code, name in admin.languages.items()}


@handlers.command(managers=True, replies="quiet", bare="never")
def language(ctx: Context, language: Annotated[Rest, Suggest(_suggest)] | None = None) -> None:
    """See or change the language that I write in, in this server.

    Args:
        language: A language's name or code, such as Deutsch or de, or "default".
    """
    admin = Admin(ctx)
    if language is None:
        news = [md(tr("🌐 This server's language is **{language}**."), language=_current(ctx))]
        if len(admin.languages) > 1:
            advice = tr("To change it, add one of these to `/games language`: {languages}.")
            news.append(md(advice, languages=_offered(ctx, "or")))
    else:
        set_language(ctx, language)
        news = [md(tr("🌐 This server's language is now **{language}**."), language=_current(ctx))]
    if settings := _settings(admin.enabled):
        wanted = admin.language if language else ""
        news.append(md(tr("That doesn't change which words the games take. To change those:")))
        news += [_how_to_set(game, each, wanted) for game, each in settings.items()]
    others = tr(
        "A language that is set for a game comes first there, and a player's Discord language "
        "comes first in private replies, if I can write it."
    )
    ctx.reply(*news, md("-# {}", others))


def set_language(ctx: Context, text: str) -> None:
    admin = Admin(ctx)
    if text == admin.language:  # so that an export reads back, even if its catalogue has gone
        return
    try:
        admin.set_language(_DEFAULT if text.casefold() == "default" else text)
    except Refused:
        raise Refused(_unknown(ctx, text)) from None


def footnote(ctx: Context) -> Markdown:
    """Point a panel's reader to the command."""
    told = tr("This server's language is {language}. See `/games language`.")
    return md("-# 🌐 {}", md(told, language=_current(ctx)))


def of_play(ctx: Context, game: GameSpec) -> Markdown:
    """Say which language a game with a language setting is played in, and how to change that."""
    setting = _settings([game])[game]
    shown = values.show(setting, getattr(Admin(ctx).settings(game), setting.name))
    # Translators: it is a game.
    told = tr("Its language is **{language}**. Change that with {command:code}.")
    return md(told, language=shown, command=_command(game, setting))


def no_setting(game: GameSpec) -> Markdown:
    """Say that a game's language can't be chosen. Only its own description can say which it is."""
    lacking = md(tr("{game} has no language setting."), game=game.title)
    about = md("> {}", game.description) if game.description and not game.always_on else ""
    return lines(
        [lacking, about, md(tr("For the language that I write in, see `/games language`."))]
    )


def _unknown(ctx: Context, text: str) -> Markdown:
    """Say what the bot can write in, and which games could be played in that language anyway."""
    admin = Admin(ctx)
    unknown = tr("I can't write in {name:code}, only in {languages}.")
    said = [md(unknown, name=clip(text, 40), languages=_offered(ctx, "and"))]
    games = sorted(admin.games.values(), key=lambda each: each not in admin.enabled)
    playable = {g: it for g, it in _settings(games).items() if values.languages(it).find(text)}
    if playable:
        said.append(md(tr("You can still play with that language's words:")))
    return lines([*said, *(_how_to_set(game, each, text) for game, each in playable.items())])


def _current(ctx: Context) -> str:
    admin = Admin(ctx)
    return admin.languages.get(admin.language, admin.language)


def _offered(ctx: Context, conjunction: str) -> Markdown:
    return listing((f"{name} ({code})" for code, name in Admin(ctx).languages.items()), conjunction)


def _settings(games: Iterable[GameSpec]) -> dict[GameSpec, Setting]:
    return {it: it.settings[it.language_setting] for it in games if it.language_setting}


def _how_to_set(game: GameSpec, setting: Setting, wanted: str) -> Markdown:
    code = values.languages(setting).find(wanted) or ""
    return md("- {}: {:code}", game.title, f"{_command(game, setting)} {code}")


def _command(game: GameSpec, setting: Setting) -> str:
    return f"/games set {game.name} {setting.name}"
