"""One function is both a slash command and a text command."""

import enum
from typing import Annotated, Literal

import pytest

from parlorbot import Attachment, Channel, Member, Range, Rest, Role, Suggest
from support.toys import start, toy

game = toy()


class Hero(enum.Enum):
    KNIGHT = 1
    MARTIAL_ARTIST = 2


@game.command
def plain(
    ctx,
    word: str,
    rounds: Annotated[int, Range(1, 10)] = 3,
    skew: float = 0.0,
    loud: bool = False,
):
    """Take the plain types.

    Args:
        rounds: How many rounds.
    """
    ctx.reply(repr((word, rounds, skew, loud)))


@game.command
def choose(ctx, mode: Literal["rounds", "lms"], hero: Hero = Hero.KNIGHT):
    """Take choices."""
    ctx.reply(f"{mode} {hero.name}")


@game.command
def team(ctx, name: Annotated[Rest, Range(1, 32)]):
    """Take the rest of the line."""
    ctx.reply(f"[{name}]")


@game.command
def point(ctx, channel: Channel, role: Role, member: Member):
    """Take things in the server."""
    ctx.reply(f"{channel} {role} {member}")


@game.command
def guess(ctx, members: list[Member]):
    """Take several members."""
    ctx.reply("+".join(member.name + " (bot)" * member.is_bot for member in members))


@game.command
def upload(ctx, file: Attachment, label: str = "-"):
    """Take a file."""
    ctx.reply(f"{label} {file.name} {len(file.data)}")


def fruit(ctx, typed):
    return [
        f"{typed.get('colour', '')}{name}" for name in ["pineapple", "apple", *map(str, range(99))]
    ]


@game.command
def pick(ctx, colour: str, name: Annotated[str, Suggest(fruit)]):
    """Take something suggested."""


@game.command(managers=True)
def secret(ctx, name: Annotated[str, Suggest(fruit)]):
    """Suggest to managers alone."""


@pytest.fixture
def parlor(open_parlor):
    return start(open_parlor, game)


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


def test_both_forms_give_the_same_values(ann):
    expected = "('two words', 7, 0.5, True)"
    assert ann.slash("/toy plain", word="two words", rounds=7, skew=0.5, loud=True).text == expected
    assert ann.say('!plain "two words" 7 .5 YES').answer == expected
    assert ann.say("!plain  “two words”\n7 0.5 on ").answer == expected


def test_what_is_left_out_takes_its_default(ann):
    assert ann.slash("/toy plain", word="hi").text == "('hi', 3, 0.0, False)"
    assert ann.say("!plain hi").answer == "('hi', 3, 0.0, False)"


def test_the_slash_form_carries_the_types_bounds_and_help(parlor):
    [definition] = parlor.server.commands
    [plain] = [each for each in definition["options"] if each["name"] == "plain"]
    assert plain["description"] == "Take the plain types."
    assert [each["type"] for each in plain["options"]] == [3, 4, 10, 5]
    assert plain["options"][1] == {
        "name": "rounds",
        "description": "How many rounds.",
        "required": False,
        "type": 4,
        "min_value": 1,
        "max_value": 10,
    }


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("!plain", "I need word: some text. Try !plain <word> [rounds] [skew] [loud]."),
        ("!plain a 0", "0 won't do for rounds. It must be a whole number from 1 to 10."),
        ("!plain a 2.5", "2.5 won't do for rounds. It must be a whole number from 1 to 10."),
        ("!plain a 1 nan", "nan won't do for skew. It must be a number."),
        ("!plain a 1 1e999", "1e999 won't do for skew. It must be a number."),
        ("!plain a 1 1 maybe", "maybe won't do for loud. It must be on or off."),
        ("!choose lms knight now", "I didn't expect now. Try !choose <mode> [hero]."),
        ("!choose duel", "duel won't do for mode. It must be rounds or lms."),
        ("!team " + "x" * 33, f"{'x' * 33} won't do for name. It must be 1 to 32 characters long."),
        ("!upload", "I need file: an attached file. Try !upload <file> [label]."),
    ],
)
def test_bad_input_says_what_is_allowed(ann, line, answer):
    assert ann.say(line).answer == answer


def test_choices_come_in_any_letter_case(ann):
    assert ann.say("!choose LMS Martial-Artist").answer == "lms MARTIAL_ARTIST"
    assert ann.slash("/toy choose", mode="lms", hero="martial-artist").text == "lms MARTIAL_ARTIST"


def test_the_rest_of_the_line_is_kept_as_typed(ann):
    assert ann.say('!team The  "Best" *').answer == '[The  "Best" *]'


def test_channels_roles_and_members_by_picker_mention_id_or_name(parlor, ann):
    room, role = parlor.channel("room"), parlor.role("Big Fans")
    mary = parlor.member("Mary Jane")
    expected = "#room Big Fans Mary Jane"
    assert ann.slash("/toy point", channel=room, role=role, member=mary).text == expected
    parlor.restart()
    assert ann.say(f"!point {room.mention}{role.mention}{mary.mention}").answer == expected
    assert ann.say(f"!point {room.id} {role.id} {mary.id}").answer == expected
    assert ann.say('!point #ROOM "big fans" mary jane').answer == expected
    assert ann.say(f"!point room {role.id} @{mary.member.user.username}").answer == expected


def test_another_servers_channel_is_not_found(parlor, ann):
    foreign = parlor.discord.add_server("Other").general
    assert "of this server" in ann.say(f"!point {foreign.mention} a b").answer


def test_a_list_of_members_takes_names_and_mentions_mixed(parlor, ann):
    bob, mary = parlor.member("Bob"), parlor.member("Mary Jane")
    mary.say("!plain hello")
    assert ann.say(f'!guess ANN {bob.mention} "mary jane" ann').answer == "Ann+Bob+Mary Jane"
    assert ann.say("!guess mary jane, bob").answer == "Mary Jane+Bob"
    assert ann.slash("/toy guess", members=f"{bob.mention}{ann.mention}").text == "Bob+Ann"


def test_a_name_that_fits_several_or_nobody_is_refused(parlor, ann):
    parlor.member("ann").say("!plain hello")
    assert ann.say("!guess Ann").answer == "Ann could be @Ann or @ann. Use a mention instead."
    assert "the name of someone who has played here" in ann.say("!guess Zed").answer
    assert "won't do" in ann.say(f"!guess <@{'9' * 19}>").answer


def test_a_new_nickname_is_learnt(ann):
    ann.say("!plain hello")
    ann.member.nickname = "Annie"
    assert ann.say("!guess annie").answer == "Annie"


def test_a_file_arrives_downloaded(ann):
    assert ann.slash("/toy upload", file=("a.txt", b"12345")).text == "- a.txt 5"
    assert ann.say("!upload mine", files={"b.txt": b"123"}).answer == "mine b.txt 3"


def test_a_file_that_is_too_big_or_gone_is_refused(parlor, ann):
    too_big = ann.slash("/toy upload", file=("a.txt", bytes(2_000_001)))
    assert too_big.text == "That file is too big. I can read up to 2 MB."
    with parlor.at_once():
        gone = ann.say("!upload", files={"b.txt": b"123"})
        parlor.discord.attachments.clear()
    assert "attach it again" in gone.answer


def test_suggestions_narrow_to_what_is_typed_and_see_other_options(ann):
    assert list(ann.start_typing("/toy pick", name="APP").choices) == ["apple", "pineapple"]
    assert list(ann.start_typing("/toy pick", colour="red ", name="pine").choices) == [
        "red pineapple"
    ]
    assert len(ann.start_typing("/toy pick", name="").choices) == 25


def test_a_managers_command_suggests_nothing_to_others(parlor, ann):
    refused = ann.start_typing("/toy secret", name="app")
    assert (refused.acknowledged_as, refused.choices) == (8, {})
    assert parlor.owner.start_typing("/toy secret", name="app").choices


def test_a_long_list_reads_the_names_once_and_a_huge_one_is_refused(parlor, ann):
    with parlor.queries() as queries:
        assert ann.say("!guess" + " ann" * 200).answer == "Ann"
    assert sum(query.startswith("SELECT") and "host_member" in query for query in queries) == 1
    assert "That list is too long" in ann.say("!guess" + " ann" * 201).answer


def test_a_bot_is_known_for_one_when_named_later(parlor, ann):
    ann.say(f"!guess <@{parlor.discord.bot.id}>")
    assert ann.say("!guess parlorbot").answer == "parlorbot (bot)"


def test_a_missing_argument_is_described_by_its_help(parlor):
    assert parlor.owner.say("!games enable").answer == (
        "I need game: the game to switch on. Try !games enable <game>."
    )
