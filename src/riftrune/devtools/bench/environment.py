"""How fast the agents' environment steps, beside PettingZoo's Knights Archers Zombies."""

from contextlib import closing
from importlib import import_module
from statistics import median
from time import get_clock_info, perf_counter, process_time
from typing import Any, Final

import numpy as np

from riftrune.devtools.bench.timing import milliseconds, summary
from riftrune.engine.errors import MissingSystemError
from riftrune.env import BUTTONS, parallel_env
from riftrune.sim.kernels.warm_up import warm_up

STEPS: Final = 20_000
# The environments take turns, so that a change in the machine's load meets them alike.
TURN_STEPS: Final = 1000
BASELINE_SHARE: Final = 10  # it is slower, and so takes one step for this many
MATCHES_PER_PROCESS: Final = 32
_BASELINE: Final = "pettingzoo.butterfly.knights_archers_zombies.knights_archers_zombies"


class Runner:
    """Steps an environment with random actions. Resets are timed; drawing the actions is not."""

    def __init__(self, env: Any) -> None:
        self.agent_steps = 0
        self.samples: list[float] = []  # a step's seconds for each agent in it
        self._cpu_seconds = 0.0
        self._env = env
        for seed, agent in enumerate(env.possible_agents):
            env.action_space(agent).seed(seed)
        env.reset(seed=1)

    @property
    def rate(self) -> float:
        return self.agent_steps / max(self._cpu_seconds, get_clock_info("process_time").resolution)

    def run(self, steps: int) -> None:
        env = self._env
        spaces = {agent: env.action_space(agent) for agent in env.possible_agents}
        drawn = [{agent: space.sample() for agent, space in spaces.items()} for _ in range(steps)]
        cpu_start = process_time()
        for actions in drawn:
            start = perf_counter()
            if not env.agents:
                env.reset()
            agents = len(env.agents)  # those who are out do not count
            env.step(actions)
            self.samples.append((perf_counter() - start) / agents)
            self.agent_steps += agents
        self._cpu_seconds += process_time() - cpu_start


def vector_rate(processes: int, match_steps: int) -> float:
    """Agent steps a second by the clock, for two agents a match and so many steps a process."""
    import gymnasium

    agents = 2 * MATCHES_PER_PROCESS * processes
    envs = gymnasium.make_vec("riftrune/Arena-v0", agents, players=2, processes=processes)
    with closing(envs):
        rng, steps = np.random.default_rng(1), max(1, match_steps // MATCHES_PER_PROCESS)
        untimed = steps // 5  # in which the workers load their kernels
        drawn = rng.integers(0, 2, (untimed + steps, agents, len(BUTTONS)), np.int8)
        envs.reset(seed=1)
        for actions in drawn[:untimed]:
            envs.step(actions)
        start = perf_counter()
        for actions in drawn[untimed:]:
            envs.step(actions)
        return agents * steps / (perf_counter() - start)


def bench_env(count: int | None) -> dict[str, float]:
    """Both with their default arguments, which for Riftrune are two agents and one frame a step."""
    try:
        ours, skipping = Runner(parallel_env()), Runner(parallel_env(frame_skip=4))
        theirs = Runner(import_module(_BASELINE).parallel_env())
    except ModuleNotFoundError as error:
        raise MissingSystemError(str(error)) from None
    warm_up()
    steps = count or STEPS
    for done in range(0, steps, TURN_STEPS):
        turn = min(TURN_STEPS, steps - done)
        ours.run(turn)
        skipping.run(max(1, turn // 4))
        theirs.run(max(1, turn // BASELINE_SHARE))
    from riftrune.env.vector_env import usable_cores

    return summary(ours.samples, milliseconds(median(theirs.samples))) | {
        "steps_per_s": round(ours.rate),
        "baseline_per_s": round(theirs.rate),
        "speedup": round(ours.rate / theirs.rate, 1),
        "skip_4_per_s": round(skipping.rate),
        "vector_per_s": round(vector_rate(1, steps)),
        "all_cores_per_s": round(vector_rate(usable_cores(), steps)),
        "cores": usable_cores(),
    }
