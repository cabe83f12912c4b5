import json
import pickle

import pytest

from data.errors import InvalidInputError, UnavailableError
from data.storage.enrichments import load_enrichments
from models.enrichment import job
from models.llm.client import Llm, LlmStatus
from tests.models.enrichment.test_schemas import FILES
from tools.enrichment import EnrichmentReport, enrich
from tools.importing import import_folder

PROFILE = {
    "learning_goals": ["Field geology"],
    "fields_of_interest": ["Geology"],
    "background_level": "advanced",
    "difficulty_preference": "advanced",
}


@pytest.fixture
def read(monkeypatch):
    """The texts that a scripted model was given. It finds magma in every course."""
    texts = []

    def structured(self, instructions, text, schema, max_tokens):
        texts.append(text)
        course = {"concepts": ["magma"], "difficulty": "advanced"}
        return json.dumps(course if "concepts" in schema["properties"] else PROFILE)

    monkeypatch.setattr(Llm, "structured", structured)
    monkeypatch.setattr(Llm, "status", lambda self: LlmStatus(hosts=("scripted",)))
    monkeypatch.setattr(Llm, "chat_is_live", lambda self: False)
    return texts


def test_it_resumes_and_never_reads_a_text_twice(make_cairn, read):
    cairn = make_cairn(FILES)
    assert enrich(cairn, limit=1) == EnrichmentReport(1, 0, earlier=0, remaining=3)
    assert enrich(cairn) == EnrichmentReport(2, rejected=1, earlier=1, remaining=0)
    assert enrich(cairn) == EnrichmentReport(0, 0, earlier=4, remaining=0)
    assert len(read) == len(set(read)) == 4


def test_a_changed_description_is_read_again(make_cairn, write_folder, read):
    cairn = make_cairn(FILES)
    enrich(cairn, ["courses"])
    changed = FILES["courses.csv"].replace("Igneous", "Magma and igneous")
    import_folder(cairn, write_folder({"courses.csv": changed}))
    assert enrich(cairn, ["courses"]) == EnrichmentReport(1, 0, earlier=1, remaining=0)


def test_losing_the_server_keeps_what_was_written(make_cairn, read):
    def failing(function, requests):
        yield pickle.loads(pickle.dumps(function))(pickle.loads(pickle.dumps(next(requests))))
        raise UnavailableError("Ollama is not answering.")

    cairn = make_cairn(FILES)
    with pytest.raises(UnavailableError):
        enrich(cairn, mapper=failing)
    with cairn.database.read() as session:
        assert len(load_enrichments(session)) == 1


def test_it_waits_while_someone_is_chatting(make_cairn, read, monkeypatch):
    chatting, seen = iter([True, True]), []
    cairn = make_cairn(FILES)
    monkeypatch.setattr(Llm, "chat_is_live", lambda self: next(chatting, False))
    monkeypatch.setattr(job.time, "sleep", lambda seconds: seen.append(len(read)))
    enrich(cairn, limit=1)
    assert (seen, len(read)) == ([0, 0], 1)


def test_a_reply_outside_the_schema_is_rejected(make_cairn, read, monkeypatch):
    monkeypatch.setattr(Llm, "structured", lambda *_: '{"concepts": ["magma"], "difficulty": 3}')
    assert enrich(make_cairn(FILES), ["courses"]).rejected == 2


def test_a_student_reads_their_own_profile_with_its_source(make_cairn, read):
    cairn = make_cairn(FILES)
    assert cairn.call("show_profile", student="B").sources["learning_goals"] == "data"
    enrich(cairn, ["students"])
    cairn.call("update_profile", {"interests": ["poetry"]}, student="B")
    shown = cairn.call("show_profile", student="B")
    assert shown.profile.model_dump() == PROFILE | {"fields_of_interest": ["poetry"]}
    assert shown.sources["learning_goals"] == "language model"
    assert shown.cards()[1].subtitle == "in your own words"


def test_no_model_or_an_unknown_kind_is_a_plain_error(make_cairn):
    cairn = make_cairn(FILES)
    with pytest.raises(UnavailableError, match="language model is off"):
        enrich(cairn)
    with pytest.raises(InvalidInputError, match="courses, students, postings"):
        enrich(cairn, ["rooms"])
