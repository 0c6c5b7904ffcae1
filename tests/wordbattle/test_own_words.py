"""A server's own words."""

import pytest


def add(owner, word="blorptak", clue="verb: to *sneeze* at <@123456789012345678>"):
    return owner.slash("/wordbattle admin add-word", word=word, clue=clue)


def fight_until(arena, ann, bob, word):
    for _ in range(4):
        arena.fight(ann, bob, rounds=10)
        while arena.is_fighting:
            if arena.word == word:
                return True
            arena.solve(ann)
    return False


def test_an_own_word_comes_up_with_its_clues_and_then_rests(arena, owner, ann, bob):
    assert add(owner, "Blörptak").private
    assert "blorptak (verb): to *sneeze* at someone" in owner.slash("/wordbattle admin words").text
    assert fight_until(arena, ann, bob, "blorptak")
    arena.parlor.advance(70)
    assert "Part of speech: verb\n💡 Category: this server's own words" in arena.card.text
    assert "Definition: to *sneeze* at someone" in arena.card.text
    assert "blorptak: to *sneeze*" in arena.solve(bob)
    owner.say("!abort")
    assert not fight_until(arena, ann, bob, "blorptak")


def test_removing_it_in_mid_round_loses_nothing(arena, owner, ann, bob):
    add(owner)
    assert fight_until(arena, ann, bob, "blorptak")
    assert "no longer" in owner.say("!wordbattle remove-word blorptak").answer
    arena.parlor.advance(70)
    assert "sneeze" in arena.card.text
    assert "got BLORPTAK" in arena.solve(bob)


def test_it_can_be_reported_and_retired(arena, owner, ann, bob):
    add(owner)
    assert "Thanks" in ann.say("!wordreport blorptak").answer
    owner.say("!wordbattle retire blorptak")
    assert not fight_until(arena, ann, bob, "blorptak")


@pytest.mark.parametrize(
    ("word", "clue", "answer"),
    [
        ("cat", "a pet", "4 to 15 letters"),
        ("ice cream", "a treat", "no spaces or digits"),
        ("blorp", "a big BLORPING noise", "would give that word away"),
        ("blorp", "noun:", "Write what the word means"),
        ("aaaa", "a scream", "can't be scrambled"),
    ],
)
def test_a_word_that_would_not_play_is_refused(owner, word, clue, answer):
    assert answer in add(owner, word, clue).text
    assert "no words of its own" in owner.slash("/wordbattle admin words").text


def test_a_long_list_comes_as_a_private_file(owner):
    for letter in "bcdfghjklmn":
        add(owner, f"zorp{letter}")
    listed = owner.slash("/wordbattle admin words")
    assert listed.private
    assert "11 words" in listed.text
