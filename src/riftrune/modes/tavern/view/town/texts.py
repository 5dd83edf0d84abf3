"""The town's banners and captions, and the titles and cards of its offers."""

from math import ceil
from typing import Final

from riftrune.modes.tavern.rules import floors
from riftrune.modes.tavern.rules.assaults import roads
from riftrune.modes.tavern.rules.heroes import gold
from riftrune.modes.tavern.rules.heroes.gold_state import GoldBanked
from riftrune.modes.tavern.rules.heroes.state import Offer
from riftrune.modes.tavern.rules.offers.options import Option
from riftrune.modes.tavern.rules.town import defences, house, quests, works
from riftrune.modes.tavern.rules.town import state as town
from riftrune.modes.tavern.rules.town.definitions import BUILDINGS, QUESTS, WARES
from riftrune.modes.tavern.rules.town.plots import PLOTS
from riftrune.modes.tavern.view.offers import cards
from riftrune.modes.tavern.view.offers.cards import Card, Change, Paragraph
from riftrune.modes.tavern.view.town.coins import GOLD
from riftrune.presentation import palette
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.messages import BannerText, Caption
from riftrune.sim.events import Event
from riftrune.sim.units import FPS, TILE
from riftrune.sim.world import World

WORRYING_SHARE: Final = 0.7  # of the tavern's health
WORTH_A_HINT: Final = 35  # gold
_SUBJECT_KINDS: Final = {"bounty": "haunt", "slay": "enemy", "element": "element"}


def banner_text(scene: Scene, event: Event) -> BannerText | None:
    tr = scene.style.tr
    match event:
        case town.QuestDone(quest, amount):
            above = tr("town.quest_done", gold=amount)
            return BannerText(above, tr.name("quest", quest).upper(), 28, GOLD, 120)
        case town.HouseGrew(extension):
            name = tr.name("extension", extension).upper()
            return BannerText(tr("town.house_grew"), name, 28, palette.RIFT_ORANGE, 130)
    return None


def caption_of(scene: Scene, event: Event) -> Caption | None:
    tr = scene.style.tr
    match event:
        case GoldBanked(player, amount):
            name = scene.style.looks[player].name
            return Caption(tr("town.banked", name=name, gold=amount), GOLD)
        case town.InterestPaid(amount):
            return Caption(tr("town.interest", gold=amount), GOLD)
        case town.Restocked():
            return Caption(tr("town.restocked"), palette.TEXT)
        case town.Rescued(person):
            text = f"{tr.name('person', person)}: {tr.name('about_person', person)}"
            return Caption(text, scene.icons[f"person.{person}"].color, 6 * FPS)
        case town.DefenceFell(plot, building):
            road = tr.name("town.road", roads.NAMES[PLOTS[plot].road])
            text = tr("town.destroyed", name=tr.name("building", building), road=road)
            return Caption(text, palette.RIFT_ORANGE)
    return None


def hint_topics(world: World, player: int) -> list[str]:
    if floors.of(world, player) != floors.LAND:
        return ["bank"] * (gold.carried(world, player) >= WORTH_A_HINT)
    if gold.treasury(world) < WORTH_A_HINT or town.town_of(world).spent_on_defences:
        return []
    return [*["spend"] * (not town.town_of(world).spent), "build"]


def stall_title(scene: Scene, player: int, offer: Offer) -> str:
    return scene.style.tr.name("person", offer.key)


def stall_line(scene: Scene, player: int, offer: Offer) -> str:
    tr = scene.style.tr
    is_worried = widgets.health_share(house.body_of(scene.world)) < WORRYING_SHARE
    worry = tr.name("about_worry", offer.key) if is_worried else ""
    return worry or tr.name("about_greeting", offer.key)


def ware_card(scene: Scene, player: int, offer: Offer, option: Option) -> Card:
    card, ware = cards.card_of(scene, player, option), scene.world.catalog[WARES][option.id]
    if ware.service == "repair_tavern":
        before = ceil(100 * widgets.health_share(house.body_of(scene.world)))
        after, label = min(100, before + ware.amount), scene.style.tr.name("structure", "tavern")
        return card._replace(
            changes=[Change(label, f"{before}%", f"{after}%", True)] * (after > before)
        )
    return card


def plot_title(scene: Scene, player: int, offer: Offer) -> str:
    tr = scene.style.tr
    if defence := defences.on_plot(scene.world, offer.ref):
        return f"{tr.name('building', defence.building)} {'I' * defence.rank}"
    return tr.name("town.plot", PLOTS[offer.ref].kind)


def plot_line(scene: Scene, player: int, offer: Offer) -> str:
    if defence := defences.on_plot(scene.world, offer.ref):
        return scene.style.tr.name("about_building", defence.building)
    return scene.style.tr("town.plot.about")


def plot_card(scene: Scene, player: int, offer: Offer, option: Option) -> Card:
    world, tr, card = scene.world, scene.style.tr, cards.card_of(scene, player, option)
    if not (defence := defences.on_plot(world, offer.ref)):
        building = world.catalog[BUILDINGS][option.id]
        if building.needs and not works.is_unlocked(world, building):
            card = card._replace(ribbon=tr.name("person", building.needs))
        return card._replace(details=f"{tr('town.strength')} {building.ranks[0].hp}")
    ranks, now = world.catalog[BUILDINGS][defence.building].ranks, defences.rank_of(world, defence)
    if option.id == works.MEND:
        return card._replace(
            changes=[Change(tr("town.strength"), str(defence.hp), str(now.hp), True)]
        )
    if option.id != works.UPGRADE:
        return card
    then, figures = ranks[defence.rank], [("town.strength", now.hp, ranks[defence.rank].hp)]
    if then.ability:
        figures.append(
            ("town.rate", 60 * FPS // now.cooldown_frames, 60 * FPS // then.cooldown_frames)
        )
    changes = [
        Change(tr(key), str(old), str(new), new > old) for key, old, new in figures if old != new
    ]
    if then.ability and then.reach != now.reach:
        near, far = (tr.decimal(one.reach / TILE) for one in (now, then))
        changes.append(Change(tr("town.reach"), near, far, then.reach > now.reach))
    last = tr.name("about_last_rank", defence.building) if then is ranks[-1] else ""
    return card._replace(
        name=f"{tr.name('building', defence.building)} {'I' * (defence.rank + 1)}",
        ribbon=card.name,
        paragraphs=[Paragraph(last)] if last else card.paragraphs,
        changes=changes,
    )


def subject_of(scene: Scene, quest: town.Quest) -> str:
    kind = _SUBJECT_KINDS.get(scene.world.catalog[QUESTS][quest.id].goal)
    return scene.style.tr.name(kind, quest.subject) if kind and quest.subject else ""


def quest_card(scene: Scene, player: int, offer: Offer, option: Option) -> Card:
    tr, state, kind = (
        scene.style.tr,
        town.town_of(scene.world),
        scene.world.catalog[QUESTS][option.id],
    )
    quest = next(one for one in (*state.notices, *state.quests) if one.id == option.id)
    card, pay = cards.card_of(scene, player, option), tr("town.pays", gold=kind.gold)
    pay += f", {tr.name('item', kind.prize)}" if kind.prize else ""
    count = f"{quest.progress}/{kind.count}" * (kind.count > 1)
    card = card._replace(
        details=" · ".join(filter(None, (subject_of(scene, quest), count))),
        paragraphs=[*card.paragraphs, Paragraph(pay, GOLD)],
    )
    is_taken = option.ref == quests.TAKEN
    return (
        card._replace(ribbon=tr("town.give_up"), trim=palette.TEXT_SECONDARY) if is_taken else card
    )
