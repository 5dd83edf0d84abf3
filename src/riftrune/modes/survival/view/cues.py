"""Starts the visual effects for Survival's own events: pickups, cards, revivals and levels."""

from riftrune.modes.coop.rules import events as coop
from riftrune.modes.coop.view.cues import RISING, Cues
from riftrune.modes.survival.rules import boss_state as fight
from riftrune.modes.survival.rules import state as run
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.party import present
from riftrune.presentation.effects import common
from riftrune.presentation.effects.cues import mark_at, mark_on
from riftrune.presentation.hud.badges import badge_of
from riftrune.presentation.palette import COMBO_ACTIVE, HP_FULL
from riftrune.sim import events
from riftrune.sim.world import World


class SurvivalCues(Cues):
    def _play_mode_event(self, world: World, event: events.Event) -> bool:
        vfx = self._vfx
        match event:
            case run.PickedUp(player, pickup, at):
                mark = mark_at(vfx, at, badge_of(pickup).color, player, 40)
                vfx.highlight(common.shockwave, mark, 16)
                vfx.spray(RISING._replace(number=8), mark._replace(radius=14))
            case run.CardPicked(player, skill):
                self._play_halo(world, player, badge_of(skill).color)
            case run.Revived(player):
                self._play_halo(world, player, HP_FULL)
            case coop.LevelGained():
                for player in present(survival_of(world).state):
                    vfx.play(common.beacon, mark_on(vfx, world, player, COMBO_ACTIVE), 30)
            case fight.FloorChanged():
                vfx.decals.playing.clear()
            case _:
                return super()._play_mode_event(world, event)
        return True
