"""A setting as a row of a menu."""

from collections.abc import Callable
from typing import Any

from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.rows import Row, cycle
from riftrune.profile import settings
from riftrune.screens.services import Services


def setting_row(services: Services, name: str, change: Callable[..., object] | None = None) -> Row:
    """`change(name=value)` is called with a new value; by default it is kept at once."""
    tr, options, value = services.tr, settings.options(name), getattr(services.settings, name)
    label, hint = tr(f"setting.{name}.label"), tr(f"setting.{name}.hint")

    def choose(option: object) -> None:
        if option != getattr(services.settings, name):
            (change or services.change_settings)(**{name: option})

    if not settings.is_percentage(name):
        shown = shown_value(tr, name, value)
        return Row(label, None, shown, lambda step: choose(cycle(options, value, step)), hint=hint)

    def adjust(step: int) -> None:
        beyond = [option for option in options[::step] if (option - value) * step > 0]
        choose(beyond[0] if beyond else value)

    def slide(share: float) -> None:
        choose(options[round(share * (len(options) - 1))])

    share = (value - options[0]) / (options[-1] - options[0])
    return Row(label, None, f"{value}%", adjust, share, slide, hint)


def shown_value(tr: Translator, name: str, value: Any) -> str:
    match value:
        case bool():
            return tr("value.on" if value else "value.off")
        case (width, height):
            return f"{width}×{height}"
        case int() if value:
            return tr(f"setting.{name}.number", number=value)
    return tr(f"setting.{name}.{value}")
