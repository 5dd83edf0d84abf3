"""Drawings with inputs of their own, and what the compiler leaves out of any drawing."""

import numpy as np
import pytest

from riftrune.engine.files.schema import Place
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import from_hex
from riftrune.engine.render.frame import Rect
from riftrune.presentation.drawings import parametric
from riftrune.presentation.drawings.layers import compile_drawing
from riftrune.presentation.drawings.parametric import EMBLEMS, ParametricDrawing
from riftrune.presentation.drawings.program import Program
from riftrune.presentation.hud import widgets
from riftrune.presentation.view import view_spec
from riftrune.registry import MODES
from riftrune.sim.definitions.catalog import Asset

RED, BLUE = from_hex("#FF0000"), from_hex("#0000FF")


@pytest.fixture
def drawing(tmp_path, monkeypatch):
    monkeypatch.setattr(parametric, "_DECLARED", [])

    def made(text):
        (tmp_path / "module.toml").write_text(f"[it]\n{text}")
        return ParametricDrawing(str(tmp_path / "module.py"), "it")

    return made


def test_every_drawing_of_the_views_compiles():
    for mode in MODES:
        view_spec(mode)
    parametric.compile_all()
    assert all("compiled" in vars(one) for one in parametric._DECLARED)


def test_it_is_painted_once_for_each_row(drawing):
    dots = drawing("""
        inputs = "color:color scale"
        columns = "here:point size"
        layers = { shape = "glow", radius = "size * scale" }
    """)
    dots.paint_rows(found := Canvas(), np.array([[1.0, 2, 3], [4, 5, 6]]), *RED, 10)
    wanted = Canvas()
    wanted.glow(1, 2, 30, RED)
    wanted.glow(4, 5, 60, RED)
    assert found.data == wanted.data


@pytest.mark.parametrize("shape", EMBLEMS)
def test_its_emblem_is_that_of_the_canvas(drawing, shape):
    emblem = drawing("""
        inputs = "here:point radius form color:color tint:color"
        layers = { drawing = "emblem", form = "form", fill = "color", rim = "tint", glow = 4 }
    """)
    emblem.paint(found := Canvas(), 10, 20, 7, EMBLEMS[shape], *RED, *BLUE)
    (wanted := Canvas()).emblem(10, 20, 7, shape, RED, BLUE, glow=4)
    assert found.rows() == pytest.approx(wanted.rows())


@pytest.mark.parametrize("share", [0, 0.001, 0.5, 2])
def test_its_bar_is_that_of_the_widgets(drawing, share):
    bar = drawing("""
        inputs = "here:point size:point share color:color"
        layers = { drawing = "bar", size = "size", share = "share" }
    """)
    bar.paint(found := Canvas(), 10, 20, 80, 6, share, *RED)
    widgets.bar(wanted := Canvas(), Rect(10, 20, 80, 6), share, RED)
    assert found.data == wanted.data


def test_constants_and_unused_results_cost_no_instructions():
    def length(**keys):
        compile_drawing(program := Program(), Asset({"shape": "glow", **keys}, Place("")), {})
        return len(program)

    wasteful = length(radius="(radius * (3 - 2) + 0) / 1", let={"unused": "sin(age) * t"})
    assert wasteful == length()


def test_a_loop_reads_what_its_last_round_wrote_after_dead_code_is_gone(drawing):
    steps = drawing("""
        inputs = "skipped"
        [[it.layers]]
        shape = "line"
        count = 4
        let.unused = "cos(i)"
        when = "i != skipped"
        at = "last"
        to = "xy(10 * (i + 1), 0)"
    """)
    steps.paint(canvas := Canvas(), 1)
    assert canvas.rows()[:, 0].tolist() == [0, 10, 30]
