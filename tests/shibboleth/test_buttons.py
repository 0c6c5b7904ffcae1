"""Playing by thumb alone."""

import pytest


def confirm_word(person, message, word):
    menu = person.click(message, "Guess word").message
    person.click(menu, "Choose a word", word)
    return menu


def confirm_team(person, message, *names):
    menu = person.click(message, "Guess team").message
    person.click(menu, "Choose your teammates", *names)
    return menu


def test_five_friends_finish_a_round_by_following_the_messages(parlor):
    ann, *friends = (parlor.member(name) for name in ("Ann", "Bob", "Cat", "Dan", "Eve"))
    eve = friends[-1]
    eve.close_dms()
    assert "/shibboleth join" in parlor.owner.slash("/games enable", game="shibboleth").text
    lobby = ann.slash("/shibboleth join").message
    assert lobby.labels == ["Join", "Leave", "Start"]
    for friend in friends:
        assert "Tap Join" in lobby.text
        friend.click(lobby, "Join")
    assert "Players (5)" in lobby.text
    eve.click(lobby, "Start")

    board, pointer = (m for m in parlor.general.messages if not m.deleted and not m.private)
    assert board.pinned
    assert pointer.pinged == {eve.mention}
    shown = eve.click(pointer, "Show my word")
    assert shown.private
    told = {each.member.name: each.click(board, "Show my word").text for each in (ann, *friends)}
    mates = [name for name, text in told.items() if text == shown.text and name != "Eve"]
    menu = confirm_team(eve, shown.message, *mates)
    eve.click(menu, "Yes, guess it")
    parlor.advance(45)

    words, result, next_lobby = parlor.general.bot_said
    assert "Round 1 is over" in words
    assert "✅" in result
    assert "lobby for round 2" in next_lobby


def test_a_pick_does_nothing_until_it_is_confirmed(table, ann):
    board = table.play()
    menu = confirm_word(ann, board, "plum")
    assert menu.private
    assert "word is plum?" in menu.text
    ann.click(menu, "Back")
    ann.click(menu, "Choose a word", "pear")
    team = confirm_team(ann, board, "Bob")
    ann.click(team, "Back")
    assert team.labels == ["Choose your teammates"]
    assert table.shown() == [board]
    ann.click(menu, "Yes, guess it")
    assert (menu.text, menu.labels) == ("You guessed pear. See how it went in #general.", [])
    assert "✅" in table.result


def test_picking_ones_own_word_is_refused_in_private(table, ann):
    menu = ann.click(table.play(), "Guess word").message
    refusal = ann.click(menu, "Choose a word", "apple")
    assert refusal.private
    assert "your own word" in refusal.text
    assert menu.labels == ["Choose a word"]


def test_a_hundred_words_are_paged_over_four_menus(table, ann):
    table.seat(3)
    ann.say("!nw 100")
    board = ann.slash("/shibboleth start").message
    listed = board.embeds[0]["description"].split(" · ")
    [menu] = ann.click(board, "Guess word").messages
    pages = [[each["label"] for each in control["options"]] for control in menu.controls]
    assert pages == [listed[first : first + 25] for first in (0, 25, 50, 75)]
    word = next(each for each in reversed(listed) if f"is {each}." not in ann.dms[0])
    ann.click(menu, f"From {listed[75]} to {listed[99]}", word)
    ann.click(menu, "Yes, guess it")
    assert f"@Ann guessed the word {word}:" in table.result


@pytest.mark.parametrize(
    ("count", "option", "picks", "alone"),
    [
        (2, "!sk 1", (1, 1), True),
        (3, "!sk 0", (1, 1), True),
        (3, "!sk 1%", (1, 2), True),
        (4, "!sk 0", (1, 1), False),
        (5, "!sk 1", (1, 2), False),
        (12, "!mg 3", (2, 2), False),
        (12, "!mg 6", (5, 5), False),
    ],
)
def test_the_team_menu_takes_only_legal_sizes(table, ann, count, option, picks, alone):
    menu = ann.click(table.play(count, option), "Guess team").message
    choice = menu.controls[0]
    assert (choice["min_values"], choice["max_values"]) == picks
    assert len(choice["options"]) == count - 1
    assert ("Just me" in menu.labels) == alone


def test_a_slash_team_guess_with_no_names_opens_the_menu(table, bob):
    table.play(3, "!vd 0")
    menu = bob.slash("/shibboleth guessteam").message
    assert menu.private
    bob.click(menu, "Just me")
    assert table.results == []
    bob.click(menu, "Yes, guess it")
    assert "Winner: @Bob" in table.result


def test_players_of_one_name_can_be_told_apart(table, ann, bob, cat):
    bob.member.nickname = cat.member.nickname = "Sam"
    menu = ann.click(table.play(4), "Guess team").message
    assert [each["label"] for each in menu.controls[0]["options"]] == [
        f"Sam ({bob.member.user.username})",
        f"Sam ({cat.member.user.username})",
        "Dan",
    ]


def test_no_control_from_one_round_acts_on_the_next(table, ann, bob):
    board = table.play(3)
    old = [
        (ann.say("!words").answers[0], [("Show my word",), ("Guess word",), ("Guess team",)]),
        (ann.click(board, "Guess word").message, [("Choose a word", "pear")]),
        (ann.click(board, "Guess team").message, [("Choose your teammates", "Cat"), ("Just me",)]),
        (confirm_word(ann, board, "pear"), [("Yes, guess it",), ("Back",)]),
        (confirm_team(ann, board, "Cat"), [("Yes, guess it",), ("Back",)]),
    ]
    ann.say("!pause")
    old.append((ann.say("!status").answers[0], [("Unpause",)]))
    table.abandon()
    for then in ("!rn", "!start"):
        bob.say(then)
        before = table.channel.bot_said
        for message, clicks in old:
            for click in clicks:
                refusal = ann.click(message, *click)
                assert refusal.private
                assert "That was for round 1, which is over." in refusal.text
        assert table.channel.bot_said == before


def test_a_lobby_that_was_left_behind_cannot_start_or_change_a_later_round(table, ann, dan):
    table.seat(3)
    old = table.lobby
    ann.say("!s")
    table.abandon()
    old.deleted = False  # as if the request to delete it had been lost
    for person, label in ((ann, "Start"), (ann, "Leave"), (dan, "Join")):
        assert "round 1, which is over" in person.click(old, label).text
    assert "Players (3)" in table.last


def test_taps_that_just_miss_the_start_still_make_sense(table, ann, bob, dan):
    table.seat(3)
    lobby = table.lobby
    with table.parlor.at_once():
        ann.click(lobby, "Start")
        second = bob.click(lobby, "Start")
        dan.click(lobby, "Join")
    assert "Round 1 is on already" in second.text
    assert "@Dan will be in the next round" in table.last


def test_a_confirmation_is_checked_again_when_it_is_given(table, ann, bob):
    board = table.play()
    word, team = confirm_word(ann, board, "pear"), confirm_team(ann, board, "Cat")
    bob.say("!gt dan")
    assert "guessed already" in ann.click(team, "Yes, guess it").text
    bob.say("!pause")
    assert "paused" in ann.click(word, "Yes, guess it").text
    bob.say("!unpause")
    table.parlor.restart()
    ann.click(word, "Yes, guess it")
    assert "@Ann guessed the word pear" in table.result


def test_closed_dms_earn_one_pointer_to_the_button(table, eve):
    eve.close_dms()
    table.play()
    eve.say("!word")
    [pointer] = [each for each in table.shown() if "can't DM you" in each.text]
    assert pointer is table.shown()[-1]
    assert "is apple" in eve.click(pointer, "Show my word").text


def test_autocomplete_offers_the_list(table, ann):
    assert ann.start_typing("/shibboleth guessword", word="").choices == {}
    table.play()
    offered = ann.start_typing("/shibboleth guessword", word="P").choices
    assert list(offered) == ["pear", "plum", "apple"]
