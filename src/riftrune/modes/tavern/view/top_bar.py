"""Draws the Tavern's top bar: the tavern's health, the levels, the clock and what comes next."""

from collections.abc import Collection
from math import ceil
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Rect
from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.bosses.state import BossState
from riftrune.modes.coop.view import bosses, top_bar
from riftrune.modes.coop.view.top_bar import Cell
from riftrune.modes.tavern.rules import campaign, floors, garrison
from riftrune.modes.tavern.rules.assaults import invasion
from riftrune.modes.tavern.rules.foes import guard
from riftrune.modes.tavern.rules.heroes.state import MAX_LEVEL
from riftrune.modes.tavern.rules.levels import earned_percent, floor_xp, level_cost
from riftrune.modes.tavern.rules.mode import tavern_of
from riftrune.modes.tavern.rules.portals import lifecycle
from riftrune.modes.tavern.view.watching import is_on_screen
from riftrune.presentation import palette
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.text.numbers import abbreviated, format_clock
from riftrune.sim.rows import ASLEEP
from riftrune.sim.units import FPS, ONE
from riftrune.sim.world import World

HURRY_SECONDS: Final = 60
FAIR_STRENGTH: Final = 2.5  # from here down, a well-geared party has good odds


def bosses_met(world: World, people: Collection[int]) -> list[BossState]:
    """The first boss that is awake on a floor of one of them."""
    shown = {floors.of(world, player) for player in people}
    return [
        boss
        for boss in bosses.living(world, tavern_of(world).state.bosses)
        if floors.of(world, boss.body) in shown and world.bodies.at[boss.body].act != ASLEEP
    ][:1]


def red_strength(world: World) -> float:
    """How many times as tough the red garrison is as a common one of the party's level."""
    state = tavern_of(world).state
    factor = garrison.RED_FACTOR * lifecycle.red_percent(world.catalog, state) / 100
    return float(factor * 2.0 ** (state.portals[floors.RED - 1].level - state.level))


def strength_text(tr: Translator, strength: float) -> str:
    if strength < 0.1:
        return f"<{tr.decimal(0.1)}"
    return "×" + (str(round(strength)) if strength == round(strength) else tr.decimal(strength))


def strength_color(strength: float) -> Color:
    if strength > FAIR_STRENGTH:
        return widgets.paler(palette.DANGER, 0.2)
    return palette.HP_MEDIUM if strength > 1 else palette.HP_FULL


def draw(boss_states: list[BossState], boss_ghost: float, canvas: Canvas, scene: Scene) -> Rect:
    """Returns the room that it took."""
    world, state = scene.world, tavern_of(scene.world).state
    xp, cost = state.xp + state.xp_hundredths / 100, level_cost(state.level)
    top_bar.draw_xp_bar(canvas, scene, xp / cost, _promised_xp(scene) / cost)
    tavern = world.bodies.at[state.tavern]
    row, share = _cells(scene), widgets.health_share(tavern)

    def capsule(blank: Canvas) -> None:
        left, top, width, height = top_bar.draw_counters(blank, scene, row)[0]
        track = Rect(left + 8, top + height - 5, width - 14, 3)
        blank.rect(*track, palette.SLOT_EMPTY)
        widgets.bar(blank, track, share, widgets.health_color(share), 2)

    scene.drawings.draw(canvas, "strip", (row, share), capsule)
    guarded = guard.share_of(state, boss_states[0].body) / ONE if boss_states else 0.0
    height = top_bar.draw_boss_bar(canvas, scene, boss_states, boss_ghost, guarded)
    return top_bar.top_bar_rect(scene, height)


def _promised_xp(scene: Scene) -> float:
    """What the bosses of the floors in view would pay now."""
    catalog, state = scene.world.catalog, tavern_of(scene.world).state
    return sum(
        floor_xp(catalog, state, portal, portal.depth)
        * earned_percent(catalog, state, portal)
        / 100
        for portal in state.portals
        if state.campaign and portal.stage == "open" and is_on_screen(scene, portal.floor)
    )


def _cells(scene: Scene) -> list[Cell]:
    world, tr, state = scene.world, scene.style.tr, tavern_of(scene.world).state
    tavern, seconds = world.bodies.at[state.tavern], max(0, ceil(state.frames_left / FPS))
    level = tr("horde_hud.level", level=state.level)
    if state.level < MAX_LEVEL and not state.campaign:
        xp, cost = (abbreviated(tr, n) for n in (state.xp, level_cost(state.level)))
        level += " · " + tr("tavern_hud.xp", xp=xp, cost=cost)
    health = widgets.health_color(widgets.health_share(tavern))
    row: list[Cell] = [
        ("structure.tavern", abbreviated(tr, ceil(tavern.hp / ONE)), 5, 13, health),
        ("", level, 0, 12, scene.icons["xp"].color),
        ("", tr("horde_hud.wave", wave=state.wave), 0, 12, palette.TEXT),
    ]
    if state.campaign:
        waves, lag = campaign.wave_count(world.catalog), state.rift_level - state.level
        # Its health doubles with each level, so only the share tells how it stands.
        share = f"{ceil(100 * widgets.health_share(tavern))}%"
        row[0] = "structure.tavern", share, 4, 13, health
        row[2:] = [
            ("", tr("campaign.rift", level=state.rift_level), 0, 12, strength_color(2.0**lag)),
            ("", tr("campaign.wave", wave=state.wave, waves=waves), 0, 12, palette.TEXT),
        ]
    if state.phase == "won":
        return row
    if state.portals[floors.RED - 1].stage == "gone" and not state.frames_left:
        alarm = widgets.paler(palette.DANGER, 0.2)
        invading, left = tr("tavern_hud.invasion"), str(invasion.left(world))
        return [*row, ("", invading, 0, 13, alarm), ("enemies", left, 2, 13, alarm)]
    color = palette.HP_CRITICAL if seconds <= HURRY_SECONDS else palette.TEXT
    if state.campaign:
        is_last = campaign.is_last_wave(world.catalog, state)
        coming = "→ " + tr("campaign.next.lord" if is_last else "campaign.next.invasion")
        ink = widgets.paler(palette.DANGER, 0.3) if is_last else palette.TEXT_SECONDARY
        return [*row, ("", format_clock(seconds), 0, 17, color), ("", coming, 0, 12, ink)]
    strength = red_strength(world)
    red = "structure.red_portal", strength_text(tr, strength), 0, 13, strength_color(strength)
    return [*row, ("", format_clock(seconds), 0, 17, color), red]
