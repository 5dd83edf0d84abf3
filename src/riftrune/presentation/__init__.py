"""The picture and sound that all modes share. They read the world and never change it."""
