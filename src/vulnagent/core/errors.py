"""The one error that a user is meant to read."""


class UsageError(Exception):
    """The request cannot be carried out. The message is one line that names the cause."""
