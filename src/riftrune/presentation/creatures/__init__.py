"""Enemies and bosses as figures. `data/` describes them, in the notation of `shapes` and `rig`."""
