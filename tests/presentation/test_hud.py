"""What the HUD tells the players."""

import numpy as np
import pytest
from support.arena_view_harness import FIREBALL, ArenaViewHarness, fighter

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render import instances
from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import WHITE, fade
from riftrune.engine.render.frame import SCREEN, Rect
from riftrune.engine.render.offscreen import Offscreen
from riftrune.modes.arena.rules.collapse import CALM_FRAMES
from riftrune.modes.arena.rules.state import CollapseBegan, RoundEnded
from riftrune.modes.versus.rules.state import RoundBegan
from riftrune.modes.versus.view.hud import NAME_FRAMES
from riftrune.presentation import palette
from riftrune.presentation.asset_reader import addresses_in
from riftrune.presentation.drawings.emitter import Emitter
from riftrune.presentation.hud import icons, weapon_text
from riftrune.presentation.hud.labels import overlap
from riftrune.presentation.style import plain_style
from riftrune.presentation.text.languages import translator_for
from riftrune.sim import events
from riftrune.sim.combat import statuses
from riftrune.sim.combat.stats import Modifier
from riftrune.sim.definitions.moves import NodeChoice
from riftrune.sim.units import ONE

FAR = fighter(6, 4)
KILLER, VICTIM = fighter(-6, 4, "B:1", facing="right"), fighter(-5, 4, hp=1)


def shapes(show, color, kind=instances.BOX):
    rows = show.frame().overlay.rows()
    return rows[
        (rows[:, instances.KIND] == kind) & np.isclose(rows[:, instances.FILL], color).all(1)
    ]


def widest(show, color):
    return 2 * shapes(show, color)[:, instances.SIZES].max(initial=0)


@pytest.mark.parametrize(
    ("hp", "color"), [(90, palette.HP_FULL), (50, palette.HP_MEDIUM), (20, palette.HP_CRITICAL)]
)
def test_the_health_bar_has_the_length_and_colour_of_the_health(hp, color):
    show = ArenaViewHarness(fighter(-6, 4, hp=hp))
    assert widest(show, color) == pytest.approx(show.view.hud_rect(0, "health").width * hp / 100)
    assert str(hp) in show.texts()


def test_lost_health_trails_behind_the_bar_and_then_drains():
    show, ghost = ArenaViewHarness(fighter(-6, 4)), fade(WHITE, 0.75)
    show.world.bodies.at[0].hp = 60 * ONE
    show.run(20)
    assert widest(show, ghost) == pytest.approx(show.view.hud_rect(0, "health").width)
    show.run(60)
    assert widest(show, ghost) == 0


def test_empty_magic_is_marked_and_announced():
    show = ArenaViewHarness(fighter(-6, 4, "R:600"), FAR)
    show.until(events.MagicEmptied)
    show.run(20)
    ring = shapes(show, palette.COMBO_ERROR, instances.ARC)[0]
    assert show.view.hud_rect(0, "ingredient").holds(ring[:2])
    assert {"P1 IS OUT OF MAGIC", "Out of magic"} <= set(show.texts())


def test_a_slot_shows_the_element_of_the_spell_that_cools_in_it():
    show = ArenaViewHarness(fighter(-6, 4, FIREBALL), fighter(6, -4))

    def flames():
        rows, slots = (
            shapes(show, palette.ELEMENTS["fire"], instances.KITE),
            show.view.hud_rect(0, "slots"),
        )
        return sum(0 < y - slots.top < slots.height for y in rows[:, instances.Y])

    show.until(events.Cast)
    assert flames() == 1
    show.run(built_in_catalog().spells["fireball"].cooldown_frames + 1)
    assert flames() == 0


def test_the_countdown_runs_from_three_to_fight():
    show, titles = ArenaViewHarness({}, {}, rules={"skip_countdown": False}), []
    for ticks in (1, 60, 60, 60, 60):
        show.run(ticks)
        titles.append([box.text for box in show.boxes() if box.bottom - box.top > 50])
    assert titles == [["3"], ["2"], ["1"], ["FIGHT"], []]


def test_a_round_names_its_winner_and_the_next_one_the_match_point():
    show = ArenaViewHarness(KILLER, VICTIM, rules={"skip_countdown": False})
    show.run(180)
    show.world.dying.append(1)
    show.until(RoundEnded)
    assert "P1 WINS" in show.texts()
    show.until(RoundBegan)
    assert "ROUND 2 · MATCH POINT · The Crucible" in show.texts()


def test_a_team_wins_by_its_number():
    show = ArenaViewHarness(VICTIM, KILLER | {"team": 5}, FAR | {"team": 5})
    show.until(RoundEnded)
    assert {"TEAM 2 WINS", "T1", "T2"} <= set(show.texts())


def test_the_clock_runs_down_to_a_draw():
    show = ArenaViewHarness(fighter(-6, 4), FAR, rules={"timer_minutes": 1})
    show.run(61)
    assert "0:59" in show.texts()
    show.arena.state.phase_frames = 3590
    show.until(RoundEnded)
    assert {"0:00", "TIME IS UP", "DRAW"} <= set(show.texts())


def test_the_tutorial_has_neither_rounds_nor_clock_nor_hints():
    show = ArenaViewHarness(fighter(-6, 4), FAR)
    show.run(10)
    extras = {"ROUND 1", "0:00", "to cast"}
    assert extras <= set(show.texts())
    show.view.hide_score()
    show.run(10)
    assert not extras & set(show.texts())


def test_the_collapse_is_announced_beforehand_even_without_captions():
    show = ArenaViewHarness(fighter(-6, 4), FAR, captions=False)
    show.arena.state.calm_frames = CALM_FRAMES - 150
    assert "STRIKE, OR THE FLOOR FALLS IN 3" in show.texts()
    show.until(CollapseBegan)
    assert "THE FLOOR IS FALLING" in show.texts()


def test_a_lost_life_counts_down_to_the_respawn():
    show = ArenaViewHarness(KILLER, VICTIM, rules={"lives": 3})
    show.until(events.Death)
    show.run(61)
    assert {"BACK IN 2", "P2 LOSES A LIFE"} <= set(show.texts())


def test_the_captions_setting_announces_eliminations_for_a_while():
    show = ArenaViewHarness(KILLER, VICTIM, FAR)
    show.until(events.Death)
    assert "P2 ELIMINATED" in show.texts()
    show.change(captions=False)
    assert "P2 ELIMINATED" not in show.texts()
    show.change(captions=True)
    show.run(180)
    assert "P2 ELIMINATED" not in show.texts()


def test_a_fall_has_its_own_caption():
    show = ArenaViewHarness(fighter(-12, 0, "right:90"), {}, rules={"arena": "void_ring"})
    show.until(events.Death)
    assert "P1 FELL INTO THE RIFT" in show.texts()


def test_names_show_at_a_rounds_start_or_always_but_never_over_an_invisible_foe():
    show = ArenaViewHarness(fighter(-6, 4), FAR, people=1)

    def over_heads():
        return [show.texts().count(name) - 1 for name in ("P1", "P2")]

    assert over_heads() == [1, 1]
    show.run(NAME_FRAMES)
    assert over_heads() == [0, 0]
    show.change(always_show_names=True)
    assert over_heads() == [1, 1]
    for player in (0, 1):
        statuses.apply(show.world, player, "invisibility")
    assert over_heads() == [1, 0]
    assert len(shapes(show, palette.HP_FULL)) == 3, "two cards and one's own small bar"


def test_a_mirror_clone_is_marked_like_its_owner():
    clone = "L:12 L+up+right:5 L+down+left:5 L+B:1"
    show = ArenaViewHarness(fighter(-6, 4, clone), FAR, always_show_names=True)
    show.run(100)
    assert show.texts().count("P1") == 3


def test_an_arrow_points_to_a_foe_out_of_view_unless_they_are_invisible():
    show = ArenaViewHarness(fighter(-15, -15), fighter(15, 15), people=1)
    color = show.style.looks[1].identity.primary
    (arrow,) = shapes(show, color, instances.KITE)
    assert arrow[instances.ANGLE] == pytest.approx(np.pi / 4)
    assert 640 < arrow[instances.X] < 1280 and 360 < arrow[instances.Y] < 720
    statuses.apply(show.world, 1, "invisibility")
    assert len(shapes(show, color, instances.KITE)) == 0


def test_the_palette_setting_recolours_the_hud_at_once():
    show = ArenaViewHarness(fighter(-6, 4), FAR)
    usual, safe = (palette.PLAYERS[name][1].primary for name in ("normal", "deuteranopia"))
    assert len(shapes(show, usual, instances.GLYPH))
    show.view.restyle(plain_style(2, show.style.settings.replace(palette="deuteranopia")))
    assert len(shapes(show, safe, instances.GLYPH))
    assert not len(shapes(show, usual, instances.GLYPH))


def test_drawing_changes_nothing():
    drawn, unseen = (ArenaViewHarness(*[{"bot": "master"}] * 3) for _ in range(2))
    for _ in range(240):
        drawn.run(), unseen.run()
        drawn.frame(between=0.3)
    assert drawn.frame().overlay.data == unseen.frame().overlay.data
    assert drawn.world.checksum() == unseen.world.checksum()


def test_behind_a_menu_there_is_no_hud():
    assert len(ArenaViewHarness(fighter(-6, 4), FAR).frame(hud=False).overlay) == 0


def test_the_panel_shows_both_choices_with_their_buttons_if_they_can_be_paid():
    show = ArenaViewHarness(fighter(-6, 4, "X:31 none:1 Y:1 none:1 right:1", materials=4), FAR)
    show.run(31)
    assert {"BLADE", "Honed Edge", "B", "Long Blade", "Y", "Close"} <= set(show.texts())
    show.run(2)
    assert {"Firebrand", "Storm Edge"} <= set(show.texts())
    assert not {"Honed Edge", "B", "Y"} & set(show.texts())
    show.run(2)
    assert {"STAFF", "Equip", "Ironwood"} <= set(show.texts())


def test_a_panel_in_the_fight_blurs_only_its_own_place_and_a_bots_none():
    show = ArenaViewHarness(fighter(-6, 4, "X:31"), FAR | {"input": "X:31"}, people=1)
    show.run(31)
    assert list(show.frame().grade.blur_rects) == [show.view.hud_rect(0, "panel")]
    assert show.texts().count("BLADE") == 1


def test_between_rounds_all_craft_over_a_blurred_or_dimmed_field():
    show = ArenaViewHarness(KILLER, VICTIM | {"input": "none:190 A:1"})
    show.run(200)
    assert {"CRAFTING 9", "Ready", "READY"} <= set(show.texts())
    blurred = show.frame().grade
    assert (blurred.blur, list(blurred.blur_rects)) == (1, [SCREEN])
    show.view.cheap = True
    cheap = show.frame().grade
    show.view.cheap = False
    show.change(quality="low")
    assert cheap == show.frame().grade
    assert cheap.blur == 0 and cheap.flash[3] > blurred.flash[3]


@pytest.mark.parametrize(
    ("language", "modifier", "text"),
    [
        ("en", Modifier(("fire_damage", "ice_damage"), points=15 * ONE), "Fire, Ice +15%"),
        ("de", Modifier(("backstab_damage",), mult=ONE * 3 // 2), "Schaden ×1,5 von hinten"),
        ("de", Modifier(("weapon_reach",), flat=3 * ONE), "Reichweite +3"),
    ],
)
def test_a_node_is_described_from_its_modifiers(language, modifier, text):
    choice = NodeChoice(id="", modifiers=(modifier,))
    assert weapon_text.describe(translator_for(language), choice) == text


def test_every_spell_weapon_and_element_has_its_own_icon():
    catalog, drawings = built_in_catalog(), set()
    subjects = [*addresses_in(catalog, "spell", "weapon", "node"), *palette.ELEMENTS]
    for subject in subjects:
        icons.draw(canvas := Canvas(), 0, 0, 20, icons.icons_of(catalog)[subject], WHITE)
        drawings.add(bytes(canvas.data))
    assert len(drawings) == len(subjects)


def test_the_busiest_frame_takes_at_most_30_draw_calls():
    show = ArenaViewHarness(*(fighter(x, 4, "X:31") for x in (-9, -6, 6, 9)), camera="grid")
    show.run(31)
    screen = Offscreen((320, 180), "high")
    for _ in range(2):  # the first bakes the floor
        screen.draw(show.frame())
    assert 12 < screen.renderer.draw_calls <= 30
    screen.close()


@pytest.mark.parametrize("y", [-14, 0, 14])
def test_the_winners_banner_keeps_off_the_last_blow(y):
    show = ArenaViewHarness(fighter(-8, y, "B:1", facing="right"), fighter(-7, y, hp=1))
    show.until(RoundEnded)
    (banner,) = (box for box in show.boxes() if box.text == "P1 WINS")
    assert abs(banner.top - show.on_screen(1)[1]) > 100


def test_damage_numbers_step_aside_for_other_text_and_for_each_other():
    show = ArenaViewHarness(fighter(-3, 4), fighter(3, 4), always_show_names=True)
    show.run(30)
    name = next(box for box in show.view.frame(show.world).overlay.text_boxes if box.top > 100)
    (x, y), numbers = show.view.mode.stage.position(show.world, 0), show.view.mode.stage.vfx.numbers
    for _ in range(2):
        numbers.add(
            "8", Emitter(x - 26, y - 40, radius=12, angle=1), show.view.mode.stage.vfx.now, 99
        )
    pane = show.view.frame(show.world).panes[0]
    rows = pane.world.rows()
    first, second = (
        Rect(*pane.to_screen(left, base - 0.73 * size), *[0.6 * size * pane.camera.zoom] * 2)
        for left, base, _, _, size in rows[rows[:, instances.KIND] == instances.GLYPH, :5]
    )
    plate = Rect(name.left, name.top, name.right - name.left, name.bottom - name.top)
    assert plate.left < first.left + first.width / 2 < plate.right
    assert not (overlap(first, plate) or overlap(second, plate) or overlap(first, second))
