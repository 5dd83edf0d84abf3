"""A walk through a stall, the board and a plot of the Tavern's town, with one pad."""

from support.tavern_tour import lose_the_tavern, start_run, state_of

from riftrune.modes.tavern.rules.heroes import gold
from riftrune.sim.buttons import A, B, X
from riftrune.sim.combat import health


def tour(couch):
    run = start_run(couch)
    world, party = run.world, state_of(run).party
    gold.grant(world, 1234)
    for kind in ("stall", "board", "plot"):
        health.place(
            world, world.bodies.at[0], next(o.at for o in party.stations if o.kind == kind)
        )
        couch.tap(X)
        couch.tick(24)
        yield f"town_{kind}"
        couch.tap(B, A)
    yield "town_hud"
    lose_the_tavern(couch, run)
    couch.tap(A, A)
