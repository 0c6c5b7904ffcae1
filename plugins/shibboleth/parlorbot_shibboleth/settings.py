"""This module has what a server may choose about Shibboleth."""

from dataclasses import dataclass
from typing import Annotated

from parlorbot import (
    Context,
    Languages,
    Range,
    Refused,
    Role,
    RoleId,
    Server,
    Settings,
    md,
    setting,
    tr,
)
from parlorbot_lexicon import languages
from parlorbot_shibboleth.alphabets import ENGLISH
from parlorbot_shibboleth.rules import FEWEST_WORDS

PLAYING_ROLE = "Playing Shibboleth"
NOTIFY_ROLE = "Notify of Shibboleth Games"

NumWords = Annotated[int, Range(FEWEST_WORDS, 100)]
MaxGuess = Annotated[int, Range(2, 6)]
VetoSeconds = Annotated[int, Range(0, 999)]
Skew = Annotated[float, Range(0, 1)]


def require_harmless(role: Role) -> None:
    if role.moderates:
        raise Refused(
            md(
                tr(
                    "{role} carries moderation permissions, and anyone could get it from me. "
                    "Choose a role without any."
                ),
                role=role,
            )
        )


def _check_role(role_id: RoleId | None, server: Server) -> None:
    for role in server.roles:
        if role.id == role_id:
            require_harmless(role)


@dataclass(frozen=True)
class ShibbolethSettings(Settings):
    """These are Shibboleth's settings."""

    numwords: NumWords = setting(14, tr("How many words a round's list has."))
    maxguess: MaxGuess = setting(
        3, tr("With over twice this many players, a team guess names only this many.")
    )
    vetodur: VetoSeconds = setting(45, tr("How many seconds a veto lasts. 0 turns it off."))
    skew: Skew = setting(0, tr("How often a round of 2, 3 or 4 is secretly dealt 0v2, 0v3 or 1v3."))
    language: Annotated[str, Languages(languages)] = setting(
        ENGLISH, tr("The language of the built-in nouns and of typed guesses, from the next round.")
    )
    playing_role: RoleId | None = setting(
        None,
        tr("The role that players wear. With none, one named {name}.").format(name=PLAYING_ROLE),
        check=_check_role,
    )
    notify_role: RoleId | None = setting(
        None,
        tr("The role that notify gives. With none, one named {name}.").format(name=NOTIFY_ROLE),
        check=_check_role,
        per_channel=False,
    )


ShibbolethContext = Context[ShibbolethSettings]
