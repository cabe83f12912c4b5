"""How a failure is told to the caller and to the log."""

import logging
import traceback

from data.errors import AccessDeniedError, CairnError, NotFoundError, UnavailableError
from tools.accounts.sign_in import ThrottledError

UNEXPECTED = "Something went wrong on Cairn's side. Please try again."

_STATUSES = {ThrottledError: 429, AccessDeniedError: 403, NotFoundError: 404, UnavailableError: 503}


def status_of(error: CairnError) -> int:
    return next((code for kind, code in _STATUSES.items() if isinstance(error, kind)), 422)


def explain_failure(error: Exception) -> str:
    """What the caller may be told. A fault is logged without its text, which may quote a record."""
    if isinstance(error, CairnError):
        return str(error)
    frames = "".join(traceback.format_tb(error.__traceback__))
    logging.getLogger("cairn").error("Unexpected %s\n%s", type(error).__name__, frames)
    return UNEXPECTED
