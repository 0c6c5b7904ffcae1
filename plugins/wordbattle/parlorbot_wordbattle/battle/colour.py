"""These lines tell of blows. In each, {a} strikes {b}."""

from random import Random

GLANCING = 2
"""The most damage that is told as a feeble blow."""

_BY_CLASS = {
    "Knight": (
        "{a} lowers a lance and rides straight through {b}",
        "{a} salutes, most politely, and flattens {b}",
        "{a} rings {b}'s helmet like a dinner bell",
        "{a} throws down a gauntlet, and it lands on {b}",
        "{a} introduces {b} to the front of a shield",
        "{a} dubs {b} on both shoulders, far too hard",
    ),
    "Archer": (
        "{a} sends an arrow whistling into {b}",
        "{a} aims at the apple and hits {b}",
        "{a} pins {b}'s cloak to a tree, with {b} in it",
        "{a} banks a shot off two walls and into {b}",
        "{a} makes a point, and {b} gets it",
        "{a} lets fly, and {b} is where it lands",
    ),
    "Rogue": (
        "{a} steps out of {b}'s own shadow",
        "{a} borrows {b}'s dagger and returns it point first",
        "{a} shakes {b}'s hand, and something goes click",
        "{a} cuts a rope, and the chandelier finds {b}",
        "{a} slips a word in edgeways, between {b}'s ribs",
        "{a} was never here, yet {b} is limping",
    ),
    "Martial Artist": (
        "{a} lands a kick on {b} for every letter",
        "{a} bows, and {b} is suddenly on the floor",
        "{a} folds {b} like a paper crane",
        "{a} taps {b} with one finger, and waits",
        "{a} sweeps the courtyard, and {b} with it",
        "{a} shows {b} the sound of one hand slapping",
    ),
    "Barbarian": (
        "{a} throws the book at {b}, and then the bookcase",
        "{a} settles the argument with {b} by headbutt",
        "{a} uproots a signpost and gives {b} directions",
        "{a} roars the word until {b} falls over",
        "{a} uses {b} to open a door",
        "{a} brings an axe to {b}'s spelling bee",
    ),
    "Samurai": (
        "{a} sheathes a sword that {b} never saw drawn",
        "{a} cuts a falling petal in two, and {b} behind it",
        "{a} answers {b} in one stroke",
        "{a} walks calmly past {b}, whose armour falls off",
        "{a} strikes {b} five times, then seven, then five",
        "{a} waits for {b} to blink",
    ),
}
_FROM_THE_FLANK = (
    "{b} is looking the other way, and {a} makes the most of it",
    "{a} taps {b} on the left shoulder and strikes from the right",
    "{b} has eyes for someone else, and never sees {a} coming",
    "{a} finds {b}'s back wide open",
)
_WITH_POWER = (
    "{a} puts everything behind it, and {b} leaves a dent in the wall",
    "{a} shouts the word, and the sky falls on {b}",
    "The air crackles as {a} hits {b} in capital letters",
    "{a} brings an exclamation mark down on {b}",
)
_GLANCING = (
    "{a} gives {b} a nasty paper cut",
    "{a} arrives late and treads on {b}'s toe",
    "{a} swings wearily, and just clips {b}",
)
KNOCKOUTS = (
    "{b} is lost for words.",
    "{b} comes to a full stop.",
    "{b} is now in the past tense.",
    "{b} is carried off in alphabetical order.",
    "{b} has been struck from the dictionary.",
    "{b} lies down to think about vowels.",
)


def blow(random: Random, class_name: str, damage: int, *, flank: bool, power: bool) -> str:
    if damage <= GLANCING:
        return "🪶 " + random.choice(_GLANCING)
    if power:
        return "⚡ " + random.choice(_WITH_POWER)
    if flank:
        return "🗡️ " + random.choice(_FROM_THE_FLANK)
    return "⚔️ " + random.choice(_BY_CLASS[class_name])
