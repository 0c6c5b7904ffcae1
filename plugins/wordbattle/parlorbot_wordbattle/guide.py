"""These commands help a player find their way."""

from parlorbot import Handlers, Refused, Rest, md
from parlorbot.kit import dotted, typed
from parlorbot_wordbattle import listeners
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import confirm

RULES = md(
    "Be the first to type the scrambled word. Any word made of just those letters counts, and "
    "wrong guesses get no reply. Six clues come in 100 seconds, and each lowers the word's "
    "value. Gold buys a clue early, for your eyes only. It is played in English only.\n\n"
    "**Practice** is open to everyone. **Battles** earn points, levels and gold:\n"
    "- **Rounds:** win the most rounds.\n"
    "- **Last Man Standing:** each solve strikes an opponent, harder if it is quick or they "
    "are facing someone else. End a guess with a space and `!` to add your PP to the blow. "
    "If that guess is wrong, the PP are lost.\n"
    "Among people who often fight each other, the underdog's solves earn more points. On your own? "
    "`/wordbattle spar` brings a partner that I play, for half the pay.\n\n"
    "**Spectators** may `cheer` a fighter or `bet` gold on a side, and fighters may agree an "
    "`ante`. A lobby's `extras` add even health, combos, specials, ranked words or turns, and "
    "a server may let ranking scores decay: `/wordbattle extras` explains each.\n"
    "**Quests** are stories told through words, alone or with friends: `/wordbattle quest`.\n"
    "**Fair play:** no solvers, dictionaries, spell checkers, scripts or second accounts, no "
    "posing as another player, and no passing answers. A first offence earns a warning."
)
_GUIDE = {
    "Play": {"word": "practise", "wordbattle": "open a battle", "wordquest": "go on a quest"},
    "Alone": {"wordspar": "fight the bot", "word nonstop": "practise on and on"},
    "Later": {"wordbattle schedule 9pm": "set a time for a battle"},
    "In a fight": {"w b 4": "buy clue 4", "w t Bob": "pick a target"},
    "Extras": {
        "wordbattle extras": "see them",
        "cheer Bob": "back a fighter",
        "bet 10 Bob": "stake",
    },
    "Character": {"wordrating": "profile", "wordclass": "class", "w i": "gold and gear"},
    "Store": {"w store": "browse", "w b W1": "buy"},
    "Standings": {
        "wordrank": "points",
        "wordrank wins": "wins",
        "wordrank skill": "skill",
        "wordscore": "practice",
        "w c Bob": "head to head",
    },
}

handlers = Handlers()


@handlers.command(aliases=["w"], bare="aliases", replies="quiet")
def shortcuts(ctx: WordContext, topic: Rest = Rest("")) -> None:  # noqa: B008
    """See the short text commands.

    Args:
        topic: Show only the commands that mention this.
    """
    rows = {
        heading: dotted(*(md("{} {}", typed(ctx, name), does) for name, does in commands.items()))
        for heading, commands in _GUIDE.items()
    }
    wanted = topic.casefold()
    fitting = {name: row for name, row in rows.items() if wanted in f"{name} {row}".casefold()}
    ctx.reply(
        "" if fitting else md("I have no shortcut for {:code}, but I have these.", topic[:40]),
        *(md("**{}:** {}", heading, row) for heading, row in (fitting or rows).items()),
        md("-# The rules, and every command: {}", typed(ctx, "help wordbattle")),
    )


@handlers.command(bare="held", replies="quiet")
def status(ctx: WordContext) -> None:
    """Bring the puzzle or the lobby back to the foot of the channel."""
    if not ctx.holds_channel:
        ways = typed(ctx, "word"), typed(ctx, "wordbattle")
        raise Refused(md("Nothing is in play here. Practise with {}, or fight with {}.", *ways))
    listeners.show_again(ctx)
    if not ctx.message:
        confirm(ctx, "Here it is.")


@handlers.command(bare="held", replies="quiet")
def rules(ctx: WordContext) -> None:
    """Read the rules, those of fair play included."""
    ctx.reply(RULES)
