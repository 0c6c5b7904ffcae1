"""Random conversations, checked against the rules written out again in the plainest way."""

from random import Random

import pytest


@pytest.mark.parametrize("seed", range(5))
def test_every_ruling_and_figure_matches_a_plain_referee(snake, ann, bob, cat, seed):
    random = Random(seed)
    words, last_player, record = [], None, 0
    for _ in range(150):
        snake.advance(5)
        if random.random() < 0.03:
            snake.restart(crash=True)
        player = random.choice(
            [each for each in (ann, bob, cat) * 5 if each != last_player] + [ann]
        )
        first = words[-1][-1] if words and random.random() < 0.95 else random.choice("abcd")
        word = first + "".join(random.choices("abcd", k=random.choice([1] + [2, 3] * 10)))
        good = len(word) >= 3 and word not in words and player != last_player
        good = good and (not words or word[0] == words[-1][-1])

        assert player.say(word).reactions == ["🐍" if good else "❌"]
        words, last_player = ([*words, word], player) if good else ([], None)
        record = max(record, len(words))
    assert f"Length: {len(words)} · Record: {record}" in ann.slash("/snake current").text
