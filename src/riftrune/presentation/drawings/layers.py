"""Compiles a drawing: a list of layers, each a shape, another drawing or a group of layers."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import ExitStack
from typing import Annotated, Any, Final, NamedTuple

from riftrune.engine.errors import unknown
from riftrune.engine.files.schema import MAX_BITS, Number, Place, as_id, decode, table
from riftrune.presentation.drawings import interpreter
from riftrune.presentation.drawings.formulas import (
    CONSTANTS,
    NUMBER,
    FormulaError,
    Scope,
    Value,
    evaluate,
    expect,
)
from riftrune.presentation.drawings.program import MOST_SHAPES, Program, TooCostlyError
from riftrune.presentation.drawings.shapes import SHAPES
from riftrune.sim.definitions.catalog import Asset

MOST_NESTING: Final = 10  # of groups and included drawings together

# What every drawing is given. A layer that includes a drawing can set each by the key of the same
# name, except that `at` sets `here`.
INPUTS: Final[dict[str, Value]] = {
    "here": (interpreter.X, interpreter.Y),
    "color": tuple(range(interpreter.COLOR, interpreter.COLOR + 4)),
    "tint": tuple(range(interpreter.TINT, interpreter.TINT + 4)),
    "seed": (interpreter.SEED,),
    "radius": (interpreter.RADIUS,),
    "angle": (interpreter.ANGLE,),
    "length": (interpreter.LENGTH,),
    "sweep": (interpreter.SWEEP,),
    "age": (interpreter.AGE,),
    "t": (interpreter.T,),
}
COMMON_KEYS: Final = ("count", "let", "when")
_RESERVED: Final = {*INPUTS, *CONSTANTS, "at", "i", "left", "last", "drawing", "part", *COMMON_KEYS}
_Count = Annotated[int, Number(1, MOST_SHAPES)]


class _Context(NamedTuple):
    scope: Scope
    pen: Value  # the registers in which a line leaves its end, for `last`
    part: str  # the drawing that `drawing = "part"` stands for, if any
    depth: int


def compile_drawing(
    program: Program, source: Asset, named: Mapping[str, Asset], inputs: Scope = INPUTS
) -> int:
    """Return the number of its first instruction. Raises PlacedError.

    The source is a drawing's name, one layer, or a list of layers.
    """
    start = program.begin()
    try:
        compiler = _Compiler(program, named)
        compiler.layers(*source, compiler.context({**INPUTS, **inputs}, "", 0))
        program.end()
    except TooCostlyError as error:
        raise source.place.error(str(error)) from None
    return start


class _Compiler:
    def __init__(self, program: Program, named: Mapping[str, Asset]) -> None:
        self._program, self._named = program, named

    def context(self, inputs: Scope, part: str, depth: int) -> _Context:
        left = evaluate(self._program, "1 - t", inputs)
        pen = tuple(map(self._program.copy, inputs["here"]))
        return _Context({**inputs, "left": left}, pen, part, depth)

    def layers(self, typed: object, place: Place, context: _Context) -> None:
        if context.depth > MOST_NESTING:
            raise place.error(f"includes itself, or is nested over {MOST_NESTING} deep")
        context = context._replace(depth=context.depth + 1)
        if not isinstance(typed, list):
            self._layer(typed, place, context)
            return
        for index, layer in enumerate(typed):
            self._layer(layer, place.at(index), context)

    def _layer(self, typed: object, place: Place, context: _Context) -> None:
        self._program.spend()
        keys = {"drawing": typed} if isinstance(typed, str) else table(typed, place)
        if sum(kind in keys for kind in ("shape", "drawing", "layers")) != 1:
            raise place.error("a layer needs exactly one of the keys shape, drawing and layers")
        scope = dict(context.scope)
        with ExitStack() as blocks:
            if "count" in keys:
                count = decode(keys.pop("count"), _Count, place.at("count"))
                scope["i"] = (blocks.enter_context(self._program.loop(count)),)
            scope["last"] = tuple(map(self._program.copy, context.pen))
            self._define(keys.pop("let", {}), place.at("let"), scope)
            if "when" in keys:
                (condition,) = self._value(keys.pop("when"), place.at("when"), scope, NUMBER)
                blocks.enter_context(self._program.only_if(condition))
            context = context._replace(scope=scope)
            if "shape" in keys:
                self._shape(keys, place, context)
            elif "drawing" in keys:
                self._include(keys, place, context)
            else:
                _check_keys(keys, ("layers",), place)
                self.layers(keys["layers"], place.at("layers"), context)

    def _shape(self, keys: dict[str, Any], place: Place, context: _Context) -> None:
        name = _choice(keys.pop("shape"), "shape", SHAPES, place.at("shape"))
        shape, values = SHAPES[name], dict(context.scope)
        _check_keys(keys, shape.defaults, place)
        for key, default in shape.defaults.items():
            if key in keys:
                wanted = shape.type_of(key)
                values[key] = self._value(keys[key], place.at(key), context.scope, wanted)
            else:
                values[key] = evaluate(self._program, default, values)
        formulas = *shape.record, shape.parts, shape.area
        self._program.emit([r for each in formulas for r in evaluate(self._program, each, values)])
        if name == "line":
            for end, pen in zip(values["to"], context.pen, strict=True):
                self._program.copy(end, pen)

    def _include(self, keys: dict[str, Any], place: Place, context: _Context) -> None:
        def drawing_at(key: str) -> str:
            name = _choice(keys.pop(key), "drawing", [*self._named, "part"], place.at(key))
            return context.part if name == "part" else name

        if not (included := drawing_at("drawing")):
            return
        typed, at = self._named[included]
        part = drawing_at("part") if "part" in keys else ""
        drawing = table(typed, at)
        _check_keys(drawing, ("params", "let", "layers"), at, common=())
        if "layers" not in drawing:
            raise at.error("the key 'layers' is missing")
        params = table(drawing.get("params", {}), at.at("params"))
        inputs = {name: context.scope[name] for name in INPUTS}
        _check_keys(keys, ["at", *(name for name in INPUTS if name != "here"), *params], place)
        for name, value in INPUTS.items():
            if (key := "at" if name == "here" else name) in keys:
                inputs[name] = self._value(keys[key], place.at(key), context.scope, len(value))
        inner = self.context(inputs, part, context.depth)
        scope = dict(inner.scope)
        self._define(params, at.at("params"), scope)
        for key in params.keys() & keys.keys():
            scope[key] = self._value(keys[key], place.at(key), context.scope, len(scope[key]))
        self._define(drawing.get("let", {}), at.at("let"), scope)
        self.layers(drawing["layers"], at.at("layers"), inner._replace(scope=scope))

    def _define(self, typed: object, place: Place, scope: dict[str, Value]) -> None:
        for name, formula in table(typed, place).items():
            if name in _RESERVED or not name.isidentifier():
                raise place.error(f"{name[:40]!r} is taken, or is no name; choose another")
            scope[name] = self._value(formula, place.at(name), scope)

    def _value(self, typed: object, place: Place, scope: Scope, wanted: int = 0) -> Value:
        self._program.spend()
        if isinstance(typed, int) and typed.bit_length() > MAX_BITS:
            raise place.error("is far too large")
        if isinstance(typed, dict | list):
            raise place.error('expected a number, or a formula in quotes such as "2 * radius"')
        try:
            value = evaluate(self._program, str(int(typed) if typed is True else typed), scope)
            return expect(value, wanted or len(value))
        except FormulaError as error:
            raise place.error(str(error)) from None


def _choice(typed: object, what: str, known: Collection[str], place: Place) -> str:
    name = as_id(decode(typed, str, place))
    if name not in known:
        raise place.error(unknown(what, name, known))
    return name


def _check_keys(
    keys: Iterable[str], known: Iterable[str], place: Place, common: Iterable[str] = COMMON_KEYS
) -> None:
    allowed = [*known, *common]
    for key in keys:
        if key not in allowed:
            raise place.error(unknown("key", key, allowed))
