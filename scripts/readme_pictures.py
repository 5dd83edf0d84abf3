"""Takes the README's pictures from scenarios: `uv run scripts/readme_pictures.py`."""

import sys
from pathlib import Path

from riftrune.devtools.pictures import save_scenario
from riftrune.devtools.scenario_files import open_scenario

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"

if __name__ == "__main__":
    for source in sorted(PICTURES.glob("*.toml")):
        picture = source.with_suffix(".png")
        session, last_tick, _ = open_scenario(source)
        save_scenario(session, last_tick, (1280, 720), picture)
        print(picture, file=sys.stderr)
