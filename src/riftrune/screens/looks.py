"""Builds the `Style` of a match from the players' profiles and chosen cosmetics."""

from collections.abc import Callable, Mapping, Sequence
from math import dist
from typing import Final, cast

from riftrune.engine.render.colors import Color, from_hex
from riftrune.presentation.palette import PROFILE_COLORS, PlayerColors
from riftrune.presentation.style import Look, RimPattern, Style, Theme, identities, snes_label
from riftrune.profile.career.goals import CATEGORIES, UNLOCKS, Category, Unlock
from riftrune.profile.home import Owner
from riftrune.profile.profiles import Profile
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ProfileServices

Outfit = Mapping[Category, Unlock | None]
Colors = tuple[Color, Color]  # the primary and the accent
_COLOR_PREFIX: Final = "color."
_LEAST_DISTANCE: Final = 0.39  # between two fighters' colours, in the RGB cube


def profile_of(services: ProfileServices, participant: Participant) -> Profile | None:
    """None for a guest, a bot, and a person at another machine."""
    return services.home.profiles.at(participant.device_seat) if participant.is_here else None


def outfit_of(services: ProfileServices, owner: Owner) -> Outfit:
    return {category: services.home.worn(owner, category) for category in CATEGORIES}


def outfit_ids(services: ProfileServices, seat: int) -> tuple[str, ...]:
    """What the other machines need to show the person in `seat`."""
    profile = services.home.profiles.at(seat)
    ids = tuple(unlock.id for unlock in outfit_of(services, seat).values() if unlock)
    return (*ids, _COLOR_PREFIX + profile.data.color) if profile else ids


def outfit_worn_by(services: ProfileServices, participant: Participant) -> Outfit:
    if not participant.is_remote:
        return outfit_of(services, participant.device_seat)
    brought = {unlock.category: unlock for unlock in UNLOCKS if unlock.id in participant.outfit}
    return {category: brought.get(category) for category in CATEGORIES}


def wished_colors(outfit: Outfit, color: str) -> Colors | None:
    """Those of the skin, or else of the profile's colour. None leaves them to the seat."""
    if skin := outfit["skin"]:
        return from_hex(skin.colors[0]), from_hex(skin.colors[1])
    return PROFILE_COLORS.get(color)


def style_of(
    services: ProfileServices,
    participants: Sequence[Participant],
    label: Callable[[int], Callable[[int], str]] = lambda seat: snes_label,
    trying_on: Outfit | None = None,
    shown: Profile | None = None,
) -> Style:
    """`label(seat)` names that seat's buttons.

    For a preview, `trying_on` replaces the people's outfits, and `shown` their profiles.
    """
    preview = trying_on or (outfit_of(services, shown) if shown else None)
    people = {
        place: (preview or outfit_worn_by(services, each), shown or profile_of(services, each))
        for place, each in enumerate(participants)
        if not each.bot
    }
    wishes = {
        place: wished_colors(outfit, _color_name(participants[place], profile))
        for place, (outfit, profile) in people.items()
    }
    looks: list[Look] = []
    for place, identity in enumerate(_distinct_colors(services, participants, wishes)):
        each = participants[place]
        if each.bot:
            name = _bot_name(services, each)
            if sum(_bot_name(services, other) == name for other in participants) > 1:
                name = f"{name} {each.seat + 1}"
            looks.append(Look(name, identity, is_person=False))
            continue
        outfit, profile = people[place]
        rim, glow = outfit["rim"], outfit["weapon_glow"]
        name = each.name or (profile.name if profile else "")
        looks.append(
            Look(
                name or services.tr("lobby.player_name", number=each.seat + 1),
                identity,
                cast(RimPattern, rim.name) if rim else "plain",
                from_hex(glow.colors[0]) if glow else None,
                each.is_here,
                label(each.device_seat) if each.is_here else snes_label,
            )
        )
    theme = (trying_on or outfit_of(services, 0))["theme"]
    theme_name = cast(Theme, theme.name) if theme else "foundry"
    return Style(services.settings, services.tr, tuple(looks), theme_name)


def _color_name(participant: Participant, profile: Profile | None) -> str:
    brought = (name for name in PROFILE_COLORS if _COLOR_PREFIX + name in participant.outfit)
    return profile.data.color if profile else next(brought, "")


def _distinct_colors(
    services: ProfileServices,
    participants: Sequence[Participant],
    wishes: Mapping[int, Colors | None],
) -> list[PlayerColors]:
    """Telling the players apart comes first, so a colour-blind palette overrules all wishes.

    Wishes are served in order, then the seats' colours, then any that is left. Shapes stay.
    """
    seats = [identities(services.settings)[each.seat] for each in participants]
    if services.settings.palette != "standard" or not any(wishes.values()):
        return seats
    offers = [(place, wish) for place, wish in wishes.items() if wish]
    offers += [(place, (seat.primary, seat.accent)) for place, seat in enumerate(seats)]
    offers += [(place, spare) for place in range(len(seats)) for spare in PROFILE_COLORS.values()]
    given: dict[int, Colors] = {}
    for place, colors in offers:
        if all(dist(colors[0], other[0]) >= _LEAST_DISTANCE for other in given.values()):
            given.setdefault(place, colors)
    return [PlayerColors(*given[place], seat.shape) for place, seat in enumerate(seats)]


def _bot_name(services: ProfileServices, participant: Participant) -> str:
    """Empty for a person."""
    if participant.bot and participant.name and not participant.is_remote:
        return participant.name
    if participant.agent:
        return services.tr("lobby.agent_name")
    level = participant.bot
    return services.tr("lobby.bot_name", level=services.tr.name("level", level)) if level else ""
