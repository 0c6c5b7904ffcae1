"""The installed program, when Discord refuses it the Message Content intent."""

from support import openapi
from support.program import snake_server


def test_snake_is_played_by_say_and_by_mentions_through_a_crash(program):
    simulator = program.simulator
    simulator.world.message_content_enabled = False
    (program.folder / "settings.toml").write_text("message_content = false")
    _, ann, bob = snake_server(program)
    bot = f"<@{simulator.world.bot.id}>"

    assert program.slash(ann, "/say", text="apple").text == "@Ann: apple 🐍"
    assert program.play(bob, f"{bot} eagle")[0] == "🐍"
    typed = ann.say("egg")
    assert "use /say" in simulator.wait_for(lambda: typed.answer)

    program.kill()
    ann.say("elephant")
    missed = ann.say(f"{bot} ear")
    program.start()
    assert simulator.wait_for(lambda: missed.reactions) == ["🐍"]
    assert program.slash(bob, "/say", text="rat").text == "@Bob: rat 🐍"
    assert typed.reactions == []
    assert openapi.violations(simulator.api.exchanges) == []
