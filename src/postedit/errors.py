"""The one error class whose message is meant for users."""


class PosteditError(Exception):
    """Bad usage or input. The message is one line that names the cause and the remedy."""
