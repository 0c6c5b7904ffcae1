"""This game uses one of everything that the playground must show."""

import time

import parlorbot as pb

game = pb.Game("fair", title="Fair", description="It has one of everything.")


def squares(taken):
    numbers = [pb.Button(str(n), take, n, emoji="🔴", disabled=n == taken) for n in range(1, 8)]
    extras = pb.Button("", roll, emoji="🎲"), pb.Button("Rules", url="https://example.com/")
    return "Pick a square.", pb.Row(*numbers[:5]), pb.Row(*numbers[5:]), pb.Row(*extras)


@game.command
def board(ctx):
    """Show rows."""
    ctx.reply(*squares(0))


@game.button
def take(ctx, number: int):
    ctx.update(*squares(number))


@game.button
def roll(ctx):
    ctx.reply("The die is cast.")


@game.command
def menus(ctx):
    """Show menus."""
    ctx.reply(
        pb.Menu("Who?", picked, options=pb.Member, picks=(1, 2)),
        pb.Menu("Which role?", picked, options=pb.Role),
        pb.Menu("Where?", picked, options=pb.Channel),
        pb.Menu("Closed", picked, options=["Nothing"], disabled=True),
    )


@game.button
def picked(ctx, picks):
    ctx.reply(f"Picked {' and '.join(each.name for each in picks)}.")


@game.command
def sign(ctx):
    """Open a form."""
    word, note = pb.Text(5, 5, label="Your word"), pb.Text(0, 200, value="Hello", long=True)
    ctx.ask(pb.Form("Guest book", signed, word=word, note=note))


@game.button
def open_book(ctx):
    sign(ctx)


@game.form
def signed(ctx, word: str, note: str = ""):
    ctx.reply(f"{word}: {note}")


@game.command
def hint(ctx):
    """Mention a command."""
    ctx.reply(pb.md("Try {}.", ctx.mention_command(sign)))


@game.command
def whisper(ctx):
    """Send controls by DM."""
    hats = pb.Menu("Which hat?", wear, options=["Flat", "Tall"])
    ctx.dm(ctx.member, hats, pb.Button("Sign", open_book))


@game.button
def wear(ctx, picks):
    ctx.reply(pb.md("A {} hat for {}.", picks[0], ctx.member.mention))


@game.command
def tents(ctx):
    """Open threads."""
    ctx.claim()
    ctx.thread("tent", private=False).post("Welcome.")
    ctx.thread("den", private=True, members=[ctx.member]).post("Hush.")
    ctx.reply("The tents are up.", pb.Button("Pack up", pack_up))


@game.on_message
def hear(ctx, message):
    if message.text == "howl":
        ctx.post(f"The {ctx.channel.name} heard howl.")
        ctx.at(ctx.match_id).post(pb.md("A howl comes from {}.", ctx.channel.mention))


@game.button
def pack_up(ctx):
    ctx.release()


@game.command
def boast(ctx):
    """Earn advice."""
    ctx.reply(f"{ctx.member.mention} wins")


@game.command
def fall(ctx):
    """Fail."""
    raise KeyError("ladder")


@game.command
def subscribe(ctx):
    """Get bread each morning."""
    ctx.claim()


@game.command
def unsubscribe(ctx):
    """Get no more bread."""
    ctx.release()


@game.schedule(daily="09:00")
def morning(ctx):
    for each in ctx.matches:
        each.run(time.sleep, 0.5, then=baked, then_args=["Morning"])


@game.command
def bake(ctx, seconds: int):
    """Start slow work."""
    ctx.run(time.sleep, seconds, then=baked, then_args=["Slow"])


@game.result
def baked(ctx, kind: str, result):
    ctx.post(f"{kind} bread: {result.error or 'baked'}")


@pb.hookimpl
def register_game():
    return game
