"""A scripted run of Survival in front of a `SurvivalView`."""

from dataclasses import replace

from support.arena_view_harness import ArenaViewHarness

from riftrune.content.loader import built_in_catalog
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.view.view import SurvivalView
from riftrune.presentation.style import plain_style
from riftrune.presentation.view import View
from riftrune.profile.settings import Settings
from riftrune.sim.events import WoundUp

STURDY = {"hp": 90_000}
# Near and far in turn, which draws every move out of a boss.
ROAMING = (
    "left:25 none:200 down:15 none:200 " + "right:70 none:100 up:60 left:70 none:100 down:60 " * 9
)


class SurvivalViewHarness(ArenaViewHarness):
    mode, view_class = "survival", SurvivalView

    def __init__(self, *players, people=None, look=None, language="en", rules=None, **settings):
        data = {"mode": self.mode, "ticks": 1, "skip_countdown": True, "player": list(players)}
        catalog = built_in_catalog()
        self.session = start_scenario(
            decode_scenario(data | (rules or {}), "run", catalog), catalog
        )
        self.world = self.session.world
        style = plain_style(len(players), Settings(**settings), language)
        people = len(players) if people is None else people
        looks = [
            replace(one, is_person=seat < people, **(look or {}))
            for seat, one in enumerate(style.looks)
        ]
        menus = self.session.follow_cursors(MODE_SPECS[self.mode].new_menu_input)
        self.style = replace(style, looks=tuple(looks), menus=menus)
        self.view = View(self.view_class, self.world, self.style, record_text=True)
        self.rumbles = []

    @property
    def state(self):
        return survival_of(self.world).state

    @property
    def boss(self):
        return self.world.bodies.at[self.state.fight.bosses[0].body]

    def until_move(self, move, limit=3000):
        for _ in range(limit):
            if any(isinstance(event, WoundUp) and event.move == move for event in self.run()):
                return
        raise AssertionError(f"no {move} within {limit} ticks")
