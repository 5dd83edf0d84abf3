"""How the goals are seen and heard."""
