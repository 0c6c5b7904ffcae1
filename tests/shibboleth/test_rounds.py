"""From the deal to the result, by typed and slash commands."""

import re

import pytest

from parlorbot_lexicon import nouns


def test_a_round_pins_fourteen_nouns_and_sends_each_player_one_of_two(table, ann):
    players = table.seat(5)
    ann.say("!s")
    [board] = table.pinned
    listed = board.embeds[0]["description"].split(" · ")
    assert len(set(listed)) == 14
    assert listed == sorted(listed)
    assert set(listed) <= set(nouns())
    assert board.labels == [
        "Show my word",
        "Guess word",
        "Guess team",
        "Join next",
        "Leave after this",
    ]
    dms = [table.parlor.discord.dm_channel(each.member.user).messages[0] for each in players]
    assert all(table.channel.mention in dm.content for dm in dms)
    words = [re.search(r"\*\*(.+)\*\*", dm.content)[1] for dm in dms]
    assert sorted(map(words.count, set(words))) == [2, 3]
    assert set(words) <= set(listed)


def test_the_next_round_unpins_the_last_list_and_keeps_the_players(table, ann):
    first = table.play()
    ann.say("!gw pear")
    assert (table.pinned, first.labels) == ([first], [])
    assert ann.say("!rn").answer == "The next round here is round 2."
    table.take_break()
    ann.slash("/shibboleth start")
    [second] = table.pinned
    assert "Round 2 · @Ann, @Bob, @Cat, @Dan and @Eve" in second.text
    assert ann.say("!roundnum").answer == "This is round 2."


@pytest.mark.parametrize(
    ("guess", "mark", "winners"),
    [
        ("!gw pear", "✅", "@Ann, @Cat and @Eve"),
        ("!GuessWord  **PEAR**.", "✅", "@Ann, @Cat and @Eve"),
        ("!gw plum", "❌", "@Bob and @Dan"),
        ("!gt cat EVE", "✅", "@Ann, @Cat and @Eve"),
        ("!guessteam Ann, @Cat, eve, eve", "✅", "@Ann, @Cat and @Eve"),
        ("!gt me, Cat and Eve", "✅", "@Ann, @Cat and @Eve"),
        ("!gt cat", "❌", "@Bob and @Dan"),
        ("!gt cat bob", "❌", "@Bob and @Dan"),
    ],
)
def test_a_guess_decides_the_round_and_all_is_revealed(table, ann, guess, mark, winners):
    table.play(5, "!vd 0")
    ann.say(guess)
    _, story, *teams, outcome = table.result.splitlines()
    assert story.startswith("@Ann guessed")
    assert mark in story
    assert teams == ["- apple: @Ann, @Cat and @Eve", "- pear: @Bob and @Dan"]
    assert outcome == f"🏆 Winners: {winners}"


def test_a_team_is_named_by_mention_username_or_a_nickname_with_spaces(table, ann, cat, eve):
    cat.member.nickname = "Salt and Me"
    table.play(5, "!vd 0")
    for names in (f"{cat.mention}{eve.mention}", f"salt AND me {eve.member.user.username}"):
        assert ann.slash("/shibboleth guessteam", members=names).private
        assert "✅" in table.result
        table.take_break()
        ann.say("!s")
    assert len(table.results) == 2


@pytest.mark.parametrize(
    ("guess", "reason"),
    [
        ("!gw banana", "banana isn't on the list"),
        ("!gw lemmon", "Did you mean lemon?"),
        ("!gw", "I need word"),
        ("!gt me", "2 or 3 people, counting you. That was 1 person"),
        ("!gt bob cat dan", "That was 4 people"),
        ("!gt olive", "@Olive isn't in this round"),
        ("!gt zed", "I don't know who zed is"),
        ("!gt twin", "twin could be"),
    ],
)
def test_a_bad_guess_says_why_and_costs_nothing(table, ann, bob, dan, guess, reason):
    bob.member.nickname = dan.member.nickname = "Twin"
    table.play()
    if "bob" in guess:
        guess = f"!gt {bob.mention} cat {dan.mention}"
    before = ann.say("!status").answer
    assert reason in ann.say(guess).answer
    assert ann.say("!status").answer == before


def test_a_players_name_wins_over_an_onlookers(table, ann):
    table.parlor.member("Cat").say("!stats")
    table.play(4, "!vd 0")
    ann.say("!gt cat")
    assert "✅" in table.result


def test_only_the_rounds_players_guess_or_see_a_word(table, fay, gus):
    table.play()
    gus.say("!join")
    for command in ("!gw pear", "!gt ann", "!word"):
        assert "You aren't in this round" in fay.say(command).answer
        assert "You're in the next round" in gus.say(command).answer
    assert table.results == []


def test_with_no_round_a_guess_says_how_to_get_one(table, ann):
    assert "/shibboleth join" in ann.say("!gw pear").answer
    ann.say("!j")
    assert "/shibboleth start" in ann.say("!gt bob").answer


def test_two_guesses_at_once_end_one_round(table, ann, bob):
    table.play()
    with table.parlor.at_once():
        ann.say("!gw pear")
        bob.say("!gw apple")
    [result] = table.results
    assert "@Ann guessed" in result.text


@pytest.mark.parametrize(("names", "mark"), [("cat eve", "✅"), ("cat bob", "❌")])
def test_in_a_big_round_a_team_guess_names_exactly_maxguess(table, ann, names, mark):
    assert "exactly 3 of your team" in table.play(7, "!vd 0").text
    assert "That was 4 people" in ann.say("!gt cat eve gus").answer
    assert "That was 2 people" in ann.say("!gt cat").answer
    ann.say(f"!gt {names}")
    assert "their team includes" in table.result
    assert mark in table.result


@pytest.mark.parametrize(
    ("guess", "outcome"),
    [
        ("!gw pear", "You all win!"),
        ("!gt bob cat", "You all win!"),
        ("!gw plum", "You all lose!"),
        ("!gt bob", "You all lose!"),
        ("!gt me", "You all lose!"),
    ],
)
def test_with_one_team_all_win_or_all_lose(table, ann, guess, outcome):
    table.play(3, "!skew 50%", "!vd 0", hands="apple apple apple")
    ann.say(guess)
    assert outcome in table.result
    assert "- pear: nobody" in table.result


def test_a_player_on_their_own_may_say_so(table, bob):
    table.play(3, "!vd 0")
    bob.say("!gt me")
    assert "@Bob guessed that nobody shares their word: ✅" in table.result
    assert "Winner: @Bob" in table.result


def test_the_word_can_be_had_again_in_private(table, ann, bob):
    table.play()
    shown = bob.slash("/shibboleth word")
    assert shown.private
    assert "is pear" in shown.text
    assert ann.say("!word").answer == ""
    assert ["is apple" in each for each in ann.dms] == [True, True]


def test_chat_is_left_alone(table, ann, fay):
    table.play()
    with table.parlor.requests() as made:
        ann.say("pear")
        fay.say("nac, but good luck")
    assert made == []


def test_statistics_count_decided_rounds(table, ann, bob, fay):
    assert "Nobody has finished a round" in ann.slash("/shibboleth top").text
    table.play(3)
    abandon = [(each, "!a") for each in table.people[:3]]
    for moves in ([(ann, "!gw pear")], [(ann, "!gt cat"), (bob, "!gw plum")], abandon):
        for player, move in moves:
            player.say(move)
        table.take_break()
        ann.say("!s")
    assert ann.slash("/shibboleth stats").text == "@Ann: 2 wins · 0 losses · 1 right guess of 1"
    theirs = ann.slash("/shibboleth stats", member=bob).text
    assert theirs == "@Bob: 0 wins · 2 losses · 0 right guesses of 1"
    assert "hasn't finished a round" in fay.say("!stats").answer
    assert ann.say("!top").answer.splitlines()[1:] == [
        "🥇 Ann · 2 wins · 0 losses · 1 right guess",
        "🥇 Cat · 2 wins · 0 losses · 0 right guesses",
        "#3 Bob · 0 wins · 2 losses · 0 right guesses",
    ]


def test_the_log_channel_gets_the_result_and_nothing_before(table, ann):
    log = table.parlor.channel("log")
    table.parlor.owner.slash("/games set", game="shibboleth", setting="log_channel", value="log")
    table.play()
    ann.say("!gt cat")
    assert log.bot_said == []
    table.parlor.advance(45)
    assert log.bot_said == [f"Shibboleth in #general:\n{table.result}"]


def test_the_rules_have_the_honour_code_and_the_customs(table, ann):
    rules = ann.slash("/shibboleth rules").text
    for piece in ("look things up", "privately", "edit", "cipher", "nac", "⭐", "🎣", "45-second"):
        assert piece in rules
    table.play(5, "!vd 0")
    how = ann.say("!howguess").answer
    assert "2 or 3 people" in how
    assert "no veto" in how
