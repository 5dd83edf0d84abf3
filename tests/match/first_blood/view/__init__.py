"""How the mode is seen and heard."""
