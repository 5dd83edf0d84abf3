"""A scripted run of Survival in front of a `SurvivalView`."""

from dataclasses import replace

from support.viewing import Show

from riftrune.content.loader import built_in_catalog
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.survival.rules import survival_of
from riftrune.storage.settings import Settings
from riftrune.view.style import plain_style
from riftrune.view.survival_view import SurvivalView


class Run(Show):
    def __init__(self, *players, people=None, language="en", rules=None, **settings):
        data = {"mode": "survival", "ticks": 1, "skip_countdown": True, "player": list(players)}
        catalog = built_in_catalog()
        self.session = start_scenario(
            decode_scenario(data | (rules or {}), "run", catalog), catalog
        )
        self.world = self.session.world
        style = plain_style(len(players), Settings(**settings), language)
        people = len(players) if people is None else people
        looks = [replace(one, is_person=seat < people) for seat, one in enumerate(style.looks)]
        self.style = replace(style, looks=tuple(looks))
        self.view = SurvivalView(self.world, self.style, record_text=True)
        self.rumbles = []

    @property
    def state(self):
        return survival_of(self.world).state
