from collections.abc import Callable
from pathlib import Path

from parlorbot import Context, Game, Permission, md
from parlorbot_shibboleth.models import Hand, Player, Room, Round, Seat, WordList
from parlorbot_shibboleth.settings import ShibbolethSettings

ShibbolethContext = Context[ShibbolethSettings]

Say = Callable[..., None]
"""How news reaches the channel: `ctx.reply` for a public command, otherwise `ctx.post`."""

game = Game(
    "shibboleth",
    title="Shibboleth",
    description="A hidden-team word game for 3 to 12: find who shares your secret word.",
    how_to_start=md(
        "Use `/shibboleth join` in the channel where you want to play. Your friends then tap "
        "**Join**. It takes 3 to 12 people."
    ),
    opener="join",
    rules=md(
        "Everyone sees a list of words. Half of you secretly get one of them, and the rest get "
        "another. Give clues in chat, so that those who share your word find you and the others "
        "can't work it out. Then guess **your own team** or **the other team's word**. Right, "
        "and your team wins. Wrong, and it loses."
    ),
    settings=ShibbolethSettings,
    models=[Room, Seat, Round, Hand, Player, WordList],
    migrations=Path(__file__).parent / "migrations",
    permissions={
        Permission.PIN_MESSAGES: "to pin each round's list (optional)",
        Permission.MANAGE_ROLES: "to hand out the playing and notify roles (optional)",
        Permission.EMBED_LINKS: "to frame the list of words (optional)",
        Permission.READ_MESSAGE_HISTORY: "to reply to commands (optional)",
    },
    api_version=1,
)
