"""A decorator that keeps what a painting function drew, by its arguments."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec

from riftrune.engine.render.canvas import Canvas

Arguments = ParamSpec("Arguments")

_KEPT = 128


def memoized(
    paint: Callable[Concatenate[Canvas, Arguments], None],
) -> Callable[Concatenate[Canvas, Arguments], None]:
    """For a function that reads nothing but its hashable arguments, which seldom change."""

    @lru_cache(maxsize=_KEPT)
    def painted(record_text: bool, *arguments: Any, **options: Any) -> Canvas:
        paint(canvas := Canvas(record_text), *arguments, **options)
        return canvas

    @wraps(paint)
    def paint_kept(
        canvas: Canvas, /, *arguments: Arguments.args, **options: Arguments.kwargs
    ) -> None:
        named: dict[str, Any] = options
        canvas.extend(painted(canvas.record_text, *arguments, **named))

    return paint_kept
