"""The kit's challenge, in a shared match and in a held channel."""

import pytest

from kit.race import gather, is_tidy, race, showing


@pytest.fixture
def scene(open_parlor, shared):
    return gather(open_parlor, race(shared=shared))


def test_only_the_challenged_member_may_accept_even_after_a_crash(scene):
    parlor, ann, bob, cat = scene
    card = ann.slash("/race challenge", member=bob).message
    assert card.text.startswith("⚔️ @Ann challenges @Bob to Race!\nThe challenge expires <t:")
    assert (card.labels, card.pinged) == (["Accept", "Decline", "Withdraw"], {bob.mention})
    parlor.restart(crash=True)
    for label in ("Accept", "Decline"):
        assert cat.click(card, label).text.startswith("This challenge is for @Bob.")
        assert ann.click(card, label).text.startswith("That's your own challenge.")
    assert bob.click(card, "Withdraw").text == "Only @Ann can withdraw this challenge."
    bob.click(card, "Accept")
    [board] = showing(parlor, "Step")
    assert card.deleted
    assert board.pinged == {ann.mention, bob.mention}


def test_an_open_challenge_goes_to_the_first_who_accepts(scene):
    parlor, ann, bob, cat = scene
    [card] = ann.say("!race challenge").answers
    assert ("@Ann challenges anyone" in card.text, card.labels) == (True, ["Accept", "Withdraw"])
    with parlor.at_once():
        cat.click(card, "Accept")
        slower = bob.click(card, "Accept")
    assert slower.text.startswith("That challenge is no longer open.")
    assert showing(parlor, "Step")[0].text.startswith("@Ann 0 · @Cat 0")


def test_nobody_challenges_themselves_or_a_bot(scene):
    parlor, ann, bob, _ = scene
    assert "can't challenge yourself" in ann.slash("/race challenge", member=ann).text
    bob.member.user.is_bot = True
    answer = ann.slash("/race challenge", member=bob)
    assert (answer.text, answer.private) == ("@Bob is a bot. Challenge a person instead.", True)
    assert is_tidy(parlor)


def test_the_same_challenge_is_not_made_twice(scene, shared):
    parlor, ann, bob, cat = scene
    ann.slash("/race challenge", member=bob)
    assert "made that challenge already" in ann.slash("/race challenge", member=bob).text
    ann.slash("/race challenge", member=cat)
    assert len(showing(parlor, "Accept")) == (2 if shared else 1)


@pytest.mark.parametrize(
    ("ending", "said"),
    [
        ("decline", "@Bob declined to play Race with @Ann."),
        ("withdraw", "@Ann withdrew a challenge to Race."),
        ("expire", "Nobody accepted this challenge to Race in time. Make another to play."),
        ("forget Ann", "This challenge to Race was called off."),
        ("forget Bob", "This challenge to Race was called off."),
        ("disable", "This challenge to Race was called off."),
    ],
)
def test_each_way_out_says_so_and_leaves_nothing(scene, ending, said):
    parlor, ann, bob, cat = scene
    card = ann.slash("/race challenge", member=bob).message
    parlor.forget(cat)
    parlor.advance(299)
    {
        "decline": lambda: bob.click(card, "Decline"),
        "withdraw": lambda: ann.click(card, "Withdraw"),
        "expire": lambda: parlor.advance(1),
        "forget Ann": lambda: parlor.forget(ann),
        "forget Bob": lambda: parlor.forget(bob),
        "disable": lambda: parlor.owner.slash("/games disable", game="race"),
    }[ending]()
    assert (card.text, card.labels) == (said, [])
    assert is_tidy(parlor)


def test_a_slow_decline_does_not_close_the_next_challenge(scene):
    parlor, ann, bob, cat = scene
    card = ann.slash("/race challenge", member=bob).message
    with parlor.at_once():
        ann.click(card, "Withdraw")
        cat.slash("/race challenge")
        bob.click(card, "Decline")
    assert "@Cat challenges anyone" in showing(parlor, "Accept")[0].text


def test_a_deleted_card_comes_back_without_another_ping(scene):
    parlor, ann, bob, _ = scene
    parlor.owner.delete(ann.slash("/race challenge", member=bob).message)
    parlor.advance(2)
    [card] = showing(parlor, "Accept")
    assert not card.pinged
    bob.click(card, "Accept")
    assert showing(parlor, "Step")
