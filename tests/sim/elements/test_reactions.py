"""Each surface and each reaction, made by charged casts along one lane."""

import pytest
from support.duel import LOCK, Duel, cast, foe, hero, timed
from support.elements import (
    CATALOG,
    charged,
    heavy,
    modded,
    reactions,
    surface,
    surfaces_in,
)

from riftrune.engine.errors import BadInputError
from riftrune.sim import events, spatial
from riftrune.sim.rows import FOOTING, HELPLESS
from riftrune.sim.units import ONE, TILE

LANE = -9.5
TOUGH = 1000
# Makers stand at either end of the lane, so that cooldowns and magic never get in the way.
EAST = {"at": (5.5, LANE), "facing": "left"}
BEAT = 70  # frames from one cast to the next


def beam(element):
    return charged(element, "light_beam")


def lane(first, second="", third="", victim="", **more):
    """The hero casts first and third, and a friend from the lane's other end second.

    The victim, player 1, starts beside the lane and can step into it.
    """
    caster = hero(timed(1, first, *((2 * BEAT, third) if third else ())), at=(-10, LANE), team=1)
    friend = EAST | {"input": timed(BEAT, second) if second else "", "team": 1}
    other = {"at": (-2.5, LANE + 2), "facing": "up", "input": victim, "hp": TOUGH, "team": 2}
    return Duel(caster, other, friend, **{"ticks": 2 * BEAT} | more)


def steps_in(tick):
    return timed(tick, "up:15")


def on_lane(duel, x=-2.5):
    return surface(duel, x, LANE)


def flags(duel, x, y):
    left, top = duel.world.state.floors[0].centre
    return spatial.flags_at(duel.world, left + round(x * TILE), top + round(y * TILE))


def blow_of(reaction):
    return CATALOG.reactions[CATALOG.reaction_number[reaction]].hit.damage / ONE


def frames_of_surface(name):
    return CATALOG.surfaces[CATALOG.surface_number[name]].frames


def pool(trigger, victim=""):
    """Ice that is melted to water, which `trigger` meets at its near end only."""
    duel = lane(beam("ice"), beam("fire"), trigger, victim or steps_in(2 * BEAT))
    assert on_lane(duel) == "water"
    return duel.until(3 * BEAT)


def test_flames_burn_friend_and_foe_but_spare_their_makers_ground():
    duel = lane(beam("fire"), victim=steps_in(60), ticks=150)
    assert "burn" in duel.statuses(1) and "burn" in duel.statuses(2)
    assert duel.all(events.Hurt, player=0, target=1) and not duel.all(
        events.Hurt, player=0, target=2
    )
    assert TOUGH - duel.hp(1) > 2 * 1.5 and (duel.hp(0), on_lane(duel, -9.5)) == (100, "")


def test_a_dodge_passes_through_flames():
    duel = lane(beam("fire"), victim="none:60 up:4 up+A:1 up:14", ticks=120)
    assert duel.at(1)[1] < LANE - 1 and duel.hp(1) == TOUGH


def test_a_push_goes_twice_as_far_on_ice():
    def pushed(first):
        duel = lane(first, third=f"{LOCK} {cast('plasma_bolt')}", victim=steps_in(60), ticks=200)
        return duel.at(1)[0] + 2.5

    assert pushed(beam("ice")) == pytest.approx(2 * pushed("none:1"), rel=0.05)


def test_ice_thaws_into_water_which_soaks_and_dries():
    duel = lane(beam("ice"), victim=steps_in(60), ticks=70 + frames_of_surface("ice"))
    assert (on_lane(duel), duel.statuses(1)) == ("water", ["wet"])
    assert surfaces_in(duel.until(duel.world.state.tick + frames_of_surface("water"))) == set()


def test_water_puts_out_a_burn_and_the_wet_do_not_catch_fire():
    burnt = lane(beam("ice"), beam("fire"), victim=steps_in(60), ticks=2 * BEAT)
    assert burnt.all(events.StatusApplied, target=1, status="burn") and burnt.statuses(1) == ["wet"]


def test_darkness_hides_whoever_does_not_attack():
    duel = lane(beam("shadow"), victim=f"{steps_in(60)} none:25 RT:1", ticks=95)
    assert not spatial.can_see(duel.world, duel.body(0), duel.body(1))
    assert spatial.can_see(duel.until(112).world, duel.body(0), duel.body(1))


def test_a_frost_wall_melts_into_water():
    duel = Duel(hero(cast("frost_wall")), ticks=60)
    assert (surfaces_in(duel), surfaces_in(duel.until(350))) == (set(), {"water"})


def canyon(script, follower="", ticks=300):
    """The hero faces a chasm from x = -3 to 3, with a foe on its other side."""
    across = {"at": (5, 0.5), "facing": "left", "input": follower}
    return Duel(hero(script, at=(-5, 0.5)), across, arena="rift_canyon", ticks=ticks)


def test_ice_bridges_a_chasm_and_warns_before_it_gives_way():
    duel = canyon(f"{charged('ice', 'fireball')} none:40 right:70", "down:20", ticks=170)
    assert duel.at()[0] > 3.5 and not duel.all(events.Fall)
    warning = duel.frames_while(lambda: surface(duel, 0.5, 0.5) == "thin_bridge")
    assert warning == frames_of_surface("thin_bridge") and not flags(duel, 0.5, 0.5) & FOOTING


def test_sink_drops_a_follower_and_credits_whoever_melted_the_bridge():
    script = timed(1, charged("ice", "light_beam"), 185, "right:10 none:2", 197, heavy("fire"))
    duel = canyon(script, "none:100 left:120", ticks=350)
    assert "sink" in reactions(duel, player=0)
    assert duel.all(events.Death, body=1, killer=0, fell=True)


def test_nobody_melts_the_bridge_under_their_own_feet():
    script = timed(1, charged("ice", "light_beam"), 90, "right:35", 150, cast("fireball"))
    duel = canyon(script, "down:30", ticks=220)
    assert "sink" in reactions(duel) and flags(duel, *duel.at()) & FOOTING
    assert not flags(duel, 2.5, 0.5) & FOOTING


def test_melt_makes_water_and_one_shot_does_not_boil_it_too():
    duel = lane(beam("ice"), cast("fireball"), ticks=170)
    assert (reactions(duel), on_lane(duel)) == (["melt"], "water")


def test_boil_scalds_and_its_steam_blocks_sight():
    duel = pool(charged("fire", "ice_shield"), victim="none:100 left:38 none:2 up:15")
    assert reactions(duel) == ["melt", "boil"] and duel.hits() == [blow_of("boil")]
    assert on_lane(duel, -7.5) == "steam" and not spatial.can_see(
        duel.world, duel.body(0), duel.body(2)
    )


def test_freeze_over_takes_the_whole_pool_and_whoever_stands_in_it():
    duel = pool(charged("ice", "ice_shield"))
    assert "freeze_over" in reactions(duel) and on_lane(duel, 3.5) == "ice"
    assert duel.body(1).traits & HELPLESS


def test_conduct_runs_through_connected_water_and_strikes_friends_too():
    duel = pool(charged("lightning", "ice_shield"))
    assert reactions(duel) == ["melt", "conduct"] and on_lane(duel, 3.5) == "live_water"
    assert duel.hits() == [blow_of("conduct")] and duel.all(events.StatusApplied, status="stun")
    assert duel.all(events.Hit, player=-1, target=2)


def test_conduct_spares_whoever_is_not_in_the_water():
    duel = pool(charged("lightning", "ice_shield"), victim="none:1")
    assert "conduct" in reactions(duel) and duel.hits() == []


def test_quench_turns_flames_to_water():
    duel = lane(beam("fire"), beam("ice"))
    assert "quench" in reactions(duel) and on_lane(duel) == "water"


def test_icebreak_takes_the_floor_with_the_ice():
    duel = lane(beam("ice"), beam("earth"), ticks=180)
    assert "icebreak" in reactions(duel) and duel.tile(-2.5, LANE) == "hole"
    assert flags(duel, *duel.at(2)) & FOOTING


def test_erupt_makes_magma_which_eats_the_floor():
    duel = lane(beam("fire"), beam("earth"))
    assert "erupt" in reactions(duel) and on_lane(duel) == "magma"
    assert (duel.until(280).tile(-2.5, LANE), on_lane(duel)) == ("hole", "")


@pytest.mark.parametrize("trigger", [heavy(), charged("earth", "ice_shield")])
def test_cave_in_breaks_connected_cracks(trigger):
    duel = lane(beam("earth"), trigger, ticks=200)
    assert reactions(duel) == ["cave_in"] and duel.tile(-2.5, LANE) == "hole"


def test_a_light_attack_leaves_cracks_alone():
    duel = lane(beam("earth"), "B:1", ticks=200)
    assert (reactions(duel), on_lane(duel), duel.tile(-2.5, LANE)) == ([], "cracks", "floor")


def test_mend_clears_cracks_and_saves_floor_that_is_breaking():
    assert on_lane(lane(beam("earth"), cast("light_beam"))) == ""
    for spell, ground in (("light_beam", "floor"), ("plasma_bolt", "hole")):
        duel = Duel(hero(f"{cast('earth_stomp')} none:14 {cast(spell)}", at=(-6, LANE)), ticks=200)
        assert ("mend" in reactions(duel), duel.tile(-4.5, LANE)) == (ground == "floor", ground)


def smog(third):
    return lane(cast("steam_cloud"), beam("shadow"), third, "none:90 left:35 none:10 up:15")


def test_taint_makes_smog_which_blinds():
    duel = smog("").until(180)
    assert reactions(duel) == ["taint"] and on_lane(duel, -7.5) == "smog"
    assert "blind" in duel.statuses(1) and not duel.world.state.zones  # the cloud has gone


def test_detonate_throws_everyone_in_the_smog_and_leaves_flames():
    duel = smog(charged("fire", "ice_shield")).until(3 * BEAT)
    assert reactions(duel) == ["taint", "detonate"] and on_lane(duel, -6.5) == "flames"
    assert duel.hits() == [blow_of("detonate")]


def test_dispel_clears_all_the_darkness_and_reveals_whoever_hid_there():
    duel = lane(beam("shadow"), charged("light", "ice_shield"), victim=steps_in(60))
    assert reactions(duel) == ["dispel"] and surfaces_in(duel) == set()
    assert {"revealed", "blind"} <= set(duel.statuses(1))


def test_prism_splits_a_beam_toward_those_beside_it():
    def hits_beside(first):
        caster = hero(timed(1, first, 130, cast("light_beam")), at=(-10, LANE))
        return Duel(caster, {"at": (-4.5, LANE - 1.9), "hp": TOUGH}, ticks=200)

    split = hits_beside(charged("ice", "ice_shield"))
    assert reactions(split) == ["prism"] and len(split.all(events.Burst, move="light_beam")) == 3
    assert (len(split.hits()), hits_beside("none:1").hits()) == (1, [])


def exchange(*scripts, gap=40):
    """Allies around one victim act in turn, each locked on to it."""
    places = [(-10, LANE), (-8, LANE - 2.5)]
    allies = [
        {"at": at, "team": 1, "input": f"{LOCK} none:{1 + turn * gap} {script}", "weapon": "staff"}
        for turn, (script, at) in enumerate(zip(scripts, places, strict=False))
    ]
    victim = {"at": (-8.5, LANE), "hp": TOUGH, "team": 2}
    return Duel(allies[0], victim, *allies[1:], ticks=len(scripts) * gap + 50)


def factor_of(reaction):
    return CATALOG.reactions[CATALOG.reaction_number[reaction]].damage_factor / ONE


def test_snuff_puts_out_a_burn_and_soaks():
    duel = exchange(cast("fireball"), charged("ice", "fireball"), gap=60)
    assert reactions(duel) == ["snuff"] and "burn" not in duel.statuses(1)
    assert duel.all(events.StatusApplied, target=1, status="wet")


def soaked(script):
    """The victim has walked out of the steam, and is still wet."""
    steps = timed(1, cast("steam_cloud"), 40, "down:50", 90, f"{LOCK} {script}")
    victim = {"at": (-7, LANE - 4), "input": "none:50 down:50", "hp": TOUGH}
    second = {"at": (-6, LANE - 4), "input": "none:50 down:50 right:20", "hp": TOUGH}
    return Duel(hero(steps, at=(-10, LANE - 4)), victim, second, ticks=170)


def test_flash_freeze_needs_no_third_chill():
    duel = soaked(charged("ice", "fireball"))
    assert "flash_freeze" in reactions(duel) and "wet" not in duel.statuses(1)
    assert duel.all(events.StatusApplied, target=1, status="freeze")


def test_electrocute_hurts_more_and_jumps_to_the_other_wet():
    duel, plain = soaked(cast("plasma_bolt")), Duel(hero(cast("plasma_bolt")), foe(3))
    assert reactions(duel) == ["electrocute"] and duel.all(events.Arc)
    assert duel.hits() == [pytest.approx(plain.hits()[0] * factor_of("electrocute"))]
    assert duel.hits(2) == [blow_of("electrocute")]


def test_thaw_ends_a_freeze_for_more_damage():
    second = timed(1, beam("fire"), BEAT, "up:12", BEAT + 15, f"{LOCK} {cast('fireball')}")
    duel = lane(beam("ice"), second, charged("ice", "ice_shield"), steps_in(2 * BEAT), ticks=230)
    plain = Duel(hero(cast("fireball")), foe(3)).hits()[0]
    assert "thaw" in reactions(duel) and duel.hits() == [pytest.approx(plain * factor_of("thaw"))]
    assert not {"freeze", "burn"} & set(duel.statuses(1))


@pytest.mark.parametrize("second", ["none:20 RT:1", heavy("earth")])
def test_shatter_throws_the_frozen_far(second):
    duel, plain = (exchange(cast("glacier"), second, gap=gap) for gap in (40, 120))
    assert ("shatter" in reactions(duel), "shatter" in reactions(plain)) == (True, False)
    assert duel.at(1)[1] > plain.at(1)[1] + 1.5


def test_reveal_ends_invisibility_and_keeps_it_off():
    jumps = timed(1, cast("shadow_jump"), 160, cast("shadow_jump"))
    duel = Duel(hero(f"none:10 {cast('light_beam')}"), foe(9, jumps), ticks=200)
    assert reactions(duel) == ["reveal"] and len(duel.all(events.Cast, player=1)) == 2
    assert len(duel.all(events.StatusApplied, status="invisibility")) == 1


def test_reveal_destroys_a_decoy():
    duel = Duel(hero(f"none:10 {cast('light_beam')}"), foe(9, cast("mirror_clone")), ticks=70)
    assert reactions(duel) == ["reveal"] and duel.all(events.Death, body=2)


def shootout(first, second, **more):
    return Duel(hero(f"{LOCK} {first}", **more), foe(12, f"{LOCK} {second}", **more))


def test_equal_shots_cancel():
    duel = shootout(cast("fireball"), cast("plasma_bolt"))
    assert duel.all(events.Clashed, player=0, other=1, is_won=False)
    assert (duel.hits(0), duel.hits(1), reactions(duel)) == ([], [], [])


def test_a_perfect_shot_wins_a_clash_and_a_spell_beats_a_light_shot():
    for loser, winner in (
        (cast("fireball"), cast("fireball", 3)),
        ("none:20 B:1", cast("fireball")),
    ):
        duel = shootout(loser, winner, weapon="cannon")
        assert duel.all(events.Clashed, player=1, other=0, is_won=True)
        assert (len(duel.hits(0)), duel.hits(1)) == (1, [])


def test_friends_shots_pass_each_other():
    friends = hero(cast("fireball"), team=1), foe(12, cast("fireball"), team=1)
    assert not Duel(*friends, foe(3, aside=5, team=2)).all(events.Clashed)


def test_vaporise_leaves_steam_where_fire_and_ice_meet():
    duel = shootout(f"none:13 {cast('fireball')}", charged("ice", "fireball"))
    assert reactions(duel) == ["vaporise"] and "steam" in surfaces_in(duel)


def test_each_reaction_has_a_test_here():
    names = [name for name in globals() if name.startswith("test_")]
    assert [
        r.id for r in CATALOG.reactions if not any(n.startswith(f"test_{r.id}_") for n in names)
    ] == []


def test_a_mod_changes_only_the_keys_that_it_gives(tmp_path):
    catalog = modded(tmp_path, "[element.earth]\ncost = 30\n[surface.ice]\nframes = 900")
    ice = catalog.surfaces[catalog.surface_number["ice"]]
    assert (catalog.elements["earth"].cost, catalog.elements["earth"].surface) == (30, "cracks")
    assert (ice.frames, ice.then, catalog.mod_notices) == (900, "water", [])


FEEDING = """
[reaction.there]
by = "fire"
surfaces = ["flames"]
leaves = "darkness"
spread_tiles = 64
blow = { damage = 1, statuses = ["wet"] }

[reaction.back]
by = "fire"
surfaces = ["darkness"]
leaves = "flames"
spread_tiles = 64

[reaction.again]
by = "fire"
statuses = ["wet"]
cures = false
radius = 8
leaves = "flames"
blow = { damage = 1, statuses = ["wet"] }

[[spell.fireball.effects]]
type = "hazard"
radius = 8
frames = 120
pulse_frames = 1
blow = { statuses = ["wet"], staggers = false }
"""


def test_a_mods_reactions_that_feed_each_other_are_bounded_within_a_frame(tmp_path):
    foes = foe(2, hp=TOUGH), foe(3, aside=1, hp=TOUGH)
    duel = Duel(
        hero(charged("fire", "fireball")), *foes, catalog=modded(tmp_path, FEEDING), ticks=170
    )
    for name in ("there", "back", "again"):
        ticks = duel.when(events.Reacted, reaction=name)
        assert len(ticks) == len(set(ticks)) > 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[reaction.x]\nby = "fire"', "expected one of the keys surfaces, statuses and shots"),
        ('[reaction.x]\nby = []\nshots = "ice"', "by: name at least one element"),
        ('[reaction.x]\nby = "water"\nshots = "ice"', "reaction.x.by[0]: unknown value 'water'"),
        ('[reaction.x]\nby = "ice"\nsurfaces = "lava"', "unknown surface 'lava'"),
        (
            '[reaction.x]\nby = "ice"\nsurfaces = "ice"\ngives = "wet"',
            "gives: is for a reaction with",
        ),
        ("[surface.x]\nframes = 9\ndamage_per_second = 1", "needs a status"),
        ("[surface.x]\nframes = 0", "surface.x.frames: expected a whole number from 1"),
        ("[element.water]\ncost = 1", "element.water: is no element"),
    ],
)
def test_a_faulty_entry_is_refused_with_its_place_and_cause(tmp_path, text, message):
    with pytest.raises(BadInputError, match=r"mod\.toml: ") as refusal:
        modded(tmp_path, text)
    assert message in str(refusal.value)
