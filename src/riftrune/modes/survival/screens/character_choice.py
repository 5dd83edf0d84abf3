"""Which character each person and each bot has chosen. The profile remembers it."""

from collections.abc import Sequence
from typing import Final

from riftrune.modes.coop import challenges
from riftrune.modes.coop.rules.challenge_definitions import Challenge
from riftrune.modes.survival.rules.builds.character_definitions import CHARACTERS
from riftrune.screens.screen import ProfileServices

_CHOICE: Final = "survival.character."  # and a seat, a profile's id or a bot's number


def locked(services: ProfileServices) -> dict[str, Challenge]:
    """The characters that are still locked, each with its challenge."""
    rewards = challenges.locked(services.home.progress, services.catalog)
    names = services.catalog[CHARACTERS]
    return {name: one for name in names if (one := rewards.get(f"character.{name}"))}


def key_of_seat(services: ProfileServices, seat: int) -> str:
    """A named profile takes its character from seat to seat."""
    profile = services.home.profiles.at(seat)
    return f"{_CHOICE}profile.{profile.id}" if profile else f"{_CHOICE}seat.{seat + 1}"


def key_of_bot(number: int) -> str:
    return f"{_CHOICE}bot.{number + 1}"


def chosen(services: ProfileServices, seat: int) -> str:
    name, names = services.home.progress.choice(key_of_seat(services, seat)), _open(services)
    return name if name in names else names[0]


def for_bots(services: ProfileServices, taken: Sequence[str], bots: int) -> list[str]:
    """A bot for which nobody has chosen takes the character that the fewest have."""
    names, party = _open(services), list(taken)
    for number in range(bots):
        name = services.home.progress.choice(key_of_bot(number))
        party.append(name if name in names else min(names, key=party.count))
    return party[len(taken) :]


def _open(services: ProfileServices) -> list[str]:
    """If a mod has locked them all, the plain fighter is left."""
    closed = locked(services)
    return [name for name in services.catalog[CHARACTERS] if name not in closed] or [""]
