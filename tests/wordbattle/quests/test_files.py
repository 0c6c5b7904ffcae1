"""An operator's files: faults, other ways of saving them, and edits in mid-quest."""

import pytest

from parlorbot_lexicon import anagrams, is_offensive
from parlorbot_wordbattle.game import game
from parlorbot_wordbattle.quests import library

WORDS = 'words = ["planet", "rocket", "window", "guitar", "monkey", "pencil"]'
OUT = 'ending = "Daylight"'


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Lost."', "Lost.", 'scene "lost": This is not valid TOML: Invalid value (at line'),
        ('"Lost."', "“Lost.”", "not curly ones"),
        ('"Lost."', '"""Lost.', "never closed"),
        ('win = "out"', 'win = "oot"', '"oot", and no scene has that name. Did you mean "out"?'),
        ('lose = "lost"', 'lose = "out"', 'scene "lost": It can\'t be reached'),
        (OUT, 'next = "out"', 'scene "out": No way from here reaches an ending'),
        (OUT, "", 'scene "out": It leads nowhere'),
        (OUT, f'{OUT}\nnext = "lost"', "It has next and ending. Keep one"),
        (OUT, 'endnig = "Daylight"', 'A scene has no "endnig". Did you mean "ending"?'),
        (OUT, f'{OUT}\ndetour = {{ if = "wet", next = "out" }}', "circle for ever"),
        (WORDS, 'category = "weather"\nlength = 15', 'scene "pool": No word fits the trial'),
        (WORDS, 'category = "animals"', 'Did you mean "animal"?'),
        (WORDS, 'words = ["planets"]', '"planets" is not among the dictionary\'s puzzles'),
        (WORDS, 'words = ["planet"]\nmisses = 1', "may need 2 words"),
        (WORDS, f"{WORDS}\nlength = 5", '"length" does nothing'),
        (WORDS, "gold = 5", "That belongs to the scene: move it above the trial's heading."),
        (WORDS, "length = 2", "Use a number from 4 to 15"),
        (WORDS, 'who = "heroe"', 'Did you mean "hero"?'),
        ("[if wet]", "[if wett]", 'Nothing ever remembers "wett". Did you mean "wet"?'),
        ("[if wet]", "[if wet > 2]", "I can't read the condition"),
        ("[if wet]", "Oh. [if wet]", "only works at the start of a line"),
        ("{hero}", "{heros}", 'in place of {heros}. Did you mean "hero"?'),
        ("gold = 10", "gold = -1", "Use a whole number from 0 to 1,000"),
        ('label = "Left", ', "", 'scene "mouth", choice 1: "label" is missing'),
        ("{ label", '{ if = "wet", label', "a party could be stuck"),
        ('name = "lost"', 'name = "Out"', 'Two scenes are named "out"'),
        ('title = "The Cave"', "title = 5", '"title" must be text'),
    ],
)
def test_a_fault_is_named_once_and_the_other_quests_load(trail, old, new, fault):
    trail.write("broken.toml", trail.cave().replace(old, new))
    found = library.load(trail.folder)
    [only] = found.faults
    assert only.startswith(f"{trail.folder / 'broken.toml'}: ")
    assert fault in only
    assert set(found.quests) == {"cave", "horse", "lift", "sallow", "soup"}


@pytest.mark.parametrize(
    "terms",
    [
        'words = ["school", "offer", "sapphire"]',
        'category = "time"\nlength = 15\ntier = "rare"',
        'category = "motive"\nlength = 5\ntier = "rare"',
        'category = "motive"\nlength = "4-15"\ntier = "rare"\ncount = 14',
    ],
)
def test_a_quest_that_fitted_an_earlier_dictionary_is_still_won(trail, ann, terms):
    trail.write("cave.toml", trail.cave().replace(WORDS, terms))
    trail.set_out("cave", ann)
    trail.press("Left", ann)
    trail.try_trial([ann], win=True)
    assert "Victory: Daylight" in trail.said


def test_a_slur_with_the_letters_of_a_listed_word_does_not_solve_it(trail, arena, ann):
    trail.write("cave.toml", trail.cave().replace(WORDS, 'words = ["school"]'))
    trail.set_out("cave", ann)
    trail.press("Left", ann)
    trail.press("Ready", ann)
    arena.parlor.advance(4)
    [slur] = filter(is_offensive, anagrams("school"))
    ann.say(slur)
    assert "Victory" not in trail.said
    arena.solve(ann, after=5)
    assert "Victory: Daylight" in trail.said


def test_faults_are_logged_at_the_start_and_players_are_told(open_parlor, tmp_path):
    (tmp_path / "tales").mkdir()
    (tmp_path / "tales/empty.toml").write_text("")
    (tmp_path / "tales/photo.toml").write_bytes(b"\x89PNG\x00\x01")
    parlor = open_parlor(game, games={"wordbattle": {"quest_folder": "tales"}})
    assert "empty.toml: There are no scenes" in str(parlor.logs)
    assert "photo.toml: It is not plain text" in str(parlor.logs)
    parlor.enable("wordbattle")
    assert "has a fault" in parlor.owner.say("!wordquest empty").answer


def test_only_a_folder_that_was_asked_for_is_missed(tmp_path):
    assert library.load(tmp_path / "quests").faults == []
    assert "Point quest_folder at" in library.load(tmp_path / "qeusts").faults[0]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"```toml\n{text}\n```\n",
        lambda text: text.replace("[[scene]]", "[scene] # one pair of brackets"),
        lambda text: text.replace("name =", "  Name  =").replace("[[scene]]", "[[Scene]] "),
        lambda text: text.replace('"out"', '" OUT "', 1).replace("= 10", '= "10"'),
        lambda text: text.replace("[scene.trial]", "[[scene.trial]]").replace("planet", "Planet"),
    ],
)
def test_files_as_people_save_them(trail, save):
    trail.write("My Copy.TOML.txt", save(trail.cave()))
    quests = library.load(trail.folder).quests
    assert quests["my-copy"].scenes == quests["cave"].scenes


@pytest.mark.parametrize("edit", ["not toml", None])
def test_a_party_keeps_the_text_that_it_began_with(trail, arena, ann, edit):
    trail.to_the_pool(ann)
    trail.write("cave.toml", edit) if edit else (trail.folder / "cave.toml").unlink()
    arena.parlor.restart()
    arena.solve(ann)
    assert "Victory: Daylight" in arena.last.text
    assert "Level 1" in ann.say("!wordrating").answer


def test_an_operators_file_replaces_a_shipped_one(trail, ann):
    trail.write("soup.toml", trail.cave())
    assert "The Cave" in ann.say("!wordquest soup").answer


def test_the_text_is_formatted_but_pings_nobody_and_names_stay_text(trail, arena, bob):
    trail.write("cave.toml", trail.cave().replace("Two", f"**@everyone** {bob.mention}"))
    trail.set_out("cave", arena.parlor.member("*{word}*"))
    shown = trail.card.embeds[0]["description"]
    assert shown == f"**@everyone** {bob.mention} tunnels face **\\*{{word}}\\***."
    assert not any(each.pinged for each in arena.shown)


def test_many_long_quests_fit_the_list_and_the_profile(trail, arena, ann):
    for number in range(30):
        title, blurb = f"{number} {'*' * 57}", "b" * 200
        scene = f'name = "a"\ntext = "{"t" * 2000}"\nending = "{"_" * 60}"'
        trail.write(f"q{number}.toml", f'title = "{title}"\nblurb = "{blurb}"\n[[scene]]\n{scene}')
        trail.set_out(f"q{number}", ann)
    ann.say("!wordquest")
    assert "And 9 more" in trail.said
    assert " more" in ann.say("!wordrating").answer


def test_a_library_of_hundreds_is_read_once_and_a_changed_file_again(tmp_path, monkeypatch):
    source = min((each.read_text("utf-8") for each in library.SHIPPED.iterdir()), key=len)
    for number in range(300):
        (tmp_path / f"q{number}.toml").write_text(f"{source}\n# {number}", "utf-8")
    read, _ = [], library.load(tmp_path / "none")
    monkeypatch.setattr(library, "_examine", lambda file: read.append(file.name) or ("Faulty.",))
    library.load(tmp_path)
    read.clear()
    (tmp_path / "q7.toml").write_text(source, "utf-8")
    library.load(tmp_path)
    assert read == ["q7.toml"]
