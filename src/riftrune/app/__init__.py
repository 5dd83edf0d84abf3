"""The application: its window loop, screen stack, router and main menu."""
