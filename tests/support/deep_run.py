"""A late run at the greatest depth, with boons, characters, elites, sites, events and a chasm."""

from support.duel import cast

from riftrune.content.loader import built_in_catalog
from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.match.session import Session
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.survival.menu_input import SurvivalMenuInput
from riftrune.modes.survival.rules.enemies.elite_definitions import EliteOrder
from riftrune.modes.survival.rules.mode import new_run
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.sim.units import ONE, TILE

SPELLS = f"{cast('rift_fissure')} none:60 {cast('fireball')} none:40 B:60 " * 9
USUAL = {"character": "ram", "boon": "firewall", "trait": "warded", "site": "vigil_shrine"}


def deep_setup(wave=61, event="stampede", **names):
    names = USUAL | names
    sturdy = {"hp": 100_000 * ONE, "picks_itself": True, "facing": (ONE, 0)}
    boons = {names["boon"]: 2, "aftershocks": 1}
    return SurvivalSetup(
        entrants=(
            SurvivalEntrant(character=names["character"], boons=boons, **sturdy),
            SurvivalEntrant(character="skater", skills={"gale": 3, "aura": 2}, **sturdy),
        ),
        depth=MAX_DEPTH,
        wave=wave,
        skip_countdown=True,
        scene={"spider": 300},
        scene_elites=(EliteOrder(traits=(names["trait"],)),),
        scene_events=(event,),
        scene_sites={names["site"]: (0, 0), "chest": (9 * TILE, 3 * TILE)},
    )


def deep_run(setup=None, catalog=None):
    world = new_run(catalog or built_in_catalog(), setup or deep_setup())
    players = [ScriptedPlayer(parse_script(script)) for script in (SPELLS, "none:1")]
    return Session(world, [SurvivalMenuInput(n).reading(one) for n, one in enumerate(players)])


def hasten(world):
    """Let the hunter come, and the enemies learn, within two seconds."""
    state, rules = world.mode.state, world.catalog.entries["depth_rule"].values()
    for rule in (rule for rule in rules if rule.id in state.depth.rules):
        if rule.hunter:
            state.depth.away_frames = rule.hunter.first_frames - 60
        if rule.resistance:
            state.frames = rule.resistance.every_frames - 120
