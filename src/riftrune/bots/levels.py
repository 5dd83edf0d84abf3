"""How well each level of bot plays."""

from typing import Literal

BotLevel = Literal["beginner", "normal", "expert", "master"]
