"""The profiles' files, and the first profile that a home of release 0.1.0 gets."""

import shutil
from pathlib import Path

import pytest
from support.samples import HOME_NAMES, copy_of_home, files_in

from riftrune.presentation.text.languages import translator_for
from riftrune.presentation.text.notices import describe_file_notice
from riftrune.profile.career import goals
from riftrune.profile.home import Home
from riftrune.profile.profiles import FIRST_ID, MAX_PROFILES

FIXTURES = Path(__file__).parents[1] / "fixtures"


def typed(home, text):
    path = home / "profiles" / "ada" / "profile.toml"
    path.parent.mkdir(parents=True)
    path.write_text(text, "utf-8")
    return path


def button(home, device, slot):
    controls, table = home.bindings_of(device)
    return controls.input_for(table, slot)


@pytest.mark.parametrize("name", ["../../x", "/etc/x", "C:\\con", '"""', "# End of file.", "Ёж 忍"])
def test_a_name_is_only_text(tmp_path, name):
    home = Home(tmp_path / "home")
    profile = home.profiles.create(name)
    assert home.save()
    assert [each.name for each in Home(home.folder).profiles] == [name]
    assert {path.parent.name for path in tmp_path.rglob("*") if path.is_file()} == {profile.id}


def test_the_sample_opens_whole(tmp_path):
    typed(tmp_path, (FIXTURES / "profile_v1" / "profile.toml").read_text("utf-8"))
    home = Home(tmp_path)
    (zoe,) = home.profiles
    assert (zoe.name, zoe.data.color, button(home, zoe, "b")) == ("Zoë", "mint", "east")
    assert home.options_of(zoe).assist_spells == {"r_up": "fireball"}
    assert (home.options_of(zoe).steering, home.take_notices()) == ("split", [])


def test_a_typed_profile_opens_and_each_fault_is_named(tmp_path):
    typed(tmp_path, "Color = 'Mint'\nnmae = 'x'\n[options]\nauto_lock = 3\n[pad]\nb = 'east'")
    home = Home(tmp_path)
    (ada,) = home.profiles
    assert (ada.name, ada.data.color) == ("ada", "mint")
    assert (button(home, ada, "b"), button(home, ada, "a")) == ("east", "south")
    first, second = home.take_notices()
    assert first.file == second.file == "profiles/ada/profile.toml"
    assert ("nmae" in first.detail, "options.auto_lock" in second.detail) == (True, True)


@pytest.mark.parametrize(
    ("text", "cause"), [("name = 'Ada", "damaged"), ("version = 9", "version")]
)
def test_a_file_that_cannot_be_read_is_reported_and_left_alone(tmp_path, text, cause):
    path = typed(tmp_path, text)
    home = Home(tmp_path)
    assert list(home.profiles) == []
    message = describe_file_notice(translator_for(), *home.take_notices()[0])
    assert ("profiles/ada/profile.toml" in message, cause in message) == (True, True)
    home.profiles.create("ada")
    assert home.save()
    assert (path.read_text(), list(path.parent.iterdir())) == (text, [path])


def test_folders_past_the_limit_are_not_read_but_a_picked_profile_is(tmp_path):
    for number in range(MAX_PROFILES + 1):
        (folder := tmp_path / "profiles" / f"{number:03}").mkdir(parents=True)
        (folder / "profile.toml").write_text(f"name = 'P{number}'")
    earlier = Home(tmp_path)
    earlier.progress.choose("profile.2", folder.name)
    assert earlier.progress.save()
    home = Home(tmp_path)
    assert (len(list(home.profiles)), home.profiles.at(1).id) == (MAX_PROFILES, folder.name)
    message = describe_file_notice(translator_for(), *home.take_notices()[0])
    assert f"profiles holds more than {MAX_PROFILES}" in message


def test_two_copies_of_the_game_keep_each_others_changes(tmp_path):
    typed(tmp_path, "name = 'Ada'")
    homes = Home(tmp_path), Home(tmp_path)
    for home, change in zip(homes, ({"color": "gold"}, {"name": "Eve"}), strict=True):
        home.profiles.get("ada").change(**change)
        home.profiles.get("ada").progress.add("wins")
    assert all(home.save() for home in homes)
    (ada,) = Home(tmp_path).profiles
    assert (ada.name, ada.data.color, ada.progress.count("wins")) == ("Eve", "gold", 2)


@pytest.mark.parametrize("name", [*HOME_NAMES, "home_v1"])
def test_an_earlier_home_becomes_the_first_profile_and_no_file_of_it_changes(tmp_path, name):
    is_whole = name in HOME_NAMES
    folder = copy_of_home(name, tmp_path) if is_whole else tmp_path / name
    if not is_whole:
        shutil.copytree(FIXTURES / name, folder)
    before, home = files_in(folder), Home(folder)
    (first,) = home.profiles
    assert home.profiles.at(0) is first
    assert first.name == home.contacts.now.name
    home.profiles.pick(2, first)
    assert home.options_of(2) == home.settings.options_of(0)
    assert home.bindings_of("pad_3") == (home.controls, "pad_1")
    for old, new in ("matches", "matches"), ("wins", "wins"), ("kills", "knockouts"):
        assert first.progress.count(new) == home.progress.count(old)
    assert before.items() <= files_in(folder).items()
    assert home.take_notices() == []


def test_the_first_profile_keeps_its_outfit_and_follows_later_edits_to_the_old_files(tmp_path):
    stored = '{"counters": {}, "marks": {"earned": ["rim.pulse"]}, "choices": {"rim.1": "pulse"}'
    (tmp_path / "progress.json").write_text(stored + ', "peaks": {}}')
    assert Home(tmp_path).profiles.get(FIRST_ID)
    (tmp_path / "settings.toml").write_text("[accessibility]\ncombo_assist = true")
    (tmp_path / "controls.toml").write_text("[pad_1]\nb = 'east'\na = 'south'")
    home = Home(tmp_path)
    first = home.profiles.at(0)
    assert home.worn(first, "rim") == goals.unlocks_of("rim")[0]
    assert (home.options_of(first).combo_assist, button(home, first, "b")) == (True, "east")
    home.profiles.delete(first)
    assert list(Home(tmp_path).profiles) == []


def test_a_new_home_is_never_taken_for_an_earlier_one(tmp_path):
    home = Home(tmp_path)
    home.progress.add("matches")
    assert home.save()
    assert list(Home(tmp_path).profiles) == []
