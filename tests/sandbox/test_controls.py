"""The simulator's buttons, menus, forms, DMs and threads are as strict as Discord's."""

import pytest

from parlorbot_sandbox.discord.people import NotPossible, Person
from parlorbot_sandbox.discord.rest import Api
from parlorbot_sandbox.discord.world import World
from support.openapi import violations


class Scene:
    def __init__(self):
        self.world = World(lambda: 1_800_000_000)
        self.api = Api(self.world, short_limits=False)
        self.server = self.world.add_server("Test")
        self.general = self.server.general
        self.ann, self.bob = (Person.joining(self.world, self.server, it) for it in ("Ann", "Bob"))
        self.events = []
        self.world.listeners.append(lambda *event: self.events.append(event))
        self.register("go")

    def send(self, method, path, body=None):
        """Gives Discord's error code, or else its answer."""
        done = self.api.request(method, path, self.world.token, body)
        return done.answer["code"] if done.status >= 400 else done.answer or "ok"

    def register(self, *names):
        commands = [{"name": name, "description": "Go."} for name in names]
        return self.send("PUT", f"/applications/{self.world.bot.id}/commands", commands)

    def post(self, *rows, channel=None, **body):
        body["components"] = [{"type": 1, "components": each} for each in rows]
        sent = self.send("POST", f"/channels/{(channel or self.general).id}/messages", body)
        return sent if isinstance(sent, int) else self.world.messages[int(sent["id"])]

    def answer(self, used, kind, data=None):
        body = {"type": kind} | ({"data": data} if data else {})
        return self.send("POST", f"/interactions/{used.id}/{used.token}/callback", body)

    def thread(self, name="den", inside=None, **body):
        path = f"/channels/{(inside or self.general).id}/threads"
        made = self.send("POST", path, {"name": name, "type": 12} | body)
        return made if isinstance(made, int) else self.world.channels[int(made["id"])]

    @property
    def heard(self):
        return self.events[-1][1]


@pytest.fixture
def scene():
    return Scene()


def button(label="Go", **more):
    return {"type": 2, "style": 2, "label": label, "custom_id": label or "id"} | more


def link(url="https://example.com/rules", **more):
    return {"type": 2, "style": 5, "label": "Rules", "url": url} | more


def menu(kind, **more):
    return {"type": kind, "custom_id": f"menu{kind}", "placeholder": "Which?"} | more


def field(label="Your word", **more):
    return {
        "type": 18,
        "label": label,
        "component": {"type": 4, "custom_id": label, "style": 1} | more,
    }


def form(*fields, **more):
    return {"title": "Guess", "custom_id": "f", "components": list(fields or [field()])} | more


@pytest.mark.parametrize(
    "row",
    [
        [button("")],
        [button(style=7)],
        [button(emoji={"name": "x"})],
        [button(emoji={"name": "🐍🐍"})],
        [button(emoji={"id": "1", "name": "gone"})],
        [button(url="https://example.com")],
        [link(custom_id="a")],
        [link("javascript:go")],
        [link("https://example.com/" + "x" * 500)],
        [menu(5), button()],
        [menu(5, max_values=26)],
        [menu(6, min_values=2)],
        [menu(3, options=[])],
        [menu(3, options=[{"label": "A", "value": "a"}] * 2)],
    ],
)
def test_a_bad_control_is_refused(scene, row):
    assert scene.post(row) == 50035


def test_buttons_are_known_by_label_emoji_or_place(scene):
    [own] = scene.world.set_emojis(scene.server, "wolf")
    wolf = {"id": own.split(":")[2][:-1], "name": "wolf"}
    squares = [button(None, emoji={"name": "⬜"}, custom_id=it, disabled=it == "a") for it in "abc"]
    board = scene.post(squares, [button(None, emoji=wolf), button(disabled=True), link(), link()])
    assert board.rows == [["⬜"] * 3, [own, "Go", "Rules", "Rules"]]
    for label, custom_id in [("⬜", "b"), ((0, 2), "c"), (own, "id")]:
        scene.ann.click(board, label)
        assert scene.heard["data"]["custom_id"] == custom_id
    for label, why in [("Go", "disabled"), ("Rules", "a link"), ((2, 0), "No control at")]:
        with pytest.raises(NotPossible, match=why):
            scene.ann.click(board, label)
    assert violations(scene.api.exchanges) == []


def test_menus_of_members_roles_and_channels_take_their_own_kind(scene):
    role = scene.world.add_role(scene.server, "Red")
    kinds = [(5, scene.bob, "members"), (6, role, "roles"), (8, scene.general, "channels")]
    for kind, right, section in kinds:
        message = scene.post([menu(kind)])
        scene.ann.click(message, "Which?", right)
        assert scene.heard["data"]["values"] == [*scene.heard["data"]["resolved"][section]]
        assert scene.heard["data"]["values"] == [str(right.id)]
        for wrong in (
            [],
            [right, right],
            ["Bob"],
            *([it] for _, it, _ in kinds if it is not right),
        ):
            with pytest.raises(NotPossible):
                scene.ann.click(message, "Which?", *wrong)


@pytest.mark.parametrize(
    "bad",
    [
        form(title="x" * 46),
        form(custom_id="x" * 101),
        form(components=[]),
        form(*map(field, "abcdef")),
        form(field(), field()),
        form(field("x" * 46)),
        form(field(placeholder="x" * 101)),
        form(field(min_length=6, max_length=5)),
        form(field(max_length=4001)),
        form(field(max_length=2, value="abc")),
        form(field(style=3)),
    ],
)
def test_a_bad_form_is_refused(scene, bad):
    assert scene.answer(scene.ann.slash("/go"), 9, bad) == 50035


def test_a_form_is_filled_in_as_the_client_allows(scene):
    used = scene.ann.slash("/go")
    with pytest.raises(NotPossible, match="opened no form"):
        scene.ann.submit(used)
    fields = field(min_length=5, max_length=5), field("Note", required=False, value="hi")
    assert scene.answer(used, 9, form(*fields)) == "ok"
    assert (used.form.title, used.form.values) == ("Guess", {"Your word": "", "Note": "hi"})
    for values, by_label, why in [
        ((), {}, "must be filled in"),
        (("four",), {}, "takes 5 characters"),
        (("ap\nle",), {}, "one line"),
        (("apple", "", ""), {}, "only the fields"),
        (("apple",), {"your_word": "apple"}, "twice"),
        ((), {"word": "apple"}, "No 'word'"),
    ]:
        with pytest.raises(NotPossible, match=why):
            scene.ann.submit(used, *values, **by_label)
    with pytest.raises(NotPossible, match="someone else's"):
        scene.bob.submit(used, "apple")
    sent = scene.ann.submit(used, YOUR_WORD="apple")
    assert [it["component"]["value"] for it in scene.heard["data"]["components"]] == ["apple", "hi"]
    assert scene.answer(sent, 4, {"content": "Right."}) == "ok"
    with pytest.raises(NotPossible, match="closed"):
        scene.ann.submit(used, "again")
    assert violations(scene.api.exchanges) == []


def test_a_form_is_only_a_first_answer_and_never_to_a_form(scene):
    late, used = scene.ann.slash("/go"), scene.ann.slash("/go")
    scene.answer(late, 5)
    assert scene.answer(late, 9, form()) == 40060
    scene.answer(used, 9, form())
    assert scene.answer(scene.ann.submit(used, "a"), 9, form()) == 50035


def test_only_a_form_from_a_control_may_update_a_message(scene):
    message = scene.post([button()])
    for used, expected in [(scene.ann.slash("/go"), 50035), (scene.ann.click(message, "Go"), "ok")]:
        scene.answer(used, 9, form())
        sent = scene.ann.submit(used, "a")
        assert ("message" in scene.heard) == (expected == "ok")
        assert scene.answer(sent, 7, {"content": "Updated"}) == expected
    assert message.text == "Updated"


def test_a_click_in_a_dm_names_no_server_and_is_answered_there(scene):
    dms = scene.world.dm_channel(scene.ann.member.user)
    scene.post([button()], [menu(5)], channel=dms, content=f"Bite {scene.bob.mention}?")
    question = scene.ann.last_dm
    assert question.text == "Bite @Bob?"
    used = scene.ann.click(question, "Go")
    _, payload, server_id = scene.events[-1]
    assert (server_id, payload["context"], payload["channel"]["type"]) == (0, 1, 1)
    assert {"user", "member", "guild_id"} & set(payload) == {"user"}
    scene.answer(used, 4, {"content": "Done."})
    assert scene.ann.dm_messages == [question, used.message]
    with pytest.raises(NotPossible, match="private to someone else"):
        scene.bob.click(question, "Go")
    with pytest.raises(NotPossible, match="lists nothing of any server"):
        scene.ann.click(question, "Which?", scene.bob)


def test_a_private_thread_is_for_its_members_and_for_moderators(scene):
    den = scene.thread(invitable=False)
    assert (scene.events[-1][0], scene.heard["owner_id"]) == (
        "THREAD_CREATE",
        str(scene.world.bot.id),
    )
    assert (scene.general.threads, scene.general.thread("den"), den.private) == ([den], den, True)
    member = f"/channels/{den.id}/thread-members/{scene.ann.id}"
    assert scene.send("PUT", member) == "ok"
    secret, owner = scene.post([button()], channel=den), Person.owning(scene.world, scene.server)
    assert [each.sees(secret) for each in (scene.ann, scene.bob, owner)] == [True, False, True]
    scene.ann.at(den).say("howl")
    outsider = scene.bob.at(den)
    for attempt in (
        lambda: outsider.say("hi"),
        lambda: outsider.slash("/go"),
        lambda: outsider.click(secret, "Go"),
    ):
        with pytest.raises(NotPossible):
            attempt()
    assert scene.send("DELETE", member) == "ok"
    assert not scene.ann.sees(secret)
    assert violations(scene.api.exchanges) == []


def test_a_ping_brings_someone_into_a_private_thread(scene):
    den = scene.thread()
    scene.post(channel=den, content=scene.ann.mention, allowed_mentions={"parse": []})
    scene.post(channel=den, content=scene.bob.mention)
    assert den.members == {scene.world.bot.id, scene.bob.id}


def test_what_making_a_thread_needs(scene):
    bad = [{"name": ""}, {"name": "x" * 101}, {"type": 0}, {"auto_archive_duration": 5}]
    assert [scene.thread(**each) for each in bad] == [50035] * 4
    assert scene.thread(inside=scene.thread()) == 50024
    for permission, kind in [("CREATE_PUBLIC_THREADS", 11), ("CREATE_PRIVATE_THREADS", 12)]:
        scene.world.deny_bot(scene.general, permission)
        assert scene.thread(type=kind) == 50013
        assert scene.thread(type=23 - kind).kind == 23 - kind


def test_archiving_and_locking(scene):
    own, theirs = (
        scene.thread(type=11),
        scene.world.add_channel(scene.server, "t", parent=scene.general),
    )
    path = f"/channels/{own.id}"
    assert scene.send("PUT", f"{path}/thread-members/1") == 10007
    scene.world.deny_bot(scene.general, "MANAGE_THREADS")
    assert scene.send("PATCH", f"/channels/{theirs.id}", {"archived": True}) == 50013
    assert scene.send("PATCH", path, {"archived": True, "locked": True}) == 50013
    for archived in (True, False, True):  # more often than a topic may change
        assert scene.send("PATCH", path, {"archived": archived})["id"] == str(own.id)
    assert scene.send("PUT", f"{path}/thread-members/{scene.ann.id}") == 50083
    scene.ann.at(own).say("This wakes it.")
    scene.world.deny_bot(scene.general)
    scene.send("PATCH", path, {"archived": True, "locked": True})
    with pytest.raises(NotPossible, match="locked"):
        scene.ann.at(own).say("Hello?")


def test_a_command_keeps_its_id_and_its_mention_reads_as_its_name(scene):
    [before] = scene.world.global_commands
    new, kept = scene.register("new", "go")
    assert new["id"] != kept["id"] == before["id"]
    assert scene.post(content="Try </daily guess:123>.").text == "Try /daily guess."


def test_a_person_can_be_in_two_servers(scene):
    other = scene.world.add_server("Other")
    there = scene.ann.join(other)
    scene.ann.at(other.general).slash("/go")
    assert (there.id, scene.heard["guild_id"]) == (scene.ann.id, str(other.id))
