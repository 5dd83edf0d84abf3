"""Boss behaviour: choosing moves, rage and armour, movement and volleys."""
