"""Lets a student read the profile that the ranker holds of them."""

from data.storage.enrichments import load_enrichments
from models.enrichment.students import SourcedProfile, request_for, student_profile
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result

_SOURCES = {
    "student": "in your own words",
    "language model": "written by the local language model from your course titles",
    "data": "worked out from your transcript",
}


class ShowProfileArguments(Arguments):
    pass


class ProfileResult(Result, SourcedProfile):
    def cards(self) -> list[Card]:
        return [
            Card(
                title=name.replace("_", " ").capitalize(),
                subtitle=_SOURCES[self.sources[name]],
                text=(value if isinstance(value, str) else "; ".join(value)) or "None yet",
            )
            for name, value in self.profile
        ]


def own_profile(context: Context) -> SourcedProfile:
    with context.database.read() as session:
        replies = load_enrichments(session, request_for(context.catalog, context.record).key)
    return student_profile(context.catalog, context.record, replies)


@tool()
def show_profile(context: Context, arguments: ShowProfileArguments) -> ProfileResult:
    """The goals, fields, background and preferred difficulty on file, and who wrote each."""
    found = own_profile(context)
    return ProfileResult.model_construct(
        summary="This is how Cairn sees you. Whatever you say about yourself replaces its guess.",
        profile=found.profile,
        sources=found.sources,
    )
