"""These routes answer requests about the bot, its commands and a server's members."""

from parlorbot_sandbox.discord import payloads, permissions
from parlorbot_sandbox.discord.errors import ApiError, require_two_factor
from parlorbot_sandbox.discord.limits import check_commands
from parlorbot_sandbox.discord.model import Json, Member, Role, Server
from parlorbot_sandbox.discord.routing import Call, Routes

routes = Routes()

MEMBER_ROLE = "/guilds/{guild_id}/members/{user_id}/roles/{role_id}"


@routes.add("GET", "/users/@me")
def current_user(call: Call) -> Json:
    return payloads.user(call.world.bot)


@routes.add("GET", "/users/{user_id}")
def get_user(call: Call) -> Json:
    user = {call.world.bot.id: call.world.bot, **call.world.users}.get(call.id("user_id"))
    if user is None:
        raise ApiError(404, 10013, "Unknown User")
    return payloads.user(user)


@routes.add("GET", "/guilds/{guild_id}")
def get_server(call: Call) -> Json:
    server = _server(call)
    counts = {"approximate_member_count": len(server.members), "approximate_presence_count": 0}
    wanted = call.query.get("with_counts", "").lower() in ("1", "true")
    return payloads.server_itself(server) | (counts if wanted else {})


@routes.add("GET", "/oauth2/applications/@me")
@routes.add("GET", "/applications/@me")
def current_application(call: Call) -> Json:
    flags = call.world.message_content_enabled << 19  # the intent, as a small bot has it
    bot = call.world.bot
    return {
        "id": str(bot.id),
        "name": bot.username,
        "flags": flags,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": payloads.user(bot),
        "verify_key": "",
    } | call.world.portal


@routes.add("GET", "/gateway")
def gateway(call: Call) -> Json:
    return {"url": call.world.gateway_url}


@routes.add("GET", "/gateway/bot")
def gateway_for_bot(call: Call) -> Json:
    left = call.world.identifies_left
    starts = {"total": 1000, "remaining": left, "reset_after": 86_400_000, "max_concurrency": 1}
    return {"url": call.world.gateway_url, "shards": 1, "session_start_limit": starts}


@routes.add("GET", "/applications/{application_id}/commands")
def list_global_commands(call: Call) -> list[Json]:
    return _listed(call, call.world.global_commands)


@routes.add("GET", "/applications/{application_id}/guilds/{guild_id}/commands")
def list_server_commands(call: Call) -> list[Json]:
    return _listed(call, _server(call).commands)


@routes.add("PUT", "/applications/{application_id}/commands")
def overwrite_global_commands(call: Call) -> list[Json]:
    call.world.global_commands = _registered(call, call.world.global_commands)
    return call.world.global_commands


@routes.add("PUT", "/applications/{application_id}/guilds/{guild_id}/commands")
def overwrite_server_commands(call: Call) -> list[Json]:
    server = _server(call)
    created = {each["name"] for each in call.body} - {each["name"] for each in server.commands}
    if len(created) > server.command_creations_left:
        raise ApiError(400, 30034, "Max number of daily application command creates reached")
    server.commands = _registered(call, server.commands)
    server.command_creations_left -= len(created)
    return server.commands


@routes.add("POST", "/users/@me/channels")
def open_dm(call: Call) -> Json:
    user = call.world.users.get(int(call.body["recipient_id"]))
    if user is None:
        raise ApiError(404, 10013, "Unknown User")
    return payloads.channel(call.world.dm_channel(user))


@routes.add("GET", "/guilds/{guild_id}/members/{user_id}")
def get_member(call: Call) -> Json:
    if (member := _server(call).members.get(call.id("user_id"))) is None:
        raise ApiError(404, 10007, "Unknown Member")
    return payloads.member_with_user(member)


@routes.add("PUT", MEMBER_ROLE, limit=(10, 10))
def give_role(call: Call) -> None:
    member, role = _assignment(call)
    if role not in member.roles:
        member.roles.append(role)


@routes.add("DELETE", MEMBER_ROLE, limit=(10, 10))
def take_role(call: Call) -> None:
    member, role = _assignment(call)
    if role in member.roles:
        member.roles.remove(role)


def _listed(call: Call, nodes: list[Json]) -> list[Json]:
    """Leave the translations out, as Discord does unless it is asked for them."""
    if call.query.get("with_localizations") == "true":
        return nodes
    return [
        {name: it for name, it in node.items() if not name.endswith("_localizations")}
        | ({"options": _listed(call, node["options"])} if "options" in node else {})
        for node in nodes
    ]


def _registered(call: Call, before: list[Json]) -> list[Json]:
    if call.id("application_id") != call.world.bot.id:
        raise ApiError(404, 10002, "Unknown Application")
    check_commands(call.body)
    ids = {"application_id": call.values["application_id"], "version": "1"}
    kept = {each["name"]: each["id"] for each in before}
    return [
        command | ids | {"id": kept.get(command["name"]) or str(call.world.new_id())}
        for command in call.body
    ]


def _server(call: Call) -> Server:
    server = call.world.servers.get(call.id("guild_id"))
    if server is None or call.world.bot.id not in server.members:
        raise ApiError(403, 50001, "Missing Access")
    return server


def _assignment(call: Call) -> tuple[Member, Role]:
    server, bot = _server(call), call.world.bot
    member, role = server.members.get(call.id("user_id")), server.roles.get(call.id("role_id"))
    if member is None:
        raise ApiError(404, 10007, "Unknown Member")
    if role is None:
        raise ApiError(404, 10011, "Unknown Role")
    highest = max((each.position for each in server.members[bot.id].roles), default=0)
    may = server.permissions(bot) & permissions.BITS["MANAGE_ROLES"]
    if not may or role.managed or role.position >= highest:
        raise ApiError(403, 50013, "Missing Permissions")
    require_two_factor(server)
    return member, role
