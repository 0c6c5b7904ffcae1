import pytest

from support.help import read_help


def test_all_are_off_until_asked_for(arena, ann, bob):
    assert "✅" not in ann.say("!wordbattle extras").answer
    arena.fight(ann, bob)
    arena.solve(ann)
    said = arena.solve(ann, ending=" +double")
    assert "+100 points and" in said
    assert "🌟" not in said + arena.card.text


def test_by_text_slash_and_buttons(arena, ann):
    arena.open(ann)
    ann.say("extras Combos, ranked words")
    ann.say("extras combo off")
    assert (
        ann.slash("/wordbattle extras", names="specials").text
        == "Extras: Specials and Ranked words."
    )
    panel = ann.click(arena.more(ann), "Extras").message
    ann.click(panel, "Turn on turn-based")
    assert "Wordbattle: Turn-based" in arena.lobby.text
    assert "Turn off turn-based" in panel.labels
    ann.say("extras none")
    assert "✨" not in arena.lobby.text
    assert "Wordbattle: Rounds" in arena.lobby.text
    ann.say("extras all")
    assert arena.lobby.text.count("✨") == 3


def test_a_server_sets_what_lobbies_open_with_and_a_rematch_keeps_the_choice(
    arena, ann, bob, owner
):
    arena.parlor.enable("wordbattle", combo=True, specials=True, ranked_words=True, turn_based=True)
    arena.open(ann, bob)
    assert arena.lobby.text.count("✨") == 4
    ann.say("extras no specials turns")
    ann.say("start")
    owner.say("!abort")
    bob.click(arena.last, "Fight again")
    assert [name in arena.lobby.text for name in ("Combos", "Specials", "Turn-based")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("line", "answer"),
    [("extras combo chess", "chess is not an extra"), ("extras decay", "/games set wordbattle")],
)
def test_bad_names_are_explained_and_change_nothing(arena, ann, line, answer):
    arena.open(ann)
    assert answer in ann.say(line).answer
    assert "✨" not in arena.lobby.text


def test_only_fighters_choose_and_only_in_a_lobby(arena, ann, bob, cat):
    arena.open(ann, bob)
    assert "Type join first" in cat.say("extras combo").answer
    ann.say("start")
    assert "has begun" in ann.say("!extras combo").answer


def test_each_is_in_help(ann):
    page = read_help(ann, "wordbattle")
    for name in (
        "cheer",
        "bet",
        "ante",
        "combos",
        "specials",
        "ranked words",
        "turn-based",
        "decay",
    ):
        assert name in page


@pytest.mark.parametrize(
    ("levels", "low", "high"), [((1, 8), 4, 6), ((1, 17), 6, 8), ((21, 21), 8, 12)]
)
def test_ranked_words_follow_the_average_level(arena, ann, bob, levels, low, high):
    arena.parlor.enable("wordbattle", ranked_words=True, shortest_word=15, longest_word=15)
    for each, level in zip((ann, bob), levels, strict=True):
        arena.equip(each, level=level)
    arena.fight(ann, bob, rounds=6)
    assert f"{low} to {high} letters" in arena.shown[0].text
    while arena.is_fighting:
        assert low <= len(arena.word) <= high
        arena.solve(ann)
