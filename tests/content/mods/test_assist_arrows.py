"""A player chooses which spells sit on the assist arrows."""

import pytest
from support import input_scripts
from support.couch import couch_in
from support.mods_tour import install, join
from support.online_tour import host_nearby

from riftrune.content.loader import built_in_catalog
from riftrune.content.mod_files import read_mod
from riftrune.content.mods import catalog_with
from riftrune.profile.home import Home
from riftrune.replay.files.reader import Replay
from riftrune.replay.inspection import verify
from riftrune.replay.track.schema import catalog_for
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, START, UP, A, B, L, R, X
from riftrune.sim.motions import assist

NO_ARROW = {
    "a.toml": '[spell.patch]\ninherits = "mode_r"\nmotion = "up left"\nstartup_frames = 5\n'
    'cooldown_frames = 600\neffects = { type = "heal", amount = 1 }'
}


def cast_by(couch, world, direction):
    couch.play(input_scripts.wait_for(lambda: world.mode.state.phase == "combat"))
    couch.play([R] * 13 + [R | direction] * 4 + [R | direction | B] * 2 + [0] * 30)
    return world.state.fighters[0].slots[0].spell


def open_arrows(couch):
    couch.choose("main.settings")
    couch.tap(L, L)
    couch.choose("setting.assist_spells.label")
    couch.wait_for("AssistArrowsScreen")


@pytest.mark.slow
def test_a_spell_without_an_arrow_is_put_on_one_with_a_pad_and_stays_there(tmp_path):
    install(tmp_path, files=NO_ARROW)
    with couch_in(tmp_path) as couch:
        assert couch.game.services.catalog.spells["patch"].assist is None
        couch.game.services.change_settings(combo_assist=True)
        open_arrows(couch)
        couch.tap(B)
        while couch.game.top.spells.row.label != "Patch":
            couch.tap(UP)
        couch.tap(B, DOWN, RIGHT, X, A, A)
    assert Home(tmp_path).settings.assist_spells == {"r_up": "patch"}
    with couch_in(tmp_path) as couch:
        world = couch.start_match(couch.plug())
        assert cast_by(couch, world, UP) == "patch"
        couch.pad.hold(R)
        couch.tick(30)
        assert "Patch" in couch.texts()
    (path,) = tmp_path.glob("replays/*.replay")
    replay = Replay(path)
    assert verify(replay, catalog_for(replay.schema)) == []
    with couch_in(tmp_path) as couch:
        open_arrows(couch)
        couch.tap(X)
    assert Home(tmp_path).settings.assist_spells == {}


def test_a_displaced_spell_swaps_places_or_is_named(tmp_path):
    install(tmp_path, files=NO_ARROW)
    with couch_in(tmp_path) as couch:
        services = couch.game.services
        open_arrows(couch)
        couch.tap(LEFT, LEFT)
        assert services.settings.assist_spells == {
            "r_up": "lightning_strike",
            "r_up_right": "shadow_jump",
        }
        assert "Shadow Jump moves to ↗" in couch.texts()
        couch.tap(X)
        assert services.settings.assist_spells == {}
        couch.tap(RIGHT, RIGHT)
        assert services.settings.assist_spells == {"r_up": "patch"}
        assert "Shadow Jump now has no arrow" in couch.texts()


@pytest.mark.slow
def test_a_choice_that_the_content_lacks_leaves_the_arrow_its_default(tmp_path):
    typed = '[accessibility]\ncombo_assist = true\n[assist_spells]\nR-Right = "Gone"'
    (tmp_path / "settings.toml").write_text(typed)
    with couch_in(tmp_path) as couch:
        assert couch.game.services.settings.assist_spells == {"r_right": "gone"}
        assert cast_by(couch, couch.start_match(couch.plug()), RIGHT) == "fireball"


@pytest.mark.parametrize("number", [None, 60_000, -1])
def test_a_command_that_names_no_spell_of_the_mode_chooses_nothing(number):
    catalog = built_in_catalog()
    number = len(catalog.moves) - 1 if number == -1 else number
    assert assist.after(catalog, {"r_up": "fireball"}, assist.ChooseAssist(0, number)) == {}


@pytest.mark.slow
def test_the_host_follows_a_guests_choice(tmp_path):
    catalog = catalog_with((read_mod(install(tmp_path / "host", files=NO_ARROW)),))
    with couch_in(tmp_path / "guest") as couch, host_nearby(couch, catalog=catalog) as hosting:
        couch.game.services.change_settings(combo_assist=True, assist_spells={"r_left": "patch"})
        hosting.host.options.bots = ["beginner"]
        join(couch, hosting)
        guest = couch.game.top.guest
        couch.tap(START)
        couch.wait_for("MatchScreen")
        assert cast_by(couch, couch.game.top.world, LEFT) == "patch"
        assert hosting.host.match.session.world.state.fighters[0].slots[0].spell == "patch"
        assert guest.match.session.resyncs == 0
