"""The base classes of the armoury's pages."""

from collections.abc import Iterable, Sequence

from riftrune.engine.input.menu import Action
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.coop.rules.definitions import CARDS, Card
from riftrune.modes.coop.rules.loadout import Loadout, Source
from riftrune.modes.coop.screens.item_grid import GridItem, ItemGrid
from riftrune.modes.coop.view.skill_text import StatLine, modifier_lines
from riftrune.screens.services import ProfileServices
from riftrune.sim.combat.stats import StatSheet
from riftrune.sim.units import FPS


class Page:
    prompts: Sequence[tuple[Action, str]] = ()

    def __init__(self, services: ProfileServices) -> None:
        self.services = services
        self.tr = services.tr
        self.catalog = services.catalog

    def press(self, action: Action) -> None:
        """Handle a press. The armoury itself changes the tab and leaves."""

    def hint(self) -> str:
        raise NotImplementedError

    def draw(self, painter: Painter, rect: Rect) -> None:
        raise NotImplementedError


class GridPage(Page):
    columns = 6

    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.grid = ItemGrid(
            services.feedback, self.columns, self.items, lambda: self.press("confirm")
        )

    def items(self) -> list[GridItem]:
        raise NotImplementedError

    def press(self, action: Action) -> None:
        self.grid.press(action)

    def draw(self, painter: Painter, rect: Rect) -> None:
        self.grid.draw(painter, rect)

    def answer(self, is_done: bool, sound: str) -> None:
        self.services.speaker.play(sound if is_done else "menu_denied")
        self.services.save_soon()

    def card_item(self, card: Card) -> GridItem:
        tr = self.tr
        facts = modifier_lines(tr, self.catalog, card.modifiers)
        about = tr.name("about_card", card.id)
        return GridItem(card.id, tr.name("card", card.id), about=about, facts=facts, look=card.look)

    def ultimate_item(self, name: str, sources: Iterable[Source]) -> GridItem:
        tr, catalog = self.tr, self.catalog
        sheet = StatSheet(catalog.stats, (each for source in sources for each in source.modifiers))
        frames = sheet.value("ultimate_cooldown", catalog.abilities[name].cooldown_frames)
        about = tr.name("about_skill", name)
        return GridItem(name, tr.name("ultimate", name), about=about, facts=[self.wait(frames)])

    def wait(self, frames: int) -> StatLine:
        tr = self.tr
        seconds = tr("choice.unit.cooldown", value=tr.decimal(frames / FPS))
        return StatLine(tr("choice.fact.cooldown"), seconds)

    def loadout_items(self, brought: Loadout, sources: Iterable[Source]) -> list[GridItem]:
        tr, ultimate = self.tr, self.ultimate_item(brought.ultimate, sources)
        cards = (self.card_item(self.catalog[CARDS][name]) for name in brought.cards)
        return [
            ultimate._replace(caption=tr("armoury.tab.ultimate"), is_lit=True),
            *(card._replace(caption=tr("armoury.card"), is_lit=True) for card in cards),
        ]
