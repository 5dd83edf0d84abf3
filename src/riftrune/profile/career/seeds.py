"""Makes a run's seed as text (random or daily), and turns such a text into a number."""

import hashlib
import re
import secrets
import unicodedata
from datetime import UTC, datetime

from riftrune.sim.rng import MAX_SEED


def random_seed() -> str:
    return str(10**7 + secrets.randbelow(9 * 10**7))


def daily_seed(now: datetime | None = None) -> str:
    """Today's date in UTC, so that everyone has the same one."""
    return (now or datetime.now(UTC)).astimezone(UTC).date().isoformat()


def is_daily(seed: str) -> bool:
    return bool(re.fullmatch(r"\d{4}-\d\d-\d\d", seed, re.ASCII))


def number_of(seed: str) -> int:
    """A number is itself, as for `--seed`. In other texts, letter case and spacing do not count."""
    plain = " ".join(unicodedata.normalize("NFKC", seed).casefold().split())
    if re.fullmatch(r"\d{1,19}", plain, re.ASCII) and int(plain) <= MAX_SEED:
        return int(plain)
    digest = hashlib.sha256(plain.encode(errors="replace")).digest()
    return int.from_bytes(digest[:8]) & MAX_SEED
