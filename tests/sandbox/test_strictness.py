"""The simulator refuses what Discord refuses."""

import pytest

from parlorbot_sandbox.discord.people import Person
from parlorbot_sandbox.discord.rest import Api
from parlorbot_sandbox.discord.world import World


class Scene:
    def __init__(self):
        self.now = 1_800_000_000
        self.world = World(lambda: self.now)
        self.api = Api(self.world)
        self.server = self.world.add_server("Test")
        self.ann = Person.joining(self.world, self.server, "Ann")
        self.channel = f"/channels/{self.server.general.id}"

    def send(self, method, path, body=None):
        return self.api.request(method, path, self.world.token, body)

    def code(self, method, path, body=None):
        done = self.send(method, path, body)
        return done.answer.get("code") if done.status >= 400 else "ok"

    def register(self, *commands):
        return self.code("PUT", f"/applications/{self.world.bot.id}/commands", list(commands))

    def interaction(self):
        self.register({"name": "go", "description": "Go."})
        used = self.ann.slash("/go")
        callback = f"/interactions/{used.id}/{used.token}/callback"
        return used, callback, f"/webhooks/{self.world.bot.id}/{used.token}"


@pytest.fixture
def scene():
    return Scene()


def row(*ids):
    buttons = [{"type": 2, "style": 1, "label": "A", "custom_id": each} for each in ids]
    return {"type": 1, "components": buttons}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"content": "x" * 2000}, "ok"),
        ({"content": "x" * 2001}, 50035),
        ({"content": " "}, 50006),
        ({"embeds": [{"title": "x"}] * 11}, 50035),
        ({"embeds": [{"title": "x" * 257}]}, 50035),
        ({"embeds": [{"description": "x" * 3000}] * 2}, "ok"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, 50035),
        ({"embeds": [{"fields": [{"name": "x", "value": "x"}] * 26}]}, 50035),
        ({"components": [row(*"abcde")]}, "ok"),
        ({"components": [row(*"abcdef")]}, 50035),
        ({"components": [row(each) for each in "abcdef"]}, 50035),
        ({"components": [row("a", "a")]}, 50035),
        ({"components": [row("x" * 101)]}, 50035),
        ({"components": "nonsense"}, 50035),
    ],
)
def test_message_sizes(scene, body, code):
    assert scene.code("POST", f"{scene.channel}/messages", body) == code


def test_command_sizes(scene):
    def command(name="go", description="Go.", **more):
        return {"name": name, "description": description, **more}

    assert scene.register(command("Go")) == 50035
    assert scene.register(command(description="x" * 101)) == 50035
    assert scene.register(command(), command()) == 50035
    assert scene.register(command(options=[command(f"o{n}", type=3) for n in range(26)])) == 50035
    late = [command("a", type=3), command("b", type=3, required=True)]
    assert scene.register(command(options=late)) == 50035


def test_permissions(scene):
    message = f"{scene.channel}/messages/{scene.ann.say('hello').id}"
    attempts = {
        "SEND_MESSAGES": ("POST", f"{scene.channel}/messages", {"content": "x"}),
        "EMBED_LINKS": ("POST", f"{scene.channel}/messages", {"embeds": [{"title": "x"}]}),
        "ADD_REACTIONS": ("PUT", f"{message}/reactions/🐍/@me"),
        "PIN_MESSAGES": ("PUT", message.replace("messages/", "messages/pins/")),
        "MANAGE_CHANNELS": ("PATCH", scene.channel, {"topic": "x"}),
        "MANAGE_MESSAGES": ("DELETE", message),
    }
    for permission, request in attempts.items():
        scene.world.deny_bot(scene.server.general, permission)
        assert scene.code(*request) == 50013
        scene.world.deny_bot(scene.server.general)
        assert scene.code(*request) == "ok"
    assert len(scene.api.mistakes) == len(attempts)


def test_a_message_pings_all_that_it_names_unless_told_not_to(scene):
    for extra in ({}, {"allowed_mentions": {"parse": []}}):
        scene.send("POST", f"{scene.channel}/messages", {"content": "@everyone <@1>", **extra})
    assert [each.pinged for each in scene.server.general.messages] == [{"@everyone", "<@1>"}, set()]


def test_an_enforced_nonce_removes_a_repeat(scene):
    body = {"content": "Once", "nonce": "n", "enforce_nonce": True}
    for _ in range(2):
        scene.send("POST", f"{scene.channel}/messages", body)
    assert scene.server.general.bot_said == ["Once"]


def test_an_interaction_is_acknowledged_once_and_within_three_seconds(scene):
    answer = {"type": 4, "data": {"content": "Hi"}}
    _, callback, webhook = scene.interaction()
    assert scene.code("POST", webhook, {"content": "Too early"}) == 10015
    scene.now += 3
    assert scene.code("POST", callback, answer) == "ok"
    assert scene.code("POST", callback, answer) == 40060
    scene.now += 15 * 60
    assert scene.code("POST", webhook, {"content": "Too late"}) == 50027

    _, callback, _ = scene.interaction()
    scene.now += 3.01
    assert scene.code("POST", callback, answer) == 10062


def test_a_private_follow_up_to_a_public_deferral_is_public(scene):
    used, callback, webhook = scene.interaction()
    scene.send("POST", callback, {"type": 5})
    scene.send("POST", webhook, {"content": "Secret", "flags": 64})
    assert (used.text, used.private) == ("Secret", False)


def test_a_routes_limit_shows_in_headers_and_then_as_a_429(scene):
    done = [scene.send("POST", f"{scene.channel}/messages", {"content": "x"}) for _ in range(6)]
    assert [each.headers["X-RateLimit-Remaining"] for each in done] == [*"432100"]
    assert (done[-1].status, done[-1].answer["retry_after"]) == (429, 5)
    assert done[-1].headers["Via"]
    scene.now += 5
    assert scene.code("POST", f"{scene.channel}/messages", {"content": "x"}) == "ok"


def test_the_global_limit(scene):
    statuses = [scene.send("GET", path) for path in ["/gateway", "/users/@me"] * 26]
    assert [each.status for each in statuses] == [200] * 50 + [429] * 2
    assert statuses[-1].answer["global"]


def test_two_topics_in_ten_minutes(scene):
    statuses = [scene.send("PATCH", scene.channel, {"topic": "x"}).status for _ in range(3)]
    assert statuses == [200, 200, 429]


def test_closed_dms(scene):
    scene.ann.close_dms()
    channel = scene.send("POST", "/users/@me/channels", {"recipient_id": str(scene.ann.id)}).answer
    assert scene.code("POST", f"/channels/{channel['id']}/messages", {"content": "x"}) == 50007


def test_a_route_that_it_lacks_fails_loudly(scene):
    done = scene.send("GET", "/stickers/1")
    assert (done.status, scene.api.mistakes) == (501, [done])
    assert "no route for GET /stickers/1" in done.answer["message"]
