"""A test match on a draft, against one bot. It is not recorded, and earns nothing."""

import secrets

from riftrune.engine.input.menu import Press
from riftrune.engine.widgets.painter import Painter, button_prompt
from riftrune.modes.arena.rules.mode import new_match
from riftrune.modes.arena.rules.state import RESPAWN_LIVES, ArenaSetup
from riftrune.modes.arena.screens.editor.document import Document
from riftrune.modes.arena.screens.editor.preview import draft_catalog
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.input.hub import InputChange
from riftrune.screens.drivers import LocalDriver
from riftrune.screens.play import PlayScreen
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ModeServices
from riftrune.sim.buttons import START


class TrialScreen(PlayScreen):
    def __init__(self, services: ModeServices, document: Document) -> None:
        drafts, weapon = draft_catalog(document.catalog), services.roster.weapons[0]
        setup = ArenaSetup(
            entrants=(Entrant(weapon=weapon), Entrant()),
            arena=drafts.put(document.draft, document.arena.typed_look).id,
            best_of=1,
            lives=RESPAWN_LIVES,
            skip_countdown=True,
            seed=secrets.randbits(63),
        )
        level = services.roster.bots(1)[0] or services.roster.first_bot
        fighters = Participant(0, weapon), Participant(1, bot=level)
        world = new_match(drafts.catalog, setup)
        super().__init__(services, LocalDriver(services, setup, world, fighters, is_recorded=False))

    @property
    def is_played_by_hand(self) -> bool:
        return False

    def press(self, press: Press) -> None:
        if press.action == "start":
            self.finish()
        else:
            super().press(press)

    def handle_change(self, change: InputChange) -> None:
        """Where a match would pause, this one ends."""
        if change.kind in ("focus_lost", "unplugged"):
            self.finish()

    def finish(self) -> None:
        self.speaker.play("menu_back")
        self.router.go_back_to(self.router.screens[self.router.screens.index(self) - 1])

    def draw(self, painter: Painter) -> None:
        label, size = self.hub.prompts.button(self.device, START), 22 * painter.scale
        cap = button_prompt(painter.canvas, 520, 692, label, size)
        painter.text(530 + cap, 692, self.tr("editor.return"), 15, room=260)
