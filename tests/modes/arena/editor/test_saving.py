"""The editor loses no work: neither the player's own, nor what was typed into its mod."""

import errno
import json
import os
import shutil
from pathlib import Path
from unittest.mock import patch

import pygame
import pytest
from support import input_scripts
from support.editor_tour import leave, new_arena, reopen, stroke, take

from riftrune.app.crashes.handler import salvage
from riftrune.content.loader import built_in_catalog
from riftrune.engine.files.toml_reading import parse_toml
from riftrune.modes.arena.screens.editor import draft_files, mod_text
from riftrune.modes.arena.screens.editor.document import AUTOSAVE_TICKS, RETRY_TICKS
from riftrune.modes.arena.screens.editor.draft import copy_of, from_table, to_table
from riftrune.modes.arena.screens.editor.library import ArenaLibrary
from riftrune.profile.home import Home
from riftrune.sim.buttons import DOWN, RIGHT, START, A, B, X, Y

FIXTURES = Path(__file__).parents[3] / "fixtures"
ODD_NAME = '"]\\n [b] {name} """ ../Ж #'


def after_restart(couch):
    return ArenaLibrary(Home(couch.folder), "en")


def add_pillar(couch, tile):
    take(couch, "symbol.pillar")
    stroke(couch, tile)


def valid_arena(couch):
    editor = new_arena(couch)
    add_pillar(couch, (13, 11))
    return editor


def full_disk():
    return patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device"))


def test_each_built_in_arena_comes_back_whole_from_the_text_that_the_editor_writes():
    catalog = built_in_catalog()
    for arena in catalog.arenas:
        draft = copy_of(catalog, arena, ODD_NAME)
        typed = parse_toml(mod_text.new_text(arena, to_table(draft)), "")["arena"][arena]
        assert to_table(from_table(catalog, arena, typed, "", "en")) == to_table(draft)


def test_work_that_breaks_a_rule_outlasts_a_crash_as_a_draft_that_the_game_does_not_load(couch):
    editor = new_arena(couch)
    take(couch, "symbol.void")
    stroke(couch, (13, 11), (13, 0))
    couch.tick(AUTOSAVE_TICKS)
    assert [one.draft for one in after_restart(couch).arenas] == [editor.document.draft]
    stroke(couch, (11, 0))
    salvage(couch.game)
    library = after_restart(couch)
    assert [one.draft for one in library.arenas] == [editor.document.draft]
    assert library.home.mods.installed == []


def test_a_full_disk_is_reported_and_the_work_is_saved_once_there_is_room(couch):
    with full_disk():
        editor = valid_arena(couch)
        couch.tick(AUTOSAVE_TICKS)
        assert "No space left" in couch.texts()
        leave(couch)
        assert "Stay in the editor" in couch.texts()
        couch.tap(B)
    assert after_restart(couch).home.mods.installed == []
    couch.tick(RETRY_TICKS)
    assert "No space left" not in couch.texts()
    assert [one.draft for one in after_restart(couch).arenas] == [editor.document.draft]


@pytest.mark.parametrize("answer", ["discard", "close again", "signal"])
def test_closing_the_window_on_a_full_disk_asks_first(couch, answer):
    with full_disk():
        valid_arena(couch)
        couch.send(pygame.QUIT)
        assert "Stay in the editor" in couch.texts()
        couch.tap(B)
        assert (couch.screen, couch.game.is_running) == ("EditorScreen", True)
        couch.send(pygame.QUIT, is_forced=answer == "signal")
        if answer == "discard":
            couch.tap(DOWN, B)
        elif answer == "close again":
            couch.send(pygame.QUIT)
    assert not couch.game.is_running


def test_closing_the_window_saves_the_last_stroke_without_a_question(couch):
    editor = valid_arena(couch)
    couch.send(pygame.QUIT)
    assert not couch.game.is_running
    assert [one.draft for one in after_restart(couch).arenas] == [editor.document.draft]


def test_only_the_newest_drafts_are_read_and_the_others_stay(tmp_path):
    (folder := tmp_path / "drafts").mkdir()
    for number in range(draft_files.MOST_LISTED + 1):
        (path := folder / f"my_{number}.json").touch()
        os.utime(path, (number, number))
    home = Home(tmp_path)
    listed = {arena.id for arena in ArenaLibrary(home, "en").arenas}
    assert {path.stem for path in folder.glob("*.json")} - listed == {"my_0"}
    assert home.take_notices() == [("too_many", "drafts", str(draft_files.MOST_LISTED))]


def test_a_damaged_draft_opens_from_its_good_copy_or_else_is_named_and_left_alone(couch):
    editor = new_arena(couch)
    stroke(couch, (13, 11))
    leave(couch)
    (path,) = couch.folder.glob("drafts/*.json")
    path.write_bytes(damaged := path.read_bytes()[:200])
    assert reopen(couch).document.draft == editor.document.draft
    assert "its last good copy" in " ".join(
        toast.text for toast in couch.game.services.toasts.waiting
    )
    leave(couch)
    path.with_suffix(".json.good").unlink()
    couch.tap(B)
    assert couch.screen == "ArenaBrowser"
    assert f"drafts/{path.name}: is not valid JSON" in couch.game.top.menu.row.hint
    couch.tap(X, DOWN, B)
    assert (couch.folder / "drafts/deleted" / path.name).read_bytes() == damaged


def test_what_another_copy_of_the_game_wrote_to_a_draft_is_kept_too(couch):
    editor = new_arena(couch)
    stroke(couch, (13, 11))
    couch.tick(AUTOSAVE_TICKS)
    other = after_restart(couch)
    other.save_draft(other.arenas[0], other.arenas[0].draft._replace(name="Theirs"))
    stroke(couch, (12, 11))
    leave(couch)
    assert [one.name for one in after_restart(couch).arenas] == [
        editor.document.draft.name,
        "Theirs",
    ]


@pytest.mark.slow
def test_what_was_typed_into_the_mod_stays_and_a_clash_keeps_both_arenas(couch):
    arena = valid_arena(couch).document.arena.id
    leave(couch)
    (path,) = couch.folder.glob("mods/*/*")
    typed = 'description = "By hand"  # mine\n\n[spell.fireball]\ncooldown_frames = 7\n'
    path.write_text("# Top\n" + path.read_text() + typed)
    editor = reopen(couch)
    add_pillar(couch, (10, 11))
    path.write_text(path.read_text().replace("My arena", "Typed"))
    leave(couch)
    assert path.read_text().startswith("# Top\n") and path.read_text().endswith(typed)
    assert couch.game.services.catalog.arenas[arena].lines == editor.document.draft.layout.lines
    assert couch.game.services.tr.name("arena", arena) == "Typed"

    editor = reopen(couch)
    add_pillar(couch, (8, 11))
    path.write_text(by_hand := path.read_text().replace("....", ".x..", 1))
    leave(couch)
    theirs, ours = couch.game.top.library.arenas
    assert (path.read_text(), theirs.id, ours.name) == (by_hand, arena, "Typed 2")
    assert ours.saved.layout.grid == editor.document.draft.layout.grid

    path.write_text(by_hand + "[oops")
    editor = reopen(couch)
    add_pillar(couch, (6, 11))
    leave(couch)
    assert (path.read_text(), couch.game.top.menu.row.note) == (by_hand + "[oops", "Draft")
    path.write_text(by_hand)
    couch.tap(A)
    couch.choose("main.editor")
    couch.tap(RIGHT, RIGHT, X, DOWN, B)
    assert "cooldown_frames = 7" in path.read_text()
    assert (couch.folder / "drafts/deleted" / path.name).read_text() == by_hand
    assert arena not in couch.game.services.catalog.arenas


def test_any_name_stays_text_and_deleting_the_last_arena_leaves_no_mod(couch):
    arena = valid_arena(couch).document.arena.id
    leave(couch)
    couch.tap(Y)
    couch.game.top.edited(ODD_NAME)
    couch.tap(START)
    input_scripts.dismiss_toasts(couch.game)
    assert couch.game.services.tr.name("arena", arena) == ODD_NAME
    assert [path.name for path in couch.folder.glob("mods/*/*")] == [f"{arena}.toml"]
    couch.tap(X, B)
    assert arena in couch.game.services.catalog.arenas
    couch.tap(X, DOWN, B)
    assert (couch.game.home.mods.installed, couch.game.top.library.arenas) == ([], [])


def test_a_draft_of_the_first_version_opens_whole(tmp_path):
    (tmp_path / "drafts").mkdir()
    shutil.copy(FIXTURES / "draft_v1.json", tmp_path / "drafts/my_sample.json")
    (arena,) = ArenaLibrary(Home(tmp_path), "en").arenas
    assert to_table(arena.draft) == json.loads((FIXTURES / "draft_v1.json").read_text())["arena"]
