"""The editor's menu: an arena's name, size, look and players, and the way out."""

from collections.abc import Callable
from functools import partial
from typing import Final

from riftrune.content.labels import LONGEST_NAME, one_line
from riftrune.content.loader import built_in_catalog
from riftrune.engine.input.menu import Press
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.widgets.menu import Menu, Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, TEXT_SECONDARY
from riftrune.modes.arena.screens.editor import marks
from riftrune.modes.arena.screens.editor.document import Document
from riftrune.modes.arena.screens.editor.draft import Palette, palette_of
from riftrune.modes.arena.screens.editor.edits import SIDES, Edits
from riftrune.screens.screen import Screen, Ui
from riftrune.screens.text_entry import TextEntryScreen

MENU_RECT: Final = Rect(12, 12, 540, 646)
BESIDE_MENU: Final = Rect(MENU_RECT.right + 12, 8, WIDTH - MENU_RECT.right - 24, 650)

_PLAYERS: Final = (2, 3, 4), (2,), (2, 3), (3, 4), (4,)


def ask_for_name(ui: Ui, name: str, accept: Callable[[str], object]) -> None:
    def complaint(text: str) -> str:
        return "" if one_line(text) else ui.tr("editor.name_missing")

    def tidy(text: str) -> None:
        accept(one_line(text))

    ui.router.push(
        TextEntryScreen(ui, ui.tr("editor.name"), name, LONGEST_NAME, tidy, "", complaint)
    )


class EditorMenu(Screen[Ui]):
    def __init__(
        self, ui: Ui, document: Document, edits: Edits, finish: Callable[[], None]
    ) -> None:
        super().__init__(ui)
        self.menu = Menu(ui.feedback, self._rows)
        self._document, self._edits, self._finish = document, edits, finish
        self._unsized = document.draft.layout  # so that growing again brings back what was cut off
        base = built_in_catalog()
        self._sceneries = {f"arena.{arena}": arena for arena in base.arenas}
        self._palettes: dict[Palette, str] = {}
        for address, arena in self._sceneries.items():
            self._palettes.setdefault(palette_of(base, address), arena)

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def draw(self, painter: Painter) -> None:
        marks.paint_state(painter.canvas, BESIDE_MENU, self._document, self.services.settings)
        painter.panel(MENU_RECT, ACCENT, lit=True)
        left, top, width, _ = MENU_RECT.grown(-16)
        painter.text(left + 18, top + 22, self._document.draft.name, 22, room=width - 36, bold=True)
        self.menu.draw(painter, Rect(left, top + 60, width, 420), 18)
        hint = Rect(left + 18, top + 496, width - 36, 116)
        painter.paragraph(hint, self.menu.row.hint, 15, TEXT_SECONDARY)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _rows(self) -> list[Row]:
        tr, document = self.tr, self._document
        draft, saved, layout = document.draft, document.arena.saved, document.draft.layout
        way_out = "editor.save" if document.may_publish else "editor.keep_draft"
        players = "–".join(map(str, dict.fromkeys((*layout.players[:1], *layout.players[-1:]))))
        rows = [
            Row(tr(way_out), self._finish, hint=tr(f"{way_out}_hint")),
            Row(
                tr("prompt.rename"), partial(ask_for_name, self.services, draft.name, self._rename)
            ),
            self._setting("width", str(layout.width), lambda step: self._resize(2 * step, 0)),
            self._setting("height", str(layout.height), lambda step: self._resize(0, 2 * step)),
            self._setting("palette", self._name(self._palettes.get(draft.palette)), self._recolor),
            self._setting("scenery", self._name(self._sceneries.get(draft.scenery)), self._restyle),
            self._setting("players", players or "–", self._change_players),
        ]
        if saved and saved != draft:
            rows.append(Row(tr("editor.revert"), self._revert, hint=tr("editor.revert_hint")))
        return rows

    def _setting(self, name: str, value: str, adjust: Callable[[int], object]) -> Row:
        hint = self.tr.get(f"editor.{name}_hint") or self.tr("editor.size_hint")
        return Row(self.tr(f"editor.{name}"), value=value, adjust=adjust, hint=hint)

    def _name(self, arena: str | None) -> str:
        return self.tr.name("arena", arena) if arena else self.tr("editor.own_look")

    def _rename(self, name: str) -> None:
        self._document.commit(self._document.draft._replace(name=name))

    def _resize(self, wider: int, higher: int) -> None:
        draft = self._document.draft
        width, height = draft.layout.width + wider, draft.layout.height + higher
        side, is_growing = width if wider else height, wider + higher > 0
        if side <= SIDES[-1] if is_growing else side >= SIDES[0]:
            layout = self._edits.resized(self._unsized, width, height)
            self._document.commit(
                draft._replace(layout=layout).with_layout(players=draft.layout.players)
            )

    def _recolor(self, step: int) -> None:
        draft = self._document.draft
        palette = cycle(list(self._palettes), draft.palette, step)
        self._document.commit(draft._replace(palette=palette))

    def _restyle(self, step: int) -> None:
        draft = self._document.draft
        scenery = cycle(list(self._sceneries), draft.scenery, step)
        self._document.commit(draft._replace(scenery=scenery))

    def _change_players(self, step: int) -> None:
        draft = self._document.draft
        self._document.commit(
            draft.with_layout(players=cycle(_PLAYERS, draft.layout.players, step))
        )

    def _revert(self) -> None:
        self._document.commit(self._document.arena.saved)
        self.router.pop()
