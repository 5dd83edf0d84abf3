"""What the Arena, training and the tutorial share: fighters against each other on one floor."""
