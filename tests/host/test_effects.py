"""What games ask of Discord, and what happens when Discord would say no."""

import pytest

from parlorbot import Embed, File, Member, Rest, Role, md
from support.toys import Note, notes, start, toy

game = toy()


@game.command
def do(ctx, what: str, text: Rest = "Text"):
    """Do one thing."""
    {
        "post": lambda: ctx.post(text, key="note"),
        "edit": lambda: ctx.edit("note", text),
        "pin": lambda: ctx.pin("note"),
        "unpin": lambda: ctx.unpin("note"),
        "remove": lambda: ctx.delete("note"),
        "delete": lambda: ctx.delete(ctx.message),
        "react": lambda: ctx.react(ctx.message, "👍"),
        "dm": lambda: ctx.dm(ctx.member, text),
        "reply": lambda: ctx.reply(text),
        "ping": lambda: ctx.post(md("{} <@1> @everyone", ctx.member), ping=[ctx.member]),
        "card": lambda: ctx.post(
            Embed("Title", text, fields=[("A", "1")], footer="Foot", image=File("a b.png", b"png"))
        ),
        "many": lambda: [ctx.post(str(number)) for number in range(int(text))],
    }[what]()


@game.command
def wear(ctx, role: Role, on: bool, member: Member | None = None):
    """Give or take a role."""
    (ctx.give_role if on else ctx.take_role)(member or ctx.member, role)


@game.command
def escape(ctx, fail: bool = False):
    """Use disnake's client directly."""
    channel_id = ctx.channel.id

    async def look(client):
        seen.append(client.get_channel(channel_id).name)

    ctx.with_client(look)
    if fail:
        raise RuntimeError("a bug")


seen = []


@game.on_failure
def failed(ctx, failure):
    Note.create(text=f"{failure.action} {failure.reason}")
    if failure.action == "post":
        ctx.post("This fails too.")


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


def test_a_message_is_found_by_its_key_even_after_a_restart(parlor, ann):
    [note] = ann.say("!do post").answers
    parlor.restart(crash=True)
    ann.say("!do edit Changed")
    ann.say("!do pin")
    assert (note.text, note.pinned) == ("Changed", True)
    ann.say("!do unpin")
    ann.say("!do remove")
    assert (note.pinned, note.deleted) == (False, True)


def test_a_key_means_the_message_posted_just_before_even_if_that_is_still_queued(parlor, ann):
    with parlor.at_once():
        for line in ("post Old", "pin", "unpin", "post New", "pin"):
            ann.say(f"!do {line}")
    assert [each.text for each in parlor.general.messages if each.pinned] == ["New"]


def test_an_unknown_key_comes_back_as_a_failure(ann):
    with pytest.warns(match="No message was sent here with the key 'note'"):
        ann.say("!do edit")
    assert notes() == ["edit message_gone"]


@pytest.mark.parametrize(
    ("what", "permission"),
    [
        ("post", "SEND_MESSAGES"),
        ("pin", "PIN_MESSAGES"),
        ("delete", "MANAGE_MESSAGES"),
        ("react", "ADD_REACTIONS"),
        ("react", "READ_MESSAGE_HISTORY"),
    ],
)
def test_without_the_permission_no_request_is_made(parlor, ann, what, permission):
    ann.say("!do post")
    parlor.discord.deny_bot(parlor.general, permission)
    with parlor.requests() as requests:
        ann.say(f"!do {what}")
        ann.say(f"!do {what}")
    assert notes() == [f"{what} no_permission"] * 2
    notices = [each.body["content"][:12] for each in requests]
    assert notices == (["Play goes on"] if what == "react" else [])
    [warning] = [each for each in parlor.logs if each["event"] == "not delivered"]
    assert warning["detail"] == f"needs {permission.replace('_', ' ').title()}"


def test_a_thread_needs_its_own_permission(parlor, ann):
    thread = parlor.channel("thread", parent=parlor.general)
    parlor.discord.deny_bot(parlor.general, "SEND_MESSAGES")
    assert ann.at(thread).say("!do post").answer == "Text"
    parlor.discord.deny_bot(parlor.general, "SEND_MESSAGES_IN_THREADS")
    assert ann.at(thread).say("!do post").answers == []


def test_a_reply_quotes_its_message_where_it_may(parlor, ann):
    command = ann.say("!do reply")
    assert command.answers[0].reply_to == command.id
    parlor.discord.deny_bot(parlor.general, "READ_MESSAGE_HISTORY")
    assert ann.say("!do reply").answers[0].reply_to is None


def test_a_reply_to_a_deleted_message_is_still_posted(parlor, ann):
    with parlor.at_once():
        ann.delete(ann.say("!do reply"))
    assert parlor.general.bot_said == ["Text"]


def test_a_closed_dm_comes_back_to_the_game(ann):
    ann.close_dms()
    ann.say("!do dm")
    assert notes() == ["dm dm_closed"]


def test_only_the_members_asked_for_are_pinged(ann):
    assert ann.say("!do ping").answers[0].pinged == {ann.mention}
    [echo] = ann.say(f"!do post @everyone {ann.mention}").answers
    ann.say(f"!do edit @here {ann.mention}")
    assert echo.pinged == set()


def test_an_embed_with_an_image(ann):
    [card] = ann.say("!do card").answers
    assert card.embeds[0]["image"] == {"url": "attachment://a_b.png"}
    assert card.files == {"a_b.png": b"png"}


def test_without_embeds_or_files_the_same_is_said_in_text(parlor, ann):
    parlor.discord.deny_bot(parlor.general, "EMBED_LINKS", "ATTACH_FILES")
    [card] = ann.say("!do card").answers
    assert (card.embeds, card.files) == ([], {})
    assert card.text.splitlines()[:5] == ["Title", "Text", "A", "1", "Foot"]
    assert "I need Attach Files" in card.text


def test_overlong_text_is_split_in_both_forms(ann):
    text = " ".join(["word"] * 700)
    for answers in (
        ann.say(f"!do reply {text}").answers,
        ann.slash("/toy do", what="reply", text=text).messages,
    ):
        assert len(answers) == 2
        assert " ".join(each.text for each in answers) == text


def test_roles_are_given_and_taken(parlor, ann):
    role = parlor.role("Playing")
    ann.say("!wear playing on")
    assert ann.member.roles == [role]
    ann.say("!wear playing off")
    assert ann.member.roles == []


def test_a_role_out_of_reach_or_with_moderation_powers_is_not_even_asked_for(parlor, ann):
    parlor.discord.move_to_top(parlor.server, parlor.role("High"))
    parlor.role("Mods", "KICK_MEMBERS")
    parlor.role("Playing")
    with parlor.requests() as requests:
        ann.say("!wear high on")
        ann.say("!wear mods on")
        parlor.discord.revoke_from_bot(parlor.server, "MANAGE_ROLES")
        ann.say("!wear playing on")
    assert (requests, notes()) == ([], ["role no_permission"] * 3)


def test_a_member_who_has_left_is_reported(parlor, ann):
    parlor.role("Playing")
    ann.say("!wear playing on")
    ann.leave()
    parlor.owner.say("!wear playing off ann")
    assert notes() == ["role member_gone"]


def test_the_client_is_handed_over_only_after_a_commit(parlor, ann):
    seen.clear()
    with parlor.expecting_errors():
        ann.say("!escape yes")
    assert seen == []
    ann.say("!escape")
    assert seen == ["general"]


def test_requests_keep_to_the_rate_and_their_order_while_interactions_go_ahead(open_parlor):
    parlor = start(open_parlor, game, requests_per_second=5)
    parlor.advance(2)
    with parlor.requests() as requests:
        parlor.owner.say("!do many 20")
        assert parlor.owner.slash("/toy do", what="reply").text == "Text"
        parlor.advance(3.5)
    times = [each.at for each in requests if each.path.endswith("/messages")]
    assert all(sixth - first >= 1 for first, sixth in zip(times, times[5:], strict=False))
    assert [said for said in parlor.general.bot_said if said != "Text"] == [*map(str, range(20))]


def test_a_clean_stop_sends_what_is_queued(open_parlor):
    parlor = start(open_parlor, game, requests_per_second=5)
    parlor.owner.say("!do many 20")
    parlor.stop()
    assert len(parlor.general.bot_said) == 20


def test_a_clean_stop_gives_up_after_ten_seconds_and_says_so(open_parlor):
    parlor = start(open_parlor, game, requests_per_second=2)
    parlor.owner.say("!do many 50")
    parlor.stop()
    [warning] = [each for each in parlor.logs if each["log_level"] == "warning"]
    assert warning["unsent"] == 50 - len(parlor.general.bot_said) > 0
