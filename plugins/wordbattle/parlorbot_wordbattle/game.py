from pathlib import Path

from parlorbot import Context, Game, Permission, md
from parlorbot_wordbattle.models import TABLES
from parlorbot_wordbattle.quests.models import TABLES as QUEST_TABLES
from parlorbot_wordbattle.settings import WordbattleSettings

WordContext = Context[WordbattleSettings]

game = Game(
    "wordbattle",
    title="Wordbattle",
    description="Unscramble the word first, to win points, gold and fights.",
    how_to_start=md("Try a word with `/wordbattle practice`, or fight: `/wordbattle battle`."),
    opener="battle",
    rules=md(
        "Be the first to type the scrambled word. Any word made of just those letters counts, and "
        "wrong guesses get no reply. Six clues come in 100 seconds, and each lowers the word's "
        "value. Gold buys a clue early, for your eyes only.\n"
        "**Practice** is one word, open to everyone. **Battles** earn points, levels and gold:\n"
        "- **Rounds:** win the most rounds.\n"
        "- **Last Man Standing:** each solve strikes an opponent, harder if it is quick or they "
        "are facing someone else. End a guess with a space and `!` to add your PP to the blow. "
        "If that guess is wrong, the PP are lost.\n"
        "Among people who often fight each other, the underdog's solves earn more points.\n"
        "**Spectators** may `cheer` a fighter or `bet` gold on a side, and fighters may agree an "
        "`ante`. A lobby's `extras` add combos, specials, ranked words or the turn-based mode, and "
        "a server may let ranking scores decay: `/wordbattle extras` explains each.\n"
        "**Quests** are stories told through words, alone or with friends: `/wordbattle quest`.\n"
        "**Fair play:** no solvers, dictionaries, spell checkers, scripts or second accounts, no "
        "posing as another player, and no passing answers. A first offence earns a warning."
    ),
    settings=WordbattleSettings,
    models=(*TABLES, *QUEST_TABLES),
    migrations=Path(__file__).parent / "migrations",
    permissions={
        Permission.EMBED_LINKS: "to frame lobbies, health bars and reports",
        Permission.ATTACH_FILES: "to draw the chart in a profile",
        Permission.ADD_REACTIONS: "to confirm lobby commands without a message",
        Permission.READ_MESSAGE_HISTORY: "to reply to the winning guess",
    },
    api_version=1,
)
