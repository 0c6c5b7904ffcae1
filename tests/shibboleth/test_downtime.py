"""News that a crash cut off, and guesses that were typed while the bot was down."""

HOUR = 3600


def test_a_round_gets_its_list_and_its_words_after_a_crash(parlor, table):
    table.rig("apple pear apple")
    ann, bob, cat = table.seat(3)
    with parlor.crashing(HOUR):
        ann.slash("/shibboleth start")
    assert table.pinned == [table.find("Guess team")]
    assert [len(each.dms) for each in (ann, bob, cat)] == [1, 1, 1]
    assert [each for each in table.shown() if "Start" in each.labels] == []


def test_a_result_is_not_lost_and_the_round_does_not_look_live(parlor, table, ann):
    card = table.play()
    with parlor.crashing(HOUR):
        ann.say("!gw pear")
    assert (len(table.results), card.labels) == (1, [])


def test_nobody_keeps_the_playing_role(parlor, table):
    role = parlor.role("Playing Shibboleth")
    table.play()
    with parlor.crashing(HOUR):
        parlor.owner.slash("/games release")
    assert (table.wearing(role), table.pinned) == ([], [])


def test_the_first_guess_typed_in_the_veto_while_the_bot_was_down_decides(parlor, table, ann, bob):
    table.play()
    ann.say("!gt Cat Eve")
    with parlor.stopped(crash=True):
        parlor.advance(10)
        ann.say("!status")
        bob.say("!gw apple")
        late = ann.say("!gw pear")
        ann.say("!players")
        parlor.advance(HOUR)
    parlor.advance(60)
    assert len(table.results) == 1
    assert "Winners: @Bob and @Dan" in table.result
    assert [it.text[:8] for it in table.shown() if it.reply_to == late.id] == ["No round"]
    assert sum("I missed this command" in each.text for each in table.shown()) == 1


def test_a_missed_team_guess_opens_a_whole_veto(parlor, table, ann, cat, eve):
    table.play()
    with parlor.stopped():
        ann.say(f"!gt {cat.mention} {eve.mention}")
        parlor.advance(HOUR)
    parlor.advance(44.9)
    assert table.results == []
    parlor.advance(0.1)
    assert "Winners: @Ann" in table.result


def test_a_guess_that_was_edited_meanwhile_does_not_count(parlor, table, ann):
    table.play()
    with parlor.stopped():
        ann.edit(ann.say("!gw plum"), "!gw pear")
    assert table.results == []
    assert sum("I was away" in each.text for each in table.shown()) == 1


def test_without_the_history_players_are_told_to_guess_again(parlor, table, ann):
    table.play()
    parlor.discord.deny_bot(parlor.general, "READ_MESSAGE_HISTORY")
    with parlor.stopped():
        ann.say("!gw pear")
    assert table.last.endswith("If a move got no answer, send it again.")
