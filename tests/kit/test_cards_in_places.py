"""A card works in a shared match and in a game's own thread, as it does in a held channel."""

import pytest

from parlorbot import Button, Row, kit
from support.toys import start, toy


@pytest.fixture(params=["match", "thread"])
def scene(open_parlor, request):
    game, names = toy(), {}

    def draw(ctx, name):
        return [name, Row(Button("End", end))]

    card = kit.Card(game, "card", lambda ctx: names.get(ctx.match_id), draw)

    @game.command
    def deal(ctx, name: str):
        """Show a card in a new match."""
        ctx.claim(shared=True)
        names[ctx.match_id] = name
        card.show(ctx.thread(name, private=False) if request.param == "thread" else ctx, name)

    @game.button
    def end(ctx):
        card.retire(ctx, *draw(ctx, names.pop(ctx.match_id)))
        ctx.release()

    def cards(name):
        channel = parlor.general.thread(name) if request.param == "thread" else parlor.general
        return [it for it in channel.messages if it.text == name and not it.deleted]

    parlor = start(open_parlor, game)
    for name in ("one", "two"):
        parlor.owner.slash("/toy deal", name=name)
    return parlor, cards


def test_only_the_deleted_card_comes_back(scene):
    parlor, cards = scene
    [one], [two] = cards("one"), cards("two")
    parlor.owner.delete(one)
    parlor.restart(crash=True)
    parlor.advance(2)
    [again] = cards("one")
    assert (again.labels, cards("two")) == (["End"], [two])


def test_only_the_retired_card_loses_its_row(scene):
    parlor, cards = scene
    [one], [two] = cards("one"), cards("two")
    parlor.owner.click(one, "End")
    assert (one.labels, two.labels) == ([], ["End"])
