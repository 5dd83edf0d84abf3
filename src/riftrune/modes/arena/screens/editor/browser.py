"""The list of the player's arenas, from which they are made, copied, renamed and deleted."""

from collections.abc import Callable
from functools import partial
from typing import Final

from riftrune.content.layout_rules import violations
from riftrune.content.loader import built_in_catalog
from riftrune.content.mods import shortened
from riftrune.engine.errors import BadInputError
from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, MUTED
from riftrune.modes.arena.screens.editor.cards import Card, CardGrid
from riftrune.modes.arena.screens.editor.document import Document
from riftrune.modes.arena.screens.editor.draft import Draft, copy_of
from riftrune.modes.arena.screens.editor.edits import Edits
from riftrune.modes.arena.screens.editor.library import ArenaLibrary, OwnArena
from riftrune.modes.arena.screens.editor.marks import PROBLEM
from riftrune.modes.arena.screens.editor.menu import ask_for_name
from riftrune.modes.arena.screens.editor.preview import colors_for
from riftrune.modes.arena.screens.editor.saving import put_away
from riftrune.modes.arena.screens.editor.screen import EditorScreen
from riftrune.modes.arena.screens.editor.status_panel import describe
from riftrune.presentation import palette
from riftrune.presentation.floor.thumbnail import paint_thumbnail
from riftrune.presentation.text.faults import describe_fault
from riftrune.screens.dialog import ChoiceDialog
from riftrune.screens.screen import ModeServices, Screen, Ui
from riftrune.sim.definitions.catalog import Catalog

_FIRST_ARENA: Final = 2  # the cards before it make one


class ArenaBrowser(Screen[ModeServices]):
    def __init__(self, services: ModeServices) -> None:
        super().__init__(services)
        self.library = ArenaLibrary(services.home, self.tr.language)
        self.menu = CardGrid(services.feedback, self._cards())
        for fault in self.library.faults:
            services.warn("notice.mod_broken", detail=describe_fault(self.tr, shortened(fault)))

    @property
    def selected(self) -> OwnArena | None:
        index = self.menu.index - _FIRST_ARENA
        return self.library.arenas[index] if index >= 0 else None

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        arena, tr = self.selected, self.tr
        if arena and press.action == "x":
            choices = [(tr("editor.keep"), lambda: None), (tr("prompt.delete"), self._delete)]
            self.speaker.play("panel_open")
            self.router.push(
                ChoiceDialog(self.services, "editor.delete", arena.name, choices, True)
            )
        elif arena and arena.draft and press.action == "y":
            self.feedback("confirm")
            ask_for_name(self.services, arena.name, self._rename)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        self.draw_title(painter, self.tr("editor.title"))
        self.menu.draw(painter)
        self.draw_hint(painter, self.menu.row.hint)
        prompts: list[tuple[Action, str]] = [("confirm", "choose")]
        if arena := self.selected:
            prompts = [("confirm", "edit"), ("y", "rename")] if arena.draft else []
            prompts.append(("x", "delete"))
        self.draw_prompts(painter, [*prompts, ("back", "back")])

    def _cards(self) -> list[Card]:
        tr = self.tr
        return [
            Card(tr("editor.new"), self._new, _draw_plus, tr("editor.new_hint")),
            Card(tr("editor.copy"), self._choose_model, _draw_copies, tr("editor.copy_hint")),
            *map(self._card, self.library.arenas),
        ]

    def _card(self, arena: OwnArena) -> Card:
        tr, catalog, edit = self.tr, self.services.catalog, partial(self._edit, arena.id)
        if not arena.draft:
            hint = tr("editor.damaged_hint", detail=describe_fault(tr, arena.fault))
            return Card(arena.name, edit, _draw_cross, hint, tr("editor.damaged"), PROBLEM)
        card = Card(arena.name, edit, _thumbnail(catalog, arena.draft))
        if arena.draft == arena.saved and arena.id in catalog.arenas:
            hint = tr("editor.published_hint")
            return card._replace(hint=hint, note=tr("editor.published"), note_color=palette.HP_FULL)
        broken = violations(catalog, arena.draft.layout)
        hint = describe(tr, broken[0]) if broken else tr("editor.draft_hint")
        return card._replace(hint=hint, note=tr("editor.draft"), note_color=PROBLEM)

    def _refresh(self, chosen: str = "") -> None:
        self.library.refresh()
        self.menu.cards = self._cards()
        ids = [arena.id for arena in self.library.arenas]
        index = _FIRST_ARENA + ids.index(chosen) if chosen in ids else self.menu.index
        self.menu.index = min(index, len(self.menu.cards) - 1)

    def _new(self) -> None:
        catalog = self.services.catalog
        usual = copy_of(catalog, next(iter(built_in_catalog().arenas)), self.tr("editor.new_name"))
        self._open(self.library.new(usual._replace(layout=Edits(catalog).blank(""))))

    def _choose_model(self) -> None:
        catalog = self.services.catalog
        own = [arena.draft for arena in self.library.arenas if arena.draft]
        built_in = [
            copy_of(catalog, arena, self.tr.name("arena", arena))
            for arena in built_in_catalog().arenas
            if arena in catalog.arenas
        ]
        self.router.push(ModelPicker(self.services, catalog, [*built_in, *own], self._copy))

    def _copy(self, model: Draft) -> None:
        self._open(self.library.new(model, is_copy=True))

    def _edit(self, arena_id: str) -> None:
        if arena := self._reread(arena_id):
            self._open(arena)

    def _open(self, arena: OwnArena) -> None:
        self.router.push(EditorScreen(self.services, Document(self.library, arena), self._refresh))

    def _rename(self, name: str) -> None:
        if self.selected and (arena := self._reread(self.selected.id)):
            document = Document(self.library, arena)
            document.commit(document.draft._replace(name=name))
            if not (renamed := put_away(self.services, document)):
                self._warn(document.fault)
            self._refresh(renamed)

    def _delete(self) -> None:
        try:
            if self.selected:
                self.library.delete(self.selected)
        except BadInputError as error:
            self._warn(str(error))
        self._refresh()

    def _reread(self, arena_id: str) -> OwnArena | None:
        """Its files may have been changed since the list was made."""
        self._refresh(arena_id)
        arena = next((one for one in self.library.arenas if one.id == arena_id), None)
        if arena and not arena.draft:
            self._warn(arena.fault)
        return arena if arena and arena.draft else None

    def _warn(self, fault: str) -> None:
        self.feedback("deny")
        self.services.warn("editor.unchanged", detail=describe_fault(self.tr, shortened(fault)))


class ModelPicker(Screen[Ui]):
    def __init__(
        self, ui: Ui, catalog: Catalog, models: list[Draft], accept: Callable[[Draft], object]
    ) -> None:
        super().__init__(ui)
        self._accept = accept
        cards = [
            Card(
                model.name,
                partial(self._choose, model),
                _thumbnail(catalog, model),
                self.tr.name("about_arena", model.layout.id),
                f"{model.layout.width} × {model.layout.height}",
            )
            for model in models
        ]
        self.menu = CardGrid(ui.feedback, cards)

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        self.draw_title(painter, self.tr("editor.copy"))
        self.menu.draw(painter)
        self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _choose(self, model: Draft) -> None:
        self.router.pop()
        self._accept(model)


def _thumbnail(catalog: Catalog, draft: Draft) -> Callable[[Canvas, Rect], None]:
    colors = colors_for(catalog, draft)
    return lambda canvas, rect: paint_thumbnail(canvas, catalog, draft.layout, rect, colors)


def _draw_plus(canvas: Canvas, rect: Rect) -> None:
    x, y = rect.centre
    canvas.box(x, y, 110, 96, CLEAR, MUTED, 1.5, corner=4)
    canvas.line(x - 24, y, x + 24, y, ACCENT, 4, 6)
    canvas.line(x, y - 24, x, y + 24, ACCENT, 4, 6)


def _draw_copies(canvas: Canvas, rect: Rect) -> None:
    x, y = rect.centre
    for offset, color in ((-12, MUTED), (12, ACCENT)):
        canvas.box(x + offset, y + offset, 92, 76, BLACK, color, 1.5, corner=4)
        canvas.polygon(x + offset, y + offset, 16, 4, CLEAR, color, 2)


def _draw_cross(canvas: Canvas, rect: Rect) -> None:
    x, y = rect.centre
    for side in (-24, 24):
        canvas.line(x - 24, y - side, x + 24, y + side, PROBLEM, 4, 6)
