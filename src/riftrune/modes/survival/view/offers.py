"""Lays out and draws the offer of each local player who is choosing."""

from functools import partial
from math import sin
from typing import Final, NamedTuple

from riftrune.engine.render.canvas import Canvas
from riftrune.engine.render.colors import BLACK, CLEAR, fade
from riftrune.engine.render.font import fitted
from riftrune.engine.render.frame import HEIGHT, WIDTH, Point, Rect
from riftrune.modes.survival.menu_input import BANISH, REROLL, SurvivalMenuInput
from riftrune.modes.survival.rules.builds import offers
from riftrune.modes.survival.rules.builds.drafting import OFFERED
from riftrune.modes.survival.rules.builds.offers import Banish, Pick, Reroll, Skip, Token
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.modes.survival.rules.state import Survivor
from riftrune.modes.survival.view import boon_preview, build_slots, chest_reveal, offer_card
from riftrune.presentation import palette
from riftrune.presentation.effects.one_shots import ease_out
from riftrune.presentation.hud import widgets
from riftrune.presentation.hud.layout import Scene
from riftrune.presentation.hud.widgets import Key
from riftrune.presentation.palette import COMBO_ACTIVE
from riftrune.sim import buttons
from riftrune.sim.commands import Command

_FOOT: Final = 30  # the height of the prompts, and of the build
_DEAL_FRAMES: Final = 12
_COMMANDS: Final[dict[Token, Command]] = {
    "rerolls": Reroll(),
    "skips": Skip(),
    "banishments": Banish(0),  # the menu puts in the card under its cursor
}


class TokenButton(NamedTuple):
    token: Token
    left: int
    rect: Rect


def offer_rect(scene: Scene, player: int) -> Rect:
    """The room for a person's cards. Online the fight goes on, so they leave its middle free."""
    people, scale = scene.layout.people, scene.layout.scale
    if len(people) == 1 and survival_of(scene.world).setup.online:
        return Rect(250, 420, 780, 290)
    if len(people) == 1:
        width, height = min(1200, 560 + 420 * scale), 440 + 120 * scale
        return Rect((WIDTH - width) / 2, (HEIGHT - height) / 2 + 6, width, height)
    row, column = divmod(people.index(player), 2)
    if len(people) == 2:
        return Rect(14 + column * WIDTH / 2, 120, WIDTH / 2 - 28, 480)
    return Rect(14 + column * WIDTH / 2, 8 + row * HEIGHT / 2, WIDTH / 2 - 28, HEIGHT / 2 - 16)


def card_rects(scene: Scene, player: int, count: int) -> list[Rect]:
    left, top, width, height = offer_rect(scene, player)
    gap, head, places = width / 50, _head_height(scene, height), max(OFFERED, count)
    each, foot = (width - (places - 1) * gap) / places, _FOOT * (1 + _shows_build(scene))
    left += (places - count) * (each + gap) / 2
    return [
        Rect(left + n * (each + gap), top + head, each, height - head - foot) for n in range(count)
    ]


def token_buttons(scene: Scene, player: int) -> list[TokenButton]:
    """Those that the player has any of, in the right part of the prompts' row."""
    world, state = scene.world, survival_of(scene.world).state
    if offers.reward_of(state.survivors[player]).kind == "chest":
        return []
    counts = [(token, offers.tokens_left(world, state, player, token)) for token in offers.TOKENS]
    counts = [(token, count) for token, count in counts if count]
    left, top, width, height = offer_rect(scene, player)
    each, y = width * 0.22, top + height - _FOOT + 5
    left += width - each * len(counts)
    return [
        TokenButton(token, count, Rect(left + n * each + 6, y, each - 6, _FOOT - 6))
        for n, (token, count) in enumerate(counts)
    ]


def command_at(scene: Scene, player: int, at: Point) -> Command | None:
    count = len(survival_of(scene.world).state.survivors[player].offer)
    places: list[tuple[Rect, Command]] = [
        (rect, Pick(number)) for number, rect in enumerate(card_rects(scene, player, count))
    ]
    places += [(button.rect, _COMMANDS[button.token]) for button in token_buttons(scene, player)]
    return next((command for rect, command in places if rect.holds(at)), None)


def draw(canvas: Canvas, scene: Scene, player: int, survivor: Survivor) -> None:
    age, menus = survivor.choice_frames, scene.style.menus_of(player, SurvivalMenuInput)
    reward, room = offers.reward_of(survivor), offer_rect(scene, player)
    is_chest, tokens = reward.kind == "chest", token_buttons(scene, player)
    if is_chest:
        chest_reveal.draw(canvas, room, age, len(survivor.offer))
    shows = survivor.offer, survivor.picks, reward, build_slots.key_of(survivor)
    key = shows, tokens, menus.is_on_skip, _is_tapping(scene, player)
    frame = scene.drawings.get(("offer", player), key, partial(_frame, scene, player, survivor))
    canvas.extend(frame, opacity=min(1.0, (age + 1) / _DEAL_FRAMES))
    has_cursor = age >= offers.DEALING_FRAMES and not (is_chest or menus.is_on_skip)
    for number, rect in enumerate(card_rects(scene, player, len(survivor.offer))):
        since = age + 1 - (offers.prize_frame(number) if is_chest else 3 * number)
        dealt = ease_out(max(0.0, since) / _DEAL_FRAMES)
        is_chosen = has_cursor and number == menus.card_of(survivor)
        label = "" if is_chest else scene.style.looks[player].shortcut(number)
        option, is_lit = survivor.offer[number], is_chosen or is_chest
        draw_card = partial(offer_card.draw, scene, player, option, label, rect, is_lit)
        face = scene.drawings.get(("offer", player, number), (shows, is_lit), draw_card)
        dx = (room.centre[0] - rect.centre[0]) * (1 - dealt) * is_chest
        dy = 40 * (1 - dealt) - 5 * is_chosen
        canvas.extend(face, dx, dy, dealt)
        if option.kind == "boon" and since > 0:
            picture = offer_card.picture_rect(rect._replace(left=rect.left + dx, top=rect.top + dy))
            boon_preview.draw(canvas, scene, picture, option.id, since, option.rank, dealt)
        if is_chosen:
            rim, glow = widgets.paler(scene.color_of(player), 0.3), 13 + 3 * sin(scene.now / 9)
            canvas.rect(*rect._replace(top=rect.top + dy), CLEAR, rim, 2.6, glow, 8)
    if survival_of(scene.world).setup.online:
        length = room.width * max(0.0, 1 - age / offers.ONLINE_CHOICE_FRAMES)
        canvas.box(room.centre[0], room.top + room.height + 2, length, 3, COMBO_ACTIVE, glow=4)


def _is_tapping(scene: Scene, player: int) -> bool:
    return bool(scene.style.menus_of(player, SurvivalMenuInput).taps.blocked & buttons.B)


def _shows_build(scene: Scene) -> bool:
    """Online, one person's HUD stays, and shows it."""
    return len(scene.layout.people) > 1 or not survival_of(scene.world).setup.online


def _head_height(scene: Scene, height: float) -> float:
    return 40 + 34 * scene.layout.scale if height > 500 else 40


def _frame(scene: Scene, player: int, survivor: Survivor, canvas: Canvas) -> None:
    """All but the cards."""
    _draw_heading(canvas, scene, player, survivor)
    left, top, width, height = offer_rect(scene, player)
    if _shows_build(scene):
        catalog, length = scene.world.catalog, min(width, 640)
        groups = build_slots.skill_groups(catalog, survivor)
        groups += build_slots.boon_groups(catalog, survivor)
        row = Rect(left + (width - length) / 2, top + height - 2 * _FOOT + 4, length, _FOOT - 2)
        widgets.capsule(canvas, row)
        inside = row._replace(left=row.left + 14, width=length - 20)
        build_slots.draw_row(canvas, scene.style.tr, scene.world.catalog, inside, groups)
    _draw_prompts(canvas, scene, player, survivor)


def _draw_heading(canvas: Canvas, scene: Scene, player: int, survivor: Survivor) -> None:
    tr, look, state = scene.style.tr, scene.style.looks[player], survival_of(scene.world).state
    left, top, width, height = offer_rect(scene, player)
    head, x = _head_height(scene, height), left + width / 2
    title = tr("choice.title", level=max(2, state.level - survivor.picks + 1))
    if survivor.is_rewarded:
        title = tr(f"choice.reward.{offers.reward_of(survivor).kind}")
    if len(scene.layout.people) > 1:
        title = f"{look.name.upper()} · {title}"
    if waiting := survivor.picks + len(survivor.rewards) - 1:
        title += f"  (+{waiting})"
    size, y = fitted(title, head * 0.5, width - 120), top + head * 0.38
    color = look.identity.primary if len(scene.layout.people) > 1 else COMBO_ACTIVE
    canvas.glow(x, y, head, fade(BLACK, 0.9), width / 2 / head)
    core, glow = widgets.paler(color, 0.6), size / 8
    half = canvas.text(x, y, title, size, core, "center", True, glow=glow, rim=color, width=0.6) / 2
    for side in (-1, 1):
        canvas.line(x + side * (half + 18), y, x + side * width / 2, y, color, 2, 5, 0.5, CLEAR)


def _draw_prompts(canvas: Canvas, scene: Scene, player: int, survivor: Survivor) -> None:
    tr, look, tokens = scene.style.tr, scene.style.looks[player], token_buttons(scene, player)
    left, top, width, height = offer_rect(scene, player)
    take = tr("hud.stop_tapping" if _is_tapping(scene, player) else "choice.take")
    prompts: list[str | Key] = [Key(look.label(buttons.B)), take]
    if offers.reward_of(survivor).kind != "chest":
        prompts = [Key("←"), Key("→"), tr("choice.move"), *prompts]
    y, size = top + height - _FOOT / 2 + 2, min(15.0, 13 * scene.layout.scale)
    width = tokens[0].rect.left - left - 6 if tokens else width
    canvas.glow(left + width / 2, y, 24, fade(BLACK, 1.2), min(10, width / 48))
    widgets.phrase(canvas, left + width / 2, y, prompts, size, width, palette.TEXT)
    labels = {"rerolls": look.label(REROLL), "skips": "↓", "banishments": look.label(BANISH)}
    for token, count, rect in tokens:
        is_chosen = token == "skips" and scene.style.menus_of(player, SurvivalMenuInput).is_on_skip
        widgets.capsule(canvas, rect)
        if is_chosen:
            canvas.rect(*rect, CLEAR, widgets.paler(scene.color_of(player), 0.3), 2.2, 8, 12)
        words: list[str | Key] = [Key(labels[token]), f"{tr(f'choice.token.{token}')} ×{count}"]
        widgets.phrase(canvas, *rect.centre, words, size * 0.92, rect.width - 14, palette.TEXT)
