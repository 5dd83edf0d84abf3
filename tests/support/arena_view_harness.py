"""A scripted match in front of the Arena's `View`."""

from dataclasses import replace
from itertools import combinations, product

from riftrune.content.loader import built_in_catalog
from riftrune.engine.render.frame import Rect
from riftrune.match.mode_specs import MODE_SPECS
from riftrune.match.scenario import decode_scenario, start_scenario
from riftrune.modes.arena.rules.mode import arena_of
from riftrune.modes.arena.view.spec import arena_view
from riftrune.presentation.style import plain_style
from riftrune.presentation.view import View
from riftrune.profile.settings import Settings

SMALLEST_TEXT = 6.5
FIREBALL = "R:12 R+down:6 R+right:6 R+B:1"
PERFECT_FIREBALL = "R:12 R+down:2 R+right:2 R+B:1"


def fighter(x, y, script="", **more):
    return {"at": [x, y], "input": script, **more}


class ArenaViewHarness:
    """`people` is how many of the first players sit at the screen; by default all."""

    def __init__(self, *players, people=None, language="en", look=None, rules=None, **settings):
        data = {"ticks": 1, "skip_countdown": True, "player": list(players), **(rules or {})}
        catalog = built_in_catalog()
        self.session = start_scenario(decode_scenario(data, "show", catalog), catalog)
        self.world = self.session.world
        self.arena = arena_of(self.world)
        style = plain_style(len(players), Settings(**settings), language)
        people = len(players) if people is None else people
        looks = [
            replace(one, is_person=seat < people, **(look or {}))
            for seat, one in enumerate(style.looks)
        ]
        menus = self.session.follow_cursors(MODE_SPECS["arena"].new_menu_input)
        self.style = replace(style, looks=tuple(looks), menus=menus)
        self.view = View(arena_view, self.world, self.style, record_text=True)
        self.rumbles = []

    def run(self, ticks=1):
        """Tick whatever the pace, and return the events."""
        happened = []
        for _ in range(ticks):
            events = self.session.tick()
            self.rumbles += self.view.observe(self.world, events)
            self.view.pass_time(self.world)
            happened += events
        return happened

    def until(self, kind, limit=3000):
        for _ in range(limit):
            for event in self.run():
                if isinstance(event, kind):
                    return event
        raise AssertionError(f"no {kind.__name__} within {limit} ticks")

    def change(self, **settings):
        self.style = replace(self.style, settings=self.style.settings.replace(**settings))
        self.view.restyle(self.style)

    def frame(self, **options):
        return self.view.frame(self.world, **options)

    def boxes(self):
        return self.frame().overlay.text_boxes

    def texts(self):
        return [box.text for box in self.boxes()]

    def on_screen(self, player, seen_by=None):
        self.frame()
        body = self.world.bodies.at[player]
        return self.view.to_screen(player if seen_by is None else seen_by, (body.x, body.y))


def rect_of(box):
    return Rect(box.left, box.top, box.right - box.left, box.bottom - box.top)


def check_text(show, sizes=(80, 100, 150), sides=("both", "left", "right")):
    for size, side in product(sizes, sides):
        show.change(text_size=size, hud_side=side)
        boxes = show.boxes()
        assert boxes
        for box in boxes:
            assert 0 <= box.left < box.right <= 1280 and 0 <= box.top < box.bottom <= 720, box
            assert box.bottom - box.top >= SMALLEST_TEXT, (box, size, side)
        for one, other in combinations(boxes, 2):
            if one.top < other.bottom and other.top < one.bottom:
                assert one.right <= other.left or other.right <= one.left, (one, other, size, side)
