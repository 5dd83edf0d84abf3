"""The shapes that a layer can draw: their keys, and the record that `Canvas` would write."""

from typing import Final, NamedTuple

from riftrune.engine.render import instances
from riftrune.engine.render.canvas import HOLLOW_RADIUS
from riftrune.presentation.drawings.formulas import COLOR, NUMBER, POINT


class Shape(NamedTuple):
    """All values are formulas. A default may use the keys before it."""

    defaults: dict[str, str]
    record: tuple[str, ...]  # twenty numbers in all
    area: str  # an estimate, in square pixels
    parts: str = "0"  # a large hollow shape is drawn in parts that leave out its middle

    @staticmethod
    def type_of(key: str) -> int:
        is_color = key in ("color", "end_color", "fill", "rim")
        return POINT if key in ("at", "to") else COLOR if is_color else NUMBER


_PLACE: Final = {"at": "here", "angle": "0"}
_ROUND: Final = {**_PLACE, "radius": "radius"}
_CLOSED: Final = {"fill": "clear", "rim": "clear", "width": "1.5", "glow": "0"}
_STROKE: Final = {"color": "color", "width": "1.5", "glow": "0"}
_SECTOR: Final = {"sweep": "sweep", "start": "angle - sweep / 2"}
_SOFT: Final = {**_ROUND, "color": "color", "stretch": "1"}


def _closed(kind: float, *sizes: str, angle: str = "angle") -> tuple[str, ...]:
    return "at", angle, str(kind), *sizes, "fill", "rim", "width", "glow", "0", "0"


def _area(w: str, h: str) -> str:
    return f"(abs({w}) + abs(width) + 2 * abs(glow)) * (abs({h}) + abs(width) + 2 * abs(glow))"


def _soft(kind: float, phase: str, /, **more: str) -> Shape:
    sizes = "radius * stretch", "radius", phase, "0"
    record = "at", "angle", str(kind), *sizes, "color", "clear", "clear"
    return Shape(_SOFT | more, record, "4 * radius * radius * abs(stretch)")


def _arc(middle: str, sweep: str, dash: str, /, **keys: str) -> Shape:
    sizes = "radius", "width / 2", f"abs({sweep}) / 2", "0"
    record = "at", middle, str(instances.ARC), *sizes, "color", "clear", "0", "glow", "0", dash
    band = _area(f"radius * min(abs({sweep}), tau)", "0")
    return Shape(
        {"at": "here", "radius": "radius", **_STROKE, **keys},
        record,
        f"{band} if radius > {HOLLOW_RADIUS} else {_DISC}",
        f"{instances.ARC_PARTS} * (radius > {HOLLOW_RADIUS})",
    )


_DISC: Final = _area("2 * radius", "2 * radius")
_LINE: Final = (
    *("at", "heading(to - at)", str(instances.LINE)),
    *("norm(to - at)", "width / 2", "end_width / 2", "dash_offset"),
    *("color", "end_color", "0", "glow", "0", "dash"),
)

SHAPES: Final = {
    "disc": Shape(
        {"at": "here", "radius": "radius", **_CLOSED},
        _closed(instances.BOX, "radius", "radius", "radius", "0", angle="0"),
        _DISC,
    ),
    "ring": _arc("angle + pi", "tau", "tau * radius / dashes", dashes="0", angle="0"),
    "arc": _arc("start + sweep / 2", "sweep", "dash", **_SECTOR, dash="0"),
    "pie": Shape(
        {"at": "here", "radius": "radius", **_SECTOR, **_CLOSED},
        (
            *("at", "start + sweep / 2"),
            f"{instances.PIE} if abs(sweep) < tau else {instances.BOX}",
            *("radius", "radius * (abs(sweep) >= tau)"),
            *("abs(sweep) / 2 if abs(sweep) < tau else radius", "0"),
            *("fill", "rim", "width", "glow", "0", "0"),
        ),
        _area("radius * (1 if abs(sweep) < pi else 2)", "radius * min(abs(sweep), 2)"),
    ),
    "line": Shape(
        {
            "at": "here",
            "to": "ahead(length)",
            **_STROKE,
            "end_width": "width",
            "end_color": "color",
            "dash": "0",
            "dash_offset": "0",
        },
        _LINE,
        _area("norm(to - at) + abs(end_width)", "end_width"),
    ),
    "box": Shape(
        {**_PLACE, "w": "2 * radius", "h": "w", "corner": "0", **_CLOSED},
        _closed(instances.BOX, "w / 2", "h / 2", "corner", "0"),
        _area("w", "h"),
    ),
    "polygon": Shape(
        {**_ROUND, "sides": "6", **_CLOSED},
        _closed(instances.STAR, "radius", "-1", "sides", "0"),
        _DISC,
    ),
    "star": Shape(
        {**_ROUND, "inner": "radius / 2", "points": "5", **_CLOSED},
        _closed(instances.STAR, "radius", "inner", "points", "0"),
        _area("2 * max(abs(radius), abs(inner))", "2 * max(abs(radius), abs(inner))"),
    ),
    "kite": Shape(
        {**_PLACE, "front": "radius", "back": "front", "span": "front", **_CLOSED},
        _closed(instances.KITE, "front", "back", "span / 2", "0"),
        _area("abs(front) + abs(back)", "span"),
    ),
    "glow": _soft(instances.GLOW, "0"),
    "cloud": _soft(instances.CLOUD, "phase", phase="age / 30"),
}
