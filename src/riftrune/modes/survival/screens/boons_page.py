"""The page of the build screen that lists a survivor's boons, spell by spell."""

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.screens.pages import GridItem
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS, MYTHIC
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.view.boon_text import boon_lines, rarity_of, subject_of
from riftrune.presentation.hud.icons import icons_of
from riftrune.sim.definitions.catalog import Catalog


def boon_items(tr: Translator, catalog: Catalog, survivor: Survivor) -> list[GridItem]:
    items = []
    for boon in catalog[BOONS].values():
        if rank := survivor.boons.get(boon.id):
            subject, spell = subject_of(tr, boon), catalog.spells.get(boon.spell)
            rarity = rarity_of(tr, rank)
            items.append(
                GridItem(
                    boon.id,
                    icons_of(catalog)[f"boon.{boon.id}"],
                    tr.name("boon", boon.id),
                    subject,
                    tr.name("about_boon", boon.id),
                    boon_lines(tr, catalog, boon, rank, owned=0),
                    f"{rarity} · {subject} {spell.motion if spell else ''}".strip(),
                    pips=(min(rank, MYTHIC), MYTHIC),
                )
            )
    return items
