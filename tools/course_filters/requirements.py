"""Filters on prerequisites, categories and degree requirements."""

from data.errors import NotFoundError
from data.prose.wording import listed
from models.degree.blueprint import blueprint
from models.degree.transcript import Transcript
from models.search.words import Words, closest_names, stems_of, words_of
from tools.context import Context
from tools.course_filters.selection import CourseFilters, Selection

_ANY_ATTRIBUTE = ({"gen", "ed"}, {"gened"}, stems_of("general education"), stems_of("breadth"))

_WHOLE_PROGRAM: tuple[set[str], ...] = (
    {"major"},
    {"minor"},
    stems_of("degree"),
    {"program"},
    stems_of("required"),
    set(),
)


def by_rules(context: Context, filters: CourseFilters, selection: Selection) -> None:
    catalog, courses = context.catalog, context.catalog.courses
    if filters.no_prerequisites:
        words = "with no prerequisites"
        selection.keep(lambda code: not courses[code].rules.prerequisite, after=words)
    if filters.requires:
        earlier = catalog.course(filters.requires).code
        later = set(catalog.unlocks.get(earlier, ()))
        selection.keep(later.__contains__, after=f"building on {earlier}")
    # Students do not tell a category from a requirement, so each name is tried as both.
    for name, finders in (
        (filters.attribute, (_with_attribute, _counting_towards)),
        (filters.requirement, (_counting_towards, _with_attribute)),
    ):
        if name:
            found = next(filter(None, (find(context, name) for find in finders)), None)
            if found is None:
                raise NotFoundError(_no_such_category(context, name))
            selection.keep(found[1].__contains__, after=f"counting towards {found[0]}")


def _with_attribute(context: Context, name: str) -> tuple[str, set[str]] | None:
    known = context.campus.derived(Words).attributes
    every = stems_of(name) in _ANY_ATTRIBUTE
    names = known if every else closest_names(_category(name), known)
    codes = {x for x, each in context.catalog.courses.items() if {*each.attributes} & {*names}}
    return ("general education" if every else listed(names, "or"), codes) if names else None


def _category(name: str) -> str:
    generic = {"gen", "ed", "gened", "requirement", "requirements", "my"}
    return " ".join(word for word in words_of(name) if word not in generic)


def _counting_towards(context: Context, name: str) -> tuple[str, set[str]] | None:
    catalog, wanted = context.catalog, _category(name)
    own = context.derived(Transcript).programs if context.selected else ()
    for programs in (own, catalog.programs):
        slots = [
            (program, requirement, each)
            for program in programs
            for requirement, each in zip(
                program.requirements, blueprint(catalog, program).slots_by_requirement, strict=True
            )
        ]
        names = closest_names(wanted, (requirement.name for _, requirement, _ in slots))
        chosen = [each for _, requirement, each in slots if requirement.name in names]
        if not names:
            whole = (
                programs is own and bool(words_of(name)) and stems_of(name) not in _ANY_ATTRIBUTE
            )
            if whole and stems_of(wanted) in _WHOLE_PROGRAM:
                names = [x.name for x in own if (x.kind == "minor") == (wanted == "minor")]
            else:
                names = closest_names(wanted, (program.name for program in programs))
            chosen = [x for program, each, x in slots if program.name in names and not each.shares]
        if names:
            return listed(names, "or"), {x for each in chosen for slot in each for x in slot.codes}
    return None


def _no_such_category(context: Context, name: str) -> str:
    programs = context.derived(Transcript).programs if context.selected else ()
    requirements = (each.name for program in programs for each in program.requirements)
    known = [*dict.fromkeys((*context.campus.derived(Words).attributes, *requirements))]
    hint = f"Try one of: {', '.join(known[:20])}." if known else "Search by topic instead."
    return f'No requirement or category is called "{name[:40]}". {hint}'
