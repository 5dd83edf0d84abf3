"""The Arena's balance result as one HTML page that loads nothing and needs no script.

Its charts are tables. Names from mods are escaped.
"""

import os
from collections.abc import Mapping
from html import escape
from math import ceil
from pathlib import Path
from typing import Any, Final, NamedTuple

from riftrune.devtools.balance import arena_targets
from riftrune.devtools.balance.arena_targets import is_outside, texts_of
from riftrune.engine.errors import BadInputError
from riftrune.engine.files.guards import FileKind, check_replaceable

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
_HEAD: Final = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Riftrune balance</title>
"""
_REPORT: Final = FileKind("a balance report", rb"<!doctype html>.*<title>Riftrune balance</title>")
_STYLE: Final = """
body { max-width: 1120px; margin: 0 auto; padding: 16px 20px 48px; background: #0a0a12;
  color: #eeeef6; font: 16px/1.45 system-ui, sans-serif; }
h1, h2 { color: #3fbfff; margin: 28px 0 4px; }
p { color: #a9a9c0; margin: 4px 0 12px; }
ul { list-style: none; padding: 0; overflow-wrap: anywhere; }
li b { display: inline-block; width: 72px; }
.met { color: #00ff88; }
.targets th, .targets td { padding: 1px 24px 1px 0; text-align: left; overflow-wrap: anywhere; }
.charts { display: grid; gap: 14px; align-items: start;
  grid-template-columns: repeat(auto-fit, minmax(min(100%, 440px), 1fr)); }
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


def check_target(path: Path) -> None:
    """Fail before the tournament, not after it."""
    check_replaceable(path, _REPORT)
    try:
        was_there = os.path.lexists(path)
        path.open("a").close()
        if not was_there:
            path.unlink()
    except OSError as error:
        raise _cannot_write(path, error) from None


def save(result: dict[str, Any], path: Path) -> None:
    check_replaceable(path, _REPORT)
    try:
        path.write_text(html_of(result), encoding="utf-8")
    except OSError as error:
        raise _cannot_write(path, error) from None


def _cannot_write(path: Path, error: OSError) -> BadInputError:
    return BadInputError(f"{path}: cannot write the report: {error.strerror}")


def html_of(result: dict[str, Any]) -> str:
    """The result of `run_balance`."""
    parts = [
        f"{_HEAD}<style>{_STYLE}{STYLE}</style>\n<h1>Riftrune balance</h1>",
        f"<p>{_introduction(result)}<br>A dot is the measured figure, its line the 95% "
        "confidence interval, and green the target. Among many figures, chance alone puts some "
        "outside: take a miss seriously when its whole line is.</p>",
        f"<ul>{''.join(_verdict(*entry) for entry in result['misses'].items())}</ul>",
        _targets(result),
    ]
    if "fight" in result:
        parts += [section(result) for section in (_weapons, _spells, _arenas, _spawns, _levels)]
    if "lazy" in result:
        parts.append(_lazy_players(result))
    return "\n".join(parts) + "</html>\n"


def _introduction(result: dict[str, Any]) -> str:
    if "fight" not in result:
        return f"Duels for each pairing: {result['matches']:,}, with seed {result['seed']}."
    level = f"{result['level'].capitalize()} bots" if result["level"] else "bots of every level"
    return (
        f"Duels of one round between {level}: {result['matches']:,}, with seed {result['seed']}. "
        f"Draws: {result['draws']}, which count as a win for nobody. Stalls: {result['stalls']}."
    )


def _targets(result: dict[str, Any]) -> str:
    rows = "".join(
        f'<tr class="{"met" if target["met"] else "miss"}"><td>'
        f"{'</td><td>'.join(map(escape, texts_of(target)))}</td></tr>\n"
        for target in result["targets"]
    )
    header = "<tr><th>Figure</th><th>Measured</th><th>Target</th><th>Verdict</th></tr>"
    return f'<h2>Figures beside their targets</h2><table class="targets">{header}{rows}</table>'


def _lazy_players(result: dict[str, Any]) -> str:
    figures = [chart(f"{name} beats", wins, Scale()) for name, wins in result["lazy"].items()]
    return _section("Lazy players", "Cheap strategies that see 15 frames late.", *figures)


def _verdict(target: str, misses: list[str]) -> str:
    text = arena_targets.TARGETS[target]
    if misses:
        return f'<li><b class="miss">Missed</b> {text}. Missed by: {escape(", ".join(misses))}</li>'
    return f'<li><b class="met">Met</b> {text}</li>'


def _section(title: str, note: str, *figures: str) -> str:
    return f'<h2>{title}</h2><p>{note}</p><div class="charts">{"".join(figures)}</div>'


def _column(entries: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: entry[key] for name, entry in entries.items()}


def _weapons(result: dict[str, Any]) -> str:
    wins = chart("Wins", result["weapons"], Scale(target=arena_targets.WEAPON_WINS))
    return _section("Weapons", "Against another weapon, between bots of one level.", wins)


def _spells(result: dict[str, Any]) -> str:
    damage = _column(result["spells"], "spell_damage")
    top = 0.4 if all(figure["high"] <= 0.4 for figure in damage.values()) else 1
    return _section(
        "Spells",
        "A spell's damage is that of its hits, without a burn that follows.",
        chart(
            "Share of all spell damage", damage, Scale(top, (0, arena_targets.MOST_SPELL_DAMAGE))
        ),
        chart("Duels in which it was cast", _column(result["spells"], "used"), Scale()),
    )


def _arenas(result: dict[str, Any]) -> str:
    arenas = result["arenas"]
    seconds = _column(arenas, "seconds")
    top = 10 * ceil(1.2 * max(figure["rate"] or 1 for figure in seconds.values()) / 10)
    return _section(
        "Arenas",
        "An arena may favour a weapon.",
        chart("Mean length of a round", seconds, Scale(top, unit=" s")),
        chart("Rounds in which the floor collapsed", _column(arenas, "collapses"), Scale()),
        *(chart(f"Wins on {name}", arena["weapons"], Scale()) for name, arena in arenas.items()),
    )


def _spawns(result: dict[str, Any]) -> str:
    figures = []
    for name, spawns in result["spawns"].items():
        wins = {f"Spawn {number}": figure for number, figure in enumerate(spawns, start=1)}
        if result["arenas"][name]["symmetric"]:
            figures.append(chart(name, wins, Scale(target=(0, arena_targets.MOST_SPAWN_WINS))))
        else:
            figures.append(chart(f"{name} (not symmetric)", wins, Scale()))
    return _section("Spawns", "Wins against another spawn, between bots of one level.", *figures)


def _levels(result: dict[str, Any]) -> str:
    falls = {level: figure for level, figure in result["unforced_falls"].items() if figure["of"]}
    figures = [chart("Deaths that were unforced falls", falls, Scale())]
    if result["level"] is None:
        scale = Scale(target=(arena_targets.LEAST_LADDER_WINS, 1))
        figures.insert(0, chart("Wins against the level below", result["ladder"], scale))
    return _section("Bots", "These figures say how bots play. People may differ.", *figures)
