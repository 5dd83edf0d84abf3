"""No text is cut off or overlaps, in any language, size, side or number of players."""

import pytest
from support.arena_view_harness import (
    PERFECT_FIREBALL,
    ArenaViewHarness,
    check_text,
    fighter,
    rect_of,
)

from riftrune.modes.arena.rules.collapse import CALM_FRAMES
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.presentation.hud.labels import overlap
from riftrune.presentation.hud.layout import TUTORIAL_BAND
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.sim import events

LONG = {"name": "Bot Einsteiger 2", "label": lambda button: "Options"}
RULES = {"skip_countdown": False, "lives": 3, "best_of": 7, "timer_minutes": 5}
BROWSING = "X:31" + " none:9 right:1" * 5 + " A:1"
SCRIPT = f"none:180 LT:20 L:20 L+R:30 none:10 {PERFECT_FIREBALL} R+up:4 R+left:4 R+B:1 {BROWSING}"
# Players, people and camera. Four have the least room, so they take every language.
FOUR = (4, 1, "shared"), (4, 4, "shared"), (4, 4, "grid")
FEWER = (1, 1, "shared"), (2, 2, "shared"), (3, 3, "grid")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "people", "camera", "language"),
    [
        *((*seats, language) for seats in FOUR for language in LANGUAGES),
        *((*seats, language) for seats in FEWER for language in ("en", "de")),
    ],
)
def test_no_text_is_cut_off_or_overlaps(language, players, people, camera):
    cast = [
        fighter(-8 + 2 * n, 3, SCRIPT, team=n % 2, materials=120, facing="down")
        for n in range(players)
    ]
    show = ArenaViewHarness(
        *cast,
        people=people,
        language=language,
        look=LONG,
        rules=RULES,
        camera=camera,
        always_show_names=True,
    )
    for ticks in (3, 180, 15, 20, 30, 32, 12, 30, 10, 10, 10, 10):
        show.run(ticks)
        check_text(show)

    show.arena.state.calm_frames = CALM_FRAMES - 100
    show.view.observe(show.world, [events.MagicEmptied(0), events.MagicEmptied(0)])
    for standing in show.arena.state.standings:
        standing.lives, standing.rounds_won = 1, 2
    show.world.dying += range(players > 1, players, 2)
    show.run()
    check_text(show)
    show.run(130)
    for weapon in show.world.catalog.weapons:
        for one in show.world.state.fighters:
            one.is_crafting = True
            show.style.menus[one.index].weapon = weapon
        check_text(show)
    show.until(RoundBegan)
    check_text(show)


@pytest.mark.parametrize("size", [80, 150])
def test_the_text_size_setting_scales_the_text(size):
    show = ArenaViewHarness(fighter(-6, 4, "R:40"), fighter(6, 4))
    show.run(30)

    def widths():
        wanted = ("P1", "0:00", "ROUND 1", "Fireball", "+ motion +", "0")
        return [box.right - box.left for box in show.boxes() if box.text in wanted]

    usual = widths()
    show.change(text_size=size)
    assert len(usual) > 6
    assert widths() == pytest.approx([width * size / 100 for width in usual])


@pytest.mark.parametrize(("side", "on_left"), [("both", 2), ("left", 4), ("right", 0)])
def test_the_hud_side_setting_moves_the_cards(side, on_left):
    show = ArenaViewHarness({}, {}, {}, {})
    show.change(hud_side=side)
    health = [box for box in show.boxes() if box.text == "100"]
    assert (len(health), sum(box.left < 640 for box in health)) == (4, on_left)


@pytest.mark.parametrize("side", ["both", "left", "right"])
def test_the_tutorials_sentence_has_its_band_to_itself(side):
    show = ArenaViewHarness(
        fighter(0, 15, SCRIPT), fighter(2, 15), people=1, look=LONG, text_size=150, hud_side=side
    )
    show.view.hide_score()
    for _ in range(40):
        show.run(10)
        assert not [box for box in show.boxes() if overlap(rect_of(box), TUTORIAL_BAND)]


def test_the_tutorial_can_point_at_the_parts_of_the_hud():
    show = ArenaViewHarness(fighter(-6, 4, "X:31", materials=17), fighter(6, 4), people=1)
    show.run(31)
    for part, text in (("materials", "17"), ("panel", "BLADE")):
        (box,) = (box for box in show.boxes() if box.text == text)
        assert overlap(rect_of(box), show.view.hud_rect(0, part))
