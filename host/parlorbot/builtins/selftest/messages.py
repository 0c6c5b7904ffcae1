"""These checks post, read, change and delete messages in the channel."""

import base64
from typing import Any

from parlorbot import Button, Channel, Embed, File, Member, Menu, Permission, Role, md
from parlorbot.builtins.selftest.fixes import NO_ANSWER, REPORT_IT
from parlorbot.builtins.selftest.report import Failed, Skipped, expect
from parlorbot.builtins.selftest.trial import MESSAGE, Trial, until
from parlorbot.discord.delivery.render import MAX_TEXT, looks_like, render
from parlorbot.discord.gateway import history
from parlorbot.discord.gateway.inbox import SELFTEST
from parlorbot.engine.effects import Content, Delete, Edit, Pin, Post, React

_READ = Permission.READ_MESSAGE_HISTORY
_UNREAD = f"not read back, which needs {_READ}"
_ECHO_SECONDS = 5
_FILE = File("selftest.txt", "héllo\r\n".encode())
_PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNgYGAAAAAEAAH2FzhVAAAAAElFTkSuQmCC"
)


async def post(trial: Trial) -> str | None:
    channel = trial.server.channel(trial.channel_id)
    if channel and not trial.can(channel.send_permission):
        raise Failed(f"The bot may not write here. Give it {channel.send_permission}.")
    content = trial.content("A test of the bot, which cleans up after itself. *_é_* 日本 🐍")
    return await _compare(trial, await trial.deliver(Post(*trial.here, content, "first")), content)


async def hear(trial: Trial) -> None:
    message_id = first(trial)
    if not await until(lambda: message_id in trial.listener.own_messages, _ECHO_SECONDS):
        raise Failed(f"The gateway didn't tell of a new message. {NO_ANSWER}")


async def reply(trial: Trial) -> None:
    trial.needs(_READ)
    made = await trial.deliver(Post(*trial.here, trial.content("A reply."), reply_to=first(trial)))
    reference = (await trial.read(made)).get("message_reference") or {}
    expect(reference.get("message_id") == str(first(trial)), "the message that it answers")


async def post_once_by_nonce(trial: Trial) -> None:
    first(trial)
    item = trial.queue(Post(*trial.here, trial.content("This is sent twice, and shown once.")))
    made = await trial.deliver(item)
    item.pages_sent = 0
    if await trial.deliver(item) != made:
        raise Failed(f"Discord posted a message twice in spite of its nonce. {REPORT_IT}")


async def post_once_by_history(trial: Trial) -> None:
    trial.needs(_READ)
    first(trial)
    effect = Post(*trial.here, trial.content("This is looked for, as after a crash."))
    made, again = await trial.deliver(effect), trial.queue(effect)
    again.delivery.maybe_sent_already, again.delivery.newer_than = True, first(trial)
    expect(await trial.deliver(again) == made, "the channel's history")


async def catch_up(trial: Trial) -> None:
    trial.needs(_READ)
    gap = history.Gap(trial.server, trial.channel_id, first(trial) - 1, first(trial))
    await trial.send(lambda sender: history.read(sender, gap, trial.worker.engine.host))
    expect(gap.read_up_to == first(trial), "the channel's history")


async def edit(trial: Trial) -> str | None:
    return await _edit(trial, trial.content("This has been edited."))


async def controls(trial: Trial) -> str | None:
    buttons = [
        Button("Blue", style="primary", emoji="🐍"),
        Button("Green", style="success"),
        Button("Red", style="danger", disabled=True),
    ]
    row = [(f"{SELFTEST}button{n}", each) for n, each in enumerate(buttons)]
    row.append(("", Button("Link", url="https://discord.com/")))
    kinds: list[Any] = [["one", "two"], Member, Role, Channel]
    menus = [((f"{SELFTEST}menu{n}", Menu("Menu", "", options=it)),) for n, it in enumerate(kinds)]
    note = await _edit(trial, trial.content("Every control.", rows=(tuple(row), *menus)))
    await _edit(trial, trial.content("The controls are gone."))
    return note


async def embed(trial: Trial) -> str | None:
    trial.needs(Permission.EMBED_LINKS)
    image = File("pixel.png", _PIXEL) if trial.can(Permission.ATTACH_FILES) else None
    card = Embed("Title", "Text", fields=[("Name", "Value")], footer="Foot", colour=1, image=image)
    return await _edit(trial, trial.content("An embed.", embeds=(card,)))


async def file(trial: Trial) -> str | None:
    trial.needs(Permission.ATTACH_FILES)
    first(trial)
    made = await trial.deliver(Post(*trial.here, trial.content("A file.", files=(_FILE,))))
    if not trial.can(_READ):
        return _UNREAD
    attached = (await trial.read(made))["attachments"]
    expect([each["filename"] for each in attached] == [_FILE.name], "the file's name")
    if (data := await trial.transport.download(attached[0]["url"])) is None:
        raise Failed("The file couldn't be downloaded. Let the bot reach cdn.discordapp.com.")
    expect(data == _FILE.data, "the file")
    return None


async def react(trial: Trial) -> None:
    emojis = ["✅", *trial.server.emojis[:1]]
    for emoji in emojis:
        await trial.deliver(React(*trial.here, first(trial), emoji))
    reactions = (await trial.read(first(trial))).get("reactions", ())
    expect(sum(bool(each["me"]) for each in reactions) == len(emojis), "the reactions")


async def pin(trial: Trial) -> None:
    trial.needs(Permission.PIN_MESSAGES)
    trial.needs(_READ, ", to find and remove Discord's notice of the pin")
    message_id = first(trial)
    for pinned in (True, False):
        await trial.deliver(Pin(*trial.here, "first", pinned))
        expect((await trial.read(message_id))["pinned"] is pinned, "the pin")


async def split_and_delete(trial: Trial) -> str | None:
    first(trial)
    line = trial.content("This is too long for one message. " + "la " * (MAX_TEXT // 5)).text
    item = trial.queue(Post(*trial.here, Content(md("\n").join([line, line])), "long"))
    await trial.deliver(item)
    expect(len(set(item.delivery.pages)) == 2, "the number of messages")
    await trial.deliver(Delete(*trial.here, "long"))
    if not trial.can(_READ):
        return _UNREAD
    for page in item.delivery.pages:
        expect(not await trial.ask_unless_gone("GET", MESSAGE, message_id=page), "the deletion")
    return None


def first(trial: Trial) -> int:
    """Get the first message's id. If that couldn't be posted, no other is tried."""
    if "first" not in trial.posted:
        raise Skipped("needs the first message")
    return trial.posted["first"]


def shows(message: Any, content: Content) -> bool:
    """True if a message that was read back is what the content was sent as."""
    [page] = render(content)
    return looks_like(page, message)


async def _edit(trial: Trial, content: Content) -> str | None:
    message_id = first(trial)
    await trial.deliver(Edit(*trial.here, "first", content))
    return await _compare(trial, message_id, content)


async def _compare(trial: Trial, message_id: int, content: Content) -> str | None:
    if not trial.can(_READ):
        return _UNREAD
    message = await trial.read(message_id)
    expect(shows(message, content), "the message")
    for sent, shown in zip(content.embeds, message["embeds"], strict=True):
        expect(len(shown.get("fields", ())) == len(sent.fields), "the embed's fields")
        expect(bool(shown.get("image")) == bool(sent.image), "the embed's picture")
    return None
