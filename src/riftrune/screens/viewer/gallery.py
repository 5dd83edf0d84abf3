"""The Gallery screen, which `riftrune viewer` opens too: each thing at work, with its sounds."""

from itertools import groupby
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Frame, Rect
from riftrune.engine.text.names import readable
from riftrune.engine.widgets.menu import Row, cycle, draw_value, press_row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, MUTED
from riftrune.presentation import palette
from riftrune.presentation.sound.director import Director, Listener, Soundtrack
from riftrune.presentation.sound.library import play_entry, sounds_of
from riftrune.presentation.sound.moods import MENU
from riftrune.presentation.text.faults import describe_fault
from riftrune.screens.looks import style_of
from riftrune.screens.roster import Participant
from riftrune.screens.screen import HINT_RECT, PlayServices, Screen
from riftrune.screens.viewer import exhibits
from riftrune.screens.viewer.content_watch import ContentWatch
from riftrune.screens.viewer.turntable import FIGURE, HOME, Turntable
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.units import FPS, TILE

_POLL_TICKS: Final = FPS // 2
_SOUND_TICK: Final = FPS // 3  # of each loop; a mod's sounds are rendered by then
_SOUNDTRACK: Final = Soundtrack(lambda speaker, world, events: MENU)
_LISTENER: Final = Listener(HOME[0] + 2 * TILE, HOME[1], 12 * TILE)
_NAME: Final = Rect(380, 88, 520, 56)
_FAULT: Final = Rect(240, 440, 800, 150)


class GalleryScreen(Screen[PlayServices]):
    def __init__(
        self, services: PlayServices, address: str, still: bool, watch: ContentWatch | None
    ) -> None:
        """Without an `address`, it starts on the first thing."""
        super().__init__(services)
        self._watch = watch or ContentWatch(services.home.mods)
        self._director = Director(services.speaker, _SOUNDTRACK, [FIGURE])
        self._still = still
        self.address = address
        self._exhibit: exhibits.Exhibit
        self._ticks = self._sounds_played = 0
        self._take_content()

    @property
    def content(self) -> Catalog:
        return self._watch.catalog

    def press(self, press: Press) -> None:
        if press.action == "confirm":
            self._still = not self._still
            self._show(self.address)
        elif press.action == "x":
            self._play_next_sound()
        elif press.action in ("up", "down"):
            self.feedback("move")
            self._step_section(1 if press.action == "down" else -1)
        else:
            press_row(self.feedback, self._row(), press.action)
            super().press(press)

    def tick(self) -> None:
        if self.age % _POLL_TICKS == 0 and self._watch.poll():
            self._take_content()
        demo, self._ticks = self._exhibit.demo, self._ticks + 1
        demo.tick()
        if isinstance(demo, Turntable):
            self._director.hear(demo.world, demo.world.events, _LISTENER)
        elif not self._still and self._ticks % demo.loop_ticks == _SOUND_TICK:
            self._play_next_sound()

    def scene(self, between: float) -> Frame:
        return self._exhibit.frame(between, self.services.record_text)

    def draw(self, painter: Painter) -> None:
        tr, (section, _, name) = self.tr, self.address.partition(".")
        self.draw_title(painter, tr("main.gallery"))
        painter.panel(_NAME, ACCENT)
        draw_value(painter, self.feedback, self._row(), _NAME, 24, ACCENT)
        title = tr.get(f"mods.section.{section}") or readable(section)
        painter.text(_NAME.right + 24, 104, title, 17, palette.TEXT_SECONDARY, 296)
        painter.text(_NAME.right + 24, 132, f"{self.address} {self._moment}", 13, MUTED, 296)
        if about := tr.name(f"about_{self._heading}", name):
            painter.panel(HINT_RECT)
            painter.paragraph(HINT_RECT, about, 16, align="center")
        if fault := self._watch.fault or self._asset_fault:
            title = tr("viewer.not_reloaded" if self._watch.fault else "viewer.asset_fault")
            left, top, width, height = _FAULT
            painter.panel(_FAULT, palette.HP_MEDIUM, lit=True)
            painter.text(left + 18, top + 24, title, 16, palette.HP_MEDIUM, width - 36, bold=True)
            area = Rect(left + 18, top + 44, width - 36, height - 54)
            painter.paragraph(area, describe_fault(tr, fault[:400]), 15)
        motion = "animate" if self._still else "still"
        prompts: list[tuple[Action, str]] = [("right", "next"), ("down", "next_kind")]
        self.draw_prompts(
            painter, [*prompts, ("confirm", motion), ("x", "listen"), ("back", "back")]
        )

    @property
    def _heading(self) -> str:
        """Under which the translations have its name."""
        name = self.address.partition(".")[0]
        headings = (each.text_heading for each in self.content.sections if each.name == name)
        return next(headings, "") or name

    def _row(self) -> Row:
        name = self.tr.name(self._heading, self.address.partition(".")[2])
        return Row("", value=name, adjust=self._step)

    def _take_content(self) -> None:
        catalog, contents = self.content, self._watch.contents
        listed = exhibits.addresses_of_mod(catalog, contents) if contents else []
        known = exhibits.all_addresses(catalog)
        if self.address not in listed and self.address in known:
            listed = known if self.address.startswith(exhibits.NAMED) else []
        self._addresses = listed or exhibits.entry_addresses(catalog)
        self._asset_fault = self._watch.asset_fault()
        sounds_of(catalog).load_into(self.speaker)
        self._show(self.address if self.address in known else self._addresses[0])

    def _step(self, step: int) -> None:
        self._show(cycle(self._addresses, self.address, step))

    def _step_section(self, step: int) -> None:
        groups = groupby(self._addresses, lambda address: address.partition(".")[0])
        firsts = {section: next(addresses) for section, addresses in groups}
        self._show(firsts[cycle(list(firsts), self.address.partition(".")[0], step)])

    def _show(self, address: str) -> None:
        self.address, self._ticks, self._sounds_played, self._moment = address, 0, 0, ""
        style = style_of(self.services, [Participant(0), Participant(1, bot="beginner")])
        self._exhibit = exhibits.Exhibit(self.content, style, address, self._still)

    def _play_next_sound(self) -> None:
        section, _, name = self.address.partition(".")
        moment = play_entry(self.speaker, self.content, section, name, self._sounds_played)
        self._sounds_played, self._moment = self._sounds_played + 1, moment and f"· {moment}"
