"""This command chooses a class."""

from typing import Annotated

from parlorbot import Handlers, Refused, Rest, Suggest, md
from parlorbot.kit import listing, typed
from parlorbot_wordbattle.records import bans, characters, gold
from parlorbot_wordbattle.rules import levels
from parlorbot_wordbattle.settings import WordContext

ClassName = Annotated[Rest, Suggest(lambda ctx, typed_so_far: list(levels.TITLES))]

handlers = Handlers()


@handlers.command(name="class", aliases=["wordclass"], bare="aliases", replies="quiet")
def change_class(ctx: WordContext, name: ClassName = Rest("")) -> None:  # noqa: B008
    """See the classes, or change yours for 5 gold.

    Args:
        name: The class to change to.
    """
    character = characters.find(ctx.server.id, ctx.member.id)
    if not name:
        example = typed(ctx, "wordclass archer")
        ctx.reply(
            md(
                "Your class is **{}**. It sets your titles and how you strike.",
                character.class_name,
            ),
            *(
                md("- **{}:** {}", each, levels.title(each, character.level))
                for each in levels.TITLES
            ),
            md("Changing costs {} gold: {}.", levels.CLASS_PRICE, example),
        )
        return
    bans.refuse_banned(ctx)
    chosen = _read_class(name)
    if chosen == character.class_name:
        raise Refused(f"Your class is {chosen} already.")
    left = gold.charge(ctx, ctx.member.id, levels.CLASS_PRICE, "A change of class")
    characters.change(ctx.server.id, ctx.member.id, class_name=chosen)
    title = levels.title(chosen, character.level)
    ctx.reply(
        md("Your class is now **{}**, and your title **{}**. {:,} gold left.", chosen, title, left)
    )


def _read_class(text: str) -> str:
    """The start of a name is enough."""
    wanted = "".join(filter(str.isalpha, text.casefold()))
    for name in levels.TITLES:
        if wanted and name.casefold().replace(" ", "").startswith(wanted):
            return name
    raise Refused(md("{:code} is not a class. Pick {}.", text[:40], listing(levels.TITLES, "or")))
