"""These commands list quests, start one and manage its party."""

from collections.abc import Callable, Mapping
from typing import Annotated

from parlorbot import Button, Embed, Handlers, Markdown, Menu, Refused, Rest, Suggest, md
from parlorbot.kit import clip, dotted, lines, nearest, typed
from parlorbot_wordbattle import listeners
from parlorbot_wordbattle.quests import camps, cards, gathering, journal, library, referee, scenes
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.quests.story import Quest
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import play
from parlorbot_wordbattle.settings import Handler, WordbattleSettings, WordContext
from parlorbot_wordbattle.wording import BLUE, confirm

QUESTS_LISTED = 25
CAMPS_LISTED = 5


handlers = Handlers()


@handlers.on_load
def check_quests(settings: WordbattleSettings) -> list[str]:
    return library.faults_in(settings.quest_folder)


def _suggest_quests(ctx: WordContext, typed_so_far: Mapping[str, str]) -> dict[str, str]:
    quests = library.load(ctx.settings.quest_folder).quests
    return {key: each.title for key, each in quests.items()}


@handlers.command(aliases=["wordquest"], bare="aliases")
def quest(
    ctx: WordContext,
    name: Annotated[Rest, Suggest(_suggest_quests)] = Rest(""),  # noqa: B008
) -> None:
    """Play a story told through words, alone or with friends.

    Args:
        name: Which quest. Leave it out to see them all.
    """
    if name:
        _choose(ctx, name)
    elif Party.find(ctx):
        if not ctx.message:
            ctx.reply("Here is where the party stands.")
        listeners.show_again(ctx)
    else:
        _list_quests(ctx)


@handlers.button
def pick_quest(ctx: WordContext, picks: list[str]) -> None:
    _choose(ctx, picks[0])


@handlers.button
def start_afresh(ctx: WordContext, key: str) -> None:
    bans.refuse_banned(ctx)
    gathering.invite(ctx, *_find(ctx, key), gives_up_camp=True)


def party_command(name: str) -> Callable[[Handler], Handler]:
    return handlers.command(
        name=f"party {name}", aliases=[f"wordquest {name}"], bare="aliases", replies="quiet"
    )


@party_command("join")
def join(ctx: WordContext) -> None:
    """Join the party that is gathering here for a quest."""
    gathering.join(Party.here(ctx))
    confirm(ctx, "You're in.")


@party_command("start")
def start(ctx: WordContext) -> None:
    """Set out on the quest, if you lead the party."""
    gathering.set_out(Party.here(ctx))
    confirm(ctx, "Off you go!")


@party_command("leave")
def leave(ctx: WordContext) -> None:
    """Leave the quest. You keep what you have earned, and the others go on."""
    party = Party.here(ctx)
    traveller = party.own_traveller()
    referee.take_out(party, traveller, party.names([traveller]))
    confirm(ctx, "You have left.", "👋")


@party_command("camp")
def camp(ctx: WordContext) -> None:
    """Pause the quest and free the channel, if you lead the party or are a manager."""
    party = Party.here(ctx)
    if not ctx.is_manager:
        if party.leader.member != ctx.member.id:
            raise Refused(md("Only {} or a manager can do that.", party.names([party.leader])))
        if party.journey.in_trial:
            raise Refused("Finish this trial first. You can make camp at the next scene.")
    if not party.has_set_out:
        gathering.close(party, md("{} called it off.", ctx.member))
    else:
        why = md(" ").join(filter(None, [md("{} called a halt.", ctx.member), play.call_off(ctx)]))
        scenes.make_camp(party, why)
    confirm(ctx, "Done.")


def _name_party(ctx: WordContext) -> None:
    party = Party.here(ctx)
    ctx.reply(md("🎒 **{}**: {}", party.quest.title, party.names(party.travellers)))


QUESTING = referee.Questing(join=join, start=start, leave=leave, abort=camp, players=_name_party)


def _choose(ctx: WordContext, name: str) -> None:
    bans.refuse_banned(ctx)
    key, chosen = _find(ctx, name)
    if camped := [each for each in camps.of(ctx) if each.journey.quest == key]:
        one = "⛺ You have a camp in **{0}**. Setting out afresh gives it up."
        several = "⛺ You have {1} camps in **{0}**. Setting out afresh gives them up."
        ctx.reply(
            md(several if camped[1:] else one, chosen.title, len(camped)),
            *_resume_buttons(camped),
            Button("Start afresh", start_afresh, key),
        )
    else:
        gathering.invite(ctx, key, chosen)


def _find(ctx: WordContext, name: str) -> tuple[str, Quest]:
    """By its key, its title, or words that only one title has."""
    found, wanted = library.load(ctx.settings.quest_folder), library.key_of(name)
    if wanted in found.quests:
        return wanted, found.quests[wanted]
    if wanted in found.faulty:
        raise Refused(md("That quest's file has a fault. The operator can run `parlorbot doctor`."))
    titles = {key: library.key_of(each.title) for key, each in found.quests.items()}
    fitting = [key for key, title in titles.items() if title == wanted]
    fitting = fitting or [key for key, title in titles.items() if f"-{wanted}-" in f"-{title}-"]
    if len(fitting) == 1:
        return fitting[0], found.quests[fitting[0]]
    close = fitting[0] if fitting else nearest(wanted, titles)
    guess = md(" Did you mean {}?", typed(ctx, f"wordquest {close}")) if close else ""
    everything = typed(ctx, "wordquest")
    raise Refused(md("No quest is called {:code}.{} {} lists them.", name[:40], guess, everything))


def _list_quests(ctx: WordContext) -> None:
    quests = library.load(ctx.settings.quest_folder).quests
    listed = dict(list(quests.items())[:QUESTS_LISTED])
    mine = journal.Journal(ctx.server.id, ctx.member.id)
    entries = [
        lines(
            [
                dotted(md("**{}**", each.title), typed(ctx, f"wordquest {key}")),
                Markdown(each.blurb),
                md("*{}*", dotted(cards.party_size(each), mine.progress(key, each))),
            ]
        )
        for key, each in listed.items()
    ]
    if more := len(quests) - len(listed):
        entries.append(md("And {} more, which `/wordbattle quest` suggests as you type.", more))
    titles = {key: each.title for key, each in listed.items()}
    ctx.reply(
        Embed("Quests", md("\n\n").join(entries), colour=BLUE),
        Menu("Choose a quest", pick_quest, options=titles),
        *_resume_buttons(camps.of(ctx)),
    )


def _resume_buttons(camped: list[Party]) -> list[Button]:
    """Camps in the same quest are told apart by who else is in them."""
    quests, buttons = [each.journey.quest for each in camped], []
    for party in camped[:CAMPS_LISTED]:
        ctx, button = party.ctx, scenes.resume_button(party)
        if quests.count(party.journey.quest) > 1:
            others = (ctx.find_member(each) for each in party.members if each != ctx.member.id)
            names = ", ".join(each.name for each in others if each)
            button.label = clip(button.label + (f" with {names}" if names else " alone"), 80)
        buttons.append(button)
    return buttons
