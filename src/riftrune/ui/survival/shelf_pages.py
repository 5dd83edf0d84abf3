"""The pages on which a loadout is bought and chosen, and the one that shows it in a run."""

from riftrune.career import loadout
from riftrune.career.run_record import BEST
from riftrune.career.workshop import Workshop
from riftrune.devices.menu import Action
from riftrune.modes.coop.loadout import EQUIPPED_CARDS, repeated
from riftrune.modes.survival.state import Survivor
from riftrune.sim.perks import Card, Skill, Upgrade
from riftrune.ui.game import Game
from riftrune.ui.survival.page import ShelfPage
from riftrune.ui.survival.shelf import Item
from riftrune.view.hud.numbers import abbreviated
from riftrune.view.hud.survival.facts import Fact, modifier_facts


class WorkshopPage(ShelfPage):
    columns = 4
    prompts = ("confirm", "buy"), ("y", "refund")

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._workshop = Workshop(game.home.progress, self.catalog)

    def items(self) -> list[Item]:
        return [self._item(upgrade) for upgrade in self.catalog.upgrades.values()]

    def press(self, action: Action) -> None:
        upgrade = self.catalog.upgrades[self.shelf.item.id]
        if action == "confirm":
            self.answer(self._workshop.buy(upgrade), "craft")
        elif action == "y":
            self.answer(self._workshop.refund(upgrade), "menu_back")
        super().press(action)

    def hint(self) -> str:
        return self.game.words("armoury.hint.workshop")

    def _item(self, upgrade: Upgrade) -> Item:
        words, shop = self.game.words, self._workshop
        level, price = shop.levels[upgrade.id], shop.price(upgrade)
        now, then = (
            modifier_facts(words, self.catalog, repeated(upgrade.modifiers, at))
            for at in (level, level + (price is not None))
        )
        if price is not None and len(now) == len(then):
            then = [Fact(b.label, f"{a.value} → {b.value}") for a, b in zip(now, then, strict=True)]
        can_buy = price is not None and price <= shop.shards
        status = "full" if price is None else "price" if can_buy else "lacking"
        return Item(
            upgrade.id,
            words.name("upgrade", upgrade.id),
            words("armoury.max") if price is None else f"◆ {price}",
            words("armoury.level", level=level, levels=upgrade.levels),
            then,
            words(f"armoury.{status}", price=price, lacking=(price or 0) - shop.shards),
            is_lit=can_buy,
            pips=(level, upgrade.levels),
        )


class CardsPage(ShelfPage):
    prompts = (("confirm", "equip"),)

    def items(self) -> list[Item]:
        progress = self.game.home.progress
        owned, worn = progress.marks(loadout.CARDS), loadout.equipped(progress, self.catalog)
        cards = self.catalog.cards.values()
        return [self._item(card, card.id in owned, card.id in worn) for card in cards]

    def press(self, action: Action) -> None:
        if action == "confirm":
            progress = self.game.home.progress
            self.answer(loadout.toggle(progress, self.catalog, self.shelf.item.id), "menu_join")
        super().press(action)

    def hint(self) -> str:
        worn = len(loadout.equipped(self.game.home.progress, self.catalog))
        key = "armoury.hint.cards_full" if worn == EQUIPPED_CARDS else "armoury.hint.cards"
        return self.game.words(key, worn=worn, most=EQUIPPED_CARDS)

    def _item(self, card: Card, is_owned: bool, is_worn: bool) -> Item:
        words, feat, needed = self.game.words, card.earned_by.feat, card.earned_by.at_least
        best = self.game.home.progress.peak(BEST + feat)
        goal = words(f"feat.{'first' if needed == 1 else 'goal'}.{feat}", needed=needed)
        if is_owned:
            return self.card_item(card)._replace(
                caption=words("armoury.equipped") * is_worn,
                status=words("armoury.earned", goal=goal),
                is_lit=is_worn,
            )
        return self.card_item(card)._replace(
            status=words("armoury.to_earn", goal=goal, best=abbreviated(words, best)),
            is_dim=True,
            share=min(1, best / max(1, needed)),
        )


class UltimatePage(ShelfPage):
    columns = 3
    prompts = (("confirm", "choose"),)

    def items(self) -> list[Item]:
        brought = loadout.loadout_of(self.game.home.progress, self.catalog)
        caption = self.game.words("armoury.equipped")
        return [
            item._replace(caption=caption, is_lit=True) if item.id == brought.ultimate else item
            for item in (self.ultimate_item(name, brought, {}) for name in self.catalog.ultimates)
        ]

    def press(self, action: Action) -> None:
        if action == "confirm":
            loadout.choose_ultimate(self.game.home.progress, self.shelf.item.id)
            self.answer(True, "menu_join")
        super().press(action)

    def hint(self) -> str:
        return self.game.words("armoury.hint.ultimate")


class BuildPage(ShelfPage):
    """In a run, nothing can be changed."""

    columns = 7

    def __init__(self, game: Game, survivor: Survivor) -> None:
        super().__init__(game)
        self._survivor = survivor

    def items(self) -> list[Item]:
        words, catalog, brought = self.game.words, self.catalog, self._survivor.loadout
        ultimate = self.ultimate_item(brought.ultimate, brought, self._survivor.skills)
        cards = (self.card_item(catalog.cards[name]) for name in brought.cards)
        skills = self._survivor.skills.items()
        return [
            ultimate._replace(caption=words("armoury.tab.ultimate"), is_lit=True),
            *(card._replace(caption=words("armoury.card"), is_lit=True) for card in cards),
            *(self._skill_item(catalog.skills[name], level) for name, level in skills),
        ]

    def hint(self) -> str:
        return self.game.words("armoury.hint.build")

    def _skill_item(self, skill: Skill, level: int) -> Item:
        words = self.game.words
        return Item(
            skill.id,
            words.name("skill", skill.id),
            f"{level}/{skill.levels}",
            words.name("about_skill", skill.id),
            modifier_facts(words, self.catalog, repeated(skill.modifiers, level)),
            words("armoury.level", level=level, levels=skill.levels),
        )
