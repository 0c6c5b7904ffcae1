"""These functions find the board that a command means, and offer the choices."""

from collections.abc import Mapping
from typing import Annotated

from parlorbot import Context, Refused, Suggest, md, tr
from parlorbot.admin import Admin, GameSpec
from parlorbot.builtins.naming import find_game
from parlorbot.kit import Board, clip, listing


def boards_of(game: GameSpec) -> list[Board]:
    return [each for each in game.offers if isinstance(each, Board)]


def enabled_boards(ctx: Context) -> list[Board]:
    return [board for game in Admin(ctx).enabled for board in boards_of(game)]


def stored_board(ctx: Context, game_name: str, name: str) -> Board | None:
    """Find a board by the names in a row or a button. Its game may have been uninstalled."""
    game = Admin(ctx).games.get(game_name)
    return next((each for each in boards_of(game) if each.name == name), None) if game else None


def require_board(ctx: Context, game_name: str, name: str) -> Board:
    if board := stored_board(ctx, game_name, name):
        return board
    raise Refused(md(tr("That board is no longer here. See `/leaderboard` for those that are.")))


def typed_board(ctx: Context, game_text: str, text: str = "") -> Board:
    """Find the board that someone named, or else the game's first."""
    game = find_game(ctx, game_text)
    if not (boards := boards_of(game)):
        raise Refused(md(tr("{game} has no boards."), game=game.title))
    for board in boards:
        if text.casefold() in ("", board.name, board.title.casefold()):
            return board
    names = listing((md("{:code}", each.name) for each in boards), "or")
    advice = tr("{game} has no board {name:code}. Choose {boards}.")
    raise Refused(md(advice, game=game.title, name=clip(text, 40), boards=names))


def title_of(ctx: Context, board: Board) -> str:
    game = Admin(ctx).games[board.game]
    # Translators: a leaderboard's full title, as in "Snake: words".
    return tr("{game}: {board}").format(game=game.title, board=board.title)


def _suggest_games(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    return {game.name: game.title for game in Admin(ctx).enabled if boards_of(game)}


def _suggest_boards(ctx: Context, typed: Mapping[str, str]) -> dict[str, str]:
    return {each.name: each.title for each in boards_of(find_game(ctx, typed.get("game", "")))}


GameName = Annotated[str, Suggest(_suggest_games)]
BoardName = Annotated[str, Suggest(_suggest_boards)]
