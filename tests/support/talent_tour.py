"""A walk through the choice of a talent and a subclass, the bag's talents and a fall."""

from support.tavern_tour import lose_the_tavern, start_run

from riftrune.modes.tavern.rules.heroes import party, talents
from riftrune.modes.tavern.rules.heroes.state import party_of
from riftrune.sim.buttons import LEFT, UP, A, B, X
from riftrune.sim.combat import health
from riftrune.sim.fighter.controls import PANEL_FRAMES
from riftrune.sim.units import FPS


def tour(couch):
    run = start_run(couch)
    world = run.world
    party.set_level(world, 4)
    couch.tap(X)
    for name in ("talents", "subclasses", "subclass_talents"):
        couch.tick(FPS)
        yield name
        couch.tap(B)
    couch.play([X] * (PANEL_FRAMES + 1) + [0])
    couch.tap(UP, LEFT, LEFT)
    assert party_of(world).heroes[0].menu and not talents.owed(world, 0)
    yield "bag_talents"
    couch.tap(A)
    health.kill(world, 0)
    couch.tick(10)
    yield "fallen"
    lose_the_tavern(couch, run)
    couch.tap(A, A)
