"""Compiles a formula, such as `radius * (1 - t)`, into instructions.

Python's parser reads the text, and nothing of it is ever run: only the few kinds of node below
are translated. A value is a number, a point or a colour, held in one, two or four registers.
"""

import ast
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from math import pi, tau
from typing import Final

from riftrune.engine.errors import unknown
from riftrune.engine.render.colors import BLACK, CLEAR, WHITE, Color, from_hex
from riftrune.presentation import palette
from riftrune.presentation.drawings import interpreter as ops
from riftrune.presentation.drawings.program import Program

Value = tuple[int, ...]
Scope = Mapping[str, Value]

NUMBER, POINT, COLOR = 1, 2, 4
TYPE_NAMES: Final = {NUMBER: "a number", POINT: "a point", COLOR: "a colour"}
LONGEST_FORMULA: Final = 300

COLORS: Final[dict[str, Color]] = {
    **palette.ELEMENTS,
    "shadow": palette.SHADOW_OUTLINE,
    "white": WHITE,
    "black": BLACK,
    "clear": CLEAR,
    "health": palette.HP_FULL,
    "poison": palette.POISON,
    "danger": palette.DANGER,
    "low_danger": palette.LOW_DANGER,
}
CONSTANTS: Final[dict[str, tuple[float, ...]]] = {
    "pi": (pi,),
    "tau": (tau,),
    "up": (-pi / 2,),
    **COLORS,
}
# Each with its parameters and its formula. A parameter's name gives its type.
FUNCTIONS: Final = {
    "abs": ("x", "max(x, -x)"),
    "sqrt": ("x", "x ** 0.5"),
    "round": ("x", "floor(x + 0.5)"),
    "clamp": ("x", "min(max(x, 0), 1)"),
    "ease_out": ("x", "1 - (1 - min(x, 1)) ** 3"),
    "noise": ("key", "hash(seed + key)"),
    "polar": ("distance, turn", "xy(cos(turn), sin(turn)) * distance"),
    "around": ("distance, turn", "here + polar(distance, turn)"),
    "ahead": ("distance, aside=0", "around(distance, angle) + xy(-sin(angle), cos(angle)) * aside"),
    "norm": ("p", "sqrt(p.x * p.x + p.y * p.y)"),
    "heading": ("p", "atan2(p.y, p.x)"),
    "fade": ("c, opacity", "c * opacity"),
    "shade": ("c, k", "rgba(c.r * k, c.g * k, c.b * k, c.a)"),
    "additive": ("c, k=1", "rgba(c.r * k, c.g * k, c.b * k, 0)"),
    "mix": ("c, other, share", "c * (1 - share) + other * share"),
    "pale": ("c, share=0.6", "mix(c, white, share)"),
}
_PARAMETER_TYPES: Final = {"p": POINT, "c": COLOR, "other": COLOR}
# Each with its operation, if it has one, and its number of arguments.
PRIMITIVES: Final = {
    "sin": (ops.SIN, 1),
    "cos": (ops.COS, 1),
    "floor": (ops.FLOOR, 1),
    "hash": (ops.NOISE, 1),
    "atan2": (ops.ATAN2, 2),
    "min": (ops.MIN, 2),
    "max": (ops.MAX, 2),
    "xy": (None, POINT),
    "rgba": (None, COLOR),
}
_OPERATORS: Final = {
    ast.Add: ops.ADD,
    ast.Sub: ops.SUBTRACT,
    ast.Mult: ops.MULTIPLY,
    ast.Div: ops.DIVIDE,
    ast.Mod: ops.MODULO,
    ast.Pow: ops.POWER,
}
_COMPONENTS: Final = {POINT: ("x", "y"), COLOR: ("r", "g", "b", "a")}
DASHES: Final = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")  # as Word types them
_HEX_COLOR: Final = re.compile(r"#\w*")


class FormulaError(ValueError):
    """A formula is wrong. The text says why."""


@lru_cache(maxsize=8192)
def parse(formula: str) -> ast.expr:
    if len(formula) > LONGEST_FORMULA:
        raise FormulaError(f"has {len(formula)} characters, and may have {LONGEST_FORMULA}")
    text = " ".join(formula.lower().translate(DASHES).replace("^", "**").split())
    if odd := re.search(r"[^\w\s#+\-*/%<>=!.,()\[\]]", text):
        raise FormulaError(f"{odd[0]!r} cannot stand in a formula")
    text = _HEX_COLOR.sub(lambda code: f"rgba{color_of(code[0])}", text)
    text = re.sub(r"\b([\d.]+)(?=[a-z])(?!e[-+]?\d)", r"\1 ", text)  # or `1if` would warn
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        raise FormulaError(f"{formula[:60]!r} is not a formula; check its brackets") from None


def color_of(text: str) -> Color:
    """A colour's name or its code."""
    name = text.strip().lower()
    if name.startswith("#"):
        try:
            return from_hex(name)
        except ValueError:
            raise FormulaError(f"{name[:20]!r} is no colour; write #RRGGBB or #RRGGBBAA") from None
    if name not in COLORS:
        raise FormulaError(unknown("colour", name, COLORS))
    return COLORS[name]


def evaluate(program: Program, formula: str, scope: Scope) -> Value:
    """Add the formula's instructions to the program, and return the registers of its value."""
    try:
        return _Compiler(program, scope).value(parse(formula))
    except RecursionError:
        raise FormulaError("is nested too deeply") from None


def expect(value: Value, wanted: int) -> Value:
    if len(value) != wanted:
        raise FormulaError(f"expected {TYPE_NAMES[wanted]}, found {TYPE_NAMES[len(value)]}")
    return value


class _Compiler:
    def __init__(self, program: Program, scope: Scope) -> None:
        self._program, self._scope = program, scope

    def value(self, node: ast.expr) -> Value:
        program = self._program
        match node:
            case ast.Name(name):
                return self._scope.get(name) or self._constant(name)
            case ast.Constant(int() | float() as number) if abs(number) <= ops.LARGEST:
                return (program.constant(number),)
            case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
                return self._arithmetic(_OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.BinOp(left, ast.FloorDiv(), right):
                return self._call("floor", [self.value(ast.BinOp(left, ast.Div(), right))])
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, [self.value(argument) for argument in arguments])
            case ast.Attribute(holder, name):
                value = self.value(holder)
                if name not in (components := _COMPONENTS.get(len(value), ())):
                    raise FormulaError(f"{TYPE_NAMES[len(value)]} has no .{name}")
                return (value[components.index(name)],)
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return self.value(ast.Constant(-number))
            case ast.UnaryOp(ast.USub(), operand):
                return self._arithmetic(ops.MULTIPLY, self.value(operand), (program.constant(-1),))
            case ast.UnaryOp(ast.Not(), operand):
                return (self._not(self._number(operand)),)
            case ast.BoolOp(op, operands):
                truths = [self._not(self._not(self._number(each))) for each in operands]
                return (self._fold(ops.MIN if isinstance(op, ast.And) else ops.MAX, truths),)
            case ast.Compare(first, comparisons, others):
                numbers = [self._number(each) for each in (first, *others)]
                truths = list(map(self._compare, comparisons, numbers, numbers[1:]))
                return (self._fold(ops.MIN, truths),)
            case ast.IfExp(test, body, orelse):
                condition, yes = self._number(test), self.value(body)
                pairs = zip(yes, expect(self.value(orelse), len(yes)), strict=True)
                return tuple(program.compute(ops.SELECT, condition, a, b) for a, b in pairs)
            case ast.Subscript(ast.List(items), index) if items:
                size, number = len(self.value(items[0])), self._number(index)
                choices = [expect(self.value(item), size) for item in items]
                return tuple(program.pick(number, column) for column in zip(*choices, strict=True))
            case ast.Tuple():
                raise FormulaError("has a stray comma; write 0.5 for a half, xy(1, 2) for a point")
        raise FormulaError(f"{ast.unparse(node)[:40]!r} cannot stand in a formula")

    def _number(self, node: ast.expr) -> int:
        return expect(self.value(node), NUMBER)[0]

    def _constant(self, name: str) -> Value:
        if name not in CONSTANTS:
            raise FormulaError(unknown("name", name, [*self._scope, *CONSTANTS]))
        return tuple(map(self._program.constant, CONSTANTS[name]))

    def _fold(self, op: int, numbers: Sequence[int]) -> int:
        return reduce(lambda a, b: self._program.compute(op, a, b), numbers)

    def _not(self, number: int) -> int:
        return self._program.compute(ops.EQUAL, number, self._program.constant(0))

    def _compare(self, comparison: ast.cmpop, a: int, b: int) -> int:
        compute = self._program.compute
        match comparison:
            case ast.Lt() | ast.GtE():
                result = compute(ops.LESS, a, b)
            case ast.Gt() | ast.LtE():
                result = compute(ops.LESS, b, a)
            case ast.Eq() | ast.NotEq():
                result = compute(ops.EQUAL, a, b)
            case _:
                raise FormulaError("compare with <, <=, ==, !=, >= or >")
        is_negated = isinstance(comparison, ast.GtE | ast.LtE | ast.NotEq)
        return self._not(result) if is_negated else result

    def _arithmetic(self, op: int, a: Value, b: Value) -> Value:
        """Points and colours add to their own kind, and scale by a number."""
        if op == ops.MULTIPLY and len(a) == NUMBER:
            a, b = b, a
        if op in (ops.MULTIPLY, ops.DIVIDE):
            b = expect(b, NUMBER) * len(a)
        elif op not in (ops.ADD, ops.SUBTRACT):
            expect(a, NUMBER)
        pairs = zip(a, expect(b, len(a)), strict=True)
        return tuple(self._program.compute(op, left, right) for left, right in pairs)

    def _call(self, name: str, arguments: list[Value]) -> Value:
        if name in PRIMITIVES:
            op, count = PRIMITIVES[name]
            numbers = [expect(argument, NUMBER)[0] for argument in arguments]
            if op in (ops.MIN, ops.MAX) and len(numbers) > count:
                return (self._fold(op, numbers),)
            if len(numbers) != count:
                raise FormulaError(f"{name}() takes {count} numbers, and is given {len(numbers)}")
            return tuple(numbers) if op is None else (self._program.compute(op, *numbers),)
        if name not in FUNCTIONS:
            raise FormulaError(unknown("function", name, [*PRIMITIVES, *FUNCTIONS]))
        signature, body = FUNCTIONS[name]
        parameters = [each.partition("=") for each in signature.split(", ")]
        defaults = [default for _, _, default in parameters[len(arguments) :]]
        if len(arguments) > len(parameters) or not all(defaults):
            raise FormulaError(f"expected {name}({signature}), found {len(arguments)} arguments")
        arguments += [self.value(parse(default)) for default in defaults]
        scope = {key: self._scope[key] for key in ("here", "angle", "seed")}
        for (parameter, _, _), argument in zip(parameters, arguments, strict=True):
            scope[parameter] = expect(argument, _PARAMETER_TYPES.get(parameter, NUMBER))
        return _Compiler(self._program, scope).value(parse(body))
