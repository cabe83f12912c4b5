"""One answer for each question that is asked about a course."""

from tools.course_answers.entry import EntryAnswers
from tools.course_answers.history import HistoryAnswers


class Answers(EntryAnswers, HistoryAnswers):
    """Has a method for each aspect of `describe_course`, which gives its summary."""
