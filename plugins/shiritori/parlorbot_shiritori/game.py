from pathlib import Path

from parlorbot import Context, Game, Permission, md
from parlorbot_shiritori.models import TABLES
from parlorbot_shiritori.settings import ShiritoriSettings

ShiritoriContext = Context[ShiritoriSettings]

RULES = md(
    "- Type one word that starts with the last word's final letter.\n"
    "- Take turns: nobody plays twice in a row. Alone? Try `/invite_ai`.\n"
    "- Slang, acronyms, given names and hyphenated words count. Places and brands don't.\n"
    "- **Repeating a word ends the game.** Other slips cost nothing, and `/check` tests a word."
)

game = Game(
    "shiritori",
    title="Shiritori",
    description="A shared word chain that lasts until someone repeats a word.",
    how_to_start=md("Use `/start_shiritori` in the channel where you want to play."),
    opener="start_shiritori",
    rules=RULES,
    settings=ShiritoriSettings,
    models=TABLES,
    migrations=Path(__file__).parent / "migrations",
    permissions={
        Permission.ADD_REACTIONS: "to mark each word",
        Permission.READ_MESSAGE_HISTORY: "to react to words and reply to them",
        Permission.EMBED_LINKS: "to frame summaries and leaderboards (optional)",
    },
    api_version=1,
)
