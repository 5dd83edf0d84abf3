"""How rivals look and sound in a fight."""
