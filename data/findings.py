"""Lines of the import report."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Finding:
    """Something that did not stop the import, and that a person may want to correct."""

    kind: str
    """A short heading shared by findings of one sort, such as "Clause not understood"."""
    subject: str
    """The course, student or file concerned."""
    detail: str = ""
