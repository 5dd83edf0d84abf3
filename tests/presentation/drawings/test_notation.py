"""The notation for effects: what it draws, what it refuses, and what it may cost."""

import random
import re
from math import pi
from pathlib import Path

import numpy as np
import pytest
from support.duel import cast, hero
from support.staging import Scene

from riftrune.content.mods import catalog_with
from riftrune.engine.files.schema import Place, PlacedError
from riftrune.engine.files.toml_reading import parse_toml
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, additive, from_hex
from riftrune.presentation.asset_checks import asset_faults
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.drawings.formulas import FUNCTIONS, PRIMITIVES
from riftrune.presentation.drawings.library import Drawings
from riftrune.presentation.drawings.shapes import SHAPES
from riftrune.presentation.effects.move_looks import looks_of
from riftrune.sim import events
from riftrune.sim.definitions.catalog import Asset, Mod

RED, BLUE = from_hex("#FF0000"), from_hex("#0000FF")
EMITTER = Emitter(100, 200, RED, BLUE, seed=7, radius=50, angle=pi / 2, length=80)
BUILT_IN = catalog_with(())


def library(text):
    tables = parse_toml(text, "mod.toml")["drawing"]
    place = Place("mod.toml").at("drawing")
    return Drawings({name: Asset(value, place.at(name)) for name, value in tables.items()})


def drawn(layers, t=0.5, more=""):
    drawing, canvas = library(f"{more}\n[drawing.a]\nlayers = [{layers}]")["a"], Canvas()
    drawing.check()
    drawing.paint(canvas, EMITTER, t)
    return canvas.rows()


def value_of(formula):
    return drawn(f'{{ shape = "glow", radius = 1, at = "xy({formula}, 0)" }}')[0, 0]


SAME_AS_THE_CANVAS = {
    'shape = "disc", fill = "color"': lambda c: c.disc(100, 200, 50, RED),
    'shape = "ring", dashes = 4, glow = 2': lambda c: c.ring(100, 200, 50, RED, 1.5, 2, 4),
    'shape = "arc", radius = 9, start = 1, sweep = -2': lambda c: c.arc(100, 200, 9, 1, -2, RED),
    'shape = "pie", start = 0, sweep = 1, rim = "tint"': (
        lambda c: c.pie(100, 200, 50, 0, 1, CLEAR, BLUE)
    ),
    'shape = "line", end_width = 4': lambda c: c.line(100, 200, 100, 280, RED, end_width=4),
    'shape = "box", w = 8, h = 6, fill = "color"': lambda c: c.box(100, 200, 8, 6, RED),
    'shape = "polygon", sides = 5, fill = "tint"': lambda c: c.polygon(100, 200, 50, 5, BLUE),
    'shape = "star", fill = "#FF0000"': lambda c: c.star(100, 200, 50, 25, 5, RED),
    'shape = "kite", back = 3, span = 4': lambda c: c.kite(100, 200, 50, 3, 4, CLEAR),
    'shape = "glow", color = "additive(color, t)"': (
        lambda c: c.glow(100, 200, 50, additive(RED, 0.5))
    ),
    'shape = "cloud", phase = 2, stretch = 3': lambda c: c.cloud(100, 200, 50, RED, 2, 3),
}


@pytest.mark.parametrize("layer", SAME_AS_THE_CANVAS)
def test_a_shape_is_the_record_that_the_canvas_writes(layer):
    canvas = Canvas()
    SAME_AS_THE_CANVAS[layer](canvas)
    np.testing.assert_allclose(drawn(f"{{ {layer} }}"), canvas.rows(), atol=1e-4)


def test_every_shape_is_compared():
    assert {re.search(r'"(\w+)"', layer)[1] for layer in SAME_AS_THE_CANVAS} == set(SHAPES)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("1 + 2 * 3 - 4 / 8", 6.5),
        ("-2^2 + (-2)^3 + 2**-1", -11.5),
        ("7 % 4 + 7 // 2", 6),
        ("radius * left + age", 55),
        ("[5, 6, 7][4] + [5, 6, 7][-1]", 13),
        ("1 if 0 < t <= 0.5 and not length == 3 else 2", 1),
        ("(t > 1 or t != 0.5) + (t >= 0.5)", 1),
        ("ahead(10, 3).y - ahead(10, 3).x", 113),
        ("mix(color, tint, 0.25).b + fade(#00FF00, 0.5).a", 0.75),
        ("min(3, 1, 2) + clamp(9) + round(1.5) + sqrt(9) + abs(-1)", 8),
        ("  RADIUS\\n + Sin(0) ", 50),
        ("1 / 0 + 1 % 0 + 0^-1", 0),
        ("999999999^999999999", 1e9),
    ],
)
def test_a_formula_has_its_value(formula, value):
    assert value_of(formula) == pytest.approx(value)


def test_a_layer_repeats_where_its_condition_holds():
    rows = drawn('{ shape = "glow", count = 6, let.x = "i * 10", when = "i % 2", at = "xy(x, 0)" }')
    assert rows[:, 0].tolist() == [10, 30, 50]


def test_a_line_can_go_on_from_the_last():
    rows = drawn('{ shape = "line", count = 3, at = "last", to = "last + xy(5, 0)" }')
    assert rows[:, 0].tolist() == [100, 105, 110]


def test_an_included_drawing_takes_inputs_parameters_and_a_part():
    more = """
    drawing.dot.layers = { shape = "glow" }
    drawing.lifted = { params.by = 1, layers = { drawing = "part", at = "here - xy(0, by)" } }
    """
    rows = drawn('{ drawing = "lifted", part = "dot", by = 30, radius = 4 }', more=more)
    assert rows[:, [0, 1, 4]].tolist() == [[100, 170, 4]]


def test_instances_are_painted_in_order_and_only_near_the_view():
    drawings, canvas = library('drawing.a.layers = { shape = "glow" }'), Canvas()
    instances = [drawings["a"].instance(Emitter(x, 0), 0, 10) for x in (30, 5000, 20)]
    drawings.paint(canvas, instances, 1, [(0, 0, 100, 100)])
    assert canvas.rows()[:, 0].tolist() == [30, 20]


@pytest.mark.parametrize(
    ("layer", "message"),
    [
        ('shape = "rng"', "[0].shape: unknown shape 'rng'; did you mean 'ring'?"),
        ('shape = "ring", widht = 2', "[0]: unknown key 'widht'; did you mean 'width'?"),
        ('shape = "ring", width = "raduis"', "[0].width: unknown name 'raduis'; did you mean"),
        ('shape = "ring", width = "0,5"', "[0].width: has a stray comma"),
        ('shape = "ring", width = "(1"', "[0].width: '(1' is not a formula"),
        ('shape = "ring", width = "color"', "[0].width: expected a number, found a colour"),
        ('shape = "ring", color = "#F00"', "[0].color: '#f00' is no colour"),
        ('shape = "ring", at = [1, 2]', "[0].at: expected a number, or a formula in quotes"),
        ('shape = "ring", color = "mix(color)"', "[0].color: expected mix(c, other, share)"),
        ('shape = "ring", let.radius = 2', "[0].let: 'radius' is taken"),
        ('shape = "ring", width = "here.__class__"', "[0].width: a point has no .__class__"),
        ("""shape = "ring", width = "open('x')" """, """[0].width: "'" cannot stand"""),
        ('shape = "ring", width = "[i for i in t]"', "[0].width: '[i for i in t]' cannot stand"),
        (f'shape = "ring", width = "{"1+" * 200}1"', "[0].width: has 401 characters"),
        ("width = 2", "[0]: a layer needs exactly one of"),
        ('drawing = "a"', ": includes itself"),
    ],
)
def test_a_fault_is_named_with_its_file_and_key(layer, message):
    with pytest.raises(PlacedError, match=re.escape(f"mod.toml: drawing.a.layers{message}")):
        drawn(f"{{ {layer} }}")


DOUBLING = "\n".join(
    f"drawing.d{n}.layers = {[f'd{n + 1}'] * 30 if n < 8 else []}" for n in range(9)
)


@pytest.mark.parametrize(
    ("layer", "cause"),
    [
        ('count = 400, layers = { count = 2, shape = "glow" }', "draws over 400 shapes"),
        ("count = 400, layers = { count = 400, layers = [] }", "takes over 40,000 steps"),
        ('drawing = "d0"', "has over 6,000 operations"),
        ('count = 20, shape = "glow", radius = 200', "covers over 1,000,000 pixels"),
    ],
)
def test_a_costly_drawing_is_refused(layer, cause):
    with pytest.raises(PlacedError, match=f"^mod.toml: drawing.a: {cause}"):
        drawn(f"{{ {layer} }}", more=DOUBLING)


def test_a_drawing_that_passes_the_check_still_cannot_cover_too_much():
    rows = drawn('{ count = 50, shape = "glow", radius = "200 * (seed == 7)" }')
    assert 0 < len(rows) * 400**2 <= 1_100_000


def test_random_formulas_are_refused_or_draw_finite_numbers():
    rng, compiled = random.Random(5), 0
    atoms = ["t", "radius", "0", "-3", "1e9", "0.001", "here", "color", "seed", "tau"]

    def formula(depth):
        if not depth:
            return rng.choice(atoms)
        a, b = formula(depth - 1), formula(rng.randrange(depth))
        call = rng.choice([*FUNCTIONS, *PRIMITIVES])
        forms = [f"({a} {op} {b})" for op in ("+", "*", "/", "%", "^", "<")]
        return rng.choice([*forms, f"{call}({a})", f"{call}({a}, {b})", f"[{a}][{b}]"])

    for _ in range(400):
        try:
            assert np.isfinite(value_of(formula(rng.randrange(4))))
            compiled += 1
        except PlacedError:
            pass
    assert compiled > 100


def modded(text):
    return catalog_with((Mod("mine", (("a.toml", text),)),))


def look_of(catalog, move):
    return looks_of(catalog).of_move[catalog.move_number[move]]


def shapes_of(drawing):
    drawing.paint(canvas := Canvas(), EMITTER, 0.5)
    return canvas.rows().tolist()


def test_the_games_own_assets_are_whole():
    assert asset_faults(BUILT_IN, built_in=True) == []


def test_a_mod_changes_a_look_and_not_the_rules():
    catalog = modded('[spell.fireball.look]\ncolor = "#0000FF"\nburst = { shape = "glow" }')
    look = look_of(catalog, "fireball")
    assert (look.color, len(shapes_of(look.burst))) == (BLUE, 1)
    assert (catalog.digest, asset_faults(catalog)) == (BUILT_IN.digest, [])


def test_a_mod_changes_the_look_of_one_move_of_a_weapon():
    catalog = modded('[weapon.blade.light.look]\nburst = "shockwave"')
    assert look_of(catalog, "blade.light").burst is looks_of(catalog).drawings["shockwave"]
    assert catalog.digest == BUILT_IN.digest


@pytest.mark.parametrize(
    ("text", "fault", "drawn_as"),
    [
        ("spell.meteor.look.burst = 'blsat'", "spell.meteor.look.burst.drawing: unknown", "blast"),
        ("spell.meteor.look.colour = 'red'", "spell.meteor.look: unknown key 'colour'", "blast"),
        ("spell.meteor.look = 'frie'", "spell.meteor.look: unknown look 'frie'", "blast"),
        ("look.a.inherits = 'a'\nspell.meteor.look = 'a'", "look.a.inherits: goes in a", "blast"),
        ("spell.meteor.look.burst = 'nova'\ndrawing.nova = 3", "drawing.nova: expected a", "nova"),
    ],
)
def test_a_broken_look_is_named_and_a_plain_one_is_drawn(text, fault, drawn_as):
    catalog = modded(text)
    assert [str(each)[: 13 + len(fault)] for each in asset_faults(catalog)] == [
        f"mine/a.toml: {fault}"
    ]
    burst = look_of(catalog, "meteor").burst
    assert shapes_of(burst) == shapes_of(looks_of(BUILT_IN).drawings[drawn_as])


MANUAL = (Path(__file__).parents[3] / "docs/modders/looks.md").read_text("utf-8")


@pytest.mark.parametrize("example", re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL))
def test_the_manuals_examples_are_whole(example):
    catalog = modded(example)
    assert asset_faults(catalog) == []
    assert "mine/a.toml" in {look.place.file for look in catalog.assets["look"].values()}


def test_the_manual_names_every_shape_key_and_function():
    keys = {key for shape in SHAPES.values() for key in shape.defaults}
    assert {*SHAPES, *keys, *FUNCTIONS, *PRIMITIVES} - set(re.findall(r"`(\w+)", MANUAL)) == set()


def test_the_burst_of_a_move_that_stays_on_its_user_is_drawn_there():
    catalog = modded("""
    [spell.fireball]
    effects = [{ type = "heal", amount = 10 }]
    look.burst = { shape = "disc", radius = 91 }
    """)
    scene = Scene(hero(cast("fireball")), catalog=catalog).until(events.Released).run(2)
    assert 91 in scene.shapes()[:, 4]


@pytest.mark.parametrize(
    ("entry", "other"), [("spell.fireball", "enemy.bat"), ("enemy.bat", "spell.fireball")]
)
def test_a_look_of_another_kind_is_the_mods_fault(entry, other):
    (fault,) = asset_faults(modded(f"{entry}.look = '{other}'"))
    assert str(fault).startswith(f"mine/a.toml: {entry}.look: borrows from another kind of thing")
