"""Daily: find the day's five-letter word in six guesses, and keep your streak going."""

from dataclasses import dataclass
from datetime import date, time
from pathlib import Path

import parlorbot as pb
from parlorbot.kit import count, dotted
from parlorbot_daily import picture, rules
from parlorbot_daily.models import Grid, Puzzle
from parlorbot_daily.rules import LETTERS, TRIES, Mark
from parlorbot_lexicon import Tier, fold, is_word, random_puzzles

NO_REPEAT_DAYS = 1000  # of some 1,400 words


@dataclass(frozen=True)
class DailySettings(pb.Settings):
    channel: pb.ChannelId | None = pb.setting(
        None, "Where each day's word is announced.", per_channel=False
    )
    announce_at: time = pb.setting(
        time(9), "When it is announced. It can be played from midnight.", per_channel=False
    )


Context = pb.Context[DailySettings]

game = pb.Game(
    "daily",
    title="Daily",
    description="Find the day's five-letter word in six guesses.",
    how_to_start=pb.md(
        "Play with `/daily guess`. To have each word announced, use `/games set daily channel`."
    ),
    opener="guess",
    rules="Each guess shows which of its letters are in the word, and which are in the right "
    "place. There is a new word at midnight. Your grid and streak follow you to every server.",
    settings=DailySettings,
    models=[Puzzle, Grid],
    migrations=Path(__file__).parent / "migrations",
    permissions={pb.Permission.ATTACH_FILES: "to show players their grids"},
    api_version=1,
)


@pb.hookimpl
def register_game() -> pb.Game:
    return game


@game.schedule(daily=lambda settings: settings.announce_at)
def announce(ctx: Context, day: date) -> None:
    if ctx.settings.channel and day == ctx.local_time.date():  # after downtime, it may be past
        ctx.at(ctx.settings.channel).post(
            pb.md("☀️ **{:%A}'s word is ready!** Can you find it in {} guesses?", day, TRIES),
            pb.md(
                "Tap **Guess**, or use {}. Only you see your guesses.", ctx.mention_command(guess)
            ),
            pb.Button("Guess", open_form, style="primary"),
        )


@game.command(typed=False)
def guess(ctx: Context) -> None:
    """Guess today's word, where only you see it."""
    open_form(ctx)


@game.command(name="grid", typed=False)
def show_grid(ctx: Context) -> None:
    """See today's guesses and your streak."""
    ctx.reply(*describe(ctx, todays_grid(ctx)))


@game.button(replies="private")
def open_form(ctx: Context) -> None:
    grid = todays_grid(ctx)
    if grid.is_over:
        ctx.reply(*describe(ctx, grid))
        return
    # The form covers the grid on a phone, so it repeats what is ruled out.
    out = " ".join(sorted(set("".join(grid.words)) - set(answer_for(ctx, grid.day)))).upper()
    box = pb.Text(LETTERS, LETTERS, label="A five-letter word", hint=out and f"Ruled out: {out}")
    title = f"Guess {len(grid.words) + 1} of {TRIES}"
    ctx.ask(pb.Form(title, take_guess, grid.day.isoformat(), word=box))


@game.form(replies="private")
def take_guess(ctx: Context, day: str, word: str) -> None:
    grid, word = todays_grid(ctx), fold(word)
    if day != grid.day.isoformat():
        ctx.reply("There is a new word now, so that guess didn't count.", *describe(ctx, grid))
        return
    if grid.is_over:
        ctx.reply("You have finished today's word already.", *describe(ctx, grid))
        return
    if not (len(word) == LETTERS and word.isascii() and word.isalpha() and is_word(word)):
        raise pb.Refused(pb.md("I don't know **{}** as a five-letter word. Try another.", word))
    if word in grid.words:
        raise pb.Refused(pb.md("You have tried **{}** already. Try another.", word))
    is_new = not grid.words
    grid.guesses, grid.solved = " ".join([*grid.words, word]), word == answer_for(ctx, grid.day)
    grid.save(force_insert=is_new)
    ctx.reply(*describe(ctx, grid))
    if grid.solved:
        tries = count(len(grid.words), "guess", "guesses")
        ctx.post(pb.md("🎉 {} found today's word in {}! {}", ctx.member, tries, streak(grid)))


def todays_grid(ctx: Context) -> Grid:
    whose = {"member": ctx.member.id, "day": ctx.local_time.date()}
    return Grid.get_or_none(**whose) or Grid(**whose)


def answer_for(ctx: Context, day: date) -> str:
    """Get a date's word. The first server to need it draws it for all."""
    if puzzle := Puzzle.get_or_none(day=day):
        return puzzle.word
    used = {each.word for each in Puzzle.select().order_by(Puzzle.day.desc()).limit(NO_REPEAT_DAYS)}
    fair = random_puzzles(
        ctx.random, lengths=(LETTERS, LETTERS), tiers=[Tier.EVERYDAY, Tier.COMMON]
    )
    return Puzzle.create(day=day, word=next(it.word for it in fair if it.word not in used)).word


def streak(grid: Grid) -> str:
    finished = [each for each in Grid.filter(member=grid.member) if each.is_over]
    solved = {each.day for each in finished if each.solved}
    days = rules.streak(solved, {each.day for each in finished} - solved, grid.day)
    return f"Streak: {count(days, 'day')}."


def describe(ctx: Context, grid: Grid) -> list[pb.Part]:
    button = pb.Button("Guess", open_form, style="primary")
    if not grid.words:
        return [f"You have {TRIES} guesses at today's word. {streak(grid)}", button]
    answer = answer_for(ctx, grid.day)
    rows = [rules.mark(each, answer) for each in grid.words]
    image = pb.File("grid.png", picture.draw(rows))
    if grid.is_over:
        news = "🎉 You found it: **{}**! {}" if grid.solved else "The word was **{}**. {}"
        then = "Don't tell anyone! There is a new word at midnight."
        return [pb.md(news, answer.upper(), streak(grid)), then, image]
    # The last guess is put into words too, for those who can't see the picture.
    groups = {mark: " ".join(letter for letter, it in rows[-1] if it is mark) for mark in Mark}
    left = count(TRIES - len(rows), "guess", "guesses")
    return [
        pb.md("You tried **{}**, and have {} left. {}", grid.words[-1].upper(), left, streak(grid)),
        dotted(*(f"{mark.value}: {letters}" for mark, letters in groups.items() if letters)),
        image,
        button,
    ]
