"""The replay list, the replay viewer and the video export."""
