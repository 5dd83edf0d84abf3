"""Zips as people make them, manifests, and the files that stray into a mod."""

import io
import shutil
import zipfile

import pytest
from support.mods_tour import GUIDE_FILES, install

from riftrune.content import mod_files
from riftrune.content.loader import BUILT_IN, built_in_catalog
from riftrune.content.mod_contents import contents_of
from riftrune.content.mod_files import read_mod
from riftrune.content.mods import MAX_BYTES, catalog_with, manifest_of
from riftrune.engine.errors import BadInputError
from riftrune.profile.home import Home
from riftrune.sim.definitions.catalog import Mod

ARENA = GUIDE_FILES["arena.toml"]


def zip_in(home, files, name="packed.zip", method=zipfile.ZIP_DEFLATED):
    (home / "mods").mkdir(exist_ok=True)
    with zipfile.ZipFile(path := home / "mods" / name, "w", method) as archive:
        for member, text in files.items():
            archive.writestr(member, text)
    return path


def under(prefix):
    return {prefix + name: text for name, text in GUIDE_FILES.items()}


MADE_AS = {
    "flat": under(""),
    "top_folder": {"first_mod/": ""} | under("first_mod/"),
    "two_folders": under("first_mod-main/first_mod/"),
    "tar": {"./": ""} | under("./"),
    "powershell": {"first_mod\\": ""} | under("first_mod\\") | {"first_mod\\Thumbs.db": "\0"},
    "finder": under("first_mod/")
    | {"__MACOSX/first_mod/._mod.toml": "\0\5\x16", "first_mod/.DS_Store": "\0"},
    "with_a_readme": under("first_mod/") | {"first_mod/README.md": "# [", "first_mod/a.png": "\0"},
}


@pytest.mark.parametrize("way", MADE_AS)
def test_a_zip_reads_like_its_folder(tmp_path, way):
    zipped = read_mod(zip_in(tmp_path, MADE_AS[way], "First.ZIP"))
    assert zipped.files == read_mod(install(tmp_path / "other")).files


def test_a_zip_in_the_mods_folder_is_on_and_nothing_is_unpacked(tmp_path):
    path = zip_in(tmp_path, under("first_mod/"))
    assert "spark_fan" in Home(tmp_path).mods.catalog.spells
    assert list((tmp_path / "mods").iterdir()) == [path]


def link(name):
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o120777 << 16
    return member


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"../a.toml": ARENA}, "packed.zip/../a.toml: leaves the mod's folder"),
        ({"a.toml": ARENA, "m\\..\\..\\x.png": ""}, "leaves the mod's folder"),
        ({"/etc/a.toml": ARENA}, "leaves the mod's folder"),
        ({"C:\\a.toml": ARENA}, "leaves the mod's folder"),
        ({link("a.toml"): "../../x"}, "packed.zip/a.toml: is a link"),
        ({"a.toml": "#" * (4 * MAX_BYTES + 1)}, "a.toml: makes the mods larger than the limit"),
        ({"a.bin": bytes(mod_files.MAX_UNPACKED_BYTES + 1)}, "unpacks past the limit of 64 MiB"),
        ({str(n): "" for n in range(mod_files.MOST_LISTED + 1)}, "holds over 10000 files"),
        ({"a.txt": ""}, "packed.zip: expected 1 to"),
        ({"m/a.toml": "[spell"}, "packed.zip/a.toml: is not valid TOML"),
        ({"m/a.toml.txt": ARENA}, "packed.zip/a.toml.txt: is not read, as its name ends in .txt"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_zip_is_refused_with_its_cause(tmp_path, files, cause):
    zip_in(tmp_path, files)
    (fault,) = Home(tmp_path).mods.faults
    assert cause in fault


def test_a_zip_that_zipfile_would_unpack_without_a_bound_is_refused(tmp_path):
    with pytest.raises(BadInputError, match="zip it again with Deflate"):
        read_mod(zip_in(tmp_path, {"a.toml": ARENA}, method=zipfile.ZIP_BZIP2))


def test_a_zip_that_is_damaged_anywhere_is_read_or_refused(tmp_path):
    whole = (path := zip_in(tmp_path, {"m/a.toml": "[mod]\n" * 9})).read_bytes()
    for at in range(len(whole)):
        for data in (whole[:at], whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]):
            path.write_bytes(data)
            try:
                read_mod(path)
            except BadInputError as error:
                assert "None" not in str(error)


def test_an_export_has_every_file_and_loads_alike(tmp_path):
    files = GUIDE_FILES | {"README.md": "Hello", ".secret": "x"}
    install(tmp_path, "first_mod", files)
    library = Home(tmp_path).mods
    exported = library.export(library.installed[0])
    names = zipfile.ZipFile(io.BytesIO(exported.read_bytes())).namelist()
    assert sorted(names) == sorted(f"first_mod/{name}" for name in files if name != ".secret")
    assert read_mod(exported).files == library.installed[0].mod.files


def test_a_zip_beside_its_own_folder_is_listed_once(tmp_path):
    install(tmp_path)
    zip_in(tmp_path, under("first_mod/"), "first_mod.zip")
    library = Home(tmp_path).mods
    assert ([mod.folder for mod in library.installed], library.notices) == (["first_mod"], [])


def test_a_new_release_replaces_the_installed_zip_which_is_kept(tmp_path):
    old = zip_in(tmp_path, {"a.toml": ARENA}).read_bytes()
    (tmp_path / "downloads").mkdir()
    library = Home(tmp_path).mods
    assert library.install(zip_in(tmp_path / "downloads", under(""), "packed (1).zip")) == (
        "packed.zip"
    )
    library.refresh()
    assert "spark_fan" in library.catalog.spells
    assert (tmp_path / "mods/packed.zip.1.old").read_bytes() == old


def manifest(text):
    return manifest_of(Mod("m", (("mod.toml", f"[mod]\n{text}"),)))


def test_a_manifest_reads_as_people_type_it():
    assert manifest('author = "Zoë"\nrelease = "1.0 beta"\nrequires = "a"')[2:] == (
        "Zoë",
        "1.0 beta",
        ("a",),
    )
    assert manifest('Author = ["A", "B"]\nrelease = 1.10')[2:] == ("A, B", "1.10", ())
    assert manifest("release = 2027-01-02").release == "2027-01-02"
    with pytest.raises(BadInputError, match="own version is 'release'"):
        manifest('version = "1.2.0"')


def test_a_mod_loads_after_those_that_it_requires_and_not_without_them(tmp_path):
    addon = '[mod]\nrequires = ["My First Mod", "riftrune"]\n[spell.spark_fan]\ncost = 7'
    install(tmp_path, "addon", {"x.toml": addon})
    zip_in(tmp_path, under(""))
    library = Home(tmp_path).mods
    assert library.catalog.spells["spark_fan"].cost == 7
    assert [mod.folder for mod in library.installed] == ["packed.zip", "addon"]
    assert catalog_with(library.with_required(tmp_path / "mods/addon")).mods == library.modded.mods
    library.switch("packed.zip", False)
    assert library.faults == [
        "addon/x.toml: mod.requires: the mod 'My First Mod' is missing, off or broken"
    ]


def test_mods_that_require_each_other_are_named(tmp_path):
    for name, other in ("ab", "ba"):
        install(tmp_path, name, {"x.toml": f'mod.requires = "{other}"'})
    assert len(Home(tmp_path).mods.faults) == 2


def test_a_scenario_a_copy_and_a_misnamed_file_do_no_harm(tmp_path):
    copies = {name.replace(".", " - Copy."): text for name, text in GUIDE_FILES.items()}
    scenario = 'mods = ["."]\nticks = 5\narena = "the_pit"\n[[player]]'
    install(tmp_path, files=GUIDE_FILES | copies | {"try.toml": scenario, "new.toml.txt": "x"})
    (installed,) = Home(tmp_path).mods.installed
    assert (installed.fault, installed.misnamed) == ("", ("first_mod/new.toml.txt",))
    added, changed = contents_of(installed.mod)
    assert (added["spell"], added["arena"]) == (["spark_fan"], ["the_pit"])
    assert changed == {"spell": ["fireball"]}


def test_a_misnamed_file_in_the_mods_folder_gets_the_hint(tmp_path):
    (tmp_path / "mods").mkdir()
    (tmp_path / "mods/spells.toml.txt").write_text(ARENA)
    assert Home(tmp_path).mods.faults == [
        "spells.toml.txt: is not read, as its name ends in .txt; remove that ending"
    ]


@pytest.mark.slow
def test_the_whole_base_pack_loads_as_a_mod(tmp_path):
    shutil.copytree(BUILT_IN, tmp_path / "mods/copy")
    library = Home(tmp_path).mods
    assert library.faults == []
    assert library.modded.spells.keys() == built_in_catalog().spells.keys()


def spell(mode, motion, assist="↖"):
    typed = f'[spell.s]\ninherits = "fireball"\nmode = "{mode}"\nmotion = "{motion}"\n'
    read = catalog_with((Mod("m", (("a.toml", f'{typed}assist = "{assist}"'),)),)).spells["s"]
    return read.motion, read.assist


@pytest.mark.parametrize(
    ("mode", "typed", "arrows"),
    [
        ("R", "up left", "↑←"),
        ("R", "Up, LEFT,up ", "↑←↑"),
        ("R", "up-left", "↑←"),
        ("R", "up -> left", "↑←"),
        ("R", "⬆️⬅️", "↑←"),
        ("R", "⬆ ➡️ ⬇️", "↑→↓"),
        ("R", "↑ left", "↑←"),
        ("L", "up-right down", "↗↓"),
        ("L", "up right, down", "↗↓"),
        ("L", "UpRight down_left", "↗↙"),
        ("L", "↗️⬇️", "↗↓"),
    ],
)
def test_a_motion_may_be_typed_in_words_or_emoji(mode, typed, arrows):
    assert spell(mode, typed)[0] == arrows


@pytest.mark.parametrize("typed", ["down right", "right-down", "↘️", " ↘"])
def test_so_may_an_assist_arrow(typed):
    assert spell("R", "↑←", typed)[1] == "↘"


@pytest.mark.parametrize(
    ("mode", "motion", "assist"),
    [("R", "up forward", "↖"), ("L", "up right down", "↖"), ("R", "↑←", "up down")],
)
def test_what_names_no_direction_is_refused(mode, motion, assist):
    with pytest.raises(BadInputError, match=r"spell\.s: (motion|assist): expected"):
        spell(mode, motion, assist)
