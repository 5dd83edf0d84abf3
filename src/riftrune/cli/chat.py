"""Chat in the terminal of a host or guest without a window."""

import json
from collections.abc import Iterator

from riftrune.online.chat import sanitize_chat
from riftrune.online.connection import OnlineSession
from riftrune.presentation.text.chat import speaker_label, words_of
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.online_preferences import Preferences


def take_chat_lines(online: OnlineSession, preferences: Preferences) -> Iterator[str]:
    """Name and text are quoted, so that neither can pass for a line of the game or of another."""
    source = online.guest or (online.hosting and online.hosting.host)
    while source and source.chat.lines:
        line, tr = source.chat.lines.popleft(), translator_for()
        if preferences.chat and line.key not in preferences.muted:
            name, words = _quoted(line.name), _quoted(words_of(tr, line.text, line.phrase))
            yield f"chat {speaker_label(tr, line.member, line.seat, name)}: {words}"


def _quoted(text: str) -> str:
    return json.dumps(sanitize_chat(text), ensure_ascii=False)
