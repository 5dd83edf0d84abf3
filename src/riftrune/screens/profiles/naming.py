"""Asks for a profile's name, and says what a profile is called."""

from collections.abc import Callable
from functools import partial
from typing import Final

from riftrune.engine.input.device import Device
from riftrune.engine.input.menu import Press
from riftrune.engine.text.translator import Translator
from riftrune.engine.widgets.menu import Row
from riftrune.profile.profile_file import MAX_NAME_LENGTH
from riftrune.profile.profiles import MAX_PROFILES, Profile
from riftrune.screens.screen import ProfileServices
from riftrune.screens.text_entry import TextEntryScreen

_SMALL_LETTERS: Final = {1: 0, 4: 3}  # the page that follows each page of capitals


class NameScreen(TextEntryScreen):
    """With an `owner`, the other pads on the couch cannot type into it.

    `validate` replaces the check for a profile's name.
    """

    def __init__(
        self,
        services: ProfileServices,
        accept: Callable[[str], object],
        renamed: Profile | None = None,
        owner: Device | None = None,
        validate: Callable[[str], str] | None = None,
    ) -> None:
        def as_profile(text: str) -> str:
            fault = services.home.profiles.name_fault(text, renamed)
            return services.tr(f"profiles.name_{fault}") if fault else ""

        name, tr = renamed.name if renamed else "", services.tr
        title, hint = tr("profiles.name"), "" if validate else tr("profiles.hint.name")
        super().__init__(
            services, title, name, MAX_NAME_LENGTH, accept, hint, validate or as_profile
        )
        self._owner = owner
        self.cursor = 0, 1
        if not name:
            self.page = 4 if tr.language == "ru" else 1

    def edited(self, text: str) -> None:
        if text and not self.text:
            self.page = _SMALL_LETTERS.get(self.page, self.page)
        super().edited(text)

    def press(self, press: Press) -> None:
        is_bystander = press.device.is_pad and press.device != self._owner
        if not (is_bystander and self._owner in self.hub.devices):
            super().press(press)


def title_of(tr: Translator, profile: Profile | None) -> str:
    """For a list of profiles. It is never empty."""
    return profile.name or tr("profiles.first") if profile else tr("profiles.guest")


def new_profile_row(
    services: ProfileServices, then: Callable[[Profile], object], owner: Device | None = None
) -> Row:
    tr, profiles = services.tr, services.home.profiles
    if profiles.is_full:
        return Row(tr("profiles.new"), hint=tr("profiles.full", most=MAX_PROFILES), dimmed=True)

    def create(name: str) -> None:
        then(profiles.create(name))
        services.save_soon()

    ask = partial(NameScreen, services, create, owner=owner)
    return Row(
        tr("profiles.new"), lambda: services.router.push(ask()), hint=tr("profiles.hint.new")
    )
