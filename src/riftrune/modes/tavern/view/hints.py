"""Chooses and draws the Tavern's hints for beginners, one line at a time."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.frame import HEIGHT, Rect
from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.definitions import ITEMS, ROLES
from riftrune.modes.tavern.rules.heroes import items
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.view import rift_messages, top_bar
from riftrune.modes.tavern.view.town import texts as town_texts
from riftrune.presentation import palette
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.widgets import Key
from riftrune.sim import buttons
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.effects.aid import Aid
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS
from riftrune.sim.world import World

SHOWN_FRAMES: Final = 10 * FPS

_LEAST_FRAMES: Final = 3 * FPS
_KEYS: Final = {"<x>": buttons.X, "<y>": buttons.Y, "<b>": buttons.B}


class BeginnerHints:
    def __init__(self) -> None:
        self.is_enabled = False
        self.learned: set[str] = set()  # topics that are not shown again
        self.restart()

    def restart(self) -> None:
        self.topic, self._player, self._age = "", 0, 0
        self._shown: Counter[str] = Counter()

    def pass_time(self, world: World, people: Sequence[int]) -> None:
        """Adds to `learned` each topic that has had its time, and shows none of those."""
        if not self.is_enabled:
            return
        if any(tavern_of(world).state.party.heroes[player].menu for player in people):
            self.learned.add("bag")
        due = (
            (topic, player)
            for player in people
            for topic in _topics(world, player)
            if topic not in self.learned
        )
        wanted, self._age = next(due, ("", 0)), self._age + 1
        if wanted[0] != self.topic and (self._age >= _LEAST_FRAMES or not self.topic):
            (self.topic, self._player), self._age = wanted, 0
        self._shown[self.topic] += 1
        if self.topic and self._shown[self.topic] >= SHOWN_FRAMES:
            self.learned.add(self.topic)

    def draw(self, canvas: Canvas, scene: Scene, _top: float) -> list[Rect]:
        """Draws the hint at the foot of the clear area. Returns the room that it took."""
        return self._draw(canvas, scene, scene.layout.clear.bottom - 8, 1)

    def draw_amid(self, canvas: Canvas, scene: Scene) -> list[Rect]:
        return self._draw(canvas, scene, HEIGHT / 2, 0.5)

    def _draw(self, canvas: Canvas, scene: Scene, y: float, rise: float) -> list[Rect]:
        """The share `rise` of its height lies above `y`."""
        if not self.topic:
            return []
        look, clear = scene.style.looks[self._player], scene.layout.clear
        parts: list[str | Key] = [
            Key(look.label(_KEYS[part])) if part in _KEYS else part.strip()
            for part in re.split(r"(<\w>)", scene.style.tr(f"tavern_hud.hint.{self.topic}"))
            if part.strip()
        ]
        size = min(15 * scene.layout.scale, (clear.width - 50) / widgets.phrase_width(parts, 1.0))
        width, height = widgets.phrase_width(parts, size) + 28, size * 1.6 + 10
        x, top = clear.left + clear.width / 2, y - rise * height
        widgets.plate(canvas, rect := Rect(x - width / 2, top, width, height), palette.COMBO_ACTIVE)
        widgets.phrase(canvas, x, top + height / 2, parts, size, width, palette.TEXT)
        return [rect]


def _is_healing_potion(catalog: Catalog, item: str) -> bool:
    kind = catalog[ITEMS][item]
    effects = catalog.abilities[kind.use].effects if kind.kind == "potion" and kind.use else ()
    return any(isinstance(effect, Aid) and effect.heals_share for effect in effects)


def _topics(world: World, player: int) -> Iterator[str]:
    """The topics that apply to a player now, the most urgent first."""
    state, body, floor = tavern_of(world).state, world.bodies.at[player], floors.of(world, player)
    hero, chosen = state.party.heroes[player], items.chosen_of(state.party.heroes[player])
    if state.phase not in ("wave", "invasion") or not body.traits & ALIVE:
        return
    yield from rift_messages.urgent_topics(world, player)
    if state.phase == "invasion":
        yield "invasion"
    if chosen and 2 * body.hp < body.max_hp and _is_healing_potion(world.catalog, chosen.id):
        yield "potion"
    if floor == floors.RED and top_bar.red_strength(world) > top_bar.FAIR_STRENGTH:
        yield "too_strong"
    if hero.threat:
        yield "abilities"
    if top_bar.bosses_met(world, [player]) or state.phase == "invasion":
        return
    if any(items.slots_for(world.catalog, item) for item in hero.bag):
        yield "bag"
    if hero.is_alone and world.catalog[ROLES][hero.role].alone:
        yield "alone"
    yield from town_texts.hint_topics(world, player)
    yield from rift_messages.calm_topics(world, player)
    if floor != floors.LAND:
        yield from ("boss", "sneak")
    elif any(portal.stage == "open" for portal in state.portals):
        yield "enter"
    elif state.dungeons_cleared:
        yield from (*["halved", "clock"] * (not state.campaign), *["role"] * hero.is_home)
    else:
        yield from ("portal", "attack")
