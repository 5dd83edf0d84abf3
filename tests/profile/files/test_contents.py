"""What the three files hold, and how they are read when people have typed in them."""

import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from riftrune.engine.files.safe_file import FileNotice
from riftrune.engine.input.names import PAD_INPUTS, SCANCODES
from riftrune.profile import controls as controls_file
from riftrune.profile import settings as settings_file
from riftrune.profile.controls import KEYBOARD_PROFILES, SLOTS, Controls
from riftrune.profile.home import Home
from riftrune.profile.settings import TABS, Settings, options


def typed(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return Home(folder)


def test_the_samples_of_version_1_open_whole(folder):
    home = Home(folder)
    assert {tab: [getattr(home.settings, name) for name in TABS[tab]] for tab in TABS} == {
        "video": [True, (1920, 1080), False, 144, "medium", 0],
        "audio": [65, 90, 35, True],
        "controls": [20, "steady", True, False, False, 50],
        "accessibility": ["protanopia", True, 125, True, "left", False, 40, 0],
        "game": ["de", 5, True, 2, True, "grid", "when_needed", True, "names", False],
    }
    assert dict(home.controls.inputs.items() - Controls().inputs.items()) == {
        ("keyboard_1", "b"): "k",
        ("keyboard_1", "a"): "j",
        ("keyboard_1", "lt"): "1",
        ("keyboard_1", "hotbar_1"): "h",
        ("keyboard_2", "b"): "right_ctrl",
        ("pad_3", "a"): "right_trigger",
        ("pad_3", "rt"): "east",
    }
    progress = home.progress
    assert (progress.count("matches_won"), progress.count("tiles_destroyed")) == (12, 431)
    assert progress.marks("achievements") == {"first_kill"}
    assert progress.marks("spells_used") == {"fireball", "meteor"}
    assert (progress.choice("title"), progress.choice("skin", "plain")) == ("Zerstörer", "plain")
    assert progress.peaks("survival.") == {"best.wave": 23, "shards.5f0c1d2e3a4b": 310}
    assert home.take_notices() == []


def test_a_first_run_has_defaults_and_writes_nothing_until_something_changes(tmp_path, monkeypatch):
    folder = tmp_path / "not" / "yet"
    monkeypatch.setenv("RIFTRUNE_HOME", str(folder))
    home = Home()
    assert (home.settings, home.controls, home.take_notices()) == (Settings(), Controls(), [])
    assert home.save() and not folder.exists()
    home.progress.add("kills")
    assert home.save() and Home(folder).progress.count("kills") == 1


def test_every_setting_is_on_a_tab_and_every_option_survives_its_file():
    on_tabs = [name for names in TABS.values() for name in names]
    with_screens = "assist_spells", "players"
    assert (*on_tabs, *with_screens) == Settings.__struct_fields__
    for name in on_tabs:
        assert getattr(Settings(), name) in options(name)
        for option in options(name):
            chosen = Settings().replace(**{name: option})
            file_format = settings_file.FORMAT
            assert file_format.parse(file_format.dump(chosen).decode()) == (chosen, [])


@pytest.mark.parametrize("name", ["settings.toml", "controls.toml"])
@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("true", "True # on").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.replace("_", "-").encode(),
    ],
)
def test_encoding_line_ends_and_letter_case_do_not_matter(folder, name, retype):
    clean = Home(folder)
    (folder / name).write_bytes(retype((folder / name).read_text()))
    home = Home(folder)
    assert home.take_notices() == []
    assert (home.settings, home.controls) == (clean.settings, clean.controls)


@pytest.mark.parametrize(
    ("lines", "detail"),
    [
        ("master = 250", "audio.master: expected a whole number from 0 to 100, found 250"),
        ("master = nan", "audio.master: expected a whole number from 0 to 100, found nan"),
        ("mastr = 5", "audio: unknown key 'mastr'; did you mean 'master'?"),
        ("best_of = 5", "audio: 'best_of' belongs under [game]"),
        ("MUSIC = 20", "audio: 'music' is given twice"),
        ("[vidoe]", "unknown table 'vidoe'; did you mean 'video'?"),
        ("[[video]]", "video: expected a table"),
        ("[game]\nbest_of = 4", "game.best_of: expected one of 3, 5, 7, found 4"),
    ],
)
def test_a_wrong_setting_is_named_and_the_others_are_kept(tmp_path, lines, detail):
    home = typed(tmp_path, "settings.toml", f"[audio]\nmusic = 10\n{lines}")
    assert home.settings == Settings(music=10)
    assert home.take_notices() == [FileNotice("bad_value", "settings.toml", detail)]


def test_a_file_with_a_wrong_value_is_kept_aside_before_it_is_rewritten(tmp_path):
    text = "[audio]\nmastr = 5\nmusic = 10"
    home = typed(tmp_path, "settings.toml", text)
    home.take_notices()
    home.settings = home.settings.replace(mono=True)
    assert home.save()
    assert home.take_notices() == [
        FileNotice("kept_aside", "settings.toml", "settings.toml.damaged-1")
    ]
    assert (tmp_path / "settings.toml.damaged-1").read_text() == text
    assert Home(tmp_path).settings == Settings(music=10, mono=True)


def test_a_flood_of_wrong_values_is_not_a_flood_of_notices(tmp_path):
    home = typed(tmp_path, "settings.toml", "".join(f"key_{n} = 1\n" for n in range(500)))
    assert len(home.take_notices()) == 8


@pytest.mark.parametrize(
    ("lines", "detail"),
    [
        ('b = "spcae"', "keyboard_1.b: unknown key 'spcae'; did you mean 'space'?"),
        ('b = "num_1"', "keyboard_1.b: 'num_1' is already used for keyboard_2.b"),
        ('strat = "p"', "keyboard_1: unknown button 'strat'; did you mean 'start'?"),
        ('[pad_1]\nb = "suoth"', "pad_1.b: unknown pad button 'suoth'; did you mean 'south'?"),
        ("[pad_5]", "unknown table 'pad_5'; did you mean 'pad_4'?"),
    ],
)
def test_a_wrong_binding_is_named_and_the_others_are_kept(tmp_path, lines, detail):
    home = typed(tmp_path, "controls.toml", f'[keyboard_1]\nx = "Left Shift"\n{lines}')
    assert home.controls == Controls().rebound("keyboard_1", "x", "left_shift")
    assert home.take_notices() == [FileNotice("bad_value", "controls.toml", detail)]


def test_a_binding_that_falls_back_cannot_leave_a_clash(tmp_path):
    home = typed(tmp_path, "controls.toml", '[keyboard_1]\nb = "w"\na = "j"')
    assert (home.controls, len(home.take_notices())) == (Controls(), 2)


@st.composite
def remaps(draw):
    profile = draw(st.sampled_from(list(SLOTS)))
    names = list(SCANCODES) if profile in KEYBOARD_PROFILES else PAD_INPUTS
    return profile, draw(st.sampled_from(SLOTS[profile])), draw(st.sampled_from(names))


@pytest.mark.slow
@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(remaps(), max_size=30))
def test_any_remapping_leaves_every_button_reachable_and_can_be_reset(steps):
    controls = Controls()
    for step in steps:
        controls = controls.rebound(*step)
        assert controls.input_for(*step[:2]) == step[2]
    assert all(controls.users(at.profile, name) == [at] for at, name in controls.inputs.items())
    file_format = controls_file.FORMAT
    assert file_format.parse(file_format.dump(controls).decode()) == (controls, [])
    for profile in SLOTS:
        controls = controls.reset(profile)
    assert controls == Controls()


def test_a_mark_is_new_only_once(folder):
    progress = Home(folder).progress
    marks = ("first_kill", "architect", "architect")
    assert [progress.mark("achievements", mark) for mark in marks] == [False, True, False]


def test_an_older_file_goes_through_the_later_migrations_only():
    def set_volume(name):
        return lambda tables: {"audio": {**tables["audio"], name: 5}}

    migrations = (set_volume("master"), set_volume("music"))
    third = dataclasses.replace(settings_file.FORMAT, migrations=migrations)
    assert third.parse("version = 1\n[audio]") == (Settings(master=5, music=5), [])
    assert third.parse("version = 2\n[audio]") == (Settings(music=5), [])
    assert b"version = 3" in third.dump(Settings())
