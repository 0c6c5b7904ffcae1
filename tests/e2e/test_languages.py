from parlorbot_sandbox.discord.people import Person


def test_japanese_snake_in_a_german_server_goes_on_after_a_sigkill(program):
    simulator = program.simulator
    server = simulator.world.add_server("Home")
    owner = Person.owning(simulator.world, server)
    ann, bob = (Person.joining(simulator.world, server, name) for name in ("Ann", "Bob"))
    bob.set_locale("pt-BR")

    program.start(PARLORBOT_DEFAULT_GAMES="snake")
    simulator.wait_for(lambda: "snake" in owner.commands)
    program.slash(owner, "/games language", language="German")
    assert "Snake läuft!" in program.slash(owner, "/snake add").text
    program.slash(owner, "/games set", game="snake", setting="language", value="ja")
    assert [program.play(*it)[0] for it in ((ann, "林檎"), (bob, "ゴリラ"))] == ["🐍", "🐍"]

    program.kill()
    program.start()
    assert "Gerenciar" in program.slash(bob, "/snake add").text
    assert program.play(ann, "らっぱ")[0] == "🐍"
    reaction, move = program.play(bob, "パン")
    assert reaction == "❌"
    assert "チェーン" in simulator.wait_for(lambda: move.answer)
    assert program.stop() == 0
    assert simulator.api.mistakes == []
