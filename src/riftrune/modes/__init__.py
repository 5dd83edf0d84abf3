"""One package per mode. Only a mode changes the match state."""
