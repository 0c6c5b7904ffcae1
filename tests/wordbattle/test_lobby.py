import pytest

from parlorbot_sandbox.discord.permissions import BITS


def test_the_lobby_is_one_message_that_keeps_up(arena, ann, bob, cat):
    ann.say("!wordbattle")
    moves = [bob.say("JOIN"), cat.say("!join"), bob.say("rounds 7"), cat.say("leave")]
    assert [move.reactions for move in moves] == [["✅"], ["✅"], ["✅"], ["👋"]]
    assert arena.shown == [arena.lobby]
    assert "the most of 7 words" in arena.lobby.text
    assert "2 fighters\nAnn · level 1 Blank Page\nBob · level 1" in cat.say("players").answer


def test_it_can_all_be_done_by_buttons(arena, ann, bob, cat):
    lobby = ann.slash("/wordbattle battle").message
    for each in (bob, cat):
        each.click(lobby, "Join")
    cat.click(lobby, "Leave")
    bob.click(arena.more(bob), "Switch to Last Man Standing")
    refused = bob.click(lobby, "Start")
    assert (refused.text, refused.private) == ("Only @Ann can start this battle.", True)
    ann.click(lobby, "Start")
    assert lobby.deleted
    assert "Last Man Standing: @Ann vs @Bob\n" in arena.last.text
    assert arena.last.pinged == {ann.mention, bob.mention}


def test_the_lobby_has_four_buttons_and_more_offers_each_person_their_own(arena, ann, bob, cat):
    arena.open(ann, bob)
    assert arena.lobby.labels == ["Join", "Leave", "Start", "More"]
    leaders, fighters, spectators = map(arena.more, (ann, bob, cat))
    assert fighters.labels == ["Switch to Last Man Standing", "Extras", "Offer an ante", "Partners"]
    assert leaders.labels == [*fighters.labels, "Abort"]
    assert spectators.labels == ["Extras", "Bet", "Cheer"]
    bob.click(fighters, "Switch to Last Man Standing")
    assert "Switch to Rounds" in fighters.labels
    assert arena.shown == [arena.lobby]
    ann.click(leaders, "Abort")
    assert (leaders.labels, arena.is_fighting) == ([], False)
    assert "has closed" in cat.click(spectators, "Bet").text


def test_it_can_all_be_done_by_slash_commands(arena, ann, bob):
    ann.slash("/wordbattle battle")
    used = [
        bob.slash("/wordbattle lobby join"),
        bob.slash("/wordbattle lobby team", name="Red"),
        ann.slash("/wordbattle lobby rounds", number=1),
        ann.slash("/wordbattle lobby mode", mode="rounds"),
        ann.slash("/wordbattle lobby start"),
    ]
    assert all(each.private for each in used)
    arena.parlor.advance(4)
    assert "Team Red wins" in arena.solve(bob)


def test_without_the_right_to_react_it_answers_in_words(arena, ann, bob):
    arena.channel.denied[arena.parlor.discord.bot.id] = BITS["ADD_REACTIONS"] | BITS["EMBED_LINKS"]
    arena.parlor.restart()
    ann.say("!wordbattle")
    assert bob.say("join").answer == "You're in."
    assert "2 fighters" in arena.lobby.content


def test_only_in_a_lobby_do_commands_work_without_the_prefix(arena, ann, bob, cat):
    assert cat.say("join").answers == []
    arena.open(ann, bob)
    for chat in ("join us, Cat", "start already", "leave me alone", "team up, anyone?"):
        said = ann.say(chat)
        assert (said.answers, said.reactions) == ([], [])
    ann.say("start")
    for word in ("join", "leave", "abort", "players"):
        assert bob.say(word).answers == []
    assert "has begun" in cat.say("!join").answer


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("rounds 0", "from 1 to 10"),
        ("rounds 11", "from 1 to 10"),
        ("mode chess", "mode rounds for Rounds or mode lms for Last Man Standing"),
        ("team @everyone", "can't hold a mention"),
        ("team <@123456789012345678>", "can't hold a mention"),
        ("team " + "x" * 33, "1 to 32 characters"),
        ("team \u200b", "1 to 32 characters"),
        ("join", "in already"),
        ("start", "Only @Ann can start"),
        ("abort", "Only @Ann can close"),
        ("!wordbattle", "Type join"),
        ("!word", "Type join"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(arena, ann, bob, line, answer):
    arena.open(ann, bob)
    before = arena.lobby.text
    said = bob.say(line)
    assert answer in said.answer
    assert (arena.lobby.text, said.answers[0].pinged) == (before, set())


def test_onlookers_have_no_say(arena, ann, bob):
    arena.open(ann)
    assert "Type join first" in bob.say("mode lms").answer
    assert "Type join first" in bob.say("rounds 9").answer
    assert "aren't in" in bob.say("leave").answer


def test_it_takes_two_sides(arena, ann, bob):
    arena.open(ann)
    assert "needs two sides" in ann.say("start").answer
    ann.say("team **Red** {x}")
    bob.say("team  **RED**  {X}")
    assert "Team **Red** {x}\n└ Ann · level 1 Blank Page\n└ Bob" in arena.lobby.text
    assert "all one team" in ann.say("start").answer
    bob.say("team none")
    assert "@Ann vs @Bob" in ann.say("start").answer


def test_the_lobby_passes_to_the_next_in_line_and_closes_when_empty(arena, ann, bob):
    arena.open(ann, bob)
    ann.say("leave")
    assert "@Bob begins with start" in arena.lobby.text
    assert "Everyone has left" in bob.say("leave").answer
    assert not arena.is_fighting


def test_its_leader_or_a_manager_may_abort(arena, ann, owner):
    for closer in (ann, owner):
        arena.open(ann)
        assert "closed the lobby" in closer.say("abort").answer
        assert not arena.is_fighting


def test_it_closes_after_5_minutes_of_uptime(arena, ann):
    arena.open(ann)
    arena.parlor.advance(200)
    arena.parlor.restart(downtime=3600)
    assert f"Closes <t:{round(arena.parlor.now + 100)}:R>" in arena.lobby.text
    arena.parlor.advance(99)
    assert arena.is_fighting
    arena.parlor.advance(1)
    [notice] = arena.shown
    assert "Nobody started the battle in 5 quiet minutes" in notice.text
    assert "Unscramble" in ann.say("!word").answer


def test_a_full_lobby_says_so_and_its_battle_fits_discords_limits(arena):
    people = [arena.parlor.member(f"{number:_>32}") for number in range(21)]
    arena.open(*people[:20])
    assert "holds 20 fighters" in people[20].say("join").answer
    for number, each in enumerate(people[:20]):
        each.say(f"team {number:*>32}")
    people[0].say("mode lms")
    people[0].say("start")
    arena.parlor.advance(4 + 70)
    assert arena.card.text.count("5/5 HP") == 20
    arena.solve(people[0])
    assert arena.parlor.owner.say("!abort").answer.count(" gold") == 20


def test_fight_again_keeps_the_terms_and_lets_others_in(arena, ann, bob):
    arena.fight(ann, bob, mode="lms")
    arena.solve(ann)
    report = arena.last
    bob.click(report, "Fight again")
    ann.click(report, "Fight again")
    assert "Last Man Standing: @Bob vs @Ann" in bob.say("start").answer
