"""These make a round's buttons, which carry its number so that none acts on a later round.

They give their handlers by name, since those handlers send the messages that have these buttons.
"""

from parlorbot import Button, Row, tr
from parlorbot_shibboleth.models import Round


def for_round(round: Round) -> list[Button]:
    return [show_word_button(round), *for_guessing(round)]


def for_seats(round: Round) -> Row:
    return Row(
        # Translators: join the next round.
        Button(tr("Join next"), "join", round.number, style="success"),
        # Translators: leave after this round.
        Button(tr("Leave after this"), "leave", round.number),
    )


def for_guessing(round: Round) -> list[Button]:
    team = [] if round.in_veto else [guess_team_button(round)]
    return [guess_word_button(round), *team]


def show_word_button(round: Round) -> Button:
    return Button(tr("Show my word"), "show_word", round.number, style="primary")


def guess_word_button(round: Round) -> Button:
    return Button(tr("Guess word"), "offer_words", round.number)


def guess_team_button(round: Round) -> Button:
    return Button(tr("Guess team"), "offer_players", round.number)


def unpause_button(round: Round) -> Button:
    return Button(tr("Unpause"), "unpause", round.number, style="primary")
