"""Takes the README's pictures from bot matches: `uv run scripts/readme_pictures.py`."""

import sys
from pathlib import Path

from riftrune.content.loader import built_in_catalog
from riftrune.devtools.pictures import save_scenario
from riftrune.match.scenario import load_scenario

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"

if __name__ == "__main__":
    for source in sorted(PICTURES.glob("*.toml")):
        picture = source.with_suffix(".png")
        save_scenario(load_scenario(source, built_in_catalog()), (1280, 720), picture)
        print(picture, file=sys.stderr)
