"""The sentence for each notice about one of the player's files."""

from riftrune.engine.text.translator import Translator


def describe(tr: Translator, kind: str, file: str, detail: str) -> str:
    if kind == "run_migrated":
        ids = (one.partition(".") for one in detail.split())
        detail = ", ".join(tr.name(section, name) for section, _, name in ids)
    return tr(f"notice.{kind}", file=file, detail=detail)
