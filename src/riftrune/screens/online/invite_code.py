"""The screens on which a host shows its invite code, and on which a guest enters one."""

from collections.abc import Callable
from typing import Final

import pygame

from riftrune.engine.input.menu import Press
from riftrune.engine.render.colors import Color
from riftrune.engine.render.frame import WIDTH, Rect
from riftrune.engine.text.translator import Translator
from riftrune.engine.transport import invite_codes
from riftrune.engine.transport.addresses import NetworkError
from riftrune.engine.transport.invite_codes import CODE_LENGTH, InviteCode, MistypedCodeError
from riftrune.engine.widgets.menu import Menu, Row
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import ACCENT, FAINT, MUTED
from riftrune.online.invites import Invites, OpenInvite
from riftrune.presentation import palette
from riftrune.screens.online.connecting import MessageScreen
from riftrune.screens.screen import MARGIN, ProfileServices, Screen, Ui
from riftrune.screens.text_entry import TextEntryScreen

_NO_CODE: Final = invite_codes.grouped("·" * CODE_LENGTH)


def privacy_notice(tr: Translator, relay: str) -> str:
    """What an invite contacts. It is shown before the player chooses one."""
    return tr("invite.notice.own", relay=relay[:60]) if relay else tr("invite.notice.public")


class InviteCodeScreen(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, invites: Invites) -> None:
        super().__init__(services)
        self.menu = Menu(services.feedback, self._rows)
        self._invites = invites
        self._copied: dict[InviteCode, str] = {}
        self._state = ""

    def press(self, press: Press) -> None:
        self.menu.press(press.action)
        super().press(press)

    def tick(self) -> None:
        state = invite.state if (invite := self._invites.current) else ""
        if self._state and state != self._state and state != "connecting":
            self.speaker.play("menu_confirm" if state == "connected" else "menu_denied")
        self._state = state

    def draw(self, painter: Painter) -> None:
        tr, invite = self.tr, self._invites.current
        self.draw_title(painter, tr("invite.host.label"))
        status, color = self._status(invite)
        is_usable = invite is not None and invite.state == "connected"
        painter.panel(Rect(MARGIN, 96, 1160, 236), ACCENT if is_usable else FAINT, lit=is_usable)
        code, ink = str(invite.code) if invite else _NO_CODE, palette.TEXT if is_usable else MUTED
        painter.canvas.text(WIDTH / 2, 176, code, 84, ink, "center", bold=True, glow=2 * is_usable)
        painter.paragraph(Rect(MARGIN + 24, 246, 1112, 76), status, 19, color, align="center")
        painter.panel(Rect(MARGIN, 348, 1160, 246))
        self.menu.draw(painter, Rect(MARGIN + 24, 360, 1112, 156))
        notice = privacy_notice(tr, self._relay)
        painter.paragraph(Rect(MARGIN + 42, 526, 1076, 58), notice, 15, palette.TEXT_SECONDARY)
        self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, [("confirm", "choose"), ("back", "back")])

    @property
    def _relay(self) -> str:
        invite = self._invites.current
        return invite.relay if invite else self.services.home.contacts.now.relay

    def _status(self, invite: OpenInvite | None) -> tuple[str, Color]:
        if invite is None:
            return self.tr("invite.state.none"), palette.TEXT_SECONDARY
        state = invite.state
        color = palette.TEXT if state in ("connected", "connecting") else palette.HP_MEDIUM
        return self.tr(f"invite.state.{state}", minutes=invite.minutes_left), color

    def _rows(self) -> list[Row]:
        tr, invite = self.tr, self._invites.current
        if invite is None:
            return [Row(tr("invite.create.label"), self._renew, hint=tr("invite.host.hint"))]
        copied = self._copied.get(invite.code, "")
        return [
            Row(tr("invite.close.label"), self.router.pop, hint=tr("invite.close.hint")),
            Row(tr("invite.copy.label"), self._copy, copied, hint=tr("invite.copy.hint")),
            Row(tr("invite.renew.label"), self._renew, hint=tr("invite.renew.hint")),
        ]

    def _copy(self) -> None:
        invite = self._invites.current
        assert invite
        try:
            pygame.scrap.put_text(str(invite.code))
            self._copied = {invite.code: self.tr("invite.copy.done")}
        except pygame.error:
            self._copied = {invite.code: self.tr("invite.copy.failed")}

    def _renew(self) -> None:
        try:
            self._invites.add(OpenInvite(self._relay))
        except NetworkError as error:
            self.router.push(MessageScreen(self.services, error.reason, **error.values))


class CodeEntryScreen(TextEntryScreen):
    """It offers only a code's characters, and names a mistake as soon as the code is whole."""

    pages = (("0123456789AB", "CDEFGHJKMNPQ", "RSTVWXYZ"),)
    commands = ("erase", "clear", "paste", "done")

    def __init__(
        self, ui: Ui, text: str, hint: str, accept: Callable[[InviteCode], object]
    ) -> None:
        def accept_text(text: str) -> None:
            accept(invite_codes.parse_code(text))

        title, longest = ui.tr("invite.join.label"), invite_codes.MAX_TYPED_LENGTH
        super().__init__(ui, title, text, longest, accept_text, hint, self._mistake_in)

    def edited(self, text: str) -> None:
        characters = invite_codes.characters_of(str(invite_codes.find_code(text) or text))
        old, added = characters[:CODE_LENGTH], characters[CODE_LENGTH:]
        if len(added) == 1 and (at := invite_codes.wrong_place(old)) is not None:
            characters = old[:at] + added + old[at + 1 :]  # or a pad would have to erase up to it
        self.text = invite_codes.grouped(characters[: CODE_LENGTH + 4])
        self.error = self._mistake_in(self.text) if len(characters) >= CODE_LENGTH else ""

    def _mistake_in(self, text: str) -> str:
        try:
            invite_codes.parse_code(text)
        except MistypedCodeError as error:
            return self.tr(f"invite.mistake.{error.mistake}", **error.values)
        return ""
