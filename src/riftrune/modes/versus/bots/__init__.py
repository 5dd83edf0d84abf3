"""The bot that fights other fighters."""
