"""These commands show one character, and compare two."""

from collections.abc import Callable

from parlorbot import Embed, File, Handlers, Markdown, Member, Refused, md
from parlorbot.kit import count, dotted, lines, name_of, typed
from parlorbot_wordbattle.characters import chart, shop
from parlorbot_wordbattle.extras import cheering
from parlorbot_wordbattle.models import Character
from parlorbot_wordbattle.quests import journal
from parlorbot_wordbattle.records import characters, history, standings
from parlorbot_wordbattle.rules import combat, levels
from parlorbot_wordbattle.settings import WordContext
from parlorbot_wordbattle.wording import GOLD, bar, signed

RIVALS_SHOWN = 3

handlers = Handlers()


def _rivals(ctx: WordContext, character: Character) -> str:
    return lines(
        md(
            "{} · rounds won {:,}, lost {:,}",
            name_of(ctx, each.rival),
            each.rounds_won,
            each.rounds_lost,
        )
        for each in history.rivals(character.server, character.member, RIVALS_SHOWN)
    )


SECTIONS: dict[str, Callable[[WordContext, Character], str]] = {
    "Gear": shop.describe_gear,
    "Rivals": _rivals,
    "Fans": cheering.describe_fans,
    "Quests": journal.describe,
}
"""These are a profile's fields, by heading. An empty one is left out."""


@handlers.command(aliases=["wordrating"], bare="aliases")
def profile(ctx: WordContext, member: Member | None = None) -> None:
    """See a character: title, level, skill, gold, gear and rivals.

    Args:
        member: Whose to show. Yours, if left out.
    """
    member = member or ctx.member
    character = characters.find(ctx.server.id, member.id)
    sections = [(heading, write(ctx, character)) for heading, write in SECTIONS.items()]
    marks = history.skill_marks(character)
    ctx.reply(
        Embed(
            f"{member.name}, {character.title}",
            lines([_level(character), _progress(character), _record(ctx, character)]),
            fields=[(heading, text) for heading, text in sections if text],
            colour=GOLD,
            image=File("skill.png", chart.draw(marks)) if marks else None,
        )
    )


@handlers.button(replies="private")
def press_profile(ctx: WordContext) -> None:
    profile(ctx)


@handlers.command(aliases=["w c"], bare="aliases")
def compare(ctx: WordContext, member: Member) -> None:
    """See your head-to-head record with someone.

    Args:
        member: Your rival.
    """
    if member == ctx.member:
        own = typed(ctx, "wordrating")
        raise Refused(md("That would be a draw. Name someone else, or see {}.", own))
    mine, theirs = (characters.find(ctx.server.id, each.id) for each in (ctx.member, member))
    record = history.rivalry(ctx.server.id, ctx.member.id, member.id)
    met = [md("You have yet to fight each other.")]
    if record:
        met = [
            md("{}: **{:,}** to **{:,}**", what, won, lost)
            for what, won, lost in (
                ("Rounds", record.rounds_won, record.rounds_lost),
                ("Battles", record.battles_won, record.battles_lost),
                ("Knockouts", record.knockouts_won, record.knockouts_lost),
            )
        ]
    fields = [(ctx.member.name, _summary(mine)), (member.name, _summary(theirs))]
    title = f"{ctx.member.name} vs {member.name}"
    ctx.reply(Embed(title, lines(met), fields=fields, colour=GOLD))


def _level(character: Character) -> Markdown:
    return dotted(
        md("**Level {}** {}", character.level, character.class_name),
        f"{combat.max_hp(character.level)} HP",
        f"{character.level} PP",
        md("**{:,}** gold", character.gold),
    )


def _progress(character: Character) -> Markdown:
    points, goal = character.experience, levels.next_threshold(character.experience)
    if goal is None:
        return md("**{}**, at the top level", count(points, "point"))
    floor = levels.THRESHOLDS[character.level - 1]
    way = bar(points - floor, goal - floor)
    return md("`{}` **{}**, {:,} to the next level", way, count(points, "point"), goal - points)


def _record(ctx: WordContext, character: Character) -> Markdown:
    if character.sparring_points and not character.rounds:
        return md("Fight a person to get a rank and a skill: {}.", typed(ctx, "wordbattle"))
    if not character.rounds:
        return md("Skill **0** · No battles yet. Open one with {}.", typed(ctx, "wordbattle"))
    rank = standings.rank(ctx, character)
    score = standings.score(ctx, character)
    return dotted(
        md("Rank **#{}**", rank) if rank else "",
        f"{character.sparring_points:,} points from sparring" * bool(character.sparring_points),
        md("Ranking score **{:,}**", score) if score != character.points else "",
        md("Skill **{}**", signed(character.skill)),
        f"Won {character.victories:,} of {count(character.battles, 'battle')}"
        f" and {character.solves:,} of {count(character.rounds, 'round')}",
    )


def _summary(character: Character) -> Markdown:
    return dotted(
        f"Level {character.level} {character.title}",
        count(character.experience, "point"),
        f"skill {signed(character.skill)}",
    )
