"""An open lobby follows a changed setting, and a running battle doesn't."""


def put(arena, line):
    arena.parlor.owner.at(arena.parlor.channel("staff")).say(f"!games set wordbattle {line}")


def test_a_lobby_switches_only_the_extra_that_changed(arena, ann, bob):
    arena.open(ann, bob)
    ann.say("extras specials")
    put(arena, "combo on")
    assert ("Combo" in arena.lobby.text, "Specials" in arena.lobby.text) == (True, True)
    put(arena, "combo off in #general")
    assert ("Combo" in arena.lobby.text, "Specials" in arena.lobby.text) == (False, True)


def test_a_change_that_is_not_for_its_channel_leaves_a_lobby_alone(arena, ann, bob):
    arena.parlor.channel("den")
    put(arena, "specials off in #general")
    put(arena, "combo on")
    put(arena, "combo off in #den")
    arena.open(ann, bob)
    ann.say("extras combo off")
    put(arena, "combo on in #den")
    put(arena, "specials on")
    assert ("Combo" in arena.lobby.text, "Specials" in arena.lobby.text) == (False, False)


def test_an_ante_on_the_old_terms_is_given_back(arena, rich, ann, bob):
    arena.open(ann, bob)
    ann.say("ante 10")
    put(arena, "turn_based on")
    assert arena.gold(ann) == [100]
    assert any("agreed on other terms" in each for each in arena.channel.bot_said)


def test_a_running_battle_keeps_its_extras(arena, ann, bob):
    arena.fight(ann, bob)
    put(arena, "combo on")
    assert "⬜ Combo" in ann.say("!extras").answer


def test_decay_is_the_whole_servers(arena):
    refusal = arena.parlor.owner.say("!games set wordbattle decay on in #general").answer
    assert "is for the whole server" in refusal
