"""Scenes in which a scripted survivor with boons casts a spell by its motion."""

from msgspec.structs import replace
from support import elements
from support.duel import cast
from support.survival_harness import CATALOG, SurvivalHarness, tough

from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.builds.boon_state import BoonActed

PERFECT_FRAMES, PLAIN_FRAMES = 2, 6  # of a stroke


class BoonScene(SurvivalHarness):
    """The survivor stands in the centre, faces right, and has no lock."""

    def __init__(self, boons, catalog=CATALOG, **rules):
        """`boons` are ranks by id, or one id for its first rank."""
        ranks = {boons: 1} if isinstance(boons, str) else boons
        script, entrant = tough()
        super().__init__((script, replace(entrant, boons=ranks)), catalog=catalog, **rules)
        self.spell = next((catalog[BOONS][name].spell for name in ranks), "")

    def cast(self, spell="", perfect=False, charge="", then=""):
        """Without a `spell`, that of the first boon. `then` is the script that follows."""
        strokes = cast(spell or self.spell, PERFECT_FRAMES if perfect else PLAIN_FRAMES)
        return self.press(f"{elements.charge(charge) if charge else ''} {strokes} {then}")

    def acted(self, move=None):
        return [event for event in self.all(BoonActed) if move in (None, event.move)]
