"""Formats a length of time for the screens."""


def format_duration(seconds: int) -> str:
    """As 4:05, or as 1:04:05 from an hour on."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
