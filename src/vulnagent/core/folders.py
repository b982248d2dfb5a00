"""Where the program keeps files between runs."""

from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    return user_cache_path("vulnagent", appauthor=False)
