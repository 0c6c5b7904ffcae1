"""Each message is in its readers' language, as far as its game is translated."""

import copy
import pickle

import pytest

from parlorbot import Button, Permission, Refused, kit, md
from parlorbot.engine import catalogues
from support import openapi
from support.toys import start, toy

SCORES = "{player} scores {n} point."
GERMAN = {
    SCORES: ("{player} holt einen Punkt.", "{player} holt {n} Punkte."),
    "**{player}** shouts {words}": "{words}, ruft **{player}**",
    "Ready.": "Bereit.",
    "Not yet.": "Noch *nicht*.",
    "Board": "Scheibe",
    "Bullseye": "Mitte",
    "Again": "Nochmal",
    "Beat {name}": "Schlag {name}",
    "Your throw": "Dein Wurf",
    "Throw a dart.": "Wirf einen Pfeil.",
    "What it scores.": "Was er zählt.",
    "Throw darts.": "Wirf Pfeile.",
}
POLISH = {SCORES: ("{player}: {n} punkt.", "{player}: {n} punkty.", "{player}: {n} punktów.")}


@pytest.fixture
def parlor(open_parlor, package):
    package.translate("de", GERMAN)
    package.translate("pl", POLISH)
    package.translate("fr", {"Ready.": "Prêt."})
    return start(open_parlor, package.game, toy("plain"))


@pytest.fixture
def ann(parlor):
    return parlor.member("Ann")


def speak(parlor, language):
    parlor.owner.slash("/games language", language=language)


def play_in(parlor, language, **where):
    parlor.owner.slash("/games set", game="darts", setting="tongue", value=language, **where)


def test_a_server_stays_english_until_its_owner_asks(parlor, ann):
    ann.set_locale("de")
    assert ann.slash("/darts throw").text == "Ann scores 1 point."
    speak(parlor, "Deutsch")
    assert ann.slash("/darts throw").text == "Ann holt einen Punkt."
    parlor.restart(60, crash=True)
    ann.say("!darts throw 1200")
    assert parlor.general.bot_said[-1] == "Ann holt 1.200 Punkte."


def test_each_language_has_its_own_plurals(parlor, ann):
    speak(parlor, "Polish")
    said = [ann.slash("/darts throw", points=each).text for each in (1, 22, 5)]
    assert said == ["Ann: 1 punkt.", "Ann: 22 punkty.", "Ann: 5 punktów."]


def test_a_channels_language_comes_before_the_servers(parlor, ann):
    polish, english, korean = map(parlor.channel, ("polski", "english", "korean"))
    speak(parlor, "de")
    for language, channel in (("pl", polish), ("en", english), ("ko", korean)):
        play_in(parlor, language, channel=channel)
    places = (parlor.general, polish, parlor.channel("thread", parent=polish), english, korean)
    assert [ann.at(each).slash("/darts throw").text for each in places] == [
        "Ann holt einen Punkt.",
        "Ann: 1 punkt.",
        "Ann: 1 punkt.",
        "Ann scores 1 point.",
        "Ann holt einen Punkt.",  # nothing is translated into Korean
    ]


@pytest.mark.parametrize("typed", ["fr", "FR", "fr-CA", "francais", "Français", "French"])
def test_a_language_goes_by_its_code_or_either_name(parlor, ann, typed):
    play_in(parlor, typed)
    assert "Prêt." in ann.slash("/darts board").text


def test_an_unknown_language_is_answered_with_those_on_offer(parlor):
    answer = parlor.owner.slash("/games set", game="darts", setting="tongue", value="elvish")
    assert "It must be English (en), Deutsch (de), Français (fr)," in answer.text


@pytest.mark.parametrize(
    ("locale", "expected"), [("fr", "Prêt."), ("en-GB", "Ready."), ("th", "Bereit.")]
)
def test_a_private_reply_follows_the_players_app(parlor, ann, locale, expected):
    speak(parlor, "de")
    ann.set_locale(locale)
    assert ann.slash("/darts secret").text == expected


def test_a_dm_follows_the_app_of_nobody_but_its_reader(parlor, ann):
    bob = parlor.member("Bob")
    ann.set_locale("fr")
    ann.slash("/darts tell", member=bob)
    ann.slash("/darts tell", member=ann)
    assert (bob.dms, ann.dms) == (["Ready."], ["Prêt."])


def test_refusals_suggestions_and_forms_follow_the_players_app(parlor, ann):
    ann.set_locale("de")
    assert ann.slash("/darts aim", spot="x").text == "Noch *nicht*."
    assert ann.start_typing("/darts aim", spot="mi").choices == {"Mitte": "bull"}
    form = ann.click(ann.slash("/darts board").message, "Again").form
    assert (form.title, form.labels) == ("Dein Wurf", ["Scheibe"])


def test_a_public_message_is_not_updated_into_one_players_language(parlor, ann):
    ann.set_locale("de")
    board = ann.slash("/darts board").message
    ann.click(board, "Board", "Bullseye")
    assert board.text == "Ready."


def test_every_part_of_a_message_and_the_topic_are_translated(parlor, ann):
    parlor.owner.slash("/darts hold")
    speak(parlor, "de")
    board = ann.slash("/darts board").message
    assert board.embeds[0] == {
        "title": "Scheibe",
        "description": "Bereit.",
        "fields": [{"name": "Scheibe", "value": "Bereit."}],
        "footer": {"text": "Scheibe"},
    }
    assert ann.click(board, "Schlag a_b").form.title == "Your throw"
    ann.click(board, "Scheibe", "Mitte")
    assert board.text == "Bereit."
    parlor.advance(700)
    assert parlor.general.topic == "⟦Darts: Bereit.⟧"


def test_players_text_stays_text_in_a_translation(parlor):
    speak(parlor, "de")
    words = "**{player}** {n} @everyone [a](https://b.example) Ready."
    said = parlor.member("_Eve_").slash("/darts shout", words=words)
    assert said.text.replace("\u200b", "") == f"{words}, ruft _Eve_"
    assert said.message.content.startswith(r"\*\*{player}\*\* {n} @" + "\u200b")


def test_a_sentence_is_never_half_translated(parlor, ann):
    speak(parlor, "de")
    assert [each.text for each in ann.slash("/darts wait").messages] == [
        "Unmarked: 2 minutes",
        "Marked: 2 minutes",
        "Bereit. · 2 Minuten · 1.200",
    ]


def test_a_game_without_catalogues_speaks_english(parlor, ann):
    speak(parlor, "de")
    assert ann.slash("/plain hold").text == "Held."


def test_a_game_without_catalogues_refuses_in_english_too(open_parlor):
    game = toy("plain")

    @game.command
    def rest(ctx):
        """Refuse, partly in the kit's words."""
        raise Refused(kit.lines(["Too soon. Time left:", kit.duration(120)]))

    parlor = start(open_parlor, game)
    speak(parlor, "de")
    parlor.owner.set_locale("fr")
    assert parlor.owner.say("!plain rest").answer == "Too soon. Time left:\n2 minutes"
    assert parlor.owner.slash("/plain rest").text == "Too soon. Time left:\n2 minutes"


def test_the_kits_texts_still_serve_wherever_a_str_does(open_parlor):
    game = toy("plain")

    @game.command
    def offer(ctx):
        """Hand texts to a timer and a button."""
        ctx.after(5, ring, kit.duration(5))
        ctx.reply("Ask?", Button("Ask", ask, str(Permission.MANAGE_SERVER)))

    @game.timer
    def ring(ctx, after: str):
        both = kit.listing([md("**{}**", after), "a_b"])
        ctx.post(pickle.loads(pickle.dumps(both)), pickle.loads(pickle.dumps(kit.duration(60))))

    @game.button
    def ask(ctx, name: str):
        ctx.reply(name)

    parlor = start(open_parlor, game)
    question = parlor.owner.slash("/plain offer").message
    assert parlor.owner.click(question, "Ask").text == "Manage Server"
    parlor.advance(5)
    assert parlor.general.bot_said[-1] == "5 seconds and a_b\n1 minute"


def test_a_copy_of_a_text_is_translated_too():
    copies = [each(kit.duration(120)) for each in (copy.copy, copy.deepcopy)]
    assert [catalogues.Catalogues().translate(each, "de") for each in copies] == ["2 Minuten"] * 2


def test_the_hosts_own_words_follow_the_game_that_holds_the_channel(parlor, ann):
    play_in(parlor, "de")
    parlor.owner.slash("/darts hold")
    ann.say("!darts throw many")
    assert "ganze Zahl" in parlor.general.bot_said[-1]


def test_slash_commands_have_localised_descriptions(parlor, ann):
    darts = next(each for each in ann.picker if each["name"] == "darts")
    throw = next(each for each in darts["options"] if each["name"] == "throw")
    found = [each["description_localizations"] for each in (darts, throw, *throw["options"])]
    assert found == [{"de": "Wirf Pfeile."}, {"de": "Wirf einen Pfeil."}, {"de": "Was er zählt."}]
    assert openapi.violations(parlor.api.exchanges) == []


def test_english_play_opens_no_catalogue(parlor, ann, monkeypatch):
    opened = []
    monkeypatch.setattr(catalogues, "_read", lambda *it: opened.append(it))
    assert ann.slash("/darts throw").text == "Ann scores 1 point."
    assert opened == []


def test_a_translation_that_cannot_be_filled_in_gives_way_to_english(open_parlor, package):
    package.translate("de", GERMAN)
    compiled = package.po("de").with_suffix(".mo")
    compiled.write_bytes(compiled.read_bytes().replace(b"{player} holt", b"{plaier} holt"))
    parlor = start(open_parlor, package.game)
    speak(parlor, "de")
    assert parlor.owner.slash("/darts throw").text == "Olive scores 1 point."
    assert "faulty translation" in [each["event"] for each in parlor.logs]


@pytest.mark.parametrize("kept", [0, 10, 200])
def test_a_damaged_catalogue_is_logged_and_play_goes_on(open_parlor, package, kept):
    package.translate("de", GERMAN)
    compiled = package.po("de").with_suffix(".mo")
    compiled.write_bytes(compiled.read_bytes()[:kept])
    parlor = start(open_parlor, package.game)
    speak(parlor, "de")
    assert parlor.owner.slash("/darts throw").text == "Olive scores 1 point."
    assert "catalogue not read" in [each["event"] for each in parlor.logs]


def test_a_japanese_keyboards_wide_prefix_starts_a_command(parlor, ann):
    assert ann.say("！darts throw").answer == "Ann scores 1 point."
