"""What each talent does: a claim holds for a hero who has it, and not for one who lacks it."""

from functools import cache

import pytest
from support.duel import cast
from support.hero_harness import HeroHarness, hero
from support.survival_harness import CATALOG, HOTBAR

from riftrune.modes.tavern.rules.definitions import ROLES
from riftrune.modes.tavern.rules.heroes import powers, talents
from riftrune.modes.tavern.rules.heroes.state import Struck
from riftrune.modes.tavern.rules.heroes.talent_definitions import TALENTS
from riftrune.sim import events, spatial
from riftrune.sim.combat import stat_sources, statuses
from riftrune.sim.elements import surfaces
from riftrune.sim.geometry import Shape
from riftrune.sim.rows import ALIVE
from riftrune.sim.units import FPS, ONE, TILE

FRIEND = 1
UP, RIGHT, DOWN, LEFT = range(4)


class Scene(HeroHarness):
    """A hurt friend stands behind the hero, and enemies stand near, aside, ahead and far."""

    def __init__(self, role, learnt):
        super().__init__(hero(role=role), hero(role="tank", at=(-2, 0)))
        for name in learnt:
            talents.learn(self.world, 0, name)
        for slot in self.fighter().ability_slots:
            slot.frames_left = 0
        self.near, self.aside = self.foe(1.4), self.foe(0, 2)
        self.ahead, self.far = self.foe(4.2), self.foe(5.6)
        self.body(FRIEND).hp = 10 * ONE

    def use(self, slot, frames=12):
        return self.press(HOTBAR[slot]).play(frames)

    def swing(self, times):
        self.body(self.near).push_x = 0
        for _ in range(times):
            self.put_back(self.near, 1.4).press("B:1").play(24)
        return self

    def put_back(self, row, x, y=0):
        self.body(row).x, self.body(row).y = self.point(x, y)
        self.world.grid_is_stale = True
        return self

    def wound(self, hp=None, damage=10, times=1):
        self.body(0).hp = hp * ONE if hp else self.body(0).hp
        for _ in range(times):
            self.bite(self.near, damage)
        return self.play(6)

    def under(self, status):
        statuses.apply(self.world, 0, status)
        return self

    def weaken(self, share):
        self.body(self.near).hp = max(1, int(self.body(self.near).max_hp * share))
        return self

    def kill(self):
        return self.weaken(0).swing(1)

    def waiting(self, slot):
        return self.fighter().ability_slots[slot].frames_left

    def tired(self):
        for slot in self.fighter().ability_slots[:4]:
            slot.frames_left = 5 * FPS
        return self

    def gave(self, status):
        """To an enemy, now."""
        return any(self.has(row, status) for row in (self.near, self.aside, self.ahead, self.far))

    def struck(self, source):
        return bool(self.all(events.CrowdHit, source=source))

    def stat(self, name, base=None):
        return stat_sources.sheet_of(self.world, 0).value(name, base)


def does(act):
    """Scenes without the talent are shared, so each act is a function of its own."""
    return cache(lambda role, learnt: act(Scene(role, learnt)))


def revive(game):
    powers.trigger(game.world, 0, ("revive",), powers.Cause(at=game.point(-2, 0)))
    return game.play(2)


def react(game):
    pool = spatial.tiles_in(game.world, Shape(*game.point(1.4, 0), 2 * TILE))
    surfaces.lay(game.world, pool, "water", 0)
    return game.play(16).press(cast("fireball")).play(50)


def lock_ahead(game):
    game.put_back(game.near, -9).fighter().target = game.ahead
    game.fighter().target_chosen = True
    return game


stands = does(lambda g: g)
up, right, down, left = (does(lambda g, slot=slot: g.use(slot, 40)) for slot in range(4))
later_right = does(lambda g: g.use(RIGHT, 160))
at_target = does(lambda g: lock_ahead(g).use(UP, 4))
after_blast = does(lambda g: lock_ahead(g).use(UP, 30))
hops = does(lambda g: g.press("A+right:1").play(20))
casts = does(lambda g: g.press(cast("fireball")).play(50))
swings = does(lambda g: g.swing(5))
kills = does(lambda g: g.tired().kill())
bitten = does(lambda g: g.wound(times=3, damage=2))
near_death = does(lambda g: g.wound(hp=30, damage=10, times=4))

CLAIMS = {
    "guardian": (left, lambda g: g.struck("rampart") and g.stat("revive_speed") == 2 * ONE),
    "berserker": (at_target, lambda g: g.at(0)[0] > 2.5 and g.has(g.ahead, "stun")),
    "iron_chains": (up, lambda g: g.has(g.ahead, "root")),
    "defiance": (up, lambda g: g.body(0).shield > g.stat("shield")),
    "hurled_shield": (right, lambda g: g.lost(g.far)),
    "earthshaker": (right, lambda g: g.has(g.far, "slow")),
    "spiked_plates": (
        does(lambda g: g.use(DOWN).wound(times=2)),
        lambda g: g.lost(g.aside),
    ),
    "furnace": (down, lambda g: g.has(g.aside, "burn") and not g.has(g.far, "burn")),
    "rallying_cry": (left, lambda g: g.has(FRIEND, "rage")),
    "shattering_cry": (left, lambda g: g.gave("armour_break")),
    "counterblow": (
        does(lambda g: g.under("taunting").wound(times=10, damage=1)),
        lambda g: g.has(g.near, "stun"),
    ),
    "shield_burst": (near_death, lambda g: g.has(g.aside, "freeze")),
    "last_stand": (near_death, lambda g: g.has(0, "iron_skin")),
    "battering_ram": (hops, lambda g: g.lost(g.near)),
    "sentinel": (left, lambda g: g.struck("sentinel")),
    "oath": (down, lambda g: g.has(FRIEND, "iron_skin")),
    "bloodbath": (kills, lambda g: g.has(0, "rage") and g.waiting(UP) < g.waiting(RIGHT)),
    "cleaving_wave": (does(lambda g: g.under("rage").swing(2)), lambda g: g.lost(g.ahead)),
    "assassin": (at_target, lambda g: g.at(0)[0] > 4.5 and g.has(0, "invisibility")),
    "battlemage": (casts, lambda g: g.struck("battlemage")),
    "cluster_blast": (after_blast, lambda g: g.struck("cluster_blast")),
    "scorched_earth": (after_blast, lambda g: g.gave("burn")),
    "cyclone": (
        does(lambda g: g.use(RIGHT, 20).put_back(g.far, -1.8).play(30)),
        lambda g: g.struck("cyclone"),
    ),
    "knife_fan": (right, lambda g: g.struck("knife_fan")),
    "smoke_bomb": (down, lambda g: g.gave("blind") and g.gave("poison")),
    "straw_double": (does(lambda g: g.use(DOWN, 160)), lambda g: g.lost(g.near)),
    "storm_rider": (left, lambda g: g.struck("storm_rider")),
    "blood_rush": (kills, lambda g: all(g.waiting(slot) < 4 * FPS for slot in range(4))),
    "deep_cuts": (does(lambda g: g.swing(12)), lambda g: g.struck("deep_cuts")),
    "caltrops": (
        does(lambda g: g.press("A+up:1").play(20).put_back(g.far, 0).play(5)),
        lambda g: g.has(g.far, "root"),
    ),
    "finisher": (does(lambda g: g.weaken(0.3).swing(2)), lambda g: g.struck("finisher")),
    "detonator": (does(react), lambda g: g.struck("detonator")),
    "nightshade": (does(lambda g: g.use(DOWN).swing(1)), lambda g: g.gave("poison")),
    "night_hunter": (
        does(lambda g: g.under("invisibility").kill().play(80)),
        lambda g: g.has(0, "invisibility"),
    ),
    "rune_mark": (
        does(lambda g: g.press(cast("fireball")).play(80)),
        lambda g: g.struck("rune_mark"),
    ),
    "mana_blade": (swings, lambda g: g.all(events.AbilityUsed, ability="mana_blade")),
    "paladin": (right, lambda g: g.lost(g.aside) and g.hp(FRIEND) > 25),
    "spirit_caller": (left, lambda g: g.struck("call_spirits")),
    "radiant_ward": (up, lambda g: g.gave("blind")),
    "sanctuary": (up, lambda g: g.has(g.aside, "slow") and not g.has(g.far, "slow")),
    "afterglow": (later_right, lambda g: g.hp(FRIEND) > 55),
    "searing_wave": (right, lambda g: g.has(g.ahead, "burn")),
    "heavens_wrath": (down, lambda g: g.struck("heavens_wrath")),
    "holy_water": (down, lambda g: g.gave("slow") and g.world.state.surfaces_until > g.tick),
    "halo": (left, lambda g: g.lost(g.aside)),
    "second_wind": (does(lambda g: g.use(UP).use(LEFT)), lambda g: not g.waiting(UP)),
    "guardian_angel": (near_death, lambda g: g.hp(FRIEND) > 60),
    "grace": (casts, lambda g: g.hp(FRIEND) > 15),
    "rekindle": (does(revive), lambda g: not g.lost(FRIEND) and g.lost(g.aside)),
    "flare_step": (hops, lambda g: g.has(g.aside, "blind")),
    "sunblade": (does(lambda g: g.swing(7)), lambda g: g.lost(g.far)),
    "retribution": (bitten, lambda g: g.has(g.near, "blind")),
    "grave_chill": (left, lambda g: g.gave("chill")),
    "soul_harvest": (kills, lambda g: g.body(FRIEND).shield > 25 * ONE),
    "far_reach": (stands, lambda g: g.stat("skill_size", TILE) > TILE),
    "practice": (stands, lambda g: g.stat("skill_cooldown", FPS) < FPS),
    "hardiness": (stands, lambda g: g.body(0).max_hp > 100 * ONE),
    "prowess": (stands, lambda g: g.stat("damage", ONE) > ONE),
    "fleetness": (stands, lambda g: g.body(0).speed > g.body(FRIEND).speed),
    "spellcraft": (stands, lambda g: g.stat("spell_damage", ONE) > ONE),
}


@pytest.mark.parametrize("name", CATALOG[TALENTS])
def test_a_talent_does_what_its_card_says(name):
    talent, (scene, claim) = CATALOG[TALENTS][name], CLAIMS[name]
    role, needed = talent.role or "healer", tuple(filter(None, [talent.needs]))
    assert claim(scene(role, (*needed, name)))
    assert not claim(scene(role, needed))


@pytest.mark.parametrize(("share", "survives"), [(0.45, False), (0.9, True)])
def test_the_assassins_sneak_attack_finishes_only_the_wounded(share, survives):
    game = Scene("damage", ["assassin"]).weaken(share).tired().under("invisibility").swing(1)
    assert game.all(Struck, sneak=True) and bool(game.all(events.CrowdDied)) != survives
    assert (game.waiting(UP) == game.waiting(RIGHT)) == survives


def test_the_guardian_shields_friends_when_struck():
    assert Scene("tank", ["guardian"]).wound(times=3).body(FRIEND).shield > 25 * ONE


def test_a_wounded_berserker_rages_and_heals_by_hitting():
    assert not Scene("tank", ["berserker"]).wound(times=3).has(0, "rage")
    game = Scene("tank", ["berserker"]).wound(hp=60, times=3)
    before = game.hp(0)
    assert game.has(0, "rage") and game.swing(2).hp(0) > before


def test_overload_refills_the_battlemages_magic():
    game = Scene("damage", ["battlemage"])
    game.fighter().magic = 0
    assert game.use(LEFT).has(0, "surging") and game.magic() > 400


def test_the_paladins_weapon_heals_friends_and_a_spirit_rises_from_a_kill():
    assert Scene("healer", ["paladin"]).swing(2).hp(FRIEND) > Scene("healer", []).swing(2).hp(
        FRIEND
    )
    assert Scene("healer", ["spirit_caller"]).kill().play(60).struck("spirit_caller")


def test_a_replaced_ability_keeps_its_talents_and_its_cooldown():
    game = Scene("tank", ["defiance"]).use(UP)
    game.body(0).shield, left = 0, game.waiting(UP)
    talents.learn(game.world, 0, "berserker")
    assert (game.fighter().ability_slots[UP].ability, game.waiting(UP)) == ("war_leap", left)
    game.fighter().ability_slots[UP].frames_left = 0
    assert game.use(UP).body(0).shield and game.body(0).traits & ALIVE


def test_each_role_has_two_subclasses_and_a_dozen_talents_that_are_more_than_numbers():
    for role in CATALOG[ROLES]:
        own = [one for one in CATALOG[TALENTS].values() if one.role == role]
        assert sum(one.subclass for one in own) >= 2
        assert sum(bool(one.powers or one.abilities) for one in own if not one.subclass) >= 12
