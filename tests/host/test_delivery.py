"""What was stored is seen: in order and once, whatever comes between the commit and Discord."""

import sqlite3
from contextlib import closing

import pytest

from parlorbot import Button, Embed, File, Menu, Rest, md
from parlorbot.engine import effect_json, effects
from parlorbot.storage.model import database
from parlorbot_sandbox.discord.rest import Fault
from parlorbot_snake.game import game as snake
from support.toys import Note, start, toy

game = toy()
HOUR = 3600


@game.command
def do(ctx, steps: Rest):
    """Do these things, such as post:A edit:B pin."""
    Note.create(text="done")
    for step in steps.split():
        verb, _, text = step.partition(":")
        {
            "say": lambda text: ctx.post(text),
            "reply": lambda text: ctx.reply(text, Button("Press", press), key="card"),
            "post": lambda text: ctx.post(text, key="card"),
            "edit": lambda text: ctx.edit("card", text),
            "delete": lambda _: ctx.delete("card"),
            "pin": lambda _: ctx.pin("card"),
            "unpin": lambda _: ctx.unpin("card"),
            "dm": lambda text: ctx.dm(ctx.member, text),
            "give": lambda _: ctx.give_role(ctx.member, ctx.server.roles[-1]),
            "take": lambda _: ctx.take_role(ctx.member, ctx.server.roles[-1]),
            "cheer": lambda _: ctx.post(md("Well done, {}!", ctx.member), ping=[ctx.member]),
            "name": lambda _: ctx.post(f"🏆{ctx.member.name} wins!"),
            "answer": lambda text: ctx.reply(text),
            "score": lambda text: ctx.post(Embed("Result", fields=[("Winner", text)])),
            "long": lambda _: ctx.post(" ".join(map(str, range(3000)))),
        }[verb](text)


@game.command
def fancy(ctx):
    """Post every kind of part."""
    picture = File("a.png", b"\x89PNG")
    embed = Embed("*T*", md("**b**"), fields=[("_n_", "v")], footer="*f*", colour=1, image=picture)
    menu = Menu("Pick", choose, options={"a": "A", "b": "B"}, picks=(1, 2))
    ctx.post("*x*", embed, Button("Press", press, style="danger"), menu, File("b.txt", b"b"))


@game.command
def ask(ctx):
    """Change nothing."""
    ctx.reply("An answer.")


@game.button
def press(ctx):
    Note.create(text="pressed")
    ctx.update("Pressed.")


@game.button
def choose(ctx, picks):
    ctx.reply("Chosen.")


@game.on_failure
def failed(ctx, failure):
    ctx.post(f"Failed: {failure.action} {failure.reason}")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


def ever_said(parlor):
    return [
        each.text for each in parlor.general.messages if each.author.is_bot and not each.private
    ]


def lose_the_answer(parlor, to):
    parlor.api.faults = lambda it: Fault(0, done_anyway=True) if to in it.path else None


def crash(parlor, downtime):
    with parlor.stopped(crash=True):
        parlor.api.faults = lambda _: None
        parlor.advance(downtime)


def test_everything_arrives_in_order_after_a_crash_and_only_once(parlor, ann):
    role = parlor.role("Hat")
    with parlor.crashing(HOUR):
        ann.say("!do say:One post:Two pin say:Three dm:Secret give")
    parlor.restart(crash=True)
    assert (parlor.general.bot_said, ann.dms) == (["One", "Two", "Three"], ["Secret"])
    assert [each.text for each in parlor.general.messages if each.pinned] == ["Two"]
    assert ann.member.roles == [role]
    assert "host_outbox" not in parlor.traces_of(parlor.server)


def test_every_part_comes_back_as_it_would_have_been_sent(parlor, ann):
    [live] = ann.say("!fancy").answers
    with parlor.crashing():
        said = ann.say("!fancy")
    [again] = said.answers
    for part in ("content", "embeds", "components", "files"):
        assert getattr(again, part) == getattr(live, part)


def test_the_stored_format_is_still_read():
    stored = (
        '{"kind": "post", "game": "toy", "channel_id": 1, "key": "k", "reply_to": null, "content": '
        '{"text": "**a**", "embeds": [], "files": [{"name": "a", "data": "YQ=="}], "ping": [2], '
        '"rows": [[["toy:0:press:0:", {"label": "Go", "style": "plain"}]]]}}'
    )
    post = effect_json.load(stored)
    assert (type(post), post.key, post.content.text) == (effects.Post, "k", "**a**")
    assert (post.content.files, post.content.rows[0][0][1].label) == ((File("a", b"a"),), "Go")


@pytest.mark.parametrize("downtime", [1, HOUR])
@pytest.mark.parametrize("steps", ["post:Hi", "dm:Hi", "long", "say:Hi say:Hi say:Hi"])
def test_what_arrived_just_before_the_crash_is_not_sent_again(parlor, ann, steps, downtime):
    def seen():
        return parlor.general.bot_said + ann.dms

    ann.say(f"!do {steps}")
    once = seen()
    lose_the_answer(parlor, "/messages")
    ann.say(f"!do {steps}")
    crash(parlor, downtime)
    assert sorted(seen()) == sorted(once * 2)


@pytest.mark.parametrize("clock_error", [-24 * HOUR, HOUR])
@pytest.mark.parametrize("got_through", [False, True])
def test_a_wrong_system_clock_neither_loses_nor_repeats_a_post(
    open_parlor, clock_error, got_through
):
    greeter = toy("greeter")

    @greeter.on_resume
    def greet(ctx):
        ctx.post("I am back.")

    parlor = start(open_parlor, greeter, held=True)
    with parlor.stopped():
        parlor.clock_error = clock_error
        parlor.advance(60)
    with parlor.stopped():  # the next post comes before the bot has seen any message
        parlor.advance(60)
        fault = Fault(0, done_anyway=got_through)
        parlor.api.faults = lambda it: fault if it.method == "POST" else None
    crash(parlor, HOUR)
    assert ever_said(parlor).count("I am back.") == 3


def test_without_the_history_a_nonce_covers_a_quick_restart(parlor, ann):
    parlor.discord.deny_bot(parlor.general, "READ_MESSAGE_HISTORY")
    lose_the_answer(parlor, "/messages")
    ann.say("!do post:Hi")
    crash(parlor, 30)
    assert parlor.general.bot_said == ["Hi"]


@pytest.mark.parametrize("got_through", [False, True])
def test_a_public_answer_is_seen_once_and_keeps_its_key(parlor, ann, got_through):
    parlor.api.faults = lambda _: Fault(0, done_anyway=got_through)
    ann.slash("/toy do", steps="reply:Board")
    crash(parlor, HOUR)
    ann.say("!do edit:Changed")
    assert ever_said(parlor) == ["Changed"]


def test_a_clicked_message_is_updated_after_a_crash(parlor, ann):
    [board] = ann.say("!do reply:Board").answers
    with parlor.crashing():
        ann.click(board, "Press")
    assert (board.text, board.labels) == ("Pressed.", [])


def test_what_has_been_superseded_is_dropped(parlor, ann):
    parlor.role("Hat")
    ann.say("!do post:Old")
    with parlor.requests() as made, parlor.crashing():
        ann.say("!do edit:A edit:B pin unpin give take")
        ann.say("!do post:Passing pin edit:C delete post:New")
    assert ever_said(parlor) == ["B", "New"]
    assert [it.method for it in made if it.method != "GET"].count("PUT") == 0
    assert sum(each.method == "PATCH" for each in made) == 1


def test_a_superseded_post_that_did_arrive_is_deleted(parlor, ann):
    lose_the_answer(parlor, "/messages")
    ann.say("!do post:Passing")
    ann.say("!do delete")
    crash(parlor, HOUR)
    assert (ever_said(parlor), parlor.general.bot_said) == (["Passing"], [])


def test_an_answer_that_changed_nothing_costs_no_write_and_is_not_sent_late(parlor, ann):
    ann.say("!ask")
    with parlor.queries() as run:
        ann.say("!ask")
    assert [each for each in run if each.startswith(("INSERT", "UPDATE", "DELETE"))] == []
    with parlor.crashing():
        said = ann.say("!ask")
    assert said.answers == []


def test_a_chain_move_costs_one_request_and_nothing_in_the_outbox(open_parlor):
    parlor = start(open_parlor, snake)
    parlor.enable("snake", update_topic=False, allow_consecutive=True)
    parlor.owner.say("!snake add")
    parlor.owner.say("apple")
    with parlor.requests() as made, parlor.queries() as run:
        parlor.owner.say("eagle")
    written = [sql.split('"')[1] for sql in run if sql.startswith(("INSERT", "UPDATE", "DELETE"))]
    assert len(made) == 1
    assert sorted(written) == ["host_claim", "snake_chain", "snake_player", "snake_used_word"]


@pytest.mark.parametrize("fault", [Fault(503), Fault(0), Fault(502, done_anyway=True)], ids=str)
def test_what_matters_outlasts_ten_minutes_of_errors(parlor, ann, fault):
    parlor.api.faults = lambda _: fault
    ann.say("!do say:One say:Two dm:Secret")
    parlor.advance(600)
    parlor.api.faults = lambda _: None
    parlor.advance(40)
    assert (parlor.general.bot_said, ann.dms) == (["One", "Two"], ["Secret"])


def test_a_reconnection_sends_nothing_twice_that_is_still_on_its_way(parlor, ann):
    parlor.api.latency = 2
    ann.say("!do say:One say:Two")
    with parlor.disconnected(resume=False):
        pass
    parlor.advance(60)
    assert parlor.general.bot_said == ["One", "Two"]


@pytest.mark.parametrize("name", ["Zelda", "game", "_z_"])
@pytest.mark.parametrize("crashes", [False, True])
def test_an_erased_member_is_gone_from_what_waits_and_the_news_still_comes(parlor, name, crashes):
    parlor.role("Hat")
    leaver = parlor.member(name)
    parlor.api.faults = lambda it: None if "/interactions/" in it.path else Fault(503)
    leaver.say("!do cheer name say:News dm:Secret give")
    parlor.forget(leaver)
    assert parlor.traces_of(leaver) == []
    if crashes:
        crash(parlor, 0)
    parlor.api.faults = lambda _: None
    parlor.advance(1)
    assert parlor.general.bot_said == ["Well done, Someone!", "🏆Someone wins!", "News"]


@pytest.mark.parametrize("steps", [("answer:Right", "answer:Right"), ("score:Ann", "score:Bob")])
def test_a_message_is_not_taken_for_an_earlier_one_like_it(parlor, ann, steps):
    parlor.api.latency = 1
    for each in steps:
        ann.say(f"!do {each}")
    parlor.advance(1.1)
    parlor.api.latency = 0
    crash(parlor, HOUR)
    assert len(parlor.general.bot_said) == 2


def test_a_message_is_found_behind_hundreds_of_others(parlor, ann):
    parlor.api.faults = lambda _: Fault(503)
    ann.say("!do say:Result")
    for _ in range(250):
        ann.say("Well?")
    lose_the_answer(parlor, "/messages")
    parlor.advance(2)
    crash(parlor, HOUR)
    assert parlor.general.bot_said == ["Result"]


@pytest.mark.parametrize("fault", [Fault(429, retry_after=4, shared=True), Fault(0)], ids=str)
def test_an_edit_that_was_held_up_does_not_undo_a_clicks_update(parlor, ann, fault):
    [board] = ann.say("!do reply:Board").answers
    left = [fault]
    parlor.api.faults = lambda it: left.pop() if left and it.method == "PATCH" else None
    ann.say("!do edit:Stale")
    ann.click(board, "Press")
    parlor.advance(30)
    assert board.text == "Pressed."


def test_an_edit_waits_until_its_messages_key_could_be_stored(parlor, ann):
    if not hasattr(parlor.config.database, "parent"):
        pytest.skip("This locks SQLite.")
    ann.say("!do post:Old")
    parlor.api.latency, database.obj.timeout = 0.2, 0
    ann.say("!do post:New edit:Changed")
    with closing(sqlite3.connect(parlor.config.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        parlor.advance(1)
    parlor.advance(10)
    assert parlor.general.bot_said == ["Old", "Changed"]


def test_permissions_are_checked_as_the_latest_session_has_them(parlor, ann):
    left = [Fault(429, retry_after=5)]
    parlor.api.faults = lambda _: left.pop() if left else None
    ann.say("!do say:Result")
    with parlor.disconnected(resume=False):
        parlor.discord.deny_bot(parlor.general, "SEND_MESSAGES")
    with parlor.requests() as made:
        parlor.advance(10)
    assert made == []


def test_an_erased_name_is_in_none_of_the_databases_files(parlor):
    if not hasattr(path := parlor.config.database, "parent"):
        pytest.skip("Only SQLite has files.")

    def files_with_name():
        return [
            it.name
            for it in path.parent.glob("*.db*")
            if it.is_file() and b"Zelda" in it.read_bytes()
        ]

    zelda = parlor.member("Zelda")
    zelda.say("!do name")
    with closing(sqlite3.connect(path)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM host_member").fetchone()
        parlor.forget(zelda)
        assert files_with_name()
    parlor.forget(parlor.owner)
    assert files_with_name() == []


def test_a_server_that_removed_the_bot_gets_nothing_stale_on_inviting_it_back(parlor, ann):
    with parlor.crashing():
        ann.say("!do say:Stale")
        parlor.discord.kick_bot(parlor.server)
    parlor.discord.invite_bot(parlor.server)
    assert "Stale" not in parlor.general.bot_said


def test_an_answer_that_overtakes_a_post_with_its_key_keeps_the_key(parlor, ann):
    slow = [Fault(503)] * 2
    parlor.api.faults = lambda it: slow.pop() if slow and it.path.endswith("/messages") else None
    ann.say("!do post:Old")
    ann.slash("/toy do", steps="edit:Retired reply:New")
    parlor.advance(10)
    ann.say("!do edit:Changed")
    assert sorted(parlor.general.bot_said) == ["Changed", "Retired"]


class TestALimitHoldsUpOnlyItsOwnRoute:
    @pytest.fixture(autouse=True)
    def edits_are_closed(self, parlor, ann):
        ann.say("!do post:First")
        closed = [Fault(429, retry_after=1336, shared=True)]
        parlor.api.faults = lambda it: closed.pop() if closed and it.method == "PATCH" else None

    def test_posts_go_on_and_the_newest_edit_comes_in_the_end(self, parlor, ann):
        with parlor.requests() as made:
            ann.say("!do edit:A say:News edit:B edit:C")
            assert parlor.general.bot_said == ["First", "News"]
            parlor.advance(1346)
        assert parlor.general.bot_said == ["C", "News"]
        assert [each.status for each in made if each.method == "PATCH"] == [429, 200]

    @pytest.mark.parametrize("crashes", [False, True])
    def test_an_edit_that_was_passed_still_means_its_own_message(self, parlor, ann, crashes):
        ann.say("!do edit:Retired post:Second")
        if crashes:
            parlor.restart(crash=True)
        ann.say("!do edit:Changed")
        parlor.advance(1346)
        assert parlor.general.bot_said == ["Retired", "Changed"]
