"""These checks say whether a quest's scenes fit together, and whether its trials can be set."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice
from random import Random

from parlorbot_lexicon import puzzle
from parlorbot_wordbattle.quests import drawing
from parlorbot_wordbattle.quests.fields import MOST_FAULTS, plain, suggest
from parlorbot_wordbattle.quests.story import BLANK, BUILT_IN_BLANKS, Quest, Scene, Trial
from parlorbot_wordbattle.rules.puzzles import LONGEST, SHORTEST, scramble

CATEGORIES = (
    *("action", "animal", "body", "change", "communication", "competition", "contact"),
    *("creation", "description", "eating and using", "event", "feeling", "food", "general idea"),
    *("group", "made thing", "manner", "money and possessions", "motion", "motive"),
    *("natural object", "perception", "person", "phenomenon", "place", "plant", "process"),
    *("quality", "quantity", "relating to something", "relation", "shape", "social life"),
    *("state", "substance", "thought", "time", "weather"),
)


def faults_of(quest: Quest) -> Iterator[str]:
    scenes = quest.scenes.values()
    remembered = {name for scene in scenes for name in scene.remember}
    remembered |= {name for scene in scenes for way in scene.choices for name in way.remember}
    known = dict.fromkeys(sorted(remembered))
    if quest.record and quest.record not in known:
        yield f'"record": {_never_remembered(quest.record, known)}'
    dangling = list(
        islice(((s.name, it) for s in scenes for it in _dangling(quest, s)), MOST_FAULTS)
    )
    found = chain(
        dangling or _paths(quest),  # one misspelt name would cut off every scene after it
        ((s.name, fault) for s in scenes for fault in _memories(s, known)),
        ((s.name, it) for s in scenes if s.trial for it in _words(s.trial)),
    )
    yield from (f'scene "{name}": {it}' for name, it in dict.fromkeys(islice(found, MOST_FAULTS)))


def _dangling(quest: Quest, scene: Scene) -> Iterator[str]:
    for name in scene.exits:
        if name not in quest.scenes:
            advice = suggest(name, quest.scenes, "Add that scene, or correct the name.")
            yield f'It leads to "{name}", and no scene has that name. {advice}'


def _paths(quest: Quest) -> Iterator[tuple[str, str]]:
    onward = {name: list(scene.exits) for name, scene in quest.scenes.items()}
    back: dict[str, list[str]] = {name: [] for name in onward}
    for name, exits in onward.items():
        for each in exits:
            back[each].append(name)
    reached = _spread([quest.opening], onward)
    can_end = _spread((scene.name for scene in quest.endings), back)
    for name in quest.scenes:
        if name not in reached:
            yield name, "It can't be reached from the first scene. Lead to it, or delete it."
        elif name not in can_end:
            yield name, 'No way from here reaches an ending. Lead to a scene with an "ending".'
    unseen = {
        name: [each for way in scene.detours for each in way.next] if scene.lines else onward[name]
        for name, scene in quest.scenes.items()
    }
    try:
        TopologicalSorter(unseen).prepare()
    except CycleError as error:
        circle = error.args[1][::-1]
        problem = f"A party could circle for ever with nothing shown: {' > '.join(circle)}."
        yield circle[0], f"{problem} Break the circle with a scene that has text."


def _spread(starts: Iterable[str], links: Mapping[str, list[str]]) -> set[str]:
    waiting = list(starts)
    found = set(waiting)
    while waiting:
        new = set(links[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def _memories(scene: Scene, remembered: Collection[str]) -> Iterator[str]:
    conditions = [line.condition for line in scene.lines]
    conditions += [way.condition for way in (*scene.choices, *scene.detours)]
    used = [name for condition in conditions for name in condition.memories]
    used += [*scene.forget, *(name for way in scene.choices for name in way.forget)]
    yield from (_never_remembered(name, remembered) for name in used if name not in remembered)
    for name in (name for line in scene.lines for name in BLANK.findall(line.text)):
        if plain(name) not in remembered and plain(name) not in BUILT_IN_BLANKS:
            blanks = chain(BUILT_IN_BLANKS, remembered)
            advice = suggest(name, blanks, "Use {party}, {hero}, {word} or something remembered.")
            yield f"I have nothing to put in place of {{{name}}}. {advice}"


def _never_remembered(name: str, remembered: Collection[str]) -> str:
    advice = suggest(name, remembered, f'Add remember = "{name}" where it happens.')
    return f'Nothing ever remembers "{name}". {advice}'


def _words(trial: Trial) -> Iterator[str]:
    for word in trial.words:
        if not puzzle(word):
            yield (
                f'"{word}" is not among the dictionary\'s puzzles. Use another word, of {SHORTEST} '
                f"to {LONGEST} letters, that is not a name, a plural or a past tense."
            )
        elif not scramble(word, Random(0), is_named=True):
            yield f'"{word}" can\'t be set fairly, as when a clue gives it away. Use another word.'
    needed = trial.count + trial.misses
    if trial.words:
        if len(trial.words) < needed:
            yield f"The trial may need {needed} words (count plus misses). List that many."
    elif trial.category and trial.category not in CATEGORIES:
        advice = suggest(trial.category, CATEGORIES, f"Use one of: {', '.join(CATEGORIES)}.")
        yield f'There is no category "{trial.category}". {advice}'
    elif not drawing.widened(trial):
        yield 'No word fits the trial. Widen its "length", or drop its "category".'
