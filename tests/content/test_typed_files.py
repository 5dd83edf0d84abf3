"""Typographic quotes and `True` are read as TOML's own, and the text in strings stays as typed."""

import pytest

from riftrune.engine.errors import BadInputError
from riftrune.engine.files.toml_reading import parse_toml, read_toml


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("“Bob’s bolt – 2\u00a0m”", "Bob’s bolt – 2\u00a0m"),
        ('"Bob’s “big” bolt"', "Bob’s “big” bolt"),
        ("“Say “hi”, then run” # or “not”", "Say “hi”, then run"),
        ("„Der „große“ Blitz“", "Der „große“ Blitz"),
        ('“A "plain" one”', 'A "plain" one'),
        ('"Closed by the editor”', "Closed by the editor"),
        ("‘It’s C:\\new’", "It’s C:\\new"),
        ("'a “b” = True # c'", "a “b” = True # c"),
        ("“a\\tb \\u00e9”", "a\tb é"),
        ('"""\nlit = TRUE\n“a” – b"""', "lit = TRUE\n“a” – b"),
        ("“““\n#.“\n.#\n”””", "#.“\n.#\n"),
        ('"""\n#.\n”””', "#.\n"),
        ("[„a“, „b“, “”, −1,\u00a0FALSE]", ["a", "b", "", -1, False]),
        ("{ “en” = “It’s”, true_north = True }", {"en": "It’s", "true_north": True}),
    ],
)
def test_only_the_syntax_around_a_string_is_repaired(typed, value):
    text = f"# it's “so”\nflag = True\nvalue = {typed}\nlast = “z”\n"
    assert parse_toml(text, "a.toml") == {"flag": True, "value": value, "last": "z"}


@pytest.mark.parametrize("opening", ["“", "„a", "‘", '"\\', "“““ ", "“ "])
def test_a_flood_of_open_quotes_is_refused_with_its_line(opening):
    with pytest.raises(BadInputError, match=r"^a\.toml: is not valid TOML: .*line 2"):
        parse_toml("a = 1\nb = x" + opening * 50_000 + "x\n", "a.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_letters_beyond_ascii_are_read_in_each_encoding(tmp_path, encoding):
    (path := tmp_path / "a.toml").write_text("[spell.bolt]\nname = “Jörgs Blitz – 5 €”\n", encoding)
    assert read_toml(path) == {"spell": {"bolt": {"name": "Jörgs Blitz – 5 €"}}}


def test_bytes_that_are_no_text_are_refused_and_not_patched_up(tmp_path):
    (path := tmp_path / "a.toml").write_bytes(b'name = "\x81\x8d\x90\x9d!"\n')
    with pytest.raises(BadInputError, match=r"a\.toml: cannot be read as text; save it as UTF-8"):
        read_toml(path)


@pytest.mark.parametrize("encoding", ["utf_8", "utf_16", "utf_16_le", "utf_16_be"])
def test_a_file_that_is_mostly_an_arenas_grid_is_read(tmp_path, encoding):
    grid = "~.o~~.oo.~o.~~.o\no~~..o~.~o.o~.~.\n" * 6
    (tmp_path / "a.toml").write_bytes(f'[arena.a]\ngrid = """\n{grid}"""\n'.encode(encoding))
    assert read_toml(tmp_path / "a.toml")["arena"]["a"]["grid"] == grid
