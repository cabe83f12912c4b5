"""What a course's place in the catalogue says about it."""

from data.catalog import Catalog
from data.courses import Course
from data.rules import AllOf, AnyOf, AtLeast, Check, CourseNeeded, Pattern, Rule, children
from models.complexity.levels import Level

_DEEPEST = 9


def prerequisite_depths(catalog: Catalog) -> dict[str, int]:
    """For each course, the fewest terms of prerequisites that lead up to it."""
    depths = dict.fromkeys(catalog.courses, 0)

    def depth(rule: Rule) -> int | None:
        """None for a clause that says nothing about the way in, such as consent."""
        if isinstance(rule, CourseNeeded):
            needed = catalog.find(rule.course)
            return (
                None
                if needed is None or not needed.listed
                else depths[needed.code] + (not rule.concurrent)
            )
        if isinstance(rule, Pattern):
            return 1
        if isinstance(rule, Check) and rule.kind == "fact":
            return 0
        parts = sorted(part for part in map(depth, children(rule)) if part is not None)
        if not parts or not isinstance(rule, AllOf | AnyOf | AtLeast):
            return None
        if isinstance(rule, AtLeast):
            return parts[min(rule.at_least, len(parts)) - 1]
        return parts[-1] if isinstance(rule, AllOf) else parts[0]

    # Rounds rather than recursion, so that a cycle in the catalogue ends.
    waiting = set(catalog.courses)
    while waiting:
        raised = []
        for code in waiting:
            rule = catalog.courses[code].rules.prerequisite
            found = min((depth(rule) or 0) if rule else 0, _DEEPEST)
            if found > depths[code]:
                depths[code] = found
                raised.append(code)
        waiting = {later for code in raised for later in catalog.unlocks.get(code, ())}
    return depths


def structure_points(course: Course, depth: int) -> int:
    """A point for each year above the first and each term of prerequisites, up to three of each."""
    years = depth if course.level is None else max(course.level // 100 - 1, 0)
    return min(years, 3) + min(depth, 3)


def level_from_structure(course: Course, depth: int) -> Level:
    if course.level is None and not depth:
        return "medium"
    points = structure_points(course, depth)
    return "low" if points < 2 else "medium" if points < 4 else "high"
