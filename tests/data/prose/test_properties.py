from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from data import rules
from data.prose.prerequisites import parse_prerequisites, read_sentences, sentences_of
from data.prose.vocabulary import Vocabulary
from data.prose.wording import in_words

CODES = ["AB 101", "AB 102", "CD 201", "CD 202", "EF 301"]
RECORDS = [set(each) for size in range(len(CODES) + 1) for each in combinations(CODES, size)]

courses = st.sampled_from(CODES).map(lambda code: rules.CourseNeeded(course=code))
trees = st.recursive(
    courses,
    lambda parts: st.one_of(
        st.lists(parts, min_size=2, max_size=3).map(lambda x: rules.AllOf(all=tuple(x))),
        st.lists(parts, min_size=2, max_size=3).map(lambda x: rules.AnyOf(any=tuple(x))),
    ),
    max_leaves=8,
)
PIECES = [
    *CODES, "103", "and", "or", ",", ";", ".", "/", "(", ")", "(a)", "(b)", "one of", "two of",
    "either", "both", "the following:", "C or better in", "with a grade of B", "such as",
    "credit or concurrent registration in", "may be taken concurrently", "is recommended",
    "preferably", "consent of instructor", "equivalent", "junior standing", "an audition", "not",
    "6 credits from", "any 200-level AB course", "Nursing majors", "Corequisite:", "including",
]  # fmt: skip
jumbles = st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join)


def holds(rule, passed):
    """Whether the courses alone meet a rule: no clause for a person is taken as met."""
    if isinstance(rule, rules.CourseNeeded):
        return rule.course in passed
    met = [holds(part, passed) for part in rules.children(rule)]
    if isinstance(rule, rules.AtLeast):
        return sum(met) >= rule.at_least
    return all(met) if isinstance(rule, rules.AllOf) else any(met)


def written(rule, style):
    if isinstance(rule, rules.CourseNeeded):
        return rule.course
    parts = [
        f"({written(part, style)})" if rules.children(part) else part.course
        for part in rules.children(rule)
    ]
    word, opening = ("and", "all of") if isinstance(rule, rules.AllOf) else ("or", "one of")
    return {
        "words": f" {word} ".join(parts),
        "commas": f"{', '.join(parts[:-1])}, {word} {parts[-1]}",
        "lists": f"{opening} {', '.join(parts)}",
    }[style]


@settings(max_examples=150)
@given(trees, st.sampled_from(["words", "commas", "lists"]))
def test_a_written_tree_is_read_back_with_the_same_meaning(tree, style):
    read = parse_prerequisites(written(tree, style))
    assert all(holds(read, record) == holds(tree, record) for record in RECORDS)


@given(
    trees, st.sampled_from(["{} and an audition", "{}; a portfolio", "{}. Must be 21 or older."])
)
def test_a_clause_for_a_person_is_never_dropped(tree, template):
    read = parse_prerequisites(template.format(f"({written(tree, 'words')})"))
    assert not holds(read, set(CODES))


@given(st.permutations(CODES), st.lists(st.sampled_from(["and", "or"]), min_size=4, max_size=4))
def test_unbracketed_words_never_admit_whom_the_usual_precedence_would_refuse(codes, joints):
    text = codes[0] + "".join(f" {x} {code}" for x, code in zip(joints, codes[1:], strict=True))
    read = parse_prerequisites(text)
    options = [set(option.split(" and ")) for option in text.split(" or ")]
    assert all(any(x <= record for x in options) for record in RECORDS if holds(read, record))


@settings(max_examples=300)
@given(jumbles)
def test_every_course_named_ends_up_in_the_rule_or_the_notes(text):
    reading = read_sentences(sentences_of(text), Vocabulary(), "AB")
    kept = " ".join([*reading.notes, reading.rule.model_dump_json() if reading.rule else ""])
    assert all(code in kept for code in CODES if f" {code} " in f" {text} ")


@settings(max_examples=200)
@given(st.one_of(jumbles, st.text(max_size=60)))
def test_any_text_gives_a_rule_that_can_be_stored_and_worded(text):
    rule = parse_prerequisites(text)
    if rule is not None:
        assert TypeAdapter(rules.Rule).validate_json(rule.model_dump_json()) == rule
        assert in_words(rule)
