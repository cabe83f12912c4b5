"""What a student says about themselves. It shapes their lists and never their record."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from data.catalog import Catalog
from data.codes import code_key, tidy
from data.errors import InvalidInputError
from data.prose.wording import listed
from data.records import Profile
from data.storage.profiles import load_profile, replace_profile, restore_profile
from tools.context import Context
from tools.declaration import tool
from tools.results import Arguments, Card, Result

_MOST_ENTRIES = 200
_LABELS = {
    "interests": "Interests",
    "goals": "Goals",
    "dislikes": "Dislikes",
    "liked": "More like these",
    "dismissed": "Not for me",
    "self_reported": "Self-reported courses",
}
_ADDED = {
    "interests": "I have added {} to your interests.",
    "goals": "I have noted your goal: {}.",
    "dislikes": "I have added {} to your dislikes.",
    "liked": "I will look for more like {}.",
    "dismissed": "I will stop suggesting {}.",
    "self_reported": "I have noted {} as self-reported.",
}
_OPPOSITES = {
    "interests": "dislikes",
    "dislikes": "interests",
    "liked": "dismissed",
    "dismissed": "liked",
}
_UNOFFICIAL = (
    "Your official record and its grades are unchanged: only the registrar can change them."
)

Entries = Annotated[
    list[Annotated[str, StringConstraints(max_length=200)]], Field(max_length=_MOST_ENTRIES)
]


class UpdateProfileArguments(Arguments):
    interests: Entries = []
    """Topics to add."""
    goals: Entries = []
    """Career or study goals to add."""
    dislikes: Entries = []
    """Topics to steer away from."""
    liked: Entries = []
    """Course codes or opportunity ids to see more like."""
    dismissed: Entries = []
    """Course codes or opportunity ids not to suggest again."""
    self_reported: Entries = []
    """Courses taken that the transcript lacks."""
    difficulty_preference: Literal["low", "medium", "high"] | None = None
    background_level: Literal["beginner", "intermediate", "advanced"] | None = None
    forget: Entries = []
    """Entries to remove, from whichever list holds them."""
    clear: bool = False
    """Empty the profile."""
    undo: bool = False
    """Take back the latest change, before making any other."""


class UpdatedProfile(Result):
    profile: Profile
    changed: bool

    def cards(self) -> list[Card]:
        facts = {label: "; ".join(getattr(self.profile, name)) for name, label in _LABELS.items()}
        facts["Preferred difficulty"] = self.profile.difficulty_preference or ""
        facts["Background"] = self.profile.background_level or ""
        facts = {label: value for label, value in facts.items() if value}
        return [Card(title="What you have told me", facts=facts)] if facts else []


def _spelled(catalog: Catalog, name: str, entry: str) -> str:
    if name in ("interests", "goals", "dislikes"):
        return tidy(entry)
    if name != "self_reported" and entry in catalog.opportunities:
        return entry
    return catalog.course(entry).code


def _remove(profile: Profile, name: str, entry: str) -> list[str]:
    entries: list[str] = getattr(profile, name)
    found = [each for each in entries if code_key(each) == code_key(entry)]
    setattr(profile, name, [each for each in entries if each not in found])
    return found


def _add(context: Context, profile: Profile, name: str, entries: list[str]) -> list[str]:
    catalog, said, added = context.catalog, [], []
    attempts = {attempt.course: attempt for attempt in context.record.attempts}
    for entry in dict.fromkeys(_spelled(catalog, name, each) for each in entries if tidy(each)):
        if name == "self_reported" and (attempt := attempts.get(entry)):
            grade = f"with the grade {attempt.grade}" if attempt.grade else "without a grade"
            said.append(f"{entry} is already on your transcript, {grade}.")
            continue
        if name in _OPPOSITES:
            _remove(profile, _OPPOSITES[name], entry)
        held = getattr(profile, name)
        if code_key(entry) not in map(code_key, held):
            held.append(entry)
        if len(held) > _MOST_ENTRIES:
            raise InvalidInputError(f"{_LABELS[name]} is full. Ask me to forget an entry first.")
        opportunity = catalog.opportunities.get(entry) if name in ("liked", "dismissed") else None
        added.append(opportunity.title if opportunity else entry)
    return [_ADDED[name].format(listed(added, "and")), *said] if added else said


def _apply(context: Context, profile: Profile, arguments: UpdateProfileArguments) -> list[str]:
    """Changes the profile in place, and says what was done."""
    said = []
    for entry in arguments.forget:
        found = [each for name in _LABELS for each in _remove(profile, name, entry)]
        said.append(f"I have forgotten {found[0]}." if found else f"I had no note of {entry}.")
    for name in _LABELS:
        said += _add(context, profile, name, getattr(arguments, name))
    if arguments.self_reported:
        said.append(_UNOFFICIAL)
    if level := arguments.difficulty_preference:
        profile.difficulty_preference = level
        said.append(f"I have noted that you prefer courses of {level} difficulty.")
    if background := arguments.background_level:
        profile.background_level = background
        said.append(f"I have noted your background as {background}.")
    return said


def _recital(profile: Profile) -> str:
    parts = [
        f"{label}: {listed(entries, 'and')}."
        for name, label in _LABELS.items()
        if (entries := getattr(profile, name))
    ]
    if profile == Profile():
        return "You have not told me any interests, goals or dislikes yet."
    return " ".join(["This is what you have told me.", *parts])


@tool()
def update_profile(context: Context, arguments: UpdateProfileArguments) -> UpdatedProfile:
    """Remember, show or forget interests, goals, dislikes and self-reported courses."""
    student, said = context.record.id, []
    with context.database.write() as session:
        # Read under the write lock, so that two changes at once both count.
        first = before = load_profile(session, student)
        if arguments.undo:
            restored = restore_profile(session, student)
            said.append("I have undone that." if restored else "There is nothing to undo.")
            before = restored or before
        profile = Profile() if arguments.clear else before.model_copy(deep=True)
        if arguments.clear:
            said.append("I have cleared your profile.")
        said += _apply(context, profile, arguments)
        if profile != before:
            replace_profile(session, student, before, profile)
    return UpdatedProfile(
        summary=" ".join(said) or _recital(profile),
        notes=['Say "undo" to take this back.'] if profile != before else [],
        profile=profile,
        changed=profile != first,
    )
