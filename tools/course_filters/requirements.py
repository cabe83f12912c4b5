"""Filters on prerequisites, categories and degree requirements."""

from data.errors import InvalidInputError, NotFoundError
from data.prose.wording import listed
from models.degree.audit import Audit
from models.degree.blueprint import blueprint
from models.degree.transcript import Transcript
from models.search.words import catalog_words, closest_names, stems_of, words_of
from tools.context import Context
from tools.course_filters.selection import CourseFilters, Selection

_ANY_ATTRIBUTE = ({"gen", "ed"}, {"gened"}, stems_of("general education"), stems_of("breadth"))

_WHOLE_PROGRAM: tuple[set[str], ...] = (
    {"major"},
    {"minor"},
    stems_of("degree"),
    {"program"},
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
    if filters.required or (context.selected and _means_required(filters.requirement)):
        _still_required(context, selection)
    # Students do not tell a category from a requirement, so each name is tried as both.
    for name, finders in (
        (filters.attribute, (_with_attribute, _counting_towards)),
        (filters.requirement, (_counting_towards, _with_attribute)),
    ):
        if name and not (context.selected and _means_required(name)):
            found = next(filter(None, (find(context, name) for find in finders)), None)
            if found is None:
                raise NotFoundError(_no_such_category(context, name))
            selection.keep(found[1].__contains__, after=f"counting towards {found[0]}")


def _means_required(name: str | None) -> bool:
    return stems_of(name or "") - {"my"} == stems_of("required")


def _still_required(context: Context, selection: Selection) -> None:
    audit = Audit(context.derived(Transcript))
    if not audit.programs:
        raise InvalidInputError("No major of yours is on file, so I can't tell what is required.")
    selection.keep(audit.named.__contains__, after="that your degree still calls for")
    left = [x for each in audit.programs for x in each.requirements if x.status == "left"]
    pools = [x for x in left if not all(slot.course for slot, _ in x.open_slots())]
    choices = [x for x in left if x not in pools and not all(sure for _, sure in x.open_slots())]
    selection.notes += [f"{each.name} needs only {each.left}." for each in choices]
    if pools:
        names = listed([each.name for each in pools])
        selection.notes.append(f"You also have courses of your own choice left in {names}.")


def _with_attribute(context: Context, name: str) -> tuple[str, set[str]] | None:
    words, wanted = catalog_words(context.catalog), _category(name)
    known, stated = words.attributes, words.stated_categories
    if stems_of(name) in _ANY_ATTRIBUTE and (known or stated):
        return "general education", set[str]().union(*known.values(), *stated.values())
    # Descriptions can tell apart what the attributes lump together, such as life sciences.
    names = closest_names(wanted, known | stated)
    if not names:
        return None
    if attributes := [each for each in names if each in known]:
        return listed(attributes, "or"), set[str]().union(*map(known.__getitem__, attributes))
    return names[0] if len(names) == 1 else name, set[str]().union(*map(stated.__getitem__, names))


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
    known = [*dict.fromkeys((*catalog_words(context.catalog).attributes, *requirements))]
    hint = f"Try one of: {', '.join(known[:20])}." if known else "Search by topic instead."
    return f'No requirement or category is called "{name[:40]}". {hint}'
