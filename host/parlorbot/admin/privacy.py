"""`/privacy`: anyone may have a copy of their data, or have it erased."""

from parlorbot import Button, Context, Game, Refused, md
from parlorbot.engine.switchboard import Switchboard

privacy = Game("privacy", title="Privacy", description="See or erase what this bot knows of you.")


@privacy.command(replies="quiet", bare="never")
def forget(ctx: Context) -> None:
    """Erase everything that this bot has stored about you, in every server."""
    ctx.reply(
        md(
            "This erases your scores, characters and place in any game, **in every server**, and "
            "can't be undone. A ban stays in force. For a copy first, use `/privacy export`."
        ),
        Button("Erase my data", decide, ctx.member.id, True, style="danger"),
        Button("Keep it", decide, ctx.member.id, False),
    )


@privacy.button(replies="quiet")
def decide(ctx: Context, member_id: int, erase: bool) -> None:
    if ctx.member.id != member_id:
        raise Refused(md("That choice is someone else's. For your own, use `/privacy forget`."))
    if erase:
        Switchboard.of(ctx).forget(member_id)
        ctx.update("Your data is erased. If you play again, you start afresh.")
    else:
        ctx.update("Nothing was erased.")
