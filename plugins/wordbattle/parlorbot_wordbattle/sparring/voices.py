"""These lines are what sparring partners say. None may hint at a word."""

from typing import Literal

Moment = Literal["hello", "solved", "beaten", "stumped", "won", "lost"]

LINES: dict[str, dict[Moment, tuple[str, ...]]] = {
    "Doodle": {
        "hello": ("I know nearly all the letters!", "I brought my good crayon.", "Be gentle!"),
        "solved": (
            "Wait, was that right?",
            "I did one! Did everyone see?",
            "I just leaned on the keys.",
            "That's going on the fridge.",
        ),
        "beaten": (
            "Oh, so that's what it spells.",
            "I was still counting the letters.",
            "You're really good at this.",
            "I had it upside down.",
        ),
        "stumped": ("I drew a horse instead.", "Are we sure that's a word?"),
        "won": ("I won? Is that allowed?", "Again, again!"),
        "lost": ("That was lovely. Inky is a bit quicker, if you dare.", "Second place! Hooray!"),
    },
    "Inky": {
        "hello": ("Mind the puddles.", "Eight arms, and they all type.", "Let's make a mess."),
        "solved": (
            "Slippery, but I had a spare arm.",
            "Splat. Mine.",
            "You blinked.",
            "I found that one under a rock.",
        ),
        "beaten": (
            "My arms got tangled.",
            "I was about to say that.",
            "Sneaky. I approve.",
            "That one slipped through.",
        ),
        "stumped": ("Let's agree that never happened.", "Murky, that one."),
        "won": ("Sorry about the stains.", "Another? I've barely dripped."),
        "lost": ("Blotted out! Quill will want a word with you.", "I'm off to sulk in a jar."),
    },
    "Quill": {
        "hello": ("Do sit up straight.", "Neatness counts.", "I shall be marking this."),
        "solved": (
            "Quite elementary.",
            "Do take notes.",
            "As any careful reader would see.",
            "Dotted and crossed.",
        ),
        "beaten": (
            "Correct. How irritating.",
            "I was admiring the vowels.",
            "A gold star, I suppose.",
            "Adequate. More than adequate.",
        ),
        "stumped": ("I shall write to the editor.", "We will both stay after class."),
        "won": ("A promising draft. Revise and resubmit.", "See me for another lesson."),
        "lost": ("Full marks. Only Rex is left to teach you.", "I stand corrected."),
    },
    "Rex": {
        "hello": (
            "Greetings! Salutations! RAWR!",
            "I am the Thesaurus Rex. Tremble, quake, shiver.",
            "I am hungry, famished, peckish.",
        ),
        "solved": (
            "Eaten. Devoured. Gobbled.",
            "Easy! Simple! Trivial!",
            "Mine. My own. Not yours.",
            "Quick, swift, speedy: that's me.",
        ),
        "beaten": (
            "These tiny arms can't type.",
            "I am cross, vexed, miffed.",
            "Luck! Chance! A fluke!",
            "Impressive, notable, annoying.",
        ),
        "stumped": ("I have no words.", "Baffled, puzzled, flummoxed."),
        "won": ("Victory! Triumph! Lunch!", "Come back bigger, larger, huger."),
        "lost": ("Beaten. Bested. Extinct.", "Was that a meteor?"),
    },
}
