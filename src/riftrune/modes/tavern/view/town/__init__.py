"""The picture and the sound of the town, and of gold."""
