"""What keys are called in the current layout. One without Latin letters goes by the US layout.

A Russian or Greek keyboard has those Latin letters printed beside its own.
"""

from string import ascii_lowercase
from typing import Final

from pygame.event import Event

from riftrune.engine.input import sdl
from riftrune.engine.input.names import SCANCODES

_LAST_DRAWN_CHARACTER: Final = "ſ"  # the font ends with Latin Extended-A
_US_LETTERS: Final = {SCANCODES[letter]: letter for letter in ascii_lowercase}
_US_CHARACTERS: Final = {
    **{SCANCODES[name]: name for name in ascii_lowercase + "0123456789"},
    **dict(zip(range(SCANCODES["minus"], SCANCODES["slash"] + 1), "-=[]\\#;'`,./", strict=True)),
    SCANCODES["less_than"]: "<",
}


def key_label(scancode: int) -> str:
    """The capital or sign on a key, or "" if it has none."""
    character = sdl.character_on_key(scancode)
    label = character.upper() if len(character.upper()) == 1 else character  # ß is not SS
    if label and label <= _LAST_DRAWN_CHARACTER and _is_latin():
        return label
    return _US_CHARACTERS.get(scancode, "").upper()


def typed_letter(event: Event) -> str:
    """The small Latin letter of a KEYDOWN, as shortcuts know it, or ""."""
    if ord("a") <= (key := getattr(event, "key", 0)) <= ord("z"):
        return chr(key)
    return _US_LETTERS.get(event.scancode, "") if key > 0x7F or not _is_latin() else ""


def _is_latin() -> bool:
    return any("a" <= sdl.character_on_key(scancode) <= "z" for scancode in _US_LETTERS)
