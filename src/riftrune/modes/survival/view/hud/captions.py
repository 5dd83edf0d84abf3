"""A run's sounds as text, and the hint with which each maze begins."""

from riftrune.modes.coop.view.hud.captions import HINT_FRAMES, Line, of_player, shared_line
from riftrune.modes.survival.rules import boss_state as fight
from riftrune.modes.survival.rules import state as run
from riftrune.presentation import palette
from riftrune.presentation.hud.scene import Scene
from riftrune.sim import events


def line_of(scene: Scene, event: events.Event) -> Line | None:
    tr, has_captions = scene.style.tr, scene.style.settings.captions
    match event:
        case fight.MazeBegan(attempt=1):
            return Line(tr("horde_hud.maze_hint"), palette.TEXT, HINT_FRAMES)
        case run.Revived(player) if has_captions:
            return of_player(scene, "horde_hud.caption.revived", player)
        case fight.MazeTicked(seconds_left=10) if has_captions:
            return Line(tr("horde_hud.caption.hurry"), palette.HP_CRITICAL)
    return shared_line(scene, event)
