"""Fuzzes the handshake and every decoder of network input, under caps on memory and time.

`PYTHONPATH=tests uv run tests/online/fuzz_network.py [--cases N] [--seed N] [NAME ...]`, on Linux.
"""

import argparse
import faulthandler
import gc
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from pathlib import Path

from support import network_fuzz

from riftrune.match.mode_specs import warm_up_all

MORE_MEMORY_BYTES = 1 << 30  # beyond what the loaded game takes
CASE_SECONDS = 5  # of processor time
STUCK_SECONDS = 300  # in compiled code, which no signal interrupts


def used_bytes():
    return int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()


def too_slow(*_):
    raise TimeoutError(f"a case took over {CASE_SECONDS} s")


def run(name, cases, seed):
    """Returns whether nothing was found."""
    outcomes, counts, slowest = network_fuzz.outcomes(name, seed), Counter(), 0.0
    start, cap = time.process_time(), resource.getrlimit(resource.RLIMIT_AS)[0]
    for case in range(cases):
        if case % 100 == 0:
            faulthandler.dump_traceback_later(STUCK_SECONDS, exit=True)
        if used_bytes() > cap - MORE_MEMORY_BYTES // 2:
            gc.collect()  # the fuzzers throw whole games away faster than Python notices
        signal.setitimer(signal.ITIMER_PROF, CASE_SECONDS)
        began = time.process_time()
        try:
            counts[next(outcomes)] += 1
        except Exception:
            print(
                f"{name}: case {case} of seed {seed} failed\n{traceback.format_exc()}", flush=True
            )
            return False
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
        slowest = max(slowest, time.process_time() - began)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(
        f"{name}: {cases} cases in {time.process_time() - start:.0f} s, the slowest "
        f"{slowest * 1000:.0f} ms, peak {peak} MiB; {dict(counts.most_common())}",
        flush=True,
    )
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(network_fuzz.FUZZERS))
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.names) - set(network_fuzz.FUZZERS):
        parser.error(f"no such fuzzer: {', '.join(sorted(unknown))}")
    warm_up_all()
    network_fuzz.overheard()
    gc.freeze()
    resource.setrlimit(resource.RLIMIT_AS, (used_bytes() + MORE_MEMORY_BYTES,) * 2)
    signal.signal(signal.SIGPROF, too_slow)
    passed = [
        run(name, options.cases, options.seed) for name in options.names or network_fuzz.FUZZERS
    ]
    sys.exit(0 if all(passed) else 1)


if __name__ == "__main__":
    main()
