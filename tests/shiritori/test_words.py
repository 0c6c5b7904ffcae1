"""/check, the server's own lists, appeals, and looking things up."""

import pytest


@pytest.mark.parametrize(
    ("word", "answer"),
    [
        (
            "Eagles",
            "✅ eagles is a word, and not used yet. Go ahead!\neagle (noun): a large bird of prey",
        ),
        (
            "eagle",
            "🔁 eagle is a word, but it was played at turn 2. Playing it would end the game!",
        ),
        (
            "apple",
            "⏳ apple is a word, but it was played at turn 1. It wouldn't count now. apple do",
        ),
        (
            "lol",
            "⏳ lol is a word, and not used yet. It wouldn't count now. lol doesn't start with E.",
        ),
        ("eeggle", "❌ eeggle is not in my dictionary."),
        ("e", "❌ e is not in my dictionary. Single letters don't count."),
        ("eagle's", "❌ eagle's is not in my dictionary. Possessives don't count."),
        ("two words", "That would be taken as chat"),
    ],
)
def test_check_answers_privately(table, ann, word, answer):
    table.play("apple eagle")
    checked = ann.slash("/check", word=word)
    assert checked.private
    assert checked.text.startswith(answer)


def test_check_works_with_no_game_and_by_dm_when_typed(idle, ann):
    assert ann.say("!check mice").answers == []
    assert ann.dms[0].startswith("✅ mice is a word.\nmouse (noun): ")


def test_a_manager_keeps_the_servers_lists(parlor, table, ann):
    def words(command, **options):
        return parlor.owner.slash(f"/shiritori words {command}", **options).text

    assert words("allow", words="Azzz, “azzy” azzz") == "Allowed here from now on: azzz, azzy"
    words("deny", words="apple azzy")
    assert words("list").splitlines()[1:] == ["Allowed", "azzz", "Denied", "apple, azzy"]
    denied = ann.say("apple")
    assert "That word is not allowed in this server" in denied.answer
    assert denied.answers[0].labels == []
    assert "ant is on neither list" in words("remove", words="apple ant")
    assert "not allowed" in ann.say("apple").answer
    words("remove", words="APPLE")
    assert ann.say("apple").reactions == ["✅"]
    assert "Manage Server" in ann.slash("/shiritori words allow", words="azzz").text


def test_an_allowed_word_can_be_played(parlor, table, ann):
    parlor.owner.say("!shiritori words allow azzz")
    assert ann.say("azzz").reactions == ["✅"]


@pytest.mark.parametrize("words", ["good b4d", "🎉", ",", "a" * 46])
def test_a_word_that_could_never_be_played_is_refused_with_its_companions(parlor, idle, words):
    assert "can't be played" in parlor.owner.slash("/shiritori words allow", words=words).text
    assert "good" not in parlor.owner.slash("/shiritori words list").text


def test_the_lists_have_a_stated_size(parlor, idle):
    letters = "abcdefghij"
    words = " ".join(f"z{a}{b}{c}" for a in letters for b in letters for c in letters)
    parlor.owner.slash("/shiritori words allow", words=words)
    refusal = parlor.owner.slash("/shiritori words deny", words="apple")
    assert "The two lists hold 1,000 words in all" in refusal.text
    assert "zjjj" in parlor.owner.slash("/shiritori words list").text


def appeal(player, word):
    return player.click(player.slash("/check", word=word).message, "Appeal")


def test_an_appeal_goes_to_the_channel_and_one_click_allows_the_word(parlor, table, ann, bob):
    refusal = ann.say("azzz").answers[0]
    assert ann.click(refusal, "Appeal").private
    request = parlor.general.messages[-1]
    assert request.text == "⚖️ @Ann asks to allow azzz in Shiritori. A manager decides."
    assert "already appealed" in bob.click(refusal, "Appeal").text
    assert "Manage Server" in ann.click(request, "Allow").text
    parlor.restart()
    parlor.owner.click(request, "Allow")
    assert (request.text, request.labels) == ("⚖️ @Olive allowed azzz.", [])
    assert "allowed here now" in bob.click(refusal, "Appeal").text
    assert ann.say("azzz").reactions == ["✅"]


def test_with_a_log_channel_it_goes_there_and_the_ruling_comes_back(parlor, table, ann):
    log = parlor.channel("log")
    parlor.enable("shiritori", log_channel="log", allowed_channels="general")
    appeal(ann, "azzz")
    parlor.owner.click(log.messages[-1], "Turn down")
    assert parlor.general.bot_said[-1].startswith("⚖️ @Ann, @Olive turned down your appeal")
    assert ann.say("azzz").reactions == ["❌"]


def test_an_appeal_is_not_lost_in_a_log_that_the_bot_cannot_write_to(parlor, table, ann):
    parlor.discord.deny_bot(parlor.channel("log"), "SEND_MESSAGES")
    parlor.enable("shiritori", log_channel="log")
    appeal(ann, "azzz")
    assert "asks to allow azzz" in parlor.general.bot_said[-1]


def test_the_longest_word_fits_the_buttons(parlor, table, ann):
    appeal(ann, "ab" * 22 + "c")
    assert parlor.general.messages[-1].labels == ["Allow", "Turn down"]


def test_appeals_are_limited_each_day(parlor, table, ann):
    answers = []
    for letter in "abcdefghijk":
        parlor.advance(60)
        answers.append(appeal(ann, f"azz{letter}z").text)
    assert "I have asked" in answers[9]
    assert "10 appeals a day" in answers[10]
    parlor.advance(24 * 3600)
    assert "I have asked" in appeal(ann, "azzaz").text


def test_appeals_are_a_minute_apart(table, ann):
    appeal(ann, "azzz")
    assert "again in a minute" in appeal(ann, "azzy").text


def test_an_appeal_for_a_word_allowed_meanwhile_cannot_be_turned_down(parlor, table, ann):
    appeal(ann, "azzz")
    request = parlor.general.messages[-1]
    parlor.owner.say("!shiritori words allow azzz")
    parlor.owner.click(request, "Turn down")
    assert request.text == "⚖️ azzz has been allowed meanwhile."


def test_status(parlor, table, ann):
    assert "Last word: banana, the starting word" in ann.say("!status").answer
    table.play("apple elephant")
    assert ann.slash("/shiritori status").text.splitlines() == [
        "Words played: 2 · Average word: 6.5 letters",
        "Last word: elephant, by @Bob",
        "Next letter: T",
        "AI: none. /invite_ai brings one.",
    ]
    elsewhere = ann.at(parlor.channel("lounge")).say("!status")
    assert elsewhere.answer == "Shiritori is being played in #general."


def test_top_stats_and_rules(parlor, table, ann, bob, cat):
    assert "Nobody has played" in cat.slash("/shiritori top").text
    table.play("apple eagle elevate")
    bob.say("eagle")
    assert cat.slash("/shiritori top").text.splitlines()[1:] == [
        "People only",
        "🏆 Longest game: 3 turns",
        "#1 Ann · 2 words",
        "#2 Bob · 1 word",
    ]
    assert cat.slash("/shiritori stats", member=bob).text.splitlines() == [
        "@Bob: 1 word with people, 0 with an AI",
        "Longest word: eagle",
        "Games ended by a repeat: 1",
    ]
    assert "hasn't played" in cat.slash("/shiritori stats").text
    assert "Assassin plays words whose last letter" in cat.slash("/shiritori rules").text


def test_with_snake_on_too_shared_names_reach_the_holder(parlor, table, ann):
    parlor.enable("snake")
    assert "Shiritori" in ann.say("!top").answer
    assert "!shiritori top or !snake top" in ann.at(parlor.channel("lounge")).say("!top").answer
    assert "!shiritori end_shiritori" in ann.say("!shiritori end").answer
