"""Builds the `Style` of a match from the players' chosen cosmetics."""

from collections.abc import Callable, Mapping, Sequence
from typing import cast

from riftrune.engine.render.colors import from_hex
from riftrune.presentation.style import Look, RimPattern, Style, Theme, identities, snes_label
from riftrune.profile.career.goals import CATEGORIES, UNLOCKS, Category, Unlock, worn
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ProfileServices

Outfit = Mapping[Category, Unlock | None]


def outfit_of(services: ProfileServices, seat: int) -> Outfit:
    return {category: worn(services.home.progress, category, seat) for category in CATEGORIES}


def outfit_worn_by(services: ProfileServices, participant: Participant) -> Outfit:
    if not participant.is_remote:
        return outfit_of(services, participant.device_seat)
    brought = {unlock.category: unlock for unlock in UNLOCKS if unlock.id in participant.outfit}
    return {category: brought.get(category) for category in CATEGORIES}


def style_of(
    services: ProfileServices,
    participants: Sequence[Participant],
    label: Callable[[int], Callable[[int], str]] = lambda seat: snes_label,
    trying_on: Outfit | None = None,
) -> Style:
    """`label(seat)` names that seat's buttons. `trying_on` replaces the people's own outfits."""
    looks: list[Look] = []
    for each in participants:
        identity = identities(services.settings)[each.seat]
        if each.bot:
            name = _bot_name(services, each)
            if sum(_bot_name(services, other) == name for other in participants) > 1:
                name = f"{name} {each.seat + 1}"
            looks.append(Look(name, identity, is_person=False))
            continue
        outfit = trying_on or outfit_worn_by(services, each)
        # Telling the players apart comes first: a colour-blind palette wins, and so does variety.
        if (skin := outfit["skin"]) and services.settings.palette == "standard":
            primary, accent = map(from_hex, skin.colors)
            if all(look.identity.primary != primary for look in looks):
                identity = identity._replace(primary=primary, accent=accent)
        rim, glow = outfit["rim"], outfit["weapon_glow"]
        looks.append(
            Look(
                each.name or services.tr("lobby.player_name", number=each.seat + 1),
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


def _bot_name(services: ProfileServices, participant: Participant) -> str:
    """Empty for a person."""
    if participant.agent:
        return services.tr("lobby.agent_name")
    level = participant.bot
    return services.tr("lobby.bot_name", level=services.tr.name("level", level)) if level else ""
