"""From a posting's text to its tasks, skills and conditions."""

from collections import Counter
from importlib.resources import files
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field
from rapidfuzz import fuzz, process, utils

from data.catalog import Catalog
from data.courses import Opportunity
from data.dataset import Dataset
from models.enrichment.request import Extraction, Request
from models.internships import conditions
from models.internships.passages import Passage, may_be_task, passages, tasks_among
from models.internships.vocabulary import cue, folded, skills_in

KINDS = frozenset({"internship", "co-op", "coop", "job", "placement", "apprenticeship", "work"})
MOST_TASKS = 12
_PROMPT_CHARACTERS = 2400
_QUOTE_LIKENESS = 88
# The limits bind the model alone: what is stored is the whole line that it quoted.
_Quote = Annotated[str, Field(json_schema_extra={"minLength": 8, "maxLength": 90})]


class Task(BaseModel):
    """`text` is exactly `opportunity.text[start:end]`, whoever found it."""

    text: str
    start: int
    end: int
    category: str = ""


class Posting(BaseModel):
    """What was read from one opportunity."""

    tasks: list[Task]
    read_by: Literal["rules", "language model"]
    skills: dict[str, str]
    """Each skill with the posting's words for it, the most often named first."""
    place: str
    setting: conditions.Setting | None
    company_size: conditions.CompanySize | None
    lowest_degree: conditions.DegreeLevel | None
    minimum_gpa: float | None
    stated_deadline: str | None
    needs_authorization: bool
    unpaid: bool


class PostingTasks(Extraction):
    kind = "posting_tasks"
    instructions = files(__package__).joinpath("posting_tasks.txt").read_text("utf-8")
    max_tokens = 260

    # A small model that may answer with an empty list always does.
    tasks: list[_Quote] = Field(min_length=1, max_length=8)

    def checked(self, text: str) -> Self | None:
        """Each task becomes the line that it quotes, so the model's own words are never kept."""
        lines = text.splitlines()
        quoted = [
            process.extractOne(
                task,
                [line for line in lines if 2 * len(line) >= len(task)],
                scorer=fuzz.partial_ratio,
                processor=utils.default_process,
                score_cutoff=_QUOTE_LIKENESS,
            )
            for task in self.tasks
        ]
        found = list(dict.fromkeys(match[0] for match in quoted if match))
        return self.model_copy(update={"tasks": found}) if found else None


def internships(catalog: Catalog) -> list[Opportunity]:
    return [each for each in catalog.opportunities.values() if each.kind.lower() in KINDS]


def categories_key(opportunity: Opportunity) -> str:
    """Where `cairn tasks` keeps a posting's categories, by task, among the enrichments."""
    return f"task_categories:{opportunity.id}"


def _request(
    opportunity: Opportunity, found: list[Passage], uses: int = 0
) -> Request[PostingTasks]:
    """The model is slow to read, so it sees only the lines that could be tasks."""
    lines = [
        passage.text
        for passage in found
        if passage.section not in ("qualifications", "other")
        and may_be_task(passage)
        and not cue("qualification").search(folded(passage.text))
        and not cue("about_employer").match(folded(passage.text))
    ]
    while sum(map(len, lines)) > _PROMPT_CHARACTERS:
        lines.remove(max(lines, key=len))
    return Request(PostingTasks, opportunity.id, "\n".join(lines), uses)


def requests(dataset: Dataset) -> list[Request[PostingTasks]]:
    """What `cairn enrich` asks the language model about the postings."""
    uses = Counter(dataset.participations["opportunity"])
    asked = []
    for each in internships(dataset.catalog):
        found = list(passages(each.text))
        # A posting in which the rules find nothing has the most to gain.
        asked.append(_request(each, found, uses[each.id] + (not tasks_among(found))))
    return [request for request in asked if request.text]


def read_posting(opportunity: Opportunity, replies: dict[str, Any] | None = None) -> Posting:
    """`replies` are the language model's, by request key. The lines it chose join the rules'."""
    found = list(passages(opportunity.text))
    reply = _request(opportunity, found).reply_in(replies) if replies else None
    chosen = set(reply.tasks if reply else ())
    chosen.update(each.text for each in tasks_among(found))
    tasks = {each.text: each for each in found if each.text in chosen}
    listed_first = sorted(tasks.values(), key=lambda each: each.section != "duties")
    plain = folded(opportunity.text)
    return Posting(
        tasks=[
            Task(text=each.text, start=each.start, end=each.end)
            for each in listed_first[:MOST_TASKS]
        ],
        read_by="language model" if reply else "rules",
        skills=_skills(opportunity.title, found, set(tasks)),
        place=conditions.place(opportunity),
        setting=conditions.setting(opportunity, plain),
        company_size=conditions.company_size(plain),
        lowest_degree=conditions.lowest_degree(opportunity.title, found),
        minimum_gpa=conditions.minimum_gpa(found),
        stated_deadline=conditions.stated_deadline(plain),
        needs_authorization=bool(cue("authorization").search(plain)),
        unpaid=bool(cue("unpaid").search(plain)),
    )


def _skills(title: str, found: list[Passage], tasks: set[str]) -> dict[str, str]:
    """From what is said of the job and the applicant, not of the employer or the majors wanted."""
    about_the_job = [
        each.text
        for each in found
        if each.text in tasks
        or each.section in ("duties", "qualifications")
        or (each.section == "general" and cue("skill_statement").search(each.text.lower()))
    ]
    words: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for text in (title, title, *about_the_job):
        named = skills_in(text)
        if named and not cue("no_skills").search(text.lower()):
            counts.update(named.keys())
            words = named | words
    return {skill: words[skill] for skill, _ in counts.most_common()}
