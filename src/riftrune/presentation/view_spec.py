"""`ViewSpec` names a mode's view and soundtrack, so that a screen can show any mode."""

from collections.abc import Callable
from typing import NamedTuple

from riftrune.presentation.sound.director import Soundtrack
from riftrune.presentation.style import Style
from riftrune.presentation.view import NewModeView, View
from riftrune.registry import load_spec
from riftrune.sim.definitions.catalog import Catalog
from riftrune.sim.world import World


class ViewSpec(NamedTuple):
    """The `SPEC` of a mode's `view/spec.py`."""

    mode_view: NewModeView
    soundtrack: Soundtrack
    prepare: Callable[[Catalog], None] = lambda catalog: None  # does slow drawing ahead of play

    def new_view(self, world: World, style: Style, record_text: bool = False) -> View:
        return View(self.mode_view, world, style, record_text)


def view_spec(mode: str) -> ViewSpec:
    spec: ViewSpec = load_spec(mode, "view.spec")
    return spec
