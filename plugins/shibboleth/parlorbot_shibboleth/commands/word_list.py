"""This command uploads and shows a server's own word list."""

from hashlib import sha256

from parlorbot import Attachment, Button, File, Handlers, Markdown, Menu, Refused, md, plural, tr
from parlorbot.kit import clip, dotted, listing
from parlorbot_lexicon import languages
from parlorbot_shibboleth.alphabets import still_installed
from parlorbot_shibboleth.lists import code_pages, formats, plain
from parlorbot_shibboleth.lists.reader import EVERY_COLUMN, ListFile
from parlorbot_shibboleth.lists.tables import Column
from parlorbot_shibboleth.models import Upload, WordList
from parlorbot_shibboleth.settings import ShibbolethContext

SAMPLE_SIZE = 5
UPLOAD_MINUTES = 15

HOW = tr("Attach a text file with one word on each line, or commas between them.")

handlers = Handlers()


@handlers.command(managers=True, replies="quiet", bare="held")
def wordlist(ctx: ShibbolethContext, file: Attachment | None = None) -> None:
    """Upload this server's own word list, or see the one in use.

    Args:
        file: Up to 1 MB of text, CSV or JSON. One word on each line is simplest.
    """
    if file:
        _upload(ctx, formats.text_of(file, ctx.settings.language))
    elif own := WordList.get_or_none(server=ctx.server.id):
        ctx.reply(
            md(
                plural(
                    "This server plays with its own list of **{n} word**.",
                    "This server plays with its own list of **{n} words**.",
                    own.size,
                )
            ),
            _as_file(own),
            Button(tr("Use the built-in nouns"), drop_word_list, style="danger"),
        )
    else:
        ctx.reply(md("{} {}", tr("This server plays with the built-in nouns. Want your own?"), HOW))


@handlers.button(managers=True, replies="quiet")
def drop_word_list(ctx: ShibbolethContext) -> None:
    own = WordList.get_or_none(server=ctx.server.id)
    if own is None:
        raise Refused(tr("This server plays with the built-in nouns already."))
    own.delete_instance()
    ctx.update(tr("The next round uses the built-in nouns. Here is the old list."), _as_file(own))


@handlers.button(managers=True, replies="quiet")
def pick_column(ctx: ShibbolethContext, digest: str, picks: list[str]) -> None:
    file, number = _uploaded(ctx, digest), int(picks[0])
    skip = Button(tr("Skip the first row"), skip_heading, digest, number)
    offer = [skip] if file.may_hide_heading(number) else []
    ctx.update(*_adopt(ctx, file, number), _menu(file, digest), *offer)


@handlers.button(managers=True, replies="quiet")
def skip_heading(ctx: ShibbolethContext, digest: str, number: int) -> None:
    file = _uploaded(ctx, digest)
    ctx.update(*_adopt(ctx, file, number, has_heading=True), _menu(file, digest))


@handlers.timer
@handlers.on_stop
def drop_upload(ctx: ShibbolethContext) -> None:
    here = (Upload.server == ctx.server.id) & (Upload.channel == ctx.channel.id)
    Upload.delete().where(here).execute()


def _uploaded(ctx: ShibbolethContext, digest: str) -> ListFile:
    upload = Upload.get_or_none(server=ctx.server.id, digest=digest)
    if upload is None:
        raise Refused(
            md(tr("I no longer have that file. Attach it to `/shibboleth wordlist` again."))
        )
    return ListFile(upload.text, still_installed(upload.language))


def _upload(ctx: ShibbolethContext, found: code_pages.ListText) -> None:
    text = found.text
    file = ListFile(text, found.language)
    if (number := file.likely_column) is None:
        news = [md(tr("Which column has the words? Nothing changes until you choose."))]
    else:
        news = _adopt(ctx, file, number)
    news += _how_it_was_read(ctx, found)
    Upload.delete().where(Upload.server == ctx.server.id).execute()
    if number is not None and not file.columns[1:]:
        ctx.reply(*news)
        return
    digest = sha256(text.encode()).hexdigest()[:12]
    Upload.create(
        server=ctx.server.id,
        channel=ctx.channel.id,
        digest=digest,
        text=text,
        language=file.language,
    )
    ctx.after(UPLOAD_MINUTES * 60, drop_upload)
    ctx.reply(*news, _menu(file, digest))


def _adopt(
    ctx: ShibbolethContext, file: ListFile, number: int, *, has_heading: bool = False
) -> list[Markdown]:
    """Make a reading of the file the server's list, and say what came of it."""
    reading, source = file.read(number, skip_heading=has_heading), _source(file, number)
    words, needed = reading.words, ctx.server_settings.numwords
    if len(words) < needed:
        short = plural(
            "That list is too short: it has {n} different word, and a round here shows {needed}.",
            "That list is too short: it has {n} different words, and a round here shows {needed}.",
            len(words),
        )
        why = md(short, needed=needed)
        advice = md(tr("Add more words, and attach it again.")) if file.columns else HOW
        raise Refused(md(" ").join(filter(None, [source, why, advice])))
    if len(plain.write(words).encode()) > formats.LARGEST_FILE:  # it could not be uploaded again
        raise Refused(
            tr("With one word on each line, that list is over the limit of 1 MB. Shorten it.")
        )
    WordList.delete().where(WordList.server == ctx.server.id).execute()
    WordList.create(server=ctx.server.id, size=len(words), word_lines="\n".join(words))
    left_out = [plural("{n} repeat", "{n} repeats", reading.repeats)] if reading.repeats else []
    if reading.without_letters:
        left_out.append(
            plural(
                "{n} entry with no letter", "{n} entries with no letter", reading.without_letters
            )
        )
    return [
        md(
            plural(
                "From the next round, this server plays with your **{n} word**.",
                "From the next round, this server plays with your **{n} words**.",
                len(words),
            )
        ),
        md(tr("The list begins: {words}"), words=dotted(*words[:SAMPLE_SIZE])),
        md(tr("I left out {items}."), items=listing(left_out)) if left_out else md(""),
        source,
        md(tr("If that is wrong, choose a column below.")) if file.columns[1:] else md(""),
    ]


def _how_it_was_read(ctx: ShibbolethContext, found: code_pages.ListText) -> list[Markdown]:
    """Show the words that a wrong code page would spoil, which need not be the first."""
    if found.is_unicode or not (words := code_pages.at_risk(found.text)):
        return []
    name = languages()[found.language]
    how = tr("⚠️ That file isn't Unicode, so I read it as {language}: {words}")
    notes = [
        md(how, language=name, words=dotted(*words[:SAMPLE_SIZE])),
        md(tr("If those look wrong, save it as UTF-8 and attach it again.")),
    ]
    if found.language != ctx.settings.language:
        advice = tr("To play in {language}, use {command:code}.")
        command = f"/games set shibboleth language {found.language}"
        notes.append(md(advice, language=name, command=command))
    return notes


def _source(file: ListFile, number: int) -> Markdown:
    column = file.column(number)
    if column and column.heading:
        return md(tr("I read the column {heading:code}."), heading=clip(column.heading, 30))
    if not file.columns[1:]:
        return md("")
    return (
        md(tr("I read column {number}."), number=number)
        if column
        else md(tr("I read every column."))
    )


def _menu(file: ListFile, digest: str) -> Menu:
    options = {str(each.number): _label(each) for each in file.columns}
    if file.may_be_plain:
        options[str(EVERY_COLUMN)] = tr("Every column")
    return Menu(tr("Choose the column of words"), pick_column, digest, options=options)


def _label(column: Column) -> str:
    samples = ", ".join(column.samples)
    if column.heading:
        return clip(f"{clip(column.heading, 20)}: {samples}", 60)
    label = tr("Column {number}: {words}")
    room = 60 - len(label.format(number=column.number, words=""))
    return label.format(number=column.number, words=clip(samples, room))


def _as_file(own: WordList) -> File:
    return File("shibboleth-words.txt", plain.write(own.word_lines.split("\n")).encode())
