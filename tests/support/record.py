"""Records the checksums anew, and adds new names to the list of promises. It removes none.

PYTHONPATH=tests python -m support.record
"""

import json

from support import masher, promises, survival_masher, tavern_masher

MASHERS = {"checksums": masher, "run_checksums": survival_masher, "tavern_checksums": tavern_masher}

if __name__ == "__main__":
    for file, mode in MASHERS.items():
        checksums = json.dumps({name: mode.checksum(name) for name in mode.RECORDED}, indent=2)
        (promises.FIXTURES / "scenarios" / f"{file}.json").write_bytes(f"{checksums}\n".encode())
    promises.LIST.write_bytes(promises.as_text(promises.listed() | promises.todays()).encode())
