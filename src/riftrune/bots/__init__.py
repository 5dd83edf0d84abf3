"""What any bot needs: perception, path finding, choice of moves and button output."""
