"""The rules use nothing that may differ between machines: no float and no unordered loop."""

import ast
from pathlib import Path

import pytest

import riftrune

SOURCE = Path(riftrune.__file__).parent
# These turn typed numbers into the simulation's integers, or back.
CONVERTERS = {
    "content/loader.py",
    "match/report.py",
}
PACKAGES = [
    *("sim", "content", "bots", "match", "engine/rollback", "replay/track"),
    *(
        path.parent.relative_to(SOURCE).as_posix()
        for part in ("rules", "bots")
        for path in sorted(SOURCE.glob(f"modes/*/{part}/__init__.py"))
    ),
]
COMPILER = "sim/kernels/jit.py"  # it joins paths, and knows the float of the picture's kernels
INTEGER_MATH = {"isqrt", "prod", "gcd", "lcm", "comb"}
ORDERED_BY = {"list", "tuple", "enumerate", "zip", "iter", "next", "min", "max"}


def _name(node):
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", None)


def _is_set(node, set_names):
    if isinstance(node, ast.BinOp):
        return _is_set(node.left, set_names) or _is_set(node.right, set_names)
    if isinstance(node, ast.Call):
        return _name(node.func) in ("set", "frozenset")
    return isinstance(node, ast.Set | ast.SetComp) or _name(node) in set_names


def _set_names(tree):
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign | ast.AnnAssign) and _is_set(node.value, ()):
            names.update(map(_name, getattr(node, "targets", None) or [node.target]))
    return names - {None}


def _fault(node, set_names):
    match node:
        case ast.Constant(value=float() | complex()) | ast.Name(id="float"):
            return "float"
        case ast.ImportFrom(module="math") if {a.name for a in node.names} - INTEGER_MATH:
            return "float"
        case ast.Attribute(value=ast.Name(id="math")) if node.attr not in INTEGER_MATH:
            return "float"
        case ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
            return "division"
        case ast.For(iter=items) | ast.comprehension(iter=items) | ast.Starred(value=items):
            return "set order" if _is_set(items, set_names) else None
        case ast.Call(func=ast.Name(id=name), args=items) if name in ORDERED_BY:
            return "set order" if any(_is_set(item, set_names) for item in items) else None
    return None


def faults_in(code):
    tree = ast.parse(code)
    set_names = _set_names(tree)
    return [fault for node in ast.walk(tree) if (fault := _fault(node, set_names))]


@pytest.mark.parametrize("package", PACKAGES)
def test_rules_use_no_float_true_division_or_order_of_a_set(package):
    files = {path.relative_to(SOURCE).as_posix(): path for path in (SOURCE / package).rglob("*.py")}
    faults = [
        (name, fault)
        for name, path in files.items()
        for fault in faults_in(path.read_text(encoding="utf-8"))
        if name not in CONVERTERS and not (name == COMPILER and fault in ("division", "float"))
    ]
    assert (bool(files), faults) == (True, [])


@pytest.mark.parametrize(
    ("code", "faults"),
    [
        ("x = 0.5", ["float"]),
        ("from math import sqrt", ["float"]),
        ("x /= 2", ["division"]),
        ("for x in {1, 2}: pass", ["set order"]),
        ("seen = set(xs)\nys = [x for x in seen - other]", ["set order"]),
        ("first = min({x for x in xs}, key=f)", ["set order"]),
        ("ys = [x // 2 for x in sorted({1, 2}) if x in {1}]", []),
    ],
)
def test_the_check_knows_each_kind(code, faults):
    assert faults_in(code) == faults
