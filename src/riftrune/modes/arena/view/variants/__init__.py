"""The picture, HUD and sounds of variants."""
