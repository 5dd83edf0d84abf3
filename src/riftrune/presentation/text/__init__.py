"""What the game says, in English and German: one folder of TOML files for each language."""
