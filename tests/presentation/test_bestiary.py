"""All of Survival's content can be seen, and has a name in each language."""

from itertools import combinations

import numpy as np
import pytest

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.canvas import Canvas
from riftrune.modes.coop.rules.bosses.definitions import BOSSES
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.tavern.rules.definitions import STRUCTURES
from riftrune.presentation.asset_reader import addresses_in
from riftrune.presentation.creatures.library import figure_of
from riftrune.presentation.creatures.rig import RigPose
from riftrune.presentation.floor.biomes import biomes_of
from riftrune.presentation.style import plain_style
from riftrune.presentation.text.languages import texts_of
from riftrune.presentation.text.shipped import LANGUAGES
from riftrune.screens.viewer.creature_demo import CreatureDemo

CATALOG = built_in_catalog()
BEASTS = [*CATALOG.enemies, *CATALOG[BOSSES]]


def drawn(beast, pose):
    canvas = Canvas()
    figure_of(CATALOG, beast).paint(canvas, (0, 0), pose)
    return bytes(canvas.data)


def test_every_enemy_and_boss_has_a_figure_of_its_own():
    plain = figure_of(CATALOG, "no such creature")
    assert plain not in [figure_of(CATALOG, name) for name in (*BEASTS, *CATALOG[STRUCTURES])]
    for one, other in combinations(BEASTS, 2):
        assert drawn(one, RigPose()) != drawn(other, RigPose()), (one, other)


@pytest.mark.parametrize("beast", BEASTS)
def test_a_figure_idles_attacks_and_dies(beast):
    poses = RigPose(), RigPose(beat=0.3), RigPose(attack=0.8), RigPose(death=0.5)
    assert len({drawn(beast, pose) for pose in poses}) == len(poses)


@pytest.mark.parametrize("beast", [*BEASTS, *CATALOG[STRUCTURES]])
def test_the_viewer_shows_each_act_of_a_figure(beast):
    parade = CreatureDemo(CATALOG, plain_style(2), beast)
    for tick in range(parade.loop_ticks):
        parade.tick()
        if tick % 40 == 0:
            assert np.isfinite(parade.frame().panes[0].world.rows()).all()


def test_every_skill_ultimate_and_pickup_has_an_icon():
    ids = [*addresses_in(CATALOG, "skill", "pickup"), *(f"ability.{u}" for u in CATALOG.ultimates)]
    assert [name for name in ids if name not in CATALOG.assets["icon"]] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_has_a_name_and_a_description(language):
    listed = {
        "enemy": CATALOG.enemies,
        "boss": CATALOG[BOSSES],
        "about_enemy": CATALOG.enemies,
        "about_boss": CATALOG[BOSSES],
        "skill": CATALOG[SKILLS],
        "ability": CATALOG.ultimates,
        "about_skill": CATALOG[SKILLS],
        "about_ability": CATALOG.ultimates,
        "realm": [biome.id for biome in biomes_of(CATALOG).of_stages()],
    }
    keys = {f"{kind}.{name}" for kind, names in listed.items() for name in names}
    assert keys - set(texts_of(language)) == set()
