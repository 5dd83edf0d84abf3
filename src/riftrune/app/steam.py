"""What the game does for Steam on every screen."""

from typing import TYPE_CHECKING

from riftrune.app import routes
from riftrune.profile.career.goals import achievements_in
from riftrune.sim.units import FPS

if TYPE_CHECKING:
    from riftrune.app.game import Game
    from riftrune.online.steam.client import Steam


def serve(game: "Game", steam: "Steam") -> None:
    steam.tick()
    if game.ticks % FPS == 1:
        steam.achievements.mirror(achievements_in(game.home.progress))
    if trouble := steam.trouble:
        steam.trouble = None
        game.warn(f"notice.steam.{trouble.reason}", detail=trouble)
    if lobby := steam.invitation:
        steam.invitation = 0
        follow_invitation(game, lobby)


def sign_out(game: "Game", steam: "Steam") -> None:
    steam.achievements.mirror(achievements_in(game.home.progress))
    steam.close()


def follow_invitation(game: "Game", lobby: int) -> None:
    """The player has said yes in Steam, so whatever goes on here ends as if they had quit it."""

    def join() -> None:
        from riftrune.screens.online import routes as online_routes

        online_routes.join_on_steam(game, lobby)

    game.go_home()
    game.hub.seating.clear()
    routes.when_prepared(game, join)
