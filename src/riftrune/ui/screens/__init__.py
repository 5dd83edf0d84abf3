"""One file for each screen. `routes` leads from one to another."""
