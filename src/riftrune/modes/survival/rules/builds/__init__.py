"""What a survivor is made of: a character, skills and boons, and the offers that bring them."""
