"""Shows a player's wins of the evening, in the lobby and on the score screen."""

from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.presentation import palette
from riftrune.presentation.hud import icons
from riftrune.screens.evening import EveningScore
from riftrune.screens.looks import profile_of
from riftrune.screens.roster import Participant
from riftrune.screens.screen import ProfileServices


def evening_score(services: ProfileServices, who: Participant) -> EveningScore:
    return services.evening.of(who, profile_of(services, who))


def draw_tally(services: ProfileServices, painter: Painter, rect: Rect, who: Participant) -> None:
    """One line, as wide as `rect`."""
    score, tr, y = evening_score(services, who), services.tr, rect.top + rect.height / 2
    ink = palette.COMBO_ACTIVE if score.wins else MUTED
    text = tr("tally.line", wins=score.wins, played=score.played)
    if score.streak > 1:
        text += f" · {tr('tally.streak', number=score.streak)}"
    x = rect.left + rect.width / 2 + 13
    width = painter.text(x, y, text, 15, ink, rect.width - 30, "center")
    trophy = icons.icons_of(services.catalog)["trophy"]
    icons.draw(painter.canvas, x - width / 2 - 16, y, 18, trophy, ink)


def draw_on_card(services: ProfileServices, painter: Painter, card: Rect, who: Participant) -> None:
    if (score := evening_score(services, who)).played:
        x, y, ink = card.left + 34, card.top + 116, palette.COMBO_ACTIVE if score.wins else MUTED
        icons.draw(painter.canvas, x, y, 26, icons.icons_of(services.catalog)["trophy"], ink)
        painter.text(x, y + 32, str(score.wins), 22, ink, 48, "center", bold=True)
