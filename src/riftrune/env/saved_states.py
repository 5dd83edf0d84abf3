"""An environment's state as JSON, for `save_state` and `restore_state`. Nothing in it is run.

A world is stored as a snapshot. Opponents have memories that no check could vouch for, so an
episode with any is stored as the agent's buttons, and played again.
"""

from typing import Annotated, Any, Final

import msgspec
import numpy as np
from msgspec import Meta, Struct, field

from riftrune.content.loader import built_in_catalog
from riftrune.engine.files.formats import NewerVersionError, Versioned, decode_json
from riftrune.engine.system import product
from riftrune.env.actions import BUTTON_BITS
from riftrune.env.arena_episode import LONGEST_FRAMES
from riftrune.env.episode import Episode
from riftrune.env.options import EnvOptions
from riftrune.match import snapshots
from riftrune.match.mode_specs import RULES_VERSION
from riftrune.match.setup import MAX_PLAYERS
from riftrune.sim import buttons
from riftrune.sim.rng import MAX_SEED
from riftrune.sim.validation.ranges import check_ids, require

VERSION: Final = 1
MAX_BYTES: Final = 8 << 20

_Buttons = Annotated[int, Meta(ge=0, le=BUTTON_BITS)]
_Name = Annotated[str, Meta(max_length=100)]
_Word = Annotated[str, Meta(pattern="^[0-9a-f]{1,32}$")]  # of 128 bits


class _Generator(Struct, forbid_unknown_fields=True):
    """NumPy's PCG64, which draws the later episodes."""

    state: _Word
    increment: _Word
    spare: Annotated[int, Meta(ge=0, lt=1 << 32)] | None  # the unused half of a draw


class _Panel(Struct, forbid_unknown_fields=True):
    held: _Buttons
    weapon: _Name  # under the cursor


class SavedState(Versioned, forbid_unknown_fields=True):
    release: _Name
    rules: _Name
    environment: dict[str, Any]
    options: dict[str, _Name | int | None]
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)]
    generator: _Generator
    checksum: _Name
    running: Annotated[list[int], Meta(max_length=MAX_PLAYERS)] = field(default_factory=list)
    panels: Annotated[list[_Panel], Meta(max_length=MAX_PLAYERS)] = field(default_factory=list)
    paid_damage: list[Annotated[int, Meta(ge=0, le=1 << 31)]] = field(default_factory=list)
    world: bytes = b""
    steps: Annotated[list[_Buttons], Meta(max_length=LONGEST_FRAMES)] = field(default_factory=list)


def encode(episode: Episode, rng: np.random.Generator) -> bytes:
    options = episode.options
    saved = SavedState(
        version=VERSION,
        release=product.release(),
        rules=_rules(),
        environment=options.described(),
        options={key: getattr(options, key) for key in options.episode_keys},
        seed=episode.seed,
        generator=_stored_generator(rng),
        checksum=episode.world.checksum(),
        steps=[bits & BUTTON_BITS for bits in episode.history],
    )
    if not episode.opponents:
        saved.running, saved.world = episode.running, snapshots.pack(episode.world)
        saved.paid_damage = episode.paid_damage
        saved.panels = [_Panel(menu.held & BUTTON_BITS, menu.weapon) for menu in episode.menus]
    return msgspec.json.encode(saved)


def decode(data: object) -> SavedState:
    """Raises ValueError."""
    if not isinstance(data, bytes | bytearray | str):
        raise ValueError(f"expected the bytes that save_state returns; found {data!r:.40}")
    if len(data) > MAX_BYTES:
        raise ValueError(f"is larger than the limit of {MAX_BYTES >> 20} MiB")
    try:
        return decode_json(data if isinstance(data, str) else bytes(data), SavedState, VERSION)
    except NewerVersionError as error:
        raise ValueError(f"is of {error}") from None
    except ValueError as error:
        raise ValueError(f"is not as save_state writes it: {error!s:.200}") from None


def episode_of(saved: SavedState, options: EnvOptions, kind: type[Episode]) -> Episode:
    """For an environment with these options. Raises ValueError."""
    if saved.rules != _rules():
        raise ValueError(f"needs the rules and the content of release {saved.release!r}")
    for name, ours in options.described().items():
        if (theirs := saved.environment.get(name)) != ours:
            raise ValueError(f"was saved with {name}={theirs!r:.80}, not {ours!r}")
    options = options.for_episode(saved.options)
    require(options.seat is not None or not options.opponents, "seat")
    episode = kind(options, saved.seed)
    if episode.opponents:
        _play_again(episode, saved.steps)
    else:
        _restore_snapshot(episode, saved)
    if episode.world.checksum() != saved.checksum:
        raise ValueError("is damaged: it does not lead to the world that was saved")
    return episode


def generator_of(saved: SavedState) -> np.random.Generator:
    stored, bits = saved.generator, np.random.PCG64()
    bits.state = {
        "bit_generator": "PCG64",
        # An even increment can repeat one number for ever, and so never end a draw.
        "state": {"state": int(stored.state, 16), "inc": int(stored.increment, 16) | 1},
        "has_uint32": int(stored.spare is not None),
        "uinteger": stored.spare or 0,
    }
    return np.random.Generator(bits)


def _rules() -> str:
    return f"{RULES_VERSION}-{built_in_catalog().digest}"


def _stored_generator(rng: np.random.Generator) -> _Generator:
    if not isinstance(rng.bit_generator, np.random.PCG64):
        raise ValueError("np_random: only NumPy's default generator, PCG64, can be saved")
    state = rng.bit_generator.state
    spare = state["uinteger"] if state["has_uint32"] else None
    return _Generator(f"{state['state']['state']:x}", f"{state['state']['inc']:x}", spare)


def _play_again(episode: Episode, steps: list[int]) -> None:
    for bits in steps:
        require(episode.running, "the number of steps")
        episode.step([bits | buttons.AUTO_LOCK] * episode.options.players)


def _restore_snapshot(episode: Episode, saved: SavedState) -> None:
    require(saved.running == [seat for seat in episode.seats if seat in saved.running], "running")
    require(len(saved.panels) == len(episode.menus), "panels")
    require(len(saved.paid_damage) == len(episode.paid_damage), "paid_damage")
    snapshots.unpack(episode.world, saved.world)
    episode.running, episode.paid_damage = saved.running, saved.paid_damage
    for menu, panel in zip(episode.menus, saved.panels, strict=True):
        check_ids("weapon", filter(None, [panel.weapon]), episode.world.catalog.weapons)
        menu.held, menu.weapon = panel.held, panel.weapon
    episode.attach()
