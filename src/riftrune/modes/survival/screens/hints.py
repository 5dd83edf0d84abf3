"""The tips that teach Survival's controls, each at the moment when it is of use."""

from collections.abc import Callable
from typing import Final, NamedTuple

from riftrune.engine.render.frame import HEIGHT, WIDTH, Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.modes.survival.rules.enemies.event_definitions import EVENTS
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present, standing
from riftrune.presentation import palette
from riftrune.presentation.style import Look
from riftrune.profile.controls import SLOT_SHORTCUTS
from riftrune.profile.player_options import PlayerOptions
from riftrune.profile.progress import Progress
from riftrune.screens.motion_guide import arrows_of
from riftrune.screens.screen import ProfileServices
from riftrune.sim import buttons
from riftrune.sim.combat.stat_sources import sheet_of
from riftrune.sim.definitions.moves import Example
from riftrune.sim.fighter import abilities
from riftrune.sim.rows import ALIVE, FIRST_OF_CROWD
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

SEEN_HINTS: Final = "survival.hints"
HINT_TICKS: Final = 7 * FPS
REPEAT_TICKS: Final = 45 * FPS
THRONG: Final = 15  # enemies
_THRONG_REACH: Final = 5 * TILE
_UNINTERRUPTED: Final = "revive", "attack"
_PAUSE_TICKS: Final = 2 * FPS
_LOOK_TICKS: Final = FPS // 2
_WIDTH: Final = 740  # between the players' cards at their largest


class Hint(NamedTuple):
    is_due: Callable[[World, int], object]
    example: Example | None = None  # the spell that it teaches
    # With this, it interrupts others, and comes back until the player has done as it says.
    is_learned: Callable[[World, int], object] | None = None


def _faces(world: World, *shapes: str) -> bool:
    events, active = world.catalog[EVENTS], survival_of(world).state.director.active
    return any(group.shape in shapes for one in active for group in events[one.event].formation)


def _is_surrounded(world: World, player: int) -> bool:
    if survival_of(world).state.phase not in ("wave", "clearing"):
        return False
    body, crowd = (
        world.bodies.at[player],
        world.bodies.array[FIRST_OF_CROWD : world.state.body_count],
    )
    is_near = (abs(crowd["x"] - body.x) < _THRONG_REACH) & (
        abs(crowd["y"] - body.y) < _THRONG_REACH
    )
    return _faces(world, "ring") or int((is_near & (crowd["traits"] & ALIVE != 0)).sum()) >= THRONG


def _has_cast(world: World, player: int, example: Example) -> bool:
    spell, survivor = (
        world.catalog.example_spell(example),
        survival_of(world).state.survivors[player],
    )
    return bool(spell and survivor.tally.casts_by_spell.get(spell.id))


def _has_dropped_a_crowd(world: World, player: int) -> bool:
    has_cast = _has_cast(world, player, "terrain") or _has_cast(world, player, "chasm")
    return has_cast and survival_of(world).state.floor.fallen_by[player] >= THRONG


# The most urgent comes first.
_HINTS: Final = {
    "revive": Hint(lambda world, _: len(standing(world)) < len(present(survival_of(world).state))),
    "attack": Hint(lambda world, _: True),
    "stomp": Hint(_is_surrounded, "terrain", _has_dropped_a_crowd),
    "hotbar": Hint(
        lambda world, player: abilities.with_trigger(world, world.state.fighters[player], "hotbar")
    ),
    "cast": Hint(lambda world, _: survival_of(world).state.frames > 8 * FPS, "basic"),
    "fissure": Hint(
        lambda world, _: survival_of(world).state.wave > 1 and _faces(world, "line", "wedge"),
        "chasm",
        lambda world, player: _has_cast(world, player, "chasm"),
    ),
    "ultimate": Hint(lambda world, _: survival_of(world).state.wave > 2),
    "craft": Hint(
        lambda world, player: (
            world.state.fighters[player].materials > 2
            and not sheet_of(world, player).value("unarmed")
        )
    ),
    "low": Hint(lambda world, _: survival_of(world).state.phase == "boss"),
    "mix": Hint(lambda world, _: survival_of(world).state.wave > 3, "mix"),
    "attuned": Hint(lambda world, _: survival_of(world).state.wave > 5),
}


class Hints:
    """Shows each hint once per profile when it first applies, or until it is learned."""

    def __init__(self, progress: Progress, player: int) -> None:
        self.shown = ""
        self._progress = progress
        self._player = player
        self._ticks = 0
        self._until = 0  # the end of the hint that is shown, or of the pause after it
        self._not_before: dict[str, int] = {}

    def tick(self, world: World, options: Callable[[], PlayerOptions]) -> None:
        self._ticks += 1
        if self.shown and self._ticks >= self._until:
            if not _HINTS[self.shown].is_learned:
                self._progress.mark(SEEN_HINTS, self.shown)
            self._not_before[self.shown] = self._ticks + REPEAT_TICKS
            self.shown, self._until = "", self._ticks + _PAUSE_TICKS
        if self._ticks % _LOOK_TICKS != 1:
            return
        for name, hint in _HINTS.items():
            if hint.is_learned and hint.is_learned(world, self._player):
                self._progress.mark(SEEN_HINTS, name)
        if self.shown and (_HINTS[self.shown].is_learned or self.shown in _UNINTERRUPTED):
            return
        seen, is_free = self._progress.marks(SEEN_HINTS), self._ticks >= self._until
        for name, hint in _HINTS.items():
            may_show = name not in seen and self._ticks >= self._not_before.get(name, 0)
            if may_show and (is_free or hint.is_learned) and hint.is_due(world, self._player):
                spell = world.catalog.example_spell(hint.example)
                if not hint.example or (spell and arrows_of(options(), world.catalog, spell)):
                    self.shown, self._until = name, self._ticks + HINT_TICKS
                    return

    def draw(
        self,
        painter: Painter,
        services: ProfileServices,
        look: Look,
        options: PlayerOptions,
        bottom: float,
    ) -> list[Rect]:
        """It leaves `bottom` free below it, and returns the room that it took."""
        if not self.shown:
            return []
        keys = {slot: look.shortcut(number) for slot, number in SLOT_SHORTCUTS.items()}
        has_own_keys = look.shortcut(0) and self.shown in ("attack", "hotbar", "ultimate")
        key = f"advice.{self.shown}_keys" if has_own_keys else f"advice.{self.shown}"
        spell = services.catalog.example_spell(_HINTS[self.shown].example)
        arrows = arrows_of(options, services.catalog, spell) if spell else ""
        name = services.tr.name("spell", spell.id) if spell else ""
        text = services.tr(key, motion=" ".join(arrows), spell=name)
        left, height = (WIDTH - _WIDTH) / 2, 56 * max(1, painter.scale)
        top = HEIGHT - bottom - height
        panel = Rect(left, top, _WIDTH, height)
        painter.panel(panel, palette.COMBO_ACTIVE)
        painter.paragraph(
            Rect(left + 14, top + 2, _WIDTH - 28, height - 4),
            text,
            16,
            palette.TEXT,
            "center",
            lambda name: keys.get(name) or look.label(buttons.BY_NAME[name]),
        )
        return [panel]
