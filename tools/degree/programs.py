"""Finds a program as a person names it."""

import re

from rapidfuzz import fuzz

from data.catalog import Catalog
from data.errors import InvalidInputError, NotFoundError
from data.programs import Program
from data.prose.wording import listed
from models.degree.audit import gpa_standings
from models.degree.transcript import Transcript

_MOST_LISTED = 12
_ASIDES = frozenset({"a", "an", "the", "my", "in", "of", "degree", "program", "programme"})


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.casefold()) if word not in _ASIDES]


def current_versions(transcript: Transcript) -> list[Program]:
    """Every program, as of the student's catalogue year."""
    catalog = transcript.catalog
    codes = dict.fromkeys(program.code for program in catalog.programs)
    return [x for code in codes if (x := catalog.find_program(code, transcript.catalog_year))]


def find_program(transcript: Transcript, name: str, new: bool = False) -> Program:
    """By code, by name, or by its words: `stats minor`, `economics`, `my minor`.

    Where the words fit several, a declared one is meant, unless the question is about a `new` one.
    """
    if exact := transcript.catalog.find_program(name, transcript.catalog_year):
        return exact
    words, found = _words(name), []
    for program in current_versions(transcript):
        own = _words(f"{program.name} {program.code} {program.kind}")
        if words and all(any(_alike(word, other) for other in own) for word in words):
            found.append(program)
    likely = [program for program in found if (program in transcript.programs) != new]
    majors = [program for program in found if program.kind == "major"]
    for narrowed in (found, likely, majors):
        if len(narrowed) == 1:
            return narrowed[0]
    if found:
        raise InvalidInputError(f"Which do you mean: {_names(found, 'or')}?")
    raise NotFoundError(f'I have no program called "{name[:60]}". {on_file(transcript.catalog)}')


def _alike(word: str, other: str) -> bool:
    shortened = len(word) > 3 and other.startswith(word.removesuffix("s"))
    return shortened or fuzz.ratio(word, other) >= 85


def _names(programs: list[Program], conjunction: str) -> str:
    names = list(dict.fromkeys(f"{program.name} ({program.code})" for program in programs))
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED:] = [f"{len(names) - _MOST_LISTED} more"]
    return listed(names, conjunction)


def on_file(catalog: Catalog) -> str:
    if not catalog.programs:
        return "No program's requirements have been imported: they go in programs/*.yaml."
    return f"The programs on file are {_names(list(catalog.programs), 'and')}."


def undescribed(transcript: Transcript) -> list[str]:
    """A caution for each declared program whose requirements the catalogue lacks."""
    unknown = (x for x in transcript.record.programs if not transcript.catalog.find_program(x))
    return [f"The requirements of {name} are not on file, so it is left out." for name in unknown]


def none_declared(transcript: Transcript) -> str:
    """Why there is nothing to audit or plan, and what to do."""
    if not transcript.catalog.programs:
        return on_file(transcript.catalog)
    opening = " ".join(undescribed(transcript)) or "You have not declared a program."
    return f"{opening} Name one and I will check it. {on_file(transcript.catalog)}"


def declaring(transcript: Transcript, program: Program, keep_current: bool = False) -> Transcript:
    """The student after declaring a program. A new major takes the place of the old one."""
    if program in transcript.programs:
        return transcript
    replaces = program.kind != "minor" and not keep_current
    kept = [x.code for x in transcript.programs if not (replaces and x.kind == program.kind)]
    return transcript.declaring([*kept, program.code])


def low_gpas(transcript: Transcript) -> list[str]:
    """Sentences without their opening "Your"."""
    return [
        f"{each.name} is below the {each.minimum:.2f} that {program.name} requires."
        for program in transcript.programs
        for each in gpa_standings(transcript, program)
        if each.low
    ]


def titled(programs: tuple[Program, ...]) -> str:
    return listed([program.name for program in programs])
