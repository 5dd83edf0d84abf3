"""Installs a mod that is dropped on the window."""

from pathlib import Path

from riftrune.app.router import AppRouter
from riftrune.app.services import Services
from riftrune.engine.errors import BadInputError
from riftrune.engine.widgets.theme import ACCENT
from riftrune.presentation.text.faults import describe_fault


class DroppedMods:
    """It is copied at once, but a lobby or a match keeps its content until the main menu."""

    def __init__(self, services: Services, router: AppRouter) -> None:
        self._services = services
        self._router = router
        self._waiting = ""

    def drop(self, path: Path) -> None:
        services = self._services
        try:
            self._waiting = services.home.mods.install(path)
        except BadInputError as error:
            services.warn(
                "notice.mod_not_installed", detail=describe_fault(services.tr, str(error))
            )
            return
        text = (
            self._waiting
            if self._can_load
            else services.tr("mods.applies_later", mod=self._waiting)
        )
        services.toasts.show(services.tr("mods.installed"), text, ACCENT)

    def tick(self) -> None:
        if self._waiting and self._can_load:
            folder, self._waiting = self._waiting, ""
            self._services.home.mods.switch(folder, True)
            self._router.go_home()
            self._router.open_mods(folder)

    @property
    def _can_load(self) -> bool:
        from riftrune.screens.mods import ModsScreen

        return len(self._router.screens) == 1 or isinstance(self._router.top, ModsScreen)
