"""A process that plays one shard of a vector environment, and the handle by which it is called.

It is started as a program and not by `multiprocessing`: forking is unsafe beside a trainer's
threads, and spawning would run the user's script again. Only its parent holds its pipes.
"""

import os
import pickle
import subprocess
import sys
import traceback
from contextlib import suppress
from typing import Any, Final

from riftrune.env.shard import Shard

_EXIT_SECONDS: Final = 5
_PROGRAM: Final = (
    "import signal, sys; signal.signal(signal.SIGINT, signal.SIG_IGN); "  # Ctrl+C is the parent's
    f"sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
)
# The workers already fill the cores.
_ONE_THREAD: Final = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")


class Worker:
    def __init__(self, shard: Shard) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-c", _PROGRAM, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | _ONE_THREAD,
        )
        assert self._process.stdin and self._process.stdout
        self._requests, self._replies = self._process.stdin, self._process.stdout
        self._is_reply_due = False
        self._write(shard)

    def send(self, method: str, *arguments: object) -> None:
        """Have it call a method of its shard."""
        if self._is_reply_due:  # the last call failed elsewhere, or was interrupted
            self._read()
        self._write((method, arguments))
        self._is_reply_due = True

    def receive(self) -> Any:
        """What that method returned. Raises what it raised."""
        if isinstance(reply := self._read(), Exception):
            raise reply
        return reply

    def close(self) -> None:
        with suppress(OSError):
            self._requests.close()
        self._replies.close()
        try:
            self._process.wait(_EXIT_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _write(self, message: object) -> None:
        try:
            self._requests.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
            self._requests.flush()
        except OSError:
            raise self._failure() from None

    def _read(self) -> object:
        try:
            reply = pickle.load(self._replies)
        except (EOFError, pickle.UnpicklingError):
            raise self._failure() from None
        self._is_reply_due = False
        return reply

    def _failure(self) -> RuntimeError:
        self.close()
        return RuntimeError(f"a worker process has ended with status {self._process.returncode}")


def serve() -> None:
    """Answer requests until the parent closes the pipes, or ends."""
    requests, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # so that nothing printed gets among the replies
    with suppress(EOFError, OSError, pickle.UnpicklingError), replies:
        shard = pickle.load(requests)
        while True:
            method, arguments = pickle.load(requests)
            try:
                reply = getattr(shard, method)(*arguments)
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                reply = error
            replies.write(pickle.dumps(reply, pickle.HIGHEST_PROTOCOL))
            replies.flush()
