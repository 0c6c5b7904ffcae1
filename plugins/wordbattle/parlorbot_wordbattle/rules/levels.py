"""These rules give levels, classes and titles."""

from bisect import bisect_right

THRESHOLDS = (
    *(0, 200, 400, 800, 1_500, 2_500, 3_750, 5_000, 7_000, 9_000, 12_000),
    *(15_000, 18_000, 21_000, 25_000, 29_000, 33_000, 40_000, 50_000, 70_000, 100_000),
)
CLASS_PRICE = 5
FIRST_CLASS = "Knight"

_LADDERS = {
    "Knight": """Blank Page, Stable Speller, Shield Polisher, Squire of Scraps, Lance Bearer,
        Hedge Knight, Knight Errata, Knight of the Quill, Vowel Sworn, Banner Bearer,
        Tourney Darling, Keeper of the Margin, Knight Commander, Dragon's Proofreader,
        Warden of the Spine, Lord of Letters, Paladin of Prose, Marshal of Meaning,
        Champion of the Crown, Round Table Regular, The Last Word""",
    "Archer": """Arrow Fetcher, String Waxer, Barn Hitter, Fletcher of Phrases, Poacher,
        Hedgerow Scout, Longbow Linguist, Apple Splitter, Vowel Hunter, Forest Ranger,
        Wind Reader, Dotter of Distant I's, Hawk Eye, Captain of Volleys, Arrow Splitter,
        Warden of the Wordwood, Storm Quiver, Horizon Piercer, Moon Shooter, Star Pinner,
        The Full Stop""",
    "Rogue": """Loiterer, Eavesdropper, Letter Pincher, Cutpurse, Lock Whisperer, Forger,
        Rooftop Reader, Vowel Smuggler, Cat Burglar, Cipher Runner, Ghostwriter,
        Dagger in the Footnote, Master of Aliases, Vault Charmer, Shadow Editor,
        Spymaster, Guild's Invisible Ink, Thief of Thunder, Uncrowned Monarch, Rumour,
        The Silent Letter""",
    "Martial Artist": """Floor Sweeper, Bucket Carrier, White Belt, Board Botherer, Quick Palm,
        Crane Stander, Syllable Splitter, Iron Finger, Tiger's Pupil, Black Belt,
        Wandering Fist, Waterfall Sitter, Keeper of Forms, Temple Guardian, Teacher of Teachers,
        Thousand Letter Palm, Cloud Stepper, Mountain Sage, Grandmaster, Dragon's Equal,
        The Unspoken Word""",
    "Barbarian": """Grunter, Stick Waver, Mud Wrestler, Book Biter, Door Remover, Raider,
        Consonant Crusher, Bear's Bad Dream, Rune Smasher, Berserker, Splitter of Infinitives,
        Hall Shaker, Mammoth Tamer, Warband Chief, Sacker of Libraries, Giant Feller,
        Horde Caller, Avalanche, Throne Breaker, Terror of Grammar, The Capital Letter""",
    "Samurai": """Sandal Bearer, Ink Grinder, Wooden Sword, Gate Watcher, Foot Soldier,
        Brush and Blade, Wandering Ronin, Sworn Retainer, Bamboo Cutter, Duelist at Dawn,
        Haiku Blade, Banner Guard, Petal Splitter, Castle Keeper, Master of Two Swords,
        General of Verses, Lord of the Province, Rain Cutter, Sword Saint, Shogun of Script,
        The Single Stroke""",
}
TITLES = {name: [each.strip() for each in ladder.split(",")] for name, ladder in _LADDERS.items()}
"""For each class, a title for each level."""


def level(points: int) -> int:
    return bisect_right(THRESHOLDS, points)


def next_threshold(points: int) -> int | None:
    """None at the top."""
    return next((each for each in THRESHOLDS if each > points), None)


def title(class_name: str, level: int) -> str:
    return TITLES[class_name][level - 1]
