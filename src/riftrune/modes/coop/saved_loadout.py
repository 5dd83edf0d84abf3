"""What a player takes into a run: Workshop levels, three of their Cards, and an Ultimate."""

from typing import Final

from riftrune.modes.coop.challenges import is_open, owned_cards
from riftrune.modes.coop.rules.loadout import EQUIPPED_CARDS, Loadout
from riftrune.profile.career.workshop import Workshop
from riftrune.profile.progress import Progress
from riftrune.sim.definitions.catalog import Catalog

_EQUIPPED: Final = "survival.equipped"
_ULTIMATE: Final = "survival.ultimate"


def loadout_of(progress: Progress, catalog: Catalog) -> Loadout:
    levels = Workshop(progress, catalog).levels
    return Loadout(
        workshop={name: level for name, level in levels.items() if level},
        cards=equipped(progress, catalog),
        ultimate=ultimate_of(progress, catalog),
    )


def equipped(progress: Progress, catalog: Catalog) -> tuple[str, ...]:
    owned = owned_cards(progress, catalog)
    chosen = dict.fromkeys(progress.choice(_EQUIPPED).split())
    return tuple(card for card in chosen if card in owned)[:EQUIPPED_CARDS]


def toggle(progress: Progress, catalog: Catalog, card: str) -> bool:
    """Equip a Card or take it off. Says whether that was possible."""
    cards = list(equipped(progress, catalog))
    if card in cards:
        cards.remove(card)
    elif card in owned_cards(progress, catalog) and len(cards) < EQUIPPED_CARDS:
        cards.append(card)
    else:
        return False
    progress.choose(_EQUIPPED, " ".join(cards))
    return True


def ultimate_of(progress: Progress, catalog: Catalog) -> str:
    chosen = progress.choice(_ULTIMATE)
    is_known = chosen in catalog.ultimates
    return (
        chosen
        if is_known and is_open(progress, catalog, f"ultimate.{chosen}")
        else Loadout().ultimate
    )


def choose_ultimate(progress: Progress, ultimate: str) -> None:
    progress.choose(_ULTIMATE, ultimate)
