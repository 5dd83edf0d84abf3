"""Arena: fighters against each other, round by round."""
