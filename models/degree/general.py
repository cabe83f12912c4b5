"""The requirements that a student can work on before choosing a major."""

import re
from collections import Counter
from collections.abc import Sequence

from data.programs import Having, Program, Requirement

_GENERAL = re.compile(r"(?i)\b(?:gen(?:eral)? ?ed|composition|writing|distribution)")


def is_general(requirement: Requirement) -> bool:
    """General education: a pool of courses with some attribute, or what is named so."""
    pool = requirement.pool
    by_attribute = bool(pool) and all(isinstance(each, Having) for each in pool)
    return by_attribute or bool(_GENERAL.search(requirement.name))


def common_ground(majors: Sequence[Program]) -> tuple[Requirement, ...]:
    """What most of the majors ask alike. Of a single major, its general education."""
    if len(majors) == 1:
        return tuple(filter(is_general, majors[0].requirements))
    asked = Counter(each for major in majors for each in major.requirements)
    return tuple(each for each, times in asked.items() if times > len(majors) / 2)
