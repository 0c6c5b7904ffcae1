"""These checks change the channel's topic, and open threads in it."""

from parlorbot import Permission
from parlorbot.builtins.selftest.members import member_of
from parlorbot.builtins.selftest.messages import shows
from parlorbot.builtins.selftest.report import Skipped, expect
from parlorbot.builtins.selftest.trial import CHANNEL, LONGEST_PAUSE_SECONDS, Trial
from parlorbot.discord.delivery.rest import DiscordError
from parlorbot.discord.delivery.topics import write_topic
from parlorbot.engine.effects import Close, Edit, OpenThread, Post, SetThreadMember
from parlorbot.engine.places import Place
from parlorbot.engine.state import ServerState

_LINE = "⟦parlorbot selftest⟧"
_MAX_TOPIC = 1024
_IN_THREAD = CHANNEL + "/thread-members/{member_id}"
_PUBLIC, _PRIVATE = -1, -2  # their places


async def topic(trial: Trial) -> None:
    trial.needs(Permission.MANAGE_CHANNELS)
    if (before := trial.server.topic(trial.channel_id)) is None:
        raise Skipped("needs a text channel")
    is_left = _LINE in before  # by an earlier run, so that removing it is test enough
    before = before.replace(_LINE, "").strip() if is_left else before
    marked = f"{before}\n{_LINE}".strip()
    if "⟦" in before and not is_left:
        raise Skipped("a game keeps this topic, and needs the few edits that Discord allows")
    if len(marked) > _MAX_TOPIC:
        raise Skipped("the topic has no room for another line")

    async def write(text: str) -> None:
        await trial.send(lambda sender: write_topic(sender, trial.channel_id, text))

    async def read() -> str:
        return (await trial.ask("GET", CHANNEL))["topic"] or ""

    async def restore() -> None:
        now = await read()  # anew, since staff or a game may have written meanwhile
        if _LINE in now:
            await write(before if now == marked else now.replace(_LINE, "").strip())

    leftover = "the last line of the channel's topic. Remove it, or run this again in 10 minutes."
    if is_left:
        trial.undos[leftover] = restore
    else:
        try:
            with trial.changing(leftover, restore):
                await write(marked)
        except DiscordError as error:
            if error.wait > LONGEST_PAUSE_SECONDS and not error.is_global:
                raise Skipped("Discord allows two edits of a topic in ten minutes") from None
            raise
        expect(await read() == marked, "the topic")
    await trial.undo(leftover)
    expect(await read() == before, "the restored topic")


async def public_thread(trial: Trial) -> None:
    """Open a thread, write in it, edit that while it is archived, and close it."""
    thread_id = await _open(trial, _PUBLIC)
    post = Post(*trial.here, trial.content("In a thread."), "in thread", thread=_PUBLIC)
    made, edited = await trial.deliver(post, thread_id), trial.content("The thread is reopened.")
    await trial.ask("PATCH", CHANNEL, {"archived": True}, channel_id=thread_id)  # as if idle
    await trial.deliver(Edit(*trial.here, "in thread", edited, thread=_PUBLIC), thread_id)
    expect(shows(await trial.read(made, thread_id), edited), "the message in the thread")
    await trial.deliver(Close(*trial.here, thread=_PUBLIC), thread_id)
    state = (await trial.ask("GET", CHANNEL, channel_id=thread_id))["thread_metadata"]
    expect(state["archived"] and state["locked"], "the closed thread")


async def private_thread(trial: Trial) -> None:
    thread = await trial.ask("GET", CHANNEL, channel_id=await _open(trial, _PRIVATE))
    expect(thread["thread_metadata"].get("invitable") is False, "the thread's privacy")


async def thread_member(trial: Trial) -> None:
    member_id = member_of(trial)
    place = trial.worker.engine.state(trial.server.id).places.get(_PRIVATE)
    if not (place and place.thread):
        raise Skipped("needs the private thread")
    ids = {"channel_id": place.thread, "member_id": member_id}
    for is_in in (True, False):
        change = SetThreadMember(*trial.here, member_id, is_in, thread=_PRIVATE)
        await trial.deliver(change, place.thread)
        found = await trial.ask_unless_gone("GET", _IN_THREAD, **ids)
        expect(bool(found) is is_in, "the thread's members")


async def _open(trial: Trial, place_id: int) -> int:
    is_private = place_id == _PRIVATE
    if not trial.server.may_have_threads(trial.channel_id):
        raise Skipped("needs a text channel")
    kind = Permission.CREATE_PRIVATE_THREADS if is_private else Permission.CREATE_PUBLIC_THREADS
    trial.needs(kind | Permission.SEND_MESSAGES_IN_THREADS)
    trial.needs(Permission.MANAGE_THREADS, ", to remove the thread afterwards")
    if not is_private:
        trial.needs(Permission.READ_MESSAGE_HISTORY, ", to find and remove Discord's notice of it")
    name, made = f"{trial.mark} {'private' if is_private else 'public'}", 0

    async def remove() -> None:
        # The gateway tells of one whose answer was lost.
        for each in {made, *trial.server.own_threads(trial.channel_id, name)} - {0}:
            await trial.ask_unless_gone("DELETE", CHANNEL, channel_id=each)

    leftover = f"a {'private' if is_private else 'public'} thread named after the selftest."
    with trial.changing(f"{leftover} Delete it.", remove):
        made = await trial.deliver(OpenThread(*trial.here, name, is_private, thread=place_id))
    trial.threads.add(made)
    engine = trial.worker.engine
    state = engine.states.setdefault(trial.server.id, ServerState(engine.host, trial.server.id))
    place = Place(place_id, *trial.here, None, 0, name, is_private, made)
    state.places = {**state.places, place_id: place}
    return made
