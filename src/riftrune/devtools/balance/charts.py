"""Charts of figures with their intervals, as HTML tables that need no script and no picture."""

from collections.abc import Mapping
from html import escape
from typing import Any, Final, NamedTuple

from riftrune.devtools.balance.targets import is_outside

STYLE: Final = """
figure { margin: 0; padding: 14px 16px; background: #14142a; border-radius: 8px; }
figcaption { font-weight: 600; margin-bottom: 8px; overflow-wrap: anywhere; }
figure table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 14px; }
figure th { width: 29%; text-align: left; font-weight: 400; overflow-wrap: anywhere; }
figure td { padding: 0; text-align: right; font-variant-numeric: tabular-nums; }
.rate { width: 58px; }
.range { width: 72px; color: #a9a9c0; font-size: 12px; }
.track { position: relative; height: 24px; margin: 0 8px; border: solid #3a3a58;
  border-width: 0 1px; }
.track i { position: absolute; }
.band { top: 0; bottom: 0; background: #00ff8820; }
.whisker { top: 11px; height: 2px; background: currentColor; }
.dot { top: 7px; width: 10px; height: 10px; margin-left: -5px; border-radius: 5px;
  background: currentColor; }
.mark { color: #3fbfff; }
.miss, .miss .mark { color: #ff8a3d; }
.miss .dot { border-radius: 0; rotate: 45deg; }
.axis { display: flex; justify-content: space-between; color: #a9a9c0; font-size: 11px; }
"""


class Scale(NamedTuple):
    """An axis from 0 to `top`, on which figures belong within `target`."""

    top: float = 1
    target: tuple[float, float] | None = None
    unit: str = "%"

    def number(self, value: float, digits: int = 0) -> str:
        return f"{value * (100 if self.unit == '%' else 1):.{digits}f}"

    def span(self, kind: str, low: float, high: float | None = None) -> str:
        left = min(1, low / self.top)
        width = "" if high is None else f";width:{min(1, high / self.top) - left:.2%}"
        return f'<i class="{kind}" style="left:{left:.2%}{width}"></i>'


def chart(title: str, figures: Mapping[str, Mapping[str, Any]], scale: Scale) -> str:
    """A row for each name. A figure has `rate`, `low` and `high`, and perhaps `count` and `of`."""
    rows = "".join(_row(name, dict(figure), scale) for name, figure in figures.items())
    ticks = "".join(
        f"<span>{scale.number(scale.top * half / 2)}{scale.unit}</span>" for half in range(3)
    )
    axis = f'<tr><td></td><td><div class="axis">{ticks}</div></td><td></td><td></td></tr>'
    return f"<figure><figcaption>{escape(title)}</figcaption><table>{rows}{axis}</table></figure>\n"


def _row(name: str, figure: dict[str, Any], scale: Scale) -> str:
    marks = scale.span("band", *scale.target) if scale.target else ""
    rate, interval, is_miss = "none", "", False
    if figure["rate"] is not None:
        low, high = figure["low"], figure["high"]
        marks += scale.span("mark whisker", low, high) + scale.span("mark dot", figure["rate"])
        rate = scale.number(figure["rate"], 1) + scale.unit
        interval = f"{scale.number(low, 1)}–{scale.number(high, 1)}"
        is_miss = scale.target is not None and is_outside(figure, *scale.target)
    attributes = ' class="miss"' * is_miss
    if "of" in figure:
        attributes += f' title="{figure["count"]} of {figure["of"]}"'
    return (
        f'<tr{attributes}><th scope="row">{escape(name)}</th>'
        f'<td><div class="track">{marks}</div></td>'
        f'<td class="rate">{rate}</td><td class="range">{interval}</td></tr>\n'
    )
