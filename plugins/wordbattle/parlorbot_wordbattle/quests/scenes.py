"""This module goes from scene to scene by the party's votes. A silent party makes camp."""

from collections import Counter
from collections.abc import Sequence

from parlorbot import Button, Handlers, Markdown, Refused, md
from parlorbot.kit import lines, typed
from parlorbot_wordbattle.quests import camps, cards, journal, trials
from parlorbot_wordbattle.quests.cards import CARD
from parlorbot_wordbattle.quests.party import Party
from parlorbot_wordbattle.records import bans
from parlorbot_wordbattle.rounds import activity
from parlorbot_wordbattle.settings import WordContext

VOTE_SECONDS = 60
"""From the first vote."""
IDLE_SECONDS = 300

handlers = Handlers()


def enter(party: Party, names: Sequence[str]) -> None:
    """Go to one of these scenes, and on from it until there is something to show."""
    ctx, journey = party.ctx, party.journey
    while True:
        scene = party.quest.scenes[_least_visited(party, names)]
        if names := scene.detour(party.memories):
            continue
        party.visits[scene.name] = party.visits.get(scene.name, 0) + 1
        party.note(scene)
        if scene.lines:
            break
        names = scene.next
    journey.scene = scene.name
    journal.keep_record(party)
    counts = (scene.gold or scene.ending) and party.visits[scene.name] == 1
    news = journal.reward(party) if counts else []
    if scene.ending:
        again = md("🧭 Another way, or another quest: {}", typed(ctx, "wordquest"))
        ctx.post(cards.ending(party, [*news, again]))
        disband(party)
        return
    if news:
        ctx.post(lines(news))
    _open_vote(party)


def disband(party: Party) -> None:
    _let_go(party.ctx)
    party.journey.delete_instance()


def _let_go(ctx: WordContext) -> None:
    for timer in (quest_vote_closes, party_idles, trials.next_quest_word):
        ctx.cancel(timer)
    ctx.release()


def _least_visited(party: Party, names: Sequence[str]) -> str:
    fewest = min(party.visits.get(name, 0) for name in names)
    return party.ctx.random.choice([each for each in names if party.visits.get(each, 0) == fewest])


# Voting


def _open_vote(party: Party) -> None:
    party.journey.in_trial = False
    party.new_token()
    for traveller in party.travellers:
        traveller.vote = None
    party.save()
    party.ctx.after(IDLE_SECONDS, party_idles)
    CARD.show(party.ctx, party)


@handlers.button(replies="quiet")
def cast_vote(ctx: WordContext, token: int, option: int) -> None:
    party = Party.pressed(ctx, token)
    traveller = party.own_traveller()
    if option not in cards.options(party):
        raise Refused("They have left the party. Pick someone else.")
    traveller.vote = option
    count_votes(party)


def count_votes(party: Party) -> None:
    """Go on if everyone has voted, and otherwise show who hasn't."""
    ctx, options = party.ctx, cards.options(party)
    for traveller in party.travellers:
        if traveller.vote not in options:  # it was for a hero who has left
            traveller.vote = None
    cast = [each.vote is not None for each in party.travellers]
    if all(cast):
        _decide(party)
        return
    clock, other = (
        (quest_vote_closes, party_idles) if any(cast) else (party_idles, quest_vote_closes)
    )
    ctx.cancel(other)
    if ctx.time_left(clock) is None:
        ctx.after(VOTE_SECONDS if any(cast) else IDLE_SECONDS, clock)
    party.save()
    CARD.refresh(ctx, party)


@handlers.timer(raced=True)
def quest_vote_closes(ctx: WordContext) -> None:
    _decide(Party.here(ctx))


def _decide(party: Party) -> None:
    ctx, scene = party.ctx, party.scene
    ctx.cancel(quest_vote_closes)
    ctx.cancel(party_idles)
    tally = Counter(each.vote for each in party.travellers if each.vote is not None)
    tied = sorted(option for option, votes in tally.items() if votes == max(tally.values()))
    option = ctx.random.choice(tied)
    verdict = md("")
    if scene.choices or scene.pick_hero:
        how = " (a tie, settled by lot)" if len(tied) > 1 else ""
        verdict = md("➡️ **{}**{}", cards.options(party)[option], how)
    fold(party, verdict)
    if scene.trial:
        trials.begin(party)
    elif scene.choices:
        party.note(scene.choices[option])
        enter(party, scene.choices[option].next)
    else:
        if scene.pick_hero:
            for traveller in party.travellers:
                traveller.is_hero = traveller.id == option
        enter(party, scene.next)


def fold(party: Party, footnote: str = "") -> None:
    """Leave the scene to be read, without its buttons."""
    party.new_token()
    CARD.retire(party.ctx, cards.scene(party, footnote))


# Camping


@handlers.timer(raced=True)
def party_idles(ctx: WordContext) -> None:
    make_camp(Party.here(ctx), md("Nobody has pressed anything for 5 minutes."))


def make_camp(party: Party, why: Markdown) -> None:
    ctx, journey = party.ctx, party.journey
    if not journey.in_trial:
        fold(party)
    _let_go(ctx)
    journey.channel, journey.camped_at = None, ctx.now
    party.save()
    kept = md("Your place in **{}** is kept for {} days.", party.quest.title, camps.DAYS)
    ctx.post(md("⛺ {} {}", why, kept), resume_button(party))


def resume_button(party: Party) -> Button:
    return Button(f"Resume {party.quest.title}", resume_quest, party.journey.id, style="success")


@handlers.button
def resume_quest(ctx: WordContext, journey_id: int) -> None:
    bans.refuse_banned(ctx)
    if (here := Party.find(ctx)) and here.journey.id == journey_id:
        raise Refused("That party is on its way again already. Its scene is further down.")
    party = next((each for each in camps.of(ctx) if each.journey.id == journey_id), None)
    if party is None:
        where = typed(ctx, "wordquest")
        raise Refused(md("That camp is gone, or isn't yours. {} lists any that you have.", where))
    activity.claim(ctx)
    for traveller in list(party.travellers):
        member = ctx.find_member(traveller.member)
        if member and bans.is_banned(ctx, member):
            party.remove(traveller)
    party.journey.channel, party.journey.camped_at = ctx.channel.id, None
    ctx.reply(md("Back to **{}**, with {}.", party.quest.title, party.names(party.travellers)))
    _open_vote(party)
