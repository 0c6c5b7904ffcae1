"""This command uploads and shows a server's own word list."""

from parlorbot import Attachment, Button, File, Handlers, Refused, md
from parlorbot.kit import count, dotted, listing
from parlorbot_shibboleth import vocabulary
from parlorbot_shibboleth.models import WordList
from parlorbot_shibboleth.settings import ShibbolethContext

LARGEST_FILE = 1_000_000
SAMPLE_SIZE = 5

HOW = "Attach a text file with one word on each line, or commas between them."

handlers = Handlers()


@handlers.command(managers=True, replies="quiet", bare="held")
def wordlist(ctx: ShibbolethContext, file: Attachment | None = None) -> None:
    """Upload this server's own word list, or see the one in use.

    Args:
        file: Up to 1 MB of text, with one word on each line or commas between them.
    """
    if file:
        _upload(ctx, file)
    elif own := WordList.get_or_none(server=ctx.server.id):
        ctx.reply(
            md("This server plays with its own list of **{}**.", count(own.size, "word")),
            _as_file(own),
            Button("Use the built-in nouns", drop_word_list, style="danger"),
        )
    else:
        ctx.reply(f"This server plays with the built-in nouns. Want your own? {HOW}")


@handlers.button(managers=True, replies="quiet")
def drop_word_list(ctx: ShibbolethContext) -> None:
    own = WordList.get_or_none(server=ctx.server.id)
    if own is None:
        raise Refused("This server plays with the built-in nouns already.")
    own.delete_instance()
    ctx.update("The next round uses the built-in nouns. Here is the old list.", _as_file(own))


def _upload(ctx: ShibbolethContext, file: Attachment) -> None:
    if len(file.data) > LARGEST_FILE:
        raise Refused(
            f"That file has {len(file.data):,} bytes, over the limit of 1 MB. Shorten it."
        )
    reading = vocabulary.read_list(file.text())
    words, needed = reading.words, ctx.server_settings.numwords
    if len(words) < needed:
        raise Refused(
            f"That list is too short: it has {count(len(words), 'different word')}, and a round "
            f"here shows {needed}. {HOW}"
        )
    WordList.delete().where(WordList.server == ctx.server.id).execute()
    WordList.create(server=ctx.server.id, size=len(words), word_lines="\n".join(words))
    left_out = [count(reading.repeats, "repeat")] if reading.repeats else []
    if reading.without_letters:
        left_out.append(count(reading.without_letters, "entry", "entries") + " with no letter")
    ctx.reply(
        md("From the next round, this server plays with your **{}**.", count(len(words), "word")),
        md("The list begins: {}", dotted(*words[:SAMPLE_SIZE])),
        md("I left out {}.", listing(left_out)) if left_out else "",
    )


def _as_file(own: WordList) -> File:
    return File("shibboleth-words.txt", f"{own.word_lines}\n".encode())
