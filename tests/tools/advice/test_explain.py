from datetime import date, timedelta

import pytest

from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from tests.tools.advice.test_recommend_courses import codes, recommend
from tools.access import Caller
from tools.campus import Campus
from tools.importing import import_folder
from tools.training import train

ADVISOR = Caller("advisor", "ADV1")


def explain(cairn, student="D1", caller=None, **arguments):
    return cairn.call("explain", arguments, student=student, caller=caller)


def test_a_student_gets_words_and_an_advisor_also_the_figures(shared_demo):
    first = recommend(shared_demo, "D1").items[0]
    plain, figures = explain(shared_demo), explain(shared_demo, caller=ADVISOR)
    assert (plain.course, plain.outcome, plain.place) == (first.course, "shown", 1)
    assert first.reason in plain.summary and plain.examples and plain.what_would_change
    assert plain.score is None and all(part.value is None for part in plain.parts)
    assert sum(part.value for part in figures.parts) == pytest.approx(first.score)
    assert figures.score == first.score and "ranking" in figures.versions


def test_every_course_in_the_catalogue_has_an_account(shared_demo):
    shown = recommend(shared_demo, "D1", exclude_subjects=["HIST"])
    everything = list(shared_demo.campus.catalog.courses)[::3]
    answers = {x: explain(shared_demo, course=x, list_id=shown.list_id) for x in everything}
    assert {x.outcome for x in answers.values()} >= {"outscored", "ruled_out", "filtered"}
    for code, answer in answers.items():
        assert (answer.outcome == "shown") == (answer.course in codes(shown))
        assert answer.what_would_change and "did not offer" not in answer.summary
        assert answer.outcome != "filtered" or code.startswith("HIST")
        assert answer.outcome != "outscored" or (answer.parts and answer.compared_with)


def test_why_not_names_the_rule(shared_demo):
    recommend(shared_demo, "D1")
    assert "already taking" in explain(shared_demo, course="cs210").summary
    assert "I left out CS 490 because it needs" in explain(shared_demo, course="CS 490").summary


def test_why_not_of_a_recommended_course_first_says_that_it_was(shared_demo):
    third = codes(recommend(shared_demo, "D1"))[2]
    summary = explain(shared_demo, course=third).summary
    assert summary.startswith(f"I recommended {third}: it came third")


def test_a_likeness_is_never_given_as_evidence_against(shared_demo):
    for item in shared_demo.call("match_internships", {"limit": 20}, student="D1").items:
        assert not any(part.evidence for part in item.parts if part.value < 0)


def test_the_leads_of_one_over_another_add_up_to_the_gap(shared_demo):
    upper, *_, lower = recommend(shared_demo, "D1").items
    answer = explain(shared_demo, caller=ADVISOR, course=upper.course, other=lower.course)
    assert answer.summary.startswith(f"{upper.course} came above {lower.course}")
    assert sum(part.lead for part in answer.parts) == pytest.approx(upper.score - lower.score)
    mistaken = explain(shared_demo, course=lower.course, other=upper.course)
    assert mistaken.summary.startswith(f"In fact {upper.course} came above")


def test_an_old_list_is_explained_identically_after_new_grades_and_retraining(demo, write_folder):
    shown = recommend(demo, "D1")
    first, second = codes(shown)[:2]
    questions = [{}, {"course": first, "other": second}]
    questions += [{"course": code} for code in list(demo.campus.catalog.courses)[::9]]

    def answers():
        return [explain(demo, caller=ADVISOR, list_id=shown.list_id, **each) for each in questions]

    before = answers()
    grades = "".join(f"D1,{code},Fall 2026,A\n" for code in (first, second, "CS 210", "CS 310"))
    import_folder(demo, write_folder({"transcripts.csv": "student,course,term,grade\n" + grades}))
    reseeded = demo.settings.model_copy(update={"seed": 1})
    train(demo.database, Campus(reseeded, demo.campus.catalog, demo.embedder), ["ranking"])
    assert first not in codes(recommend(demo, "D1"))
    assert demo.campus.version("ranking") != before[0].versions["ranking"]
    assert answers() == before


def test_after_show_me_more_an_earlier_pick_is_still_explained(shared_demo):
    first = recommend(shared_demo, "D2")
    more = recommend(shared_demo, "D2", exclude=codes(first))
    assert explain(shared_demo, "D2", course=codes(first)[1]).list_id == first.list_id
    assert explain(shared_demo, "D2", position=2).course == codes(more)[1]


@pytest.mark.parametrize("tool", ["recommend_opportunities", "match_internships"])
def test_opportunities_and_internships_are_explained_alike(shared_demo, tool):
    first, second, *_ = shared_demo.call(tool, student="D1").items
    answer = explain(shared_demo)
    assert answer.opportunity == first.id and first.reason in answer.summary
    assert explain(shared_demo, opportunity=second.title).place == 2
    compared = explain(shared_demo, opportunity=first.id, other=second.id)
    assert compared.summary.startswith(f"{first.title} came above {second.title}")


def test_lists_are_reached_only_through_their_own_student(demo):
    shown = recommend(demo, "D1")
    with pytest.raises(NotFoundError, match="no list"):
        explain(demo, "D2", list_id=shown.list_id)
    with pytest.raises(AccessDeniedError):
        explain(demo, "D1", caller=Caller("student", "D2"))
    demo.call("recommend_courses", {"subjects": ["HIST"]}, student="D1", caller=ADVISOR)
    assert explain(demo).list_id == shown.list_id


def test_with_no_list_it_says_so_or_goes_by_today(demo):
    assert explain(demo, "SIM00001").declined
    fresh = explain(demo, "D4", course="PSYC 490")
    assert fresh.outcome == "shown" and fresh.list_id is None and fresh.notes
    recommend(demo, "D4")
    assert explain(demo, "D4", on=date.today() - timedelta(days=2)).declined
    with pytest.raises(InvalidInputError, match="only 5 items"):
        explain(demo, "D4", position=6)
    with pytest.raises(NotFoundError):
        explain(demo, "D4", opportunity="Lion taming")
