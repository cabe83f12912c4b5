"""A second reading of the rules, by brute force over a college's plain data.

It imports nothing from Cairn, so that a mistake there cannot hide itself here.
"""

from itertools import combinations

from tests.models.degree.colleges import JUNIOR, POINTS

TOP = POINTS["A"]


def first_code(college, code):
    return college.twins.get(code, code)


def held(college, current=True):
    """The points held in each passed course. With `current`, those in progress end with an A."""
    found = {}
    for code, _, grade in sorted(college.attempts, key=lambda x: (x[1][-4:], x[1][0] == "F")):
        code = first_code(college, code)
        if (grade == "" and current) or grade == "TR":
            found[code] = TOP
        elif grade in POINTS and college.retakes == "replace":
            found[code] = POINTS[grade]
        elif grade in POINTS:
            found[code] = max(found.get(code, 0), POINTS[grade])
    return {code: points for code, points in found.items() if points > 0}


def matches(college, selector, code):
    if isinstance(selector, dict):
        return selector["attribute"] in college.areas[code]
    return code.startswith(selector.rstrip("x*"))


def allows(college, rule, before, beside):
    if "course" in rule:
        enough = before.get(rule["course"], 0) >= POINTS[rule.get("min_grade", "D")]
        return enough or (rule.get("concurrent", False) and rule["course"] in beside)
    if "standing" in rule:
        return sum(college.credits[code] for code in before) >= JUNIOR
    if "pattern" in rule:
        return any(matches(college, rule["pattern"][0], code) for code in before)
    parts = rule.get("all") or rule.get("any") or rule["of"]
    needed = len(parts) if "all" in rule else rule.get("at_least", 1)
    return sum(allows(college, part, before, beside) for part in parts) >= needed


def term_faults(college, season, courses, before):
    faults = []
    if sum(college.credits[code] for code in courses) > college.limit:
        faults.append("over the limit")
    if len(set(courses)) < len(courses):
        faults.append("a course twice")
    for code in courses:
        if season not in college.seasons[code]:
            faults.append(f"{code} does not run in {season}")
        if before.get(code, 0) >= POINTS["C"]:
            faults.append(f"{code} is passed already")
        if code in college.rules and not allows(college, college.rules[code], before, courses):
            faults.append(f"{code} lacks a prerequisite")
        if any(code in x and {*x} <= {*before, *courses} for x in college.exclusions):
            faults.append(f"{code} is excluded")
    return faults


def _fills(college, group, some):
    credits = sum(college.credits[code] for code in some)
    for limit in group.get("limits", ()):
        limited = [college.credits[code] for code in some if code in limit["from"]]
        if len(limited) > limit.get("courses", len(limited)):
            return False
        credits -= max(0, sum(limited) - limit.get("credits", credits))
    return len(some) >= group.get("courses", 0) and credits >= group.get("credits", 0)


def _meeting(college, requirement, free):
    if requirement.get("resident"):
        moved = {first_code(college, code) for code, _, grade in college.attempts if grade == "TR"}
        free = {code: points for code, points in free.items() if code not in moved}
    return _ways(college, requirement, free, POINTS[requirement.get("min_grade", "D")])


def _ways(college, group, free, least):
    """Every set of free courses that would meet a group."""
    if isinstance(group, str):
        return [{group}] if free.get(group, 0) >= least else []
    if "from" in group:
        pool = [
            code
            for code, points in free.items()
            if points >= least and any(matches(college, each, code) for each in group["from"])
        ]
        return [
            set(some)
            for size in range(1, 4 + len(group.get("limits", ())))
            for some in combinations(pool, size)
            if _fills(college, group, some)
        ]
    parts, found = group.get("all") or group["any"], []
    for chosen in combinations(parts, len(parts) if "all" in group else group.get("choose", 1)):
        ways = [set()]
        for part in chosen:
            ways = [a | b for a in ways for b in _ways(college, part, free, least) if not a & b]
        found += ways
    return found


def most_met(college, passed):
    def best(requirements, free):
        if not requirements:
            return 0
        first, *rest = requirements
        ways = _meeting(college, first, passed if first["shares"] else free)
        if first["shares"]:
            return bool(ways) + best(rest, free)
        left = ({x: y for x, y in free.items() if x not in way} for way in ways)
        return max([best(rest, free), *(1 + best(rest, each) for each in left)])

    return best(college.program["requirements"], passed)


def _completions(college, program, passed):
    """For each way to meet a program, the courses that its unshared requirements then count."""
    found = {frozenset()}
    for requirement in program["requirements"]:
        ways = _meeting(college, requirement, passed)
        ways = [set()] * bool(ways) if requirement["shares"] else ways
        found = {used | way for used in found for way in ways if not used & way}
    return found


def graduates(college, passed):
    if sum(college.credits[code] for code in passed) < college.program.get("credits", 0):
        return False
    if not college.minor:
        return most_met(college, passed) == len(college.program["requirements"])
    [(unit, most)] = college.minor["overlap"].items()
    majors = _completions(college, college.program, passed)
    return any(
        sum(college.credits[code] if unit == "credits" else 1 for code in major & minor) <= most
        for minor in (_completions(college, college.minor, passed) if majors else ())
        for major in majors
    )


def plan_faults(college, plan):
    """`plan` is a list of term labels with their courses."""
    passed, faults = held(college), []
    for label, codes in plan:
        courses = [first_code(college, code) for code in codes]
        faults += term_faults(college, label.split()[0], courses, passed)
        passed = passed | dict.fromkeys(courses, TOP)
    return faults + ([] if graduates(college, passed) else ["does not graduate"])


def fewest_terms(college, most=10):
    """By trying every schedule in every term; None where none graduates."""
    states = {frozenset(held(college).items())}
    for terms in range(most + 1):
        if any(graduates(college, dict(state)) for state in states):
            return terms
        season = ("Spring", "Fall")[terms % 2]
        for before in map(dict, list(states)):
            choices = [x for x in college.credits if before.get(x, 0) < POINTS["C"]]
            for size in range(1, college.limit // 2 + 1):
                for courses in combinations(choices, size):
                    if not term_faults(college, season, courses, before):
                        states.add(frozenset((before | dict.fromkeys(courses, TOP)).items()))
    return None
