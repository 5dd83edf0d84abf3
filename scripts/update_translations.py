"""Brings the game's .po files in line with English, and lists what is left to translate.

A translation whose English text has changed is emptied, so that it cannot go stale unseen.
"""

from riftrune.engine.text.language_codes import ENGLISH
from riftrune.engine.text.po_files import format_po
from riftrune.presentation.text.shipped import (
    FOLDER,
    LANGUAGES,
    built_in_labels,
    shipped_entries,
    shipped_texts,
)


def main() -> None:
    english = shipped_texts(ENGLISH) | {key: (text,) for key, text in built_in_labels().items()}
    for language in sorted(set(LANGUAGES) - {ENGLISH}):
        entries = {entry.key: entry for entry in shipped_entries(language) if entry.translated}
        known = {key: e.translated for key, e in entries.items() if e.english == english.get(key)}
        for key in (key for key in english if key not in known):
            before = f", which was {entries[key].translated}" if key in entries else ""
            print(f"{language}.po lacks {key}{before}")
        text = format_po(language, english, known)
        (FOLDER / f"{language}.po").write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
