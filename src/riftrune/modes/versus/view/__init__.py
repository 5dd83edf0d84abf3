"""The picture, HUD and music of a fight between players."""
