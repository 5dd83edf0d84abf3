"""A match of each mode in which a menu is open, and what a test needs to look at its cursor."""

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import MODE_SPECS, new_world
from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.match.session import Session
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.survival.rules import levels
from riftrune.modes.survival.rules.setup import SurvivalEntrant, SurvivalSetup
from riftrune.modes.survival.rules.state import BoonPicked, CardPicked
from riftrune.modes.tavern.rules.heroes.state import Item
from riftrune.modes.tavern.rules.setup import TavernEntrant, TavernSetup
from riftrune.modes.versus.rules.state import Entrant

SETUPS = {
    "arena": ArenaSetup(entrants=(Entrant(), Entrant()), skip_countdown=True),
    "survival": SurvivalSetup(
        entrants=(SurvivalEntrant(),) * 2, skip_countdown=True, spawns=False, online=True
    ),
    "tavern": TavernSetup(entrants=(TavernEntrant(),) * 2, skip_countdown=True),
}
BAG = "upgrade_scroll", "rune_scroll", "strength_scroll", "rage_potion", "flame_wand", "greataxe"
# The first player's menu is open after this, and the cursor has moved.
BROWSING = {
    "arena": "X:35 right:1 none:1 right:1",
    "survival": "none:35 left:1",
    "tavern": "X:35 down:1 none:1 B:1 none:1 right:1",
}


def stock(world, mode):
    """Give everyone something to craft with, to pick or to handle."""
    state = world.mode.state
    for fighter in world.state.fighters:
        fighter.materials = 9
    if mode == "survival":
        levels.gain(world, state, levels.cost_of(state.level))
    for hero in state.party.heroes if mode == "tavern" else ():
        hero.bag = [Item(name) for name in BAG]


def session_in(mode, script, session_type=Session):
    """The first player follows the script. Also returns their `MenuInput`."""
    world, menus = new_world(built_in_catalog(), SETUPS[mode]), MODE_SPECS[mode].new_menu_input(0)
    stock(world, mode)
    player = menus.reading(ScriptedPlayer(parse_script(script)))
    return session_type(world, [player, lambda world: 0]), menus


def cursor_of(menus, world):
    """None while no menu is open."""
    if not menus.is_open(world):
        return None
    if menus.numbered_choices(world):
        return menus.card_of(world.mode.state.survivors[menus.player])
    return getattr(menus, "cursor", None) or menus.weapon


def picks_in(events, player=0):
    """The ids of the skills and boons that a survivor took."""
    picks = (event for event in events if isinstance(event, CardPicked | BoonPicked))
    return [
        pick.skill if isinstance(pick, CardPicked) else pick.boon
        for pick in picks
        if pick.player == player
    ]
