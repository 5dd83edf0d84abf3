"""Closes a hero's menu, which is their bag or an offer's panel."""

from riftrune.modes.tavern.rules.heroes.state import MenuToggled, party_of
from riftrune.sim import buttons
from riftrune.sim.state import InputState
from riftrune.sim.world import World


def close(world: World, player: int) -> None:
    hero, fighter = party_of(world).heroes[player], world.state.fighters[player]
    if hero.menu:
        # What is still held from the menu must not count as a fresh press.
        held, assist_spells = hero.menu.bits, fighter.input_state.assist_spells
        fighter.input_state = InputState(
            held, hotbar_frames=-bool(held & buttons.Y), assist_spells=assist_spells
        )
        hero.menu, hero.is_b_spent = None, bool(held & buttons.B)
        world.emit(MenuToggled(player, is_open=False))
