"""Captions for the sounds of a fight between players: a death, and magic that has run out."""

from collections.abc import Sequence
from typing import NamedTuple

from riftrune.engine.render.colors import fade
from riftrune.modes.versus.rules.rounds import state_of
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation.hud.notices import CAPTION_FRAMES, MOST_CAPTIONS, Notice
from riftrune.presentation.hud.scene import Scene
from riftrune.sim import events


class _Caption(NamedTuple):
    key: str
    player: int
    born: int


class Captions:
    def __init__(self) -> None:
        self._captions: list[_Caption] = []

    def observe(self, scene: Scene, happened: Sequence[events.Event]) -> None:
        standings = state_of(scene.world).standings
        for event in happened:
            match event:
                case events.Death(body, _, fell) if body < len(standings):
                    lost = "down" if standings[body].lives else "eliminated"
                    self._captions.append(_Caption("fell" if fell else lost, body, scene.now))
                case events.MagicEmptied(player) if player in scene.layout.people:
                    self._captions.append(_Caption("magic_empty", player, scene.now))
                case RoundBegan():
                    self._captions = []
        del self._captions[:-MOST_CAPTIONS]

    def notices(self, scene: Scene) -> list[Notice]:
        style, lines = scene.style, []
        for key, player, born in self._captions if style.settings.captions else ():
            if (left := born + CAPTION_FRAMES - scene.now) > 0:
                text = style.tr(f"hud.caption.{key}", name=style.looks[player].name.upper())
                lines.append(Notice(text, fade(scene.color_of(player), min(1.0, left / 15))))
        return lines
