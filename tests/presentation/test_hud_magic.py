"""Input made visible: the rune chain, the trail and the spell guide."""

import pytest
from msgspec.structs import replace
from support.arena_view_harness import FIREBALL, PERFECT_FIREBALL, ArenaViewHarness, fighter

from riftrune.engine.render.canvas import Canvas
from riftrune.presentation import palette
from riftrune.presentation.hud import motion_chain, spell_guide, widgets
from riftrune.presentation.hud.layout import DrawingCache, Scene, lay_out
from riftrune.presentation.hud.motion_chain import Chain
from riftrune.sim import buttons, events

FAR = fighter(6, -8)


def play(script, foe=FAR, options=(), facing="right", **settings):
    """The show at the script's end, and its first fighter's chain."""
    show = ArenaViewHarness(
        fighter(-8, 4, script, options=list(options), facing=facing), foe, **settings
    )
    links, caster = Chain(), show.world.state.fighters[0]
    for _ in range(sum(int(entry.split(":")[1]) for entry in script.split())):
        happened = show.run()
        links = motion_chain.after_strokes(links, show.world, caster)
        for event in happened:
            if isinstance(event, events.Cast | events.Fizzle):
                links = motion_chain.after_event(links, show.world, caster, event)
    return show, links


def arrows(directions):
    return "".join(buttons.ARROWS[direction] for direction in directions)


def guide_of(show, links, page):
    layout = lay_out(show.style, True)
    scene = Scene(show.world, show.style, layout, DrawingCache(False), 0, [])
    entries = spell_guide.entries_of(scene, show.world.state.fighters[0], page, links)
    return {entry.spell.id: entry for entry in entries}


def test_under_combo_assist_the_guide_leaves_out_a_spell_without_an_arrow(monkeypatch):
    show, links = play("R:12", options=["combo_assist"])
    spells = show.world.catalog.spells_of_mode
    first, *others = spells["R"]
    monkeypatch.setitem(spells, "R", (replace(first, assist=None), *others))
    assert list(guide_of(show, links, "R")) == [spell.id for spell in others]


@pytest.mark.parametrize("side", ["both", "left"])
@pytest.mark.parametrize("count", [10, 40])
def test_the_guide_shows_each_of_many_spells_in_its_room(monkeypatch, side, count):
    others = [fighter(6, y) for y in (-8, 0, 8)]
    show = ArenaViewHarness(fighter(-8, 4, "R:30"), *others, text_size=150, hud_side=side)
    show.run(20)
    spells, drawn = show.world.catalog.spells_of_mode, {}
    many = [replace(spells["R"][0], id=f"spell{number}") for number in range(count)]
    monkeypatch.setitem(spells, "R", many)
    monkeypatch.setattr(
        spell_guide, "_entry", lambda _, __, rect, entry: drawn.update({entry.spell.id: rect})
    )
    scene = Scene(show.world, show.style, lay_out(show.style, True), DrawingCache(False), 0, [])
    state, caster = spell_guide.GuideState(), show.world.state.fighters[0]
    for _ in range(5 * spell_guide.TURN_FRAMES):
        state.follow(show.world, caster, False)
        spell_guide.draw(Canvas(), scene, caster, state, Chain())
    assert set(drawn) == {spell.id for spell in many}
    room = scene.layout.seats[0].room
    assert all(room.top <= rect.top and rect.bottom <= room.bottom for rect in drawn.values())


def test_each_stroke_adds_a_rune_as_the_grammar_reads_it():
    _, links = play("R:12 R+down:4 R+down+right:2 R+right:4")
    assert arrows(rune.direction for rune in links.runes) == "↓→"
    assert [motion_chain.rune_color(links, index, 0) for index in (0, 1)] == [
        widgets.VIOLET,
        palette.RIFT_ORANGE,
    ]


def test_a_complete_motion_takes_its_spells_colour_and_asks_for_the_button():
    show, links = play("R:12 R+down:4 R+right:4", look={"label": lambda button: f"key{button}"})
    assert motion_chain.trail_color(links) == palette.ELEMENTS["fire"]
    assert show.texts().count(f"key{buttons.B}") == 2, "at the chain and in the guide"


@pytest.mark.parametrize(("gap", "is_steady"), [(5, True), (18, False)])
def test_a_slow_stroke_flickers(gap, is_steady):
    _, links = play(f"R:12 R+down:{gap} R+right:4")
    assert (len({motion_chain.rune_color(links, 1, tick) for tick in range(20)}) == 1) == is_steady


def test_only_in_training_a_cast_is_named_even_if_its_caster_walks_on():
    show, links = play(f"{FIREBALL} R+up:4 R+left:4")
    assert links.outcome == "cast"
    assert show.texts().count("Fireball") == 1, "in the guide"
    show.view.hide_score()
    assert show.texts().count("Fireball") == 2
    show.run(120)
    assert "Fireball" not in show.texts()


def test_perfect_timing_turns_the_chain_gold():
    show, links = play(PERFECT_FIREBALL)
    assert {motion_chain.rune_color(links, index, 0) for index in (0, 1)} == {palette.COMBO_ACTIVE}
    assert "Perfect Fireball" not in show.texts()
    show.view.hide_score()
    assert "Perfect Fireball" in show.texts()


def test_a_bots_cast_has_no_words():
    show, _ = play(PERFECT_FIREBALL, people=0)
    show.view.hide_score()
    assert not [text for text in show.texts() if "Fireball" in text]


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("R:12 R+up:4 R+left:4 R+B:1 R:4", "No such motion"),
        ("R:12 R+down:4 R:24 R+right:4 R+B:1 R:4", "Too slow"),
        ("R:12 R+down:4 R+right:20 R+B:1 R:4", "Too slow"),
        (f"{FIREBALL} R:10 {FIREBALL} R:9", "Cooling down"),
    ],
)
def test_a_fizzle_blinks_red_and_says_why(script, reason):
    show, links = play(script)
    assert reason in show.texts()
    lit, dim = (motion_chain.rune_color(links, 0, links.tick + age) for age in (0, 10))
    assert lit == palette.COMBO_ERROR != dim


def test_the_chain_goes_above_a_caster_whose_foe_stands_beneath():
    for foe, is_above in ((fighter(-8, 7), True), (fighter(-8, 1), False)):
        show, _ = play("R:12 R+left:2", foe)
        _, y = show.on_screen(0)
        assert (show.view.hud_rect(0, "chain").top < y) == is_above


@pytest.mark.parametrize(
    ("held", "spell"),
    [("R", "Earth Stomp"), ("L", "Frost Wall"), ("L+R", "Meteor"), ("LT", "Heal Field")],
)
def test_a_person_sees_the_spells_of_their_mode_and_a_bot_does_not(held, spell):
    show, _ = play(f"{held}:24")
    assert spell in show.texts()
    show.run(70)
    assert spell not in show.texts()
    assert spell not in play(f"{held}:24", people=0)[0].texts()


def test_the_guide_dims_what_is_cooling_and_lights_what_is_begun():
    entries = guide_of(*play(f"{FIREBALL} R:32 R+up:3"), "R")
    assert [spell for spell, entry in entries.items() if not entry.is_ready] == ["fireball"]
    assert {spell for spell, entry in entries.items() if entry.entered} == {
        "shadow_jump",
        "light_beam",
    }


def test_a_players_combo_assist_shows_one_direction_for_each_spell():
    show, links = play("R:24")
    assert arrows(guide_of(show, links, "R")["lightning_strike"].motion) == "→↓→"
    before = show.frame().overlay.data
    show, links = play("R:24", options=["combo_assist"])
    assert arrows(guide_of(show, links, "R")["lightning_strike"].motion) == "↗"
    assert "+ direction +" in show.texts() and show.frame().overlay.data != before


def test_mirrored_motions_are_shown_mirrored():
    entries = guide_of(*play("R:24", options=["mirror_motions"], facing="left"), "R")
    assert arrows(entries["fireball"].motion) == "↓←"


def test_hints_lead_to_a_first_spell_and_then_to_a_first_upgrade():
    show = ArenaViewHarness(
        fighter(-8, 4, f"none:20 {FIREBALL} none:90 X:31 B:1 A:1", materials=3), FAR, people=1
    )

    def hints_after(ticks):
        show.run(ticks)
        return {"to cast", "to upgrade"} & set(show.texts())

    assert [hints_after(ticks) for ticks in (20, 110, 70)] == [{"to cast"}, {"to upgrade"}, set()]
