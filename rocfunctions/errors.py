"""The errors that users are meant to read."""

NOT_ENOUGH_MEMORY = "There is not enough memory for data of this size."


class RocError(ValueError):
    """Input that cannot be used. The message names the cause, the place and what to do."""


class NoAnswerError(RocError):
    """Valid input for which the method has no answer, such as degenerate rating data."""


class UndefinedError(NoAnswerError):
    """One cell of a table that has no value, though others have."""


def internal_fault(cause: object) -> str:
    """The message for a fault that is ours, and not the user's."""
    return f"Internal fault in rocfunctions, please report it: {cause!r:.200}"
