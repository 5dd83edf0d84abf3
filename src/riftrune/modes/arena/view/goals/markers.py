"""What the goals' parts share: places in world pixels, sides' names, and edge arrows."""

from collections.abc import Iterator

from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import Point
from riftrune.modes.versus.rules.rounds import setup_of
from riftrune.modes.versus.view.hud import team_number
from riftrune.presentation.hud import markers
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.view import DrawContext


def side_name(scene: Scene, team: int) -> str:
    if setup_of(scene.world).teams.count(team) > 1:
        return scene.style.tr("hud.team", number=team_number(scene.world, team))
    return scene.style.looks[team].name.upper()


def arrows_to(context: DrawContext, scene: Scene, spot: Point, color: Color) -> Iterator[Point]:
    """Draws one in each pane that does not show the spot, and yields the place for its sign."""
    for viewport in context.viewports:
        is_missed = viewport.follows and not markers.is_in_view(scene, viewport, spot)
        if is_missed and (at := markers.edge_arrow(context.overlay, scene, viewport, spot, color)):
            yield at
