"""The kit, as a stranger's game would use it."""

from types import SimpleNamespace

import pytest

from parlorbot import Button, Embed, kit
from support.toys import start, toy


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (kit.count(1, "word"), "1 word"),
        (kit.count(1200, "loss", "losses"), "1,200 losses"),
        (kit.listing(["a*", "b", "c"], "or"), r"a\*, b or c"),
        (kit.lines(["a_", "", "b"]), "a\\_\nb"),
        (kit.dotted("a", "", "b"), "a · b"),
        (kit.mention(None), "Someone"),
        (kit.timestamp(99.6, "d"), "<t:100:d>"),
        (kit.countdown(SimpleNamespace(now=100), 45), "<t:145:R>"),
        (kit.duration(7505), "2 hours 5 minutes"),
        (kit.duration(3605), "1 hour"),
        (kit.duration(0), "0 seconds"),
        (kit.chains.quote("a" * 30 + "b" * 30), f"**{'a' * 30}…{'b' * 10}**"),
    ],
)
def test_text(written, expected):
    assert written == expected


def test_a_cooldown_is_each_members_own_and_outlasts_a_restart(open_parlor):
    game = toy()
    rest = kit.Cooldown(game, "rest")

    @game.command
    def dig(ctx):
        """Dig."""
        rest.use(ctx, 90, ctx.member.id)
        ctx.reply("Gold!")

    parlor = start(open_parlor, game)
    ann, bob = parlor.member("Ann"), parlor.member("Bob")
    assert ann.say("!dig").answer == bob.say("!dig").answer == "Gold!"
    parlor.restart(downtime=20)
    assert ann.say("!dig").answer == "That was too soon. Try again in 1 minute 10 seconds."
    parlor.forget(bob)
    assert parlor.traces_of(bob) == []
    parlor.advance(70)
    assert ann.say("!dig").answer == "Gold!"


def test_a_rate_limit_counts_only_what_lies_within_it():
    limit = kit.RateLimit(times=2, seconds=60)
    assert [limit.is_reached([0, 30], now) for now in (59, 60)] == [True, False]


@pytest.fixture
def scores():
    return {}


@pytest.fixture
def board(open_parlor, scores):
    game = toy()

    def draw(ctx, page):
        best = sorted(scores.items(), key=lambda each: -each[1])
        own = (ctx.member.id, 99, "yours") if ctx.member.name == "Me" else None
        table = page.lines(((it, n, kit.count(n, "pt")) for it, n in best[: page.limit]), own=own)
        return Embed("Top", table) if table else None

    leaders = kit.Leaderboard(game, "turn", draw, size=2)

    @game.command
    def top(ctx):
        """Show the leaders."""
        leaders.show(ctx, if_empty="Nobody yet.")

    return start(open_parlor, game)


def score(parlor, scores, **points):
    for name, number in points.items():
        member = parlor.member(name)
        member.say("!top")
        scores[member.id] = number


def test_a_leaderboard_has_no_buttons_until_it_has_a_second_page(board, scores):
    assert board.owner.say("!top").answer == "Nobody yet."
    score(board, scores, Ann=5, Bob=0)
    message = board.member("Me").slash("/toy top").message
    assert message.text == "Top\n🥇 Ann · 5 pts\n#2 Bob · 0 pts\n#99 Me · yours"
    assert message.labels == []


def test_pages_turn_both_ways_and_a_tie_keeps_its_rank_across_them(board, scores):
    score(board, scores, Ann=5, Bob=4, Cat=4, Dan=2, Eve=1)
    message = board.owner.slash("/toy top").message
    board.restart()
    board.owner.click(message, "Next ▶")
    assert message.text == "Top\n🥈 Cat · 4 pts\n#4 Dan · 2 pts"
    board.owner.click(message, "Next ▶")
    assert (message.text, message.labels) == ("Top\n#5 Eve · 1 pt", ["◀ Previous"])
    board.owner.click(message, "◀ Previous")
    assert message.labels == ["◀ Previous", "Next ▶"]
    for each in list(scores)[1:]:
        del scores[each]
    board.owner.click(message, "Next ▶")
    assert (message.text, message.labels) == ("Top\n🥇 Ann · 5 pts", [])


@pytest.fixture
def table(open_parlor):
    game, row = toy(), SimpleNamespace(messages_below=0, save=lambda: None)

    def draw(ctx, row):
        return ["The card.", Button("Tap", tap)]

    card = kit.Card(game, "card", lambda ctx: row if ctx.holds_channel else None, draw)
    game.on_message(lambda ctx, message: card.count_message(row))

    @game.button
    @game.command
    def tap(ctx):
        """Refresh the card."""
        card.keep_in_view(ctx, row)

    @game.command
    def deal(ctx):
        """Show the card."""
        ctx.claim()
        card.show(ctx, row, ctx.reply)

    @game.command
    def end(ctx):
        """Retire the card."""
        card.retire(ctx, *draw(ctx, row))
        ctx.release()

    parlor = start(open_parlor, game)
    parlor.owner.slash("/toy deal")
    return parlor


def cards(parlor):
    return [it for it in parlor.general.messages if it.text == "The card." and not it.deleted]


def test_a_deleted_card_comes_back_once_by_itself(table):
    [first] = cards(table)
    table.discord.purge(table.owner.say("chat"), first)
    table.advance(2)
    [second] = cards(table)
    with table.requests() as made:
        table.advance(60)
    assert (second.labels, made) == (["Tap"], [])


def test_a_card_that_was_deleted_unseen_comes_back_at_its_next_change(table):
    with table.stopped():
        table.owner.delete(*cards(table))
    table.owner.say("!tap")
    assert len(cards(table)) == 1


def test_a_buried_card_moves_down_and_its_old_buttons_go(table):
    [first] = cards(table)
    for chat, has_moved in [(5, False), (1, True)]:
        for _ in range(chat):
            table.owner.say("chat")
        table.owner.click(first, "Tap")
        assert first.deleted is has_moved
    with table.requests() as made:
        table.advance(60)
    [second] = cards(table)
    table.owner.click(second, "Tap")
    assert (made, table.general.messages[-1], cards(table)) == ([], second, [second])


def test_a_retired_card_loses_its_buttons_and_may_be_deleted(table):
    [card] = cards(table)
    table.owner.say("!end")
    assert card.labels == []
    table.owner.delete(card)
    table.advance(60)
    assert cards(table) == []
