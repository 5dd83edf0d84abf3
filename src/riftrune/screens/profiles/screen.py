"""The list of profiles with their records, and the page that edits one."""

from dataclasses import replace
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.colors import CLEAR
from riftrune.engine.render.frame import Frame, Rect
from riftrune.engine.widgets.menu import Menu, Row, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import FAINT, MUTED
from riftrune.profile.career.goals import PERSONAL_CATEGORIES, Category, has_earned, unlocks_of
from riftrune.profile.profile_file import clean_name
from riftrune.profile.profiles import Profile
from riftrune.screens.looks import outfit_of, style_of
from riftrune.screens.profiles.naming import NameScreen, new_profile_row, title_of
from riftrune.screens.profiles.picker import cycle_color, draw_swatch
from riftrune.screens.profiles.record_panel import draw_record
from riftrune.screens.question import QuestionScreen
from riftrune.screens.roster import Participant
from riftrune.screens.screen import MARGIN, ProfileServices, Screen
from riftrune.screens.settings.player_options import PlayerOptionsScreen
from riftrune.screens.settings.remap import RemapScreen
from riftrune.screens.viewer.turntable import Turntable

_RECORD: Final = Rect(440, 88, 780, 506)
_PREVIEW: Final = Rect(760, 88, 460, 506)


class ProfilesScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices) -> None:
        super().__init__(services)
        self.menu = Menu(services.feedback, self._rows)
        self._profiles = services.home.profiles
        self._edited: Profile | None = None

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def tick_covered(self) -> None:
        """A new name moves the profile in the list, and the cursor with it."""
        if self._edited in (listed := list(self._profiles)):
            self.menu.index = listed.index(self._edited)

    def tick(self) -> None:
        self._edited = None

    def draw(self, painter: Painter) -> None:
        tr, listed = self.tr, list(self._profiles)
        self.draw_title(painter, tr("main.profiles"))
        painter.panel(Rect(MARGIN, 88, 364, 506))
        self.menu.draw(painter, Rect(MARGIN + 14, 108, 336, 466))
        if self.menu.index < len(listed):
            draw_record(painter, _RECORD, self.services, listed[self.menu.index])
        else:
            painter.panel(_RECORD)
            area = Rect(_RECORD.left + 90, _RECORD.top, _RECORD.width - 180, _RECORD.height)
            painter.paragraph(area, tr("profiles.about"), 18, MUTED, "center")
        self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    def _rows(self) -> list[Row]:
        rows = [
            Row(
                title_of(self.tr, profile),
                partial(self._edit, profile),
                hint=self.tr("profiles.hint.edit"),
                icon=partial(draw_swatch, self.services, profile),
            )
            for profile in self._profiles
        ]
        return [*rows, new_profile_row(self.services, self._edit)]

    def _edit(self, profile: Profile) -> None:
        self._edited = profile
        self.router.push(ProfileEditor(self.services, profile))


class ProfileEditor(Screen[ProfileServices]):
    """Shows the profile's fighter in motion beside its rows."""

    def __init__(self, services: ProfileServices, profile: Profile) -> None:
        super().__init__(services)
        self.menu = Menu(services.feedback, self._rows)
        self._profile = profile
        self._update_preview()

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def tick(self) -> None:
        self._turntable.tick()

    def scene(self, between: float) -> Frame | None:
        return self._turntable.frame(between) if self.router.top is self else None

    def draw(self, painter: Painter) -> None:
        self.draw_title(painter, title_of(self.tr, self._profile))
        painter.panel(Rect(MARGIN, 88, 684, 506))
        self.menu.draw(painter, Rect(MARGIN + 20, 106, 644, 470))
        painter.canvas.rect(*_PREVIEW, CLEAR, FAINT, 1)
        row = self.menu.row
        self.draw_hint(painter, row.hint)
        verb: tuple[Action, str] = ("right", "change") if row.adjust else ("confirm", "choose")
        self.draw_prompts(painter, [verb, ("back", "back")])

    def _rows(self) -> list[Row]:
        tr, services, profile, push = self.tr, self.services, self._profile, self.router.push
        rename = partial(NameScreen, services, self._rename, profile)
        options = partial(PlayerOptionsScreen, services, {0: self._look}, 0, profile)
        remap = partial(RemapScreen, services, profile)
        skin = services.home.worn(profile, "skin")
        color = tr(f"unlock.{skin.id}" if skin else f"profiles.color.{profile.data.color}")
        swatch, color_hint = partial(draw_swatch, services, profile), tr("profiles.hint.color")
        return [
            Row(tr("profiles.rename"), lambda: push(rename()), hint=tr("profiles.hint.name")),
            Row(
                tr("profiles.color"), None, color, self._recolor, hint=color_hint, value_icon=swatch
            ),
            *(self._outfit_row(each) for each in PERSONAL_CATEGORIES if each != "skin"),
            Row(
                tr("player_options.title"), lambda: push(options()), hint=tr("player_options.hint")
            ),
            Row(tr("remap.open"), lambda: push(remap()), hint=tr("profiles.hint.buttons")),
            Row(tr("profiles.delete"), self._ask_to_delete),
        ]

    def _outfit_row(self, category: Category) -> Row:
        tr, home = self.tr, self.services.home
        worn, all_of_kind = outfit_of(self.services, self._profile)[category], unlocks_of(category)
        owned = [each for each in all_of_kind if has_earned(home.progress, each.id)]

        def adjust(step: int) -> None:
            home.wear(self._profile, category, cycle([None, *owned], worn, step))
            self.services.save_soon()
            self._update_preview()

        value = tr(f"unlock.{worn.id}" if worn else "collection.default")
        hint = tr("collection.owned", owned=len(owned), total=len(all_of_kind))
        row = Row(tr(f"collection.{category}"), None, value, hint=hint)
        return replace(row, adjust=adjust) if owned else replace(row, dimmed=True)

    def _rename(self, name: str) -> None:
        self._profile.change(name=clean_name(name))
        self.services.save_soon()
        self._update_preview()

    def _recolor(self, step: int) -> None:
        cycle_color(self.services, self._profile, step)
        self._update_preview()

    def _ask_to_delete(self) -> None:
        tr = self.tr
        title = tr("profiles.really_delete", name=title_of(tr, self._profile))
        answers = [(tr("prompt.keep"), lambda: None), (tr("prompt.delete"), self._delete)]
        self.router.push(QuestionScreen(self.services, title, tr("profiles.delete_text"), answers))

    def _delete(self) -> None:
        self.services.home.profiles.delete(self._profile)
        self.router.pop()

    def _update_preview(self) -> None:
        pair = Participant(0), Participant(1, bot="beginner")
        style = style_of(self.services, pair, shown=self._profile)
        self._look = style.looks[0]
        self._turntable = Turntable(self.services.catalog, style, "weapon.blade", rect=_PREVIEW)
