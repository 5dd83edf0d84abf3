"""Shows and sounds talents in play: a subclass's outfit, a talent taken, and one at work."""

from functools import partial
from typing import Final

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import additive, fade
from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.rules.loadout import Loadout
from riftrune.modes.coop.view.vfx_system import CoopVfxSystem
from riftrune.modes.tavern.rules.heroes import talents
from riftrune.modes.tavern.rules.heroes.loadout_cap import capped
from riftrune.modes.tavern.rules.heroes.powers import rest_key
from riftrune.modes.tavern.rules.heroes.state import Hero, RuneFired, loot_config_of, party_of
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.modes.tavern.rules.heroes.talents import TalentTaken
from riftrune.presentation.creatures.library import figures_of
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.effects.cues import emitter_on
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import icons
from riftrune.presentation.hud.icons import Icon, icons_of
from riftrune.presentation.sound.emissions import Emission
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.events import Event
from riftrune.sim.units import FPS
from riftrune.sim.world import World

_SIGN_FRAMES: Final = 40
_LONG_REST_FRAMES: Final = 5 * FPS


def address_of(catalog: Catalog, hero: Hero) -> str:
    """Of the hero's subclass, or else their role. It has their name and icon."""
    subclass = talents.subclass_of(catalog, hero)
    return f"talent.{subclass}" if subclass else f"role.{hero.role}"


def talent_title(tr: Translator, hero: Hero, talent: str) -> str:
    count = talents.taken_by(hero).count(talent)
    return tr.name("talent", talent) + f" ×{count}" * (count > 1)


def loadout_text(tr: Translator, catalog: Catalog, loadout: Loadout) -> str:
    gain, most = capped(catalog, loadout).gain_percent, loot_config_of(catalog).loadout_cap_percent
    return tr("inn.loadout_gain", percent=f"{gain:+}".replace("-", "−"), most=most)


def outfit_of(catalog: Catalog, hero: Hero) -> str:
    address = address_of(catalog, hero)
    return address if figures_of(catalog).get(address) else f"role.{hero.role}"


def rare_powers(world: World, hero: Hero) -> list[tuple[str, bool]]:
    """The address of each talent that rests for long between two uses, and whether it does now."""
    return [
        (f"talent.{name}", hero.rests.get(rest_key("talent", name, number), 0) > world.state.tick)
        for name in talents.taken_by(hero)
        for number, power in enumerate(world.catalog[TALENTS][name].powers)
        if power.rest_frames >= _LONG_REST_FRAMES
    ]


def play(vfx: CoopVfxSystem, world: World, event: Event) -> None:
    """A talent without an ability of its own shows its icon as it works."""
    match event:
        case TalentTaken(player, name):
            icon = icons_of(world.catalog)[f"talent.{name}"]
            size = 150 if world.catalog[TALENTS][name].subclass else 80
            emitter = emitter_on(vfx, world, player, icon.color, size)
            vfx.play("beacon", emitter, 50)
            vfx.play("shockwave", emitter, 36)
            vfx.highlight(partial(_sign, icon), emitter._replace(radius=size / 2.2), 80)
        case RuneFired(player, name) if name in talents.taken_by(party_of(world).heroes[player]):
            is_unseen = not any(power.ability for power in world.catalog[TALENTS][name].powers)
            if is_unseen and vfx.is_due(f"talent.{name}", _SIGN_FRAMES):
                icon = icons_of(world.catalog)[f"talent.{name}"]
                emitter = emitter_on(vfx, world, player, icon.color, 24)
                vfx.highlight(partial(_sign, icon), emitter, _SIGN_FRAMES)


def sound_of(world: World, event: Event) -> Emission | None:
    if not isinstance(event, TalentTaken):
        return None
    is_subclass = world.catalog[TALENTS][event.talent].subclass
    return Emission("subclass_taken" if is_subclass else "talent_taken", event.player)


def _sign(icon: Icon, canvas: Canvas, e: Emitter, t: float) -> None:
    y, opacity = e.y - 50 - e.radius * (0.3 + ease_out(t)), min(1.0, 3 - 3 * t)
    canvas.glow(e.x, y, e.radius, additive(icon.color, 0.35 * opacity))
    icons.draw(canvas, e.x, y, e.radius, icon, fade(icon.color, opacity))
