"""Finding one's way."""

from parlorbot import Refused, Rest, md
from parlorbot_wordbattle import listeners
from parlorbot_wordbattle.game import WordContext, game
from parlorbot_wordbattle.wording import confirm, dotted, typed

_GUIDE = {
    "Play": {"word": "practise", "wordbattle": "open a battle", "wordquest": "go on a quest"},
    "In a fight": {"w b 4": "buy clue 4", "w t Bob 1": "pick a target"},
    "Extras": {
        "wordbattle extras": "see them",
        "cheer Bob": "back a fighter",
        "bet 10 Bob": "stake",
    },
    "Character": {"wordrating": "profile", "wordclass": "class", "w i": "gold and gear"},
    "Store": {"w store": "browse", "w b W1": "buy"},
    "Standings": {"wordrank": "battles", "wordscore": "practice", "w c Bob": "head to head"},
}


@game.command(aliases=["w"], bare="aliases", replies="quiet")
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


@game.command(bare="held", replies="quiet")
def status(ctx: WordContext) -> None:
    """Bring the puzzle or the lobby back to the foot of the channel."""
    if not ctx.holds_channel:
        ways = typed(ctx, "word"), typed(ctx, "wordbattle")
        raise Refused(md("Nothing is in play here. Practise with {}, or fight with {}.", *ways))
    listeners.show_again(ctx)
    if not ctx.message:
        confirm(ctx, "Here it is.")


@game.command(bare="held", replies="quiet")
def rules(ctx: WordContext) -> None:
    """Read the rules, those of fair play included."""
    ctx.reply(game.rules)
