"""The sound: a synthesiser, the music and a mixer."""
