"""Seeded random colleges as plain data, and their import files."""

import json
import random
from dataclasses import dataclass, replace

POINTS = {"A": 4.0, "B": 3.0, "C": 2.0, "D": 1.0, "F": 0.0}
JUNIOR = 12
NOW = "Fall 2030"


@dataclass
class College:
    credits: dict
    rules: dict
    seasons: dict
    twins: dict
    """Second code to first."""
    exclusions: list
    areas: dict
    program: dict
    attempts: list
    """Course, term and grade."""
    limit: int
    retakes: str
    minor: dict | None = None

    def files(self):
        codes = {code: code for code in self.credits} | self.twins
        courses = ["code,title,credits,same_as,excludes,attributes"]
        for code, first in codes.items():
            others = [b if a == first else a for a, b in self.exclusions if first in (a, b)]
            cells = self.twins.get(code, ""), ";".join(others), ";".join(self.areas[first])
            courses.append(f"{code},Topic,{self.credits[first]},{','.join(cells)}")
        offered = [
            f"{code},{season} {year}"
            for code, seasons in self.seasons.items()
            for season in seasons
            for year in (2029, 2030)
        ]
        institution = {
            "current_term": NOW,
            "seasons": ["Spring", "Fall"],
            "credits_per_term": {"min": 0, "max": self.limit},
            "standing": {"junior": JUNIOR},
            "retakes": self.retakes,
            "overrides": {code: self.rules[x] for code, x in codes.items() if x in self.rules},
        }
        attempts = [f"S,{','.join(attempt)}" for attempt in self.attempts]
        minor = {"programs/minor.yaml": json.dumps(self.minor)} if self.minor else {}
        return minor | {
            "institution.yaml": json.dumps(institution),
            "courses.csv": "\n".join(courses),
            "offerings.csv": "\n".join(["course,term", *offered]),
            "programs/major.yaml": json.dumps(self.program),
            "students.csv": f"student,program\nS,MAJ{';MIN' * bool(minor)}\n",
            "transcripts.csv": "\n".join(["student,course,term,grade", *attempts]),
        }


def _rule(rng, earlier, depth=0):
    kind = rng.random()
    if depth < 2 and kind < 0.4:
        parts = [_rule(rng, earlier, depth + 1) for _ in range(rng.choice((2, 2, 3)))]
        return rng.choice(({"all": parts}, {"any": parts}, {"at_least": 2, "of": parts}))
    if kind > 0.93:
        return {"standing": "junior"}
    if kind > 0.86:
        return {"pattern": [f"{rng.choice(('ORE', 'TIN'))} 1xx"], "courses": 1}
    extras = rng.choice(({}, {}, {}, {"concurrent": True}, {"min_grade": "C"}))
    return {"course": rng.choice(earlier)} | extras


def _requirement(rng, codes, number):
    named = rng.sample(codes, 4)
    body = rng.choice(
        (
            {"all": named[:1]},
            {"all": [named[0], {"any": named[1:3]}]},
            {"any": named[:3], "choose": rng.choice((1, 2))},
            {"courses": rng.choice((1, 2)), "from": named},
            {"credits": rng.choice((3, 6)), "from": [{"attribute": rng.choice(("Arts", "Lab"))}]},
            {"credits": rng.choice((4, 6)), "from": [f"{rng.choice(('ORE', 'TIN'))} *"]},
        )
    )
    grade = {"min_grade": "C"} if rng.random() < 0.2 else {}
    return {"name": f"Part {number}", "shares": rng.random() < 0.25} | body | grade


def college(seed, size=14, taken=4, requirements=3):
    rng = random.Random(seed)
    codes = [f"{rng.choice(('ORE', 'TIN'))} {101 + 300 * at // size}" for at in range(size)]
    credits = {code: rng.choice((2, 3, 3, 3, 4)) for code in codes}
    twins = {"ZIP 900": rng.choice(codes)}
    rules = {
        code: _rule(rng, codes[:at])
        for at, code in enumerate(codes)
        if at > 2
        if rng.random() < 0.6
    }
    attempts = []
    for code in rng.sample(codes[: max(taken, size // 2)], rng.randint(0, taken)):
        code = "ZIP 900" if twins["ZIP 900"] == code and rng.random() < 0.5 else code
        attempts.append((code, "Fall 2029", rng.choice("ABBCDDFW")))
        if rng.random() < 0.25:
            attempts.append((code, *rng.choice((("Spring 2030", rng.choice("ABD")), (NOW, "")))))
    if rng.random() < 0.5:
        attempts.append((rng.choice(codes), NOW, ""))
    parts = [_requirement(rng, codes, number) for number in range(rng.randint(2, requirements))]
    total = {"credits": sum(credits.values()) // 2} if rng.random() < 0.6 else {}
    return College(
        credits=credits,
        rules=rules,
        seasons={
            code: rng.choice((["Fall"], ["Spring"], *[["Fall", "Spring"]] * 2))
            if at
            else ["Fall", "Spring"]
            for at, code in enumerate(codes)
        },
        twins=twins,
        exclusions=[tuple(rng.sample(codes[size // 2 :], 2))] if rng.random() < 0.5 else [],
        areas={code: [x for x in ("Arts", "Lab") if rng.random() < 0.45] for code in codes},
        program={"code": "MAJ", "name": "Major", "requirements": parts} | total,
        attempts=list(dict.fromkeys(attempts)),
        limit=rng.choice((6, 7, 9, 12)),
        retakes=rng.choice(("average", "replace")),
    )


def strict_college(seed, **sizes):
    """With limits within its pools, residency, transfer credit and a minor of limited overlap."""
    world, rng = college(seed, **sizes), random.Random(-seed)
    codes = list(world.credits)

    def stricter(requirement):
        extras = {"resident": True} if rng.random() < 0.3 else {}
        if "from" in requirement:
            in_credits = "credits" in requirement and rng.random() < 0.6
            amount = {"credits": rng.choice((1, 3, 4))} if in_credits else {"courses": 1}
            extras["limits"] = [amount | {"from": rng.sample(codes, len(codes) // 2)}]
        return requirement | extras

    tries = [world.twins.get(code, code) for code, _, _ in world.attempts]
    attempts = [
        (code, term, "TR" if grade == "B" and tries.count(first) == 1 else grade)
        for (code, term, grade), first in zip(world.attempts, tries, strict=True)
    ]
    pool = {"name": "Any", "shares": False, "credits": 6, "from": ["ORE *", "TIN *"]}
    minor = {
        "code": "MIN",
        "name": "Minor",
        "kind": "minor",
        "overlap": rng.choice(({"courses": 0}, {"courses": 1}, {"credits": 3})),
        "requirements": [pool, _requirement(rng, codes, 9)][: rng.randint(1, 2)],
    }
    requirements = list(map(stricter, world.program["requirements"]))
    program = world.program | {"requirements": requirements}
    return replace(world, program=program, attempts=attempts, minor=minor)
