"""The board: posting quests, taking and dropping them, their progress and their pay."""

from typing import Final

from riftrune.modes.tavern.rules.heroes import gold, items, loot
from riftrune.modes.tavern.rules.heroes.state import Offer
from riftrune.modes.tavern.rules.offers.options import Option, Source
from riftrune.modes.tavern.rules.state import TavernState
from riftrune.modes.tavern.rules.town import quest_goals
from riftrune.modes.tavern.rules.town.definitions import QUESTS
from riftrune.modes.tavern.rules.town.state import (
    Quest,
    QuestDone,
    QuestDropped,
    QuestTaken,
    config_of,
    town_of,
)
from riftrune.sim.events import Event
from riftrune.sim.world import World

TAKEN: Final = 1  # the `ref` of an option that drops its quest


def post_notices(world: World, state: TavernState) -> None:
    """Replace the notices with others, each of another goal than the rest and those taken."""
    town, kinds, rng = state.town, world.catalog[QUESTS], world.state.rng
    town.notices = []
    for _ in range(config_of(world).notices):
        used = [kinds[quest.id].goal for quest in (*town.quests, *town.notices)]
        free = [o for o in kinds.values() if o.first_wave <= state.wave and o.goal not in used]
        if free := [kind for kind in free if quest_goals.subjects(world, state, kind)]:
            kind = rng.pick(free)
            town.notices.append(Quest(kind.id, rng.pick(quest_goals.subjects(world, state, kind))))


def keep_possible(world: World, state: TavernState) -> None:
    """Give a quest another subject once its portal is gone, or take it down if there is none."""
    for listed in (state.town.quests, state.town.notices):
        for quest in listed[:]:
            subjects = quest_goals.subjects(world, state, world.catalog[QUESTS][quest.id])
            if not subjects:
                listed.remove(quest)
            elif quest.subject not in subjects:
                quest.subject = world.state.rng.pick(subjects)


def observe(world: World, state: TavernState, event: Event) -> None:
    town = state.town
    for quest in town.quests[:]:
        kind = world.catalog[QUESTS][quest.id]
        quest.progress += quest_goals.gain(world, state, kind, quest, event)
        if quest.progress >= kind.count:
            town.quests.remove(quest)
            town.quests_done += 1
            gold.grant(world, kind.gold)
            world.emit(QuestDone(kind.id, kind.gold))
            for player in state.present if kind.prize else ():
                loot.give(world, player, items.new_item(world.catalog, kind.prize or ""))


def _options(world: World, player: int, offer: Offer) -> list[Option]:
    town = town_of(world)
    refusal = "quests" * (len(town.quests) >= config_of(world).most_quests)
    return [
        *(Option(quest.id, "quest", refusal=refusal) for quest in town.notices),
        *(Option(quest.id, "quest", ref=TAKEN) for quest in town.quests),
    ]


def _take(world: World, player: int, offer: Offer, option: Option) -> None:
    """A dropped quest goes back onto the board, and loses its progress."""
    town, is_taken = town_of(world), option.ref == TAKEN
    old, new = (town.quests, town.notices) if is_taken else (town.notices, town.quests)
    quest = next(one for one in old if one.id == option.id)
    old.remove(quest)
    new.append(Quest(quest.id, quest.subject))
    world.emit(QuestDropped(quest.id) if is_taken else QuestTaken(quest.id))


SOURCE: Final = Source(_options, _take, stays_open=True)
