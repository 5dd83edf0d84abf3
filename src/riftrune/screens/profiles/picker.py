"""The list on a seat's card in which its player picks a profile, while the others go on."""

from collections.abc import Callable
from functools import partial

from riftrune.engine.input.device import PAD_PROFILES
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import CLEAR, Color, fade
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.profile.career.goals import PERSONAL_CATEGORIES, Unlock, has_earned, unlocks_of
from riftrune.profile.profile_file import COLOR_NAMES, OWN_PAD
from riftrune.profile.profiles import Profile
from riftrune.screens.looks import outfit_of, wished_colors
from riftrune.screens.profiles.naming import new_profile_row, title_of
from riftrune.screens.screen import ProfileServices


class ProfilePicker:
    """Calls `close` once the seat has its profile."""

    def __init__(self, services: ProfileServices, seat: int, close: Callable[[], object]) -> None:
        self.menu = Menu(services.feedback, self._rows)
        self._services = services
        self._profiles = services.home.profiles
        self._seat = seat
        self._close = close
        self.menu.index = [None, *self._profiles].index(self._profiles.at(seat))

    def draw(self, painter: Painter, rect: Rect, color: Color) -> None:
        left, top, width, height = rect
        painter.panel(rect, color, lit=True)
        title = self._services.tr("profiles.who")
        painter.text(left + width / 2, top + 28, title, 18, color, width - 30, "center", True)
        self.menu.draw(painter, Rect(left + 8, top + 58, width - 16, height - 76), 16, color)

    def _rows(self) -> list[Row]:
        services, tr = self._services, self._services.tr
        guest = Row(title_of(tr, None), partial(self._pick, None), hint=tr("profiles.hint.guest"))
        new = new_profile_row(services, self._adopt, services.hub.seating.seated.get(self._seat))
        return [guest, *map(self._profile_row, self._profiles), new]

    def _profile_row(self, profile: Profile) -> Row:
        tr, holder = self._services.tr, self._profiles.seat_of(profile)
        name, icon = title_of(tr, profile), partial(draw_swatch, self._services, profile)
        if holder != self._seat and holder in self._services.hub.seating.seated:
            hint = tr("profiles.in_use", name=name)
            return Row(name, hint=hint, dimmed=True, icon=_draw_cross)
        count = profile.progress.count
        hint = tr("profiles.totals", matches=count("matches"), wins=count("wins"))
        return Row(name, partial(self._pick, profile), hint=hint, icon=icon)

    def _pick(self, profile: Profile | None) -> None:
        self._profiles.pick(self._seat, profile)
        self._services.save_soon()
        self._close()

    def _adopt(self, profile: Profile) -> None:
        """A guest keeps what they have set up at this seat."""
        home, seat = self._services.home, self._seat
        if not self._profiles.at(seat):
            controls = home.controls.moved(PAD_PROFILES[seat], OWN_PAD)
            profile.change(options=home.own_options(seat), controls=controls)
            outfit = outfit_of(self._services, seat)
            for category in PERSONAL_CATEGORIES:
                if outfit[category]:
                    home.wear(profile, category, outfit[category])
        self._pick(profile)


def _draw_cross(canvas: Canvas, x: float, y: float, size: float) -> None:
    for rise in (-size / 4, size / 4):
        canvas.line(x - size / 4, y - rise, x + size / 4, y + rise, MUTED, 2)


def cycle_color(services: ProfileServices, profile: Profile, step: int) -> None:
    """Through the colours that everyone has, and then the skins that are unlocked."""
    home = services.home
    skins = [skin for skin in unlocks_of("skin") if has_earned(home.progress, skin.id)]
    choices: list[str | Unlock] = [*COLOR_NAMES, *skins]
    chosen = cycle(choices, home.worn(profile, "skin") or profile.data.color, step)
    home.wear(profile, "skin", None if isinstance(chosen, str) else chosen)
    if isinstance(chosen, str):
        profile.change(color=chosen)
    services.save_soon()


def draw_swatch(
    services: ProfileServices, profile: Profile, canvas: Canvas, x: float, y: float, size: float
) -> None:
    if wish := wished_colors(outfit_of(services, profile), profile.data.color):
        canvas.disc(x, y, size * 0.3, wish[0], glow=4)
    else:
        canvas.disc(x, y, size * 0.3, CLEAR, fade(MUTED, 0.9))
