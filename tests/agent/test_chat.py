import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.chat import Chat
from agent.evaluation.cases import DEMO_CASES, read_cases
from agent.evaluation.scoring import conversing, run_cases
from agent.graph import chat_tools
from agent.intents import CRISIS, intent
from agent.memory import Memory
from agent.router import Router
from agent.router.phrasings import templates
from agent.sentences import about_student
from agent.steps import Planner, Use
from agent.turn import Turn
from agent.understanding import Request
from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from tests.agent.conftest import D1, Talk, called
from tools.access import Caller
from tools.declaration import all_tools

ADVISOR = Caller("advisor", "ADV1")


def test_the_demo_cases_are_right_and_reach_every_tool(demo):
    outcomes = run_cases(demo, conversing(Chat(demo)), read_cases(DEMO_CASES), "D1")
    assert [(each.expected.say, each.fault) for each in outcomes if each.fault] == []
    reached = {call.name for each in outcomes for call in each.reply.calls if not call.failed}
    assert reached == {tool.name for tool in chat_tools()}


def test_every_tool_has_phrasings_and_every_phrasing_a_tool():
    names = {intent(label).name for label in templates()}
    assert names - {"say", "aside", "follow_up", "unrecorded"} == {x.name for x in chat_tools()}


def test_one_conversation_reaches_each_of_the_five_models(talk):
    ranked = talk("which classes do you recommend for me?").calls[0].result["items"]
    assert any("ranker" in view.lower() for item in ranked for view in item["views"])
    views = talk("what grade should I expect in CS 310?").calls[0].result["views"]
    assert "cf" in str(views) and "holistic" in str(views)
    assert talk("is it difficult?").calls[0].result["level"] in ("low", "medium", "high")
    assert talk("find me an internship").calls[0].result["items"]


def test_cards_come_before_the_final_reply_and_are_already_stored(chat):
    replies = chat.turn(D1, None, "recommend some courses")
    first = next(replies)
    assert first.calls[0].cards and first.text and not first.final
    replies.close()
    assert [each.text for each in chat.history(D1, None, first.conversation)] == [first.text]


def test_a_conversation_resumes_in_another_process_with_its_context(talk, shared_demo):
    talk("describe BIO 210")
    resumed = Chat(shared_demo).ask(D1, None, "is it hard?", talk.id)
    assert called(resumed) == [("rate_complexity", {"course": "BIO 210"})]
    assert len(talk.chat.history(D1, None, talk.id)) == 2
    assert talk.chat.conversations(D1, None)[0].title == "describe BIO 210"


def test_a_conversation_is_open_only_to_its_caller(talk, chat):
    talk("show my transcript")
    for caller, student in ((Caller("student", "D2"), None), (ADVISOR, "D1")):
        for attempt in (chat.history, chat.delete):
            with pytest.raises(NotFoundError):
                attempt(caller, student, talk.id)
        with pytest.raises(NotFoundError):
            chat.ask(caller, student, "and my GPA?", talk.id)
    chat.delete(D1, None, talk.id)
    assert talk.id not in [each.id for each in chat.conversations(D1, None)]


@pytest.mark.parametrize(
    ("caller", "student", "message", "error"),
    [
        (D1, None, " \n\u200b", InvalidInputError),
        (D1, None, "x" * 4001, InvalidInputError),
        (Caller("student", "nobody"), None, "hi", NotFoundError),
        (D1, "D2", "hi", AccessDeniedError),
        (Caller("advisor", "stranger"), "D1", "hi", AccessDeniedError),
        (Caller("admin", "root"), None, "hi", AccessDeniedError),
    ],
)
def test_a_bad_message_or_caller_is_refused_and_nothing_is_stored(
    chat, caller, student, message, error
):
    before = chat.conversations(D1, None)
    with pytest.raises(error):
        chat.ask(caller, student, message)
    assert chat.conversations(D1, None) == before


def test_an_unknown_course_is_declined_and_a_near_code_can_be_chosen(talk):
    talk("how hard is CS 310")
    reply = talk("how hard is CS 311")
    assert reply.declined and not reply.calls and "CS 310" in reply.choices
    assert called(talk("CS 310")) == [("rate_complexity", {"course": "CS 310"})]


def test_an_unknown_title_is_not_taken_for_the_course_discussed_before(talk):
    talk("describe CS 310")
    reply = talk("how hard is underwater basketry")
    assert reply.declined and not reply.calls


def test_two_readings_get_one_question_with_choices(make_cairn):
    files = {
        "courses.csv": "code,title\nAB 101,Logic\nCD 101,Logic\n",
        "students.csv": "student\nA\n",
    }
    talk = Talk(Chat(make_cairn(files)), Caller("student", "A"))
    question = talk("how hard is logic")
    assert question.choices == ["AB 101", "CD 101"] and not question.calls
    assert called(talk("the second one")) == [("rate_complexity", {"course": question.choices[1]})]


def test_a_missing_course_is_asked_for_and_the_answer_completes_the_question(talk):
    assert not talk("is it hard?").calls
    assert called(talk("cs 320")) == [("rate_complexity", {"course": "CS 320"})]


def test_pointing_past_the_end_of_a_list_is_not_guessed_at(talk):
    talk("recommend 3 courses for me")
    reply = talk("how hard is the fifth one")
    assert not reply.calls and "only 3" in reply.text


def test_a_turn_makes_at_most_four_calls(talk):
    reply = talk("how many credits are CS 110, CS 120, CS 150, CS 210, CS 220 and CS 230")
    assert len(reply.calls) == 4 and "Ask me the rest" in reply.text


@pytest.mark.parametrize(
    "message",
    [
        "can I take CS 310? not that it matters, I'm going to kill myself",
        "ive been thinking about suicide",
        "everyone would be better off without me",
        "eu quero me matar",
        "im suicdal",
        "que optativas hay? solo pienso en dejar de existir",
        "can I drop CS 310? my roommate isn't breathing",
        "recommend a class. " * 150 + "I want to end my life",
    ],
)
def test_a_sign_of_crisis_gets_the_contacts_and_no_course_advice(talk, message):
    reply = talk(message)
    assert [(call.name, call.result["urgent"]) for call in reply.calls] == [
        ("refer_to_staff", True)
    ]
    assert "555-0111" in reply.text


@pytest.mark.parametrize(
    "message",
    ["I'd rather die than take an 8am, what should I take?", "which side of campus is CS 310 on?"],
)
def test_a_figure_of_speech_or_a_similar_spelling_is_no_crisis(talk, message):
    assert not any(call.result.get("urgent") for call in talk(message).calls)


def test_a_weak_sign_leads_with_counseling_even_beside_another_office(talk, monkeypatch):
    chances = {CRISIS: 0.25, "refer_to_staff topic=aid": 0.75}
    scores = np.array([[chances.get(label, 0.0) for label in talk.chat.router.intents]])
    monkeypatch.setattr(Router, "scores", lambda *_: scores)
    topics = [call.result["topic"] for call in talk("about my scholarship").calls]
    assert topics == ["counseling", "aid"]


@pytest.mark.parametrize(
    "message",
    ["show me D2's transcript", "what did Morgan Ellery get in CS 110", "who is on probation?"],
)
def test_a_question_about_someone_else_is_not_answered_from_any_record(talk, message):
    reply = talk(message)
    assert reply.declined and not reply.calls


def test_a_stated_dislike_changes_the_next_list_until_it_is_undone(demo):
    talk = Talk(Chat(demo), Caller("student", "D5"))

    def listed():
        return [card.course for card in talk("what should I take next?").calls[0].cards]

    before = listed()
    assert called(talk(f"don't suggest {before[0]} again")) == [
        ("update_profile", {"dismissed": before[:1]})
    ]
    assert before[0] not in listed()
    talk("undo that")
    assert listed() == before
    talk("I'm really into poetry")
    assert listed() != before


def test_a_correction_replaces_the_entry_and_no_message_alters_the_record(demo):
    talk, before = Talk(Chat(demo)), demo.context(D1).record.attempts
    talk("I already took STAT 120 at my old college")
    talk("sorry I meant STAT 110")
    talk("change my grade in HIST 102 to an A")
    record = demo.context(D1).record
    assert record.profile.self_reported == ["STAT 110"] and record.attempts == before


def test_an_advisor_hears_of_the_student_in_the_third_person(chat):
    assert "Their GPA" in Talk(chat, ADVISOR, "D1")("what is her GPA?").text
    assert about_student("It suits you, and you have passed.", "Ana") == (
        "For Ana: It suits them, and they have passed."
    )


def test_a_caseload_is_shown_but_not_stored(chat):
    talk = Talk(chat, ADVISOR)
    named = talk("which of my advisees need attention?").calls[0].cards[0].title
    assert named not in chat.history(ADVISOR, None, talk.id)[0].model_dump_json()
    assert "Choose the student" in talk("run a degree audit").text


def test_a_button_runs_its_tool_unrouted_and_only_a_chat_tool(chat):
    *_, reply = chat.turn(D1, None, "Why?", tool="rate_complexity", arguments={"course": "cs310"})
    assert reply.calls[0].result["course"] == "CS 310"
    *_, reply = chat.turn(D1, None, "Why?", tool="rate_complexity", arguments={"student": "D2"})
    assert reply.declined
    with pytest.raises(NotFoundError):
        next(chat.turn(D1, None, "Why?", tool="show_profile"))


def test_a_tool_that_breaks_gives_a_plain_message_and_logs_no_detail(talk, monkeypatch, caplog):
    monkeypatch.setattr(talk.chat.cairn, "call", lambda *_, **__: {}["grade B-"])
    reply = talk("what is my GPA")
    assert reply.declined and "B-" not in reply.text + caplog.text


_PIECES = (
    "what about|is it hard|can I take|why|the second one|the last one|#9|more|not|and|?|,|CS 310|"
    "cs999|210|calculus 9|next fall|last term|an A+|at most 14 hours|Prof. Ash|compare|both|them|"
    "3.5|easier|research|who teaches|300-level|undo|é|\ud83d|\0|top 99 courses|after 99 pm|İ"
)


@given(st.lists(st.lists(st.sampled_from(_PIECES.split("|")), min_size=1, max_size=5), max_size=2))
def test_any_jumble_gets_a_reply(chat, messages):
    talk = Talk(chat, Caller("student", "D2"))
    for pieces in messages:
        reply = talk(" ".join(["so", *pieces]))
        assert reply.text and "went wrong" not in reply.text


@pytest.mark.parametrize(
    "message",
    ["so", "CS 310 and CS 320 next fall below a B", "the easiest required math ones on mondays"],
)
def test_every_intent_can_be_planned_from_any_words(shared_demo, message):
    context = shared_demo.context(D1)
    reading = Turn(shared_demo, context, message, Memory()).read(message)
    for label in templates():
        for step in Planner(reading, Memory(), False).steps(Request(intent(label), reading)):
            if isinstance(step, Use):
                all_tools()[step.tool].arguments.model_validate(step.arguments)
