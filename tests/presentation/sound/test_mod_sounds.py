"""Which sound a mod's entry makes, and what plays in place of one that is broken or missing."""

import pytest
from support.listening import SOUNDS, Recorder, Scene, listen, strongest_hz, tone

from riftrune.content.mods import catalog_with
from riftrune.engine.audio.bank import render_missing
from riftrune.engine.audio.commands import NO_SOUNDS, SoundSet
from riftrune.engine.audio.mixer import Mixer
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.match.scenario_parts import ScriptedPlayer, parse_script
from riftrune.modes.arena.rules.state import ArenaSetup
from riftrune.modes.survival.view.sounds import SOUNDTRACK
from riftrune.modes.versus.rules.state import Entrant
from riftrune.presentation.asset_checks import asset_faults
from riftrune.presentation.sound import library
from riftrune.presentation.sound.catalog import SOUND_BANK
from riftrune.presentation.sound.director import Director, Listener
from riftrune.presentation.sound.library import Sounds, play_entry, sounds_of
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.units import FPS, ONE, TILE

FIREBALL = "R:12 R+down:3 R+right:3 R+B:1"


def beep(hz=1000, seconds=0.3):
    return f'[{{ part = "tone", hz = {hz}, seconds = {seconds} }}]'


def modded(text):
    return catalog_with((Mod("noisy", (("mod.toml", text),)),))


def heard_in(catalog, script, ticks=70, weapon="blade", **rules):
    entrants = (
        Entrant(weapon=weapon, at=(-8 * TILE, 0), facing=(ONE, 0)),
        Entrant(at=(-7 * TILE, 0)),
    )
    setup = ArenaSetup(entrants=entrants, **{"skip_countdown": True} | rules)
    players = [ScriptedPlayer(parse_script(script)), lambda _: 0]
    return Scene(setup, players, people=(), catalog=catalog).run(ticks)


def test_a_spell_is_heard_at_each_of_its_moments_and_its_recipes_are_sent_once():
    moments = "cast", "release", "impact", "hit"
    catalog = modded("[spell.fireball.sound]\n" + "\n".join(f"{m} = {beep()}" for m in moments))
    heard = heard_in(catalog, FIREBALL)
    assert sorted(heard.names) == sorted(f"spell.fireball.{moment}" for moment in moments)
    (sent,) = heard.of(SoundSet)
    assert sent.is_modded and sent.sounds["spell.fireball.cast"].clip in sent.recipes


def test_a_weapon_serves_its_moves_unless_one_has_its_own_sound():
    catalog = modded(
        f'[weapon.mace]\ninherits = "blade"\nsound = {{ swing = {beep()}, hit = "parry" }}\n'
        f"heavy.sound = {beep(500)}"
    )
    assert heard_in(catalog, "B:1", weapon="mace").names == ["weapon.mace.swing", "parry"]
    (heavy,) = heard_in(catalog, "B:50", weapon="mace").plays("weapon.mace.heavy.swing")
    assert heavy.semitones == 0


def test_an_arena_opens_its_rounds_with_its_own_sound():
    catalog = modded(f"[arena.crucible]\nsound = {beep()}")
    names = heard_in(catalog, "", 3 * FPS, skip_countdown=False).names
    assert names[-2:] == ["countdown", "arena.crucible.start"]


def test_an_heir_sounds_like_its_parent_but_a_spell_like_its_element():
    sounds = sounds_of(
        modded(
            '[enemy.dire_bat]\ninherits = "bat"\n[ability.hum]\ninherits = "soothing_aura"\n'
            '[spell.snowball]\ninherits = "fireball"\nelement = "ice"\nmotion = "→↑"\n'
            'assist = "↖"\nsound.impact = []'
        )
    )
    voice = sounds.sound_set.sounds[sounds.of("enemy.dire_bat", "voice")]
    assert voice == SOUNDS["enemy.bat.voice"]
    assert sounds.of("ability.hum", "use") == "plain_passive"
    assert [sounds.of("spell.snowball", each) for each in ("cast", "impact")] == ["cast_ice", ""]


@pytest.mark.parametrize(
    ("text", "name", "stand_in", "fault"),
    [
        (f"[weapon.claw]\nsound = {beep()}", "weapon.claw.swing", "plain_swing", ""),
        (f"[sound]\ndodge = {beep()}", "dodge", "dodge", ""),
        (
            f"[weapon.claw]\nsound = {beep(1)}",
            "weapon.claw.swing",
            "plain_swing",
            "claw.sound[0].hz",
        ),
        ('[weapon.claw]\nsound = "dodg"', "weapon.claw.swing", "plain_swing", "mean 'dodge'"),
        ('[weapon.claw]\nsound.swign = "dodge"', "plain_swing", "plain_swing", "mean 'swing'"),
        ("[sound]\ndodge = 5", "dodge", "dodge", "sound.dodge: expected a table"),
        ('[card.iron]\ninherits = "{card}"\nsound = "dodge"', "dodge", "dodge", "makes no sound"),
    ],
)
def test_a_plain_sound_stands_in_for_one_that_is_broken_or_not_ready(text, name, stand_in, fault):
    catalog = modded(text.replace("{card}", next(iter(catalog_with(()).entries["card"]))))
    faults = [str(each) for each in sounds_of(catalog).faults()]
    assert [fault in each and "mod.toml" in each for each in faults] == [True] * bool(fault)
    mixer = Mixer(SOUND_BANK, {SOUNDS[stand_in].clip: tone()})
    sounds_of(catalog).load_into(mixer)
    mixer.play(name)
    assert listen(mixer, 0.05).any()


def test_a_sound_is_no_part_of_the_rules_and_its_faults_are_reported():
    catalog = modded("[spell.fireball]\nsound = 5")
    assert catalog.digest == catalog_with(()).digest
    assert any("spell.fireball.sound" in str(fault) for fault in asset_faults(catalog))


def test_what_the_base_pack_lacks_is_reported(monkeypatch):
    monkeypatch.delitem(catalog_with(()).assets["sound"], "enemy.bat")
    (fault,) = Sounds(catalog_with(())).faults(built_in=True)
    assert str(fault).endswith("enemy.bat: has no sound")


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        ("MOST_SECONDS_IN_ALL", 10),
        ("MOST_COST_IN_ALL", 200),
        ("MOST_LAYERS_IN_ALL", 3),
        ("MOST_NAMED", 3),
    ],
)
def test_sounds_past_a_common_limit_are_not_rendered(monkeypatch, limit, value):
    monkeypatch.setattr(library, limit, value)
    sounds = Sounds(
        modded("[sound]\n" + "\n".join(f"s{n} = {beep(100 + n, 2)}" for n in range(40)))
    )
    (fault,) = sounds.faults()
    assert "past the limit" in str(fault)
    built_in = sounds_of(catalog_with(())).sound_set.recipes.keys()
    assert built_in < sounds.sound_set.recipes.keys()
    assert len(sounds.sound_set.recipes.keys() - built_in) < 6


def test_reading_stops_after_many_faults():
    sounds = Sounds(modded("[sound]\n" + "\n".join(f"s{n} = 5" for n in range(500))))
    assert len(list(sounds.faults())) == library.MOST_FAULTS + 1


def test_the_viewer_plays_an_entrys_sounds_in_turn():
    speaker, catalog = Recorder(), catalog_with(())
    moments = [play_entry(speaker, catalog, "spell", "meteor", turn) for turn in range(4)]
    assert moments == ["cast", "release", "impact", "cast"]
    assert speaker.names[:3] == ["cast_fire", "great_fire", "impact_fire"]
    for section, entries in catalog.entries.items():
        for name in entries:
            play_entry(speaker, catalog, section, name, 0)
    assert "boss.dragon.voice" in speaker.names


@pytest.mark.slow
def test_only_a_mods_own_recipe_is_rendered_and_it_plays_until_it_is_unloaded():
    sounds = sounds_of(modded(f"[sound.dodge]\nwobble = 0\nlayers = {beep(1234)}")).sound_set
    clips = {sound.clip: tone(440) for sound in SOUNDS.values()}
    (rendered,) = render_missing(SOUND_BANK, sounds, clips)
    for loaded, hz in ((sounds, 1234), (NO_SOUNDS, 440)):
        mixer = Mixer(SOUND_BANK, clips | dict([rendered]))
        mixer.load(sounds)
        mixer.load(loaded)
        mixer.play("dodge")
        assert strongest_hz(listen(mixer, 0.3)) == pytest.approx(hz, rel=0.1)


def test_a_mods_boss_is_heard_as_it_arrives_and_as_it_dies():
    catalog = modded(f"[boss.golem.sound]\nvoice = {beep()}\ndeath = {beep(500)}")
    player = {"bot": "master", "hp": 90_000}
    scenario = {
        "mode": "survival",
        "ticks": 1,
        "wave": 10,
        "skip_countdown": True,
        "player": [player],
    }
    session, heard = start_scenario(decode_scenario(scenario, "run", catalog), catalog), Recorder()
    director, world = Director(heard, SOUNDTRACK, ()), session.world
    for _ in range(20 * FPS):
        director.hear(world, session.tick(), Listener(0, 0, TILE))
        for boss in world.mode.state.fight.bosses:
            world.bodies.at[boss.body].hp = 1
        if "boss_beaten" in heard.names:
            break
    assert {"boss.golem.voice", "boss.golem.death"} <= set(heard.names)
