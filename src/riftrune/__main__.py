"""Runs the `riftrune` command for `python -m riftrune`."""

from riftrune.cli.main import main

if __name__ == "__main__":
    main()
