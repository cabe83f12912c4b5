"""Expected failures. Each message says what to do next and is safe to show to the caller."""


class CairnError(Exception):
    """Base of every failure that users see as one plain message."""


class InvalidInputError(CairnError):
    """A file, argument or message cannot be used as given."""


class NotFoundError(CairnError):
    """A course, student or other named thing does not exist."""


class AccessDeniedError(CairnError):
    """The caller may not see or change this."""


class UnavailableError(CairnError):
    """Something needed has not been set up, or is not running."""
