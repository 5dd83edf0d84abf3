"""The picture. It reads the world and its events and changes neither."""
