"""A trained policy as plain data: the weights of a small network, in a JSON file."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Annotated, Final, Literal

import msgspec
import numpy as np
import xxhash
from msgspec import Meta, Struct
from numpy.typing import ArrayLike, NDArray

from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import unknown
from riftrune.engine.files import atomic
from riftrune.engine.files.formats import NewerVersionError, Versioned, decode_json
from riftrune.engine.files.guards import FileKind, check_replaceable
from riftrune.env.actions import ACTIONS, BUTTONS, MAX_FRAME_SKIP, ActionKind
from riftrune.env.layout import FIELDS, FIRST_SIZE

VERSION: Final = 2
MAX_BYTES: Final = 16 << 20
MAX_LAYERS: Final = 8
MAX_WIDTH: Final = 1024
MAX_WEIGHT: Final = 1e6  # so small that no sum can overflow

_POLICY: Final = FileKind("a policy", rb'\s*\{.*"layers"\s*:\s*\[\s*\{\s*"(weights|biases)"')
_Row = Annotated[
    list[Annotated[float, Meta(ge=-MAX_WEIGHT, le=MAX_WEIGHT)]],
    Meta(min_length=1, max_length=MAX_WIDTH),
]


class _Layer(Struct, forbid_unknown_fields=True):
    weights: Annotated[list[_Row], Meta(max_length=MAX_WIDTH)]
    biases: _Row


class PolicyFile(Versioned, forbid_unknown_fields=True):
    layers: Annotated[list[_Layer], Meta(min_length=1, max_length=MAX_LAYERS)]
    activation: Literal["tanh", "relu"] = "tanh"
    frame_skip: Annotated[int, Meta(ge=1, le=MAX_FRAME_SKIP)] = 1
    weapon: str | None = None
    actions: ActionKind = "buttons"
    crafting: bool = False


class Policy:
    """It never changes, so copies of an environment share it."""

    def __init__(self, data: bytes) -> None:
        """Raises ValueError, with the place and the cause."""
        file = _decode(data)
        weapons = built_in_catalog().weapons
        if file.weapon is not None and file.weapon not in weapons:
            raise ValueError(unknown("weapon", file.weapon, weapons))
        self._inputs = _check_shapes(file)
        # A network of release 0.1.0, where Y did nothing and holding X always opened the panel.
        self.is_first_release = self._inputs == FIRST_SIZE
        self.crafting = file.crafting or self.is_first_release
        self.actions = file.actions
        self.digest = xxhash.xxh3_64_hexdigest(data)
        self.frame_skip = file.frame_skip
        self.weapon = file.weapon
        self._is_tanh = file.activation == "tanh"
        self._layers = [(np.array(each.weights), np.array(each.biases)) for each in file.layers]

    def __deepcopy__(self, memo: object) -> "Policy":
        return self

    def act(self, observation: NDArray[np.float32], rng: np.random.Generator) -> object:
        """The last layer gives each button's log-odds, or each discrete action's logit."""
        *hidden, (last_weights, last_biases) = self._layers
        values = observation[: self._inputs].astype(np.float64)
        for weights, biases in hidden:
            values = weights @ values + biases
            values = np.tanh(values) if self._is_tanh else np.maximum(values, 0)
        logits = last_weights @ values + last_biases
        if self.actions == "discrete":
            return np.argmax(logits + rng.gumbel(size=len(ACTIONS)))
        return logits > rng.logistic(size=len(BUTTONS))


def save_policy(
    path: str | PathLike[str],
    layers: Iterable[tuple[ArrayLike, ArrayLike]],
    *,
    activation: str = "tanh",
    frame_skip: int = 1,
    weapon: str | None = None,
    actions: str = "buttons",
    crafting: bool = False,
) -> None:
    """Write a network that plays in the Arena. A layer is weights[out][in] and biases[out]."""
    plain = [{"weights": _plain(weights), "biases": _plain(biases)} for weights, biases in layers]
    head = {"activation": activation, "frame_skip": frame_skip, "weapon": weapon}
    head |= {"actions": actions, "crafting": crafting}
    data = msgspec.json.encode({"version": VERSION, **head, "layers": plain}, enc_hook=_plain)
    Policy(data)
    check_replaceable(Path(path), _POLICY)
    atomic.write(Path(path), data)


def _plain(numbers: ArrayLike) -> object:
    return np.asarray(numbers).tolist()


def _decode(data: bytes) -> PolicyFile:
    if len(data) > MAX_BYTES:
        raise ValueError(f"a policy may have {MAX_BYTES >> 20} MiB at most")
    try:
        return decode_json(data, PolicyFile, VERSION)
    except NewerVersionError as error:
        raise ValueError(f"a policy of {error}") from None
    except ValueError as error:
        raise ValueError(f"not a policy as save_policy writes it: {error!s:.200}") from None


def _check_shapes(file: PolicyFile) -> int:
    """Returns the number of the first layer's inputs."""
    first_rows = file.layers[0].weights
    size = inputs = FIRST_SIZE if first_rows and len(first_rows[0]) == FIRST_SIZE else len(FIELDS)
    choices, what = (ACTIONS, "action") if file.actions == "discrete" else (BUTTONS, "button")
    for number, layer in enumerate(file.layers):
        outputs = len(choices) if layer is file.layers[-1] else len(layer.biases)
        if len(layer.biases) != outputs:
            raise ValueError(f"layers[{number}].biases: expected {outputs}, one for each {what}")
        if [len(row) for row in layer.weights] != [inputs] * outputs:
            raise ValueError(f"layers[{number}].weights: expected {outputs} rows of {inputs}")
        inputs = outputs
    return size
