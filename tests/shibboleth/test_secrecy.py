"""Until a round ends, nothing public may depend on its words, its teams or its skew."""

from random import Random

import pytest
import structlog

from parlorbot.plugins import discover
from parlorbot_sandbox.parlor import Parlor
from parlorbot_shibboleth import rules
from parlorbot_shibboleth.models import Round


def play(parlor, count):
    """All that can be done without ending the round. Returns the deal."""
    parlor.role("Playing Shibboleth")
    parlor.enable("shibboleth", skew=0.5, log_channel=parlor.channel("log").mention)
    players = [parlor.member(f"Player {letter}") for letter in "ABCDEFGH"[:count]]
    first, second, onlooker = players[0], players[1], parlor.member("Onlooker")
    second.close_dms()
    for player in players:
        player.say("!join")
    board = first.slash("/shibboleth start").message
    round = Round.get()

    def look_around():
        for person in (first, second, onlooker):
            for command in ("st", "w", "p", "rn", "sk", "word", "howguess", "stats", "top", "gw x"):
                person.say(f"!{command}")
            person.slash("/shibboleth word")
            person.start_typing("/shibboleth guessword", word="")
            for label in board.labels:
                person.click(board, label)

    look_around()
    dm = first.dm_messages[0]
    first.click(dm, "Guess team")
    for word in round.words:
        first.click(first.click(dm, "Guess word").message, "Choose a word", word)
    sizes = rules.guess_sizes(count, round.options)
    for size in set(range(1, count + 1)) - set(sizes):
        first.say("!gt " + " ".join(each.mention for each in players[:size]))
    for word in round.words:
        first.click(first.click(board, "Guess word").message, "Choose a word", word)
    for player, own in zip(players, round.deal.hands, strict=True):
        player.slash("/shibboleth guessword", word=own)
    first.say("!gt")
    first.say("!abandon")
    second.say("still here")
    onlooker.say("!join")
    second.say("!leave")
    first.say("!gt " + " ".join(each.mention for each in players[: sizes[-1]]))
    parlor.advance(5)
    second.say("!abandon")
    second.say("!pause")
    look_around()
    second.say("!unpause")
    parlor.restart(downtime=60)
    parlor.advance(39)
    look_around()
    return Round.get().deal


def public_record(parlor):
    """Every message that was ever public, as last edited, and all else that anyone could see."""
    world = parlor.discord
    messages = [each for each in world.messages.values() if each.channel.server]
    public = [each for each in messages if not each.private]
    requests = [each for each in parlor.api.exchanges if not each.path.startswith("/interactions")]
    dm_paths = {
        f"/channels/{id}/messages" for id, each in world.channels.items() if not each.server
    }
    return {
        "messages": [(m.content, m.embeds, m.components, m.pinged, m.deleted) for m in public],
        "requests": [
            (r.method, r.path, r.status, None if r.path in dm_paths else without_nonce(r.body))
            for r in requests
        ],
        "autocomplete": [each.choices for each in world.interactions.values()],
        "private menus": [m.components for m in messages if "Choose your teammates" in m.labels],
        "chance": parlor.random.getstate(),
    }


def without_nonce(body):
    return body | {"nonce": None} if isinstance(body, dict) else body


@pytest.mark.parametrize("count", [2, 3, 4, 5, 8])
def test_the_same_script_looks_the_same_whatever_the_secrets(tmp_path, monkeypatch, count):
    deals, records = [], []
    for seed in range(4):
        monkeypatch.setattr(rules, "Random", lambda _, seed=seed: Random(seed))
        (folder := tmp_path / str(seed)).mkdir()
        with structlog.testing.capture_logs([structlog.contextvars.merge_contextvars]) as logs:
            parlor = Parlor(discover().games, folder, logs)
            try:
                deals.append(play(parlor, count))
                records.append(public_record(parlor) | {"logs": list(logs)})
            finally:
                parlor.close()

    assert len({each.secrets for each in deals}) == 4
    assert len({each.team_of(0) for each in deals}) > 1
    if count <= 4:
        splits = {min(map(each.hands.count, each.secrets)) for each in deals}
        assert len(splits) == 2, "some were skewed and some not"
    for record in records[1:]:
        assert record == records[0]


def test_a_typed_guess_of_ones_own_word_gets_its_reason_by_dm_alone(table, ann):
    table.play()
    assert ann.say("!gw Apple").answer == ""
    assert "your own word" in ann.dms[-1]
    assert table.results == []


def test_with_closed_dms_the_channel_hears_neither_the_reason_nor_the_word(table, ann):
    table.play()
    ann.close_dms()
    notice = ann.say("!gw apple").answer
    assert notice.startswith("@Ann, that didn't count, and I couldn't DM you why. Use the slash")
    assert not any(word in notice for word in ("own", "word", "apple", "guess"))
    refusal = ann.slash("/shibboleth guessword", word="apple")
    assert refusal.private
    assert "your own word" in refusal.text


@pytest.mark.parametrize(("name", "options"), [("word", {}), ("guessword", {"word": "apple"})])
def test_a_slow_bot_does_not_think_aloud_about_a_secret(parlor, table, ann, name, options):
    table.play()
    with parlor.busy():
        used = ann.slash(f"/shibboleth {name}", **options)
        parlor.advance(2.5)
    assert "apple" in used.text
    assert all(each.private for each in used.sent)
