"""The words of a chat line, in the reader's language."""

from riftrune.engine.text.translator import Translator


def speaker_label(tr: Translator, member: int, seat: int | None, name: str) -> str:
    """It begins with the number that the host gave, since anybody can take any name."""
    if seat is None:
        return f"{tr('chat.spectator', number=member)} {name}".strip()
    return f"{tr('chat.player', number=seat + 1)} {name}".strip()


def words_of(tr: Translator, text: str, phrase: str | None) -> str:
    return tr(f"chat.phrase.{phrase}") if phrase else text
