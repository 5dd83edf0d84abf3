"""What the game says, in the player's language. The texts are in `packs/base/`."""
