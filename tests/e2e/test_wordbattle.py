"""A battle in the installed program, through real disnake, against the simulator."""

import re

from parlorbot_lexicon import anagrams
from parlorbot_sandbox.discord.people import Person


def test_a_battle_is_fought_through_a_sigkill(program):
    simulator = program.simulator
    server = simulator.world.add_server("Home")
    ann, bob = (Person.joining(simulator.world, server, name) for name in ("Ann", "Bob"))
    (program.folder / "settings.toml").write_text(
        'default_games = ["wordbattle"]\n[games.wordbattle]\npause_seconds = 1\nshortest_word = 6'
    )

    def shown(text, besides=None):
        def find():
            live = (each for each in server.general.messages if not each.deleted)
            return [each for each in live if text in each.text and each is not besides]

        return simulator.wait_for(find)[-1]

    def letters(card):
        return re.search(r"Unscramble: (\w+)", card.content)[1]

    program.start()
    simulator.wait_for(lambda: "wordbattle" in ann.commands)
    lobby = program.slash(ann, "/wordbattle battle").message
    bob.click(lobby, "Join")
    shown("2 fighters")
    assert program.play(bob, "rounds 2")[0] == "✅"
    ann.say("start")
    ann.say(anagrams(letters(shown("Round 1 of 2 · worth")))[0])
    shown("+100 points and 25 gold")

    card = shown("Round 2 of 2 · worth")
    ann.say("!w b 3")
    assert "Syllables" in simulator.wait_for(lambda: ann.dms)[0]
    program.kill()
    program.start()
    again = shown("Round 2 of 2 · worth", besides=card)
    assert letters(again) == letters(card)
    assert "★☆ Ann · 100 points" in again.text
    ann.say(anagrams(letters(again))[0].upper())
    assert "🏆 Ann wins!" in shown("Battle report").text

    bob.click(shown("Battle report"), "Fight again")
    shown("1 fighter")
    for person, line in [(ann, "join"), (bob, "mode lms"), (bob, "start")]:
        person.say(line)
    ann.say(anagrams(letters(shown("Bob · 5/5 HP · 1/1 PP")))[0] + " !")
    assert "11 damage (10 for speed, +1 PP)" in shown("Out!").text
    shown("Fiercest: Ann")

    profile = program.slash(ann, "/wordbattle profile").message
    assert "Won 2 of 2 battles and 3 of 3 rounds" in profile.text
    assert profile.files["skill.png"].startswith(b"\x89PNG")
    assert program.stop() == 0
    assert simulator.api.mistakes == []
    assert [line for line in program.logs if line["level"] == "error"] == []
