from parlorbot_sandbox.discord.people import Person


def test_a_first_chain_has_no_record_to_pass_but_ends_as_the_record(chain, cat):
    assert [move.answer for move in chain("apple eagle echo")] == ["", "", ""]
    assert "That chain is the channel's new record!" in cat.say("zebra").answer


def test_passing_the_record_is_announced_once_per_chain(chain, cat):
    chain("apple eagle")
    cat.say("zebra")
    assert [move.answer for move in chain("mango onion night tiger")] == [
        "",
        "",
        "🏆 New record! @Ann passed the old record of 2 words. Keep it going!",
        "",
    ]


def test_a_chain_that_only_equals_the_record_is_no_record(chain, cat):
    chain("apple eagle")
    cat.say("zebra")
    chain("mango onion")
    assert "record" not in cat.say("zebra").answer
    assert "Length: 0 · Record: 2" in cat.slash("/snake current").text


def test_a_restored_chain_does_not_announce_its_record_again(snake, chain, cat):
    chain("apple")
    cat.say("zebra")
    chain("mango onion")
    cat.say("zebra")
    snake.owner.slash("/snake restore")
    assert [move.answer for move in chain("night")] == [""]


def test_breaks_and_records_go_to_the_log(snake, chain, cat):
    log = snake.channel("snake-events")
    snake.enable("snake", log_channel="snake-events")
    chain("apple")
    cat.say("zebra")
    chain("mango onion")
    assert log.bot_said == [
        "💥 In #general, @Cat broke the chain at 1 word: zebra doesn't start with E.\n"
        "🏆 That chain is the channel's new record!",
        "🏆 New record in #general: @Bob passed the old record of 1 word.",
    ]


def test_a_log_that_the_bot_cannot_write_to_stops_nothing(snake, chain, cat):
    snake.discord.deny_bot(snake.channel("snake-events"), "SEND_MESSAGES")
    snake.enable("snake", log_channel="snake-events")
    chain("apple")
    assert "broke the chain" in cat.say("zebra").answer


def test_stats_count_words_mistakes_and_the_longest_word(snake, chain, ann, cat):
    chain("apple eagle elephant tiger rat")
    ann.say("zebra")
    expected = "@Ann: 3 words · 1 mistake · longest word: elephant"
    assert ann.slash("/snake stats").text == expected
    assert cat.slash("/snake stats", member=ann).text == expected
    assert cat.say("!stats ann").answer == expected
    assert cat.slash("/snake stats").text == "@Cat hasn't played Snake here yet."


def test_the_leaderboard_ranks_by_words_and_shares_ties(snake, chain, cat):
    assert "Nobody has played a word yet" in cat.slash("/snake top").text
    chain("apple eagle echo")
    cat.say("onion")
    assert cat.slash("/snake top").text.splitlines() == [
        "Snake leaderboard",
        "🥇 Ann · 2 words · 0 mistakes",
        "🥈 Bob · 1 word · 0 mistakes",
        "🥈 Cat · 1 word · 0 mistakes",
    ]


def test_the_leaderboard_stops_at_ten(snake, cat):
    for number, letter in enumerate("abcdefghijkl"):
        snake.member(f"Player {number}").say(f"e{letter}e")
    assert len(cat.slash("/snake top").text.splitlines()) == 1 + 10


def test_figures_belong_to_a_server(snake, chain, ann):
    chain("apple")
    other_owner = Person.owning(snake.discord, snake.discord.add_server("Other"))
    other_owner.slash("/games enable", game="snake")
    assert "Nobody has played" in other_owner.slash("/snake top").text
