import re
from random import Random

from parlorbot_lexicon import random_words
from parlorbot_sandbox.discord.people import Person


def test_a_game_with_an_ai_goes_on_after_a_sigkill(program):
    simulator = program.simulator
    server = simulator.world.add_server("Home")
    owner, ann = (
        Person.owning(simulator.world, server),
        Person.joining(simulator.world, server, "Ann"),
    )

    def word_for(message):
        letter = re.search(r"Next letter: (\w)", message)[1]
        return next(random_words(Random(0), first=letter, lengths=(9, 99)))

    program.start(PARLORBOT_DEFAULT_GAMES="shiritori")
    simulator.wait_for(lambda: "start_shiritori" in owner.commands)
    word = word_for(program.slash(owner, "/start_shiritori").text)
    program.slash(ann, "/invite_ai", personality="buddy")
    reaction, move = program.play(ann, word)
    assert reaction == "✅"

    program.kill()
    program.start()
    assert "Buddy plays" in simulator.wait_for(lambda: move.answer)
    assert "was played at turn 1" in program.slash(ann, "/check", word=word).text
    assert "2 turns" in program.slash(owner, "/end_shiritori").text
    assert program.stop() == 0
    assert simulator.api.mistakes == []
