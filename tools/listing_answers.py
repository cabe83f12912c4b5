"""Questions about one opportunity or internship: which one is meant, what it is and asks for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from textwrap import shorten

from data.catalog import Catalog
from data.codes import with_title
from data.courses import Opportunity
from data.errors import NotFoundError
from data.prose.wording import listed
from models.degree.transcript import Transcript
from models.internships.matcher import InternshipMatcher
from models.internships.selection import cautions
from models.internships.skill_gap import HeldSkill, LackingSkill, SkillGap
from models.internships.vocabulary import skills_in
from models.opportunities.openings import past_season, why_closed
from models.search.words import stems_of
from tools.context import Context

_TASKS_NAMED = 3


@dataclass(frozen=True)
class Answer:
    text: str
    facts: dict[str, str] = field(default_factory=dict)
    held: list[HeldSkill] = field(default_factory=list)
    lacking: list[LackingSkill] = field(default_factory=list)
    declined: bool = False


def find_listing(catalog: Catalog, text: str, shown: Sequence[str]) -> str | None:
    """By id, by title, or by words of its title and employer. Titles repeat, so the ids in `shown`
    go before the rest of the catalogue."""
    listings, wanted, stems = catalog.opportunities, text.casefold(), stems_of(text)
    seen = [listings[item] for item in shown if item in listings]
    for each in (*seen, *listings.values()):
        if wanted in (each.id.casefold(), each.title.casefold()):
            return each.id
    for among in (seen, listings.values()):
        found = [x for x in among if stems and stems <= stems_of(f"{x.title} {x.organization}")]
        if len(found) == 1 or (found and among is seen):
            return found[0].id
    if found:
        some = "; ".join(f"{each.title} ({each.id})" for each in found[:3])
        raise NotFoundError(f'{len(found):,} listings fit "{text[:60]}", such as {some}. Name one.')
    return None


def name_of(title: str, organization: str) -> str:
    return " at ".join(filter(None, (title, organization))).rstrip(".")


def opening_of(opportunity: Opportunity) -> str:
    return shorten(opportunity.text[:1000], 240, placeholder="...")


def _lack_in_words(lack: LackingSkill) -> str:
    if not lack.courses:
        return lack.skill
    field = lack.courses[0].teaches
    courses = listed([teacher.course for teacher in lack.courses], "or")
    return f"{lack.skill} (take {courses}{'' if field == lack.skill else f' for {field}'})"


def skill_facts(held: list[HeldSkill], lacking: list[LackingSkill]) -> dict[str, str]:
    have = (f"{x.skill} ({x.course}{', in progress' if x.in_progress else ''})" for x in held)
    return {
        "You have": ", ".join(have),
        "Not yet in your courses": ", ".join(map(_lack_in_words, lacking)),
    }


def where_to_learn(lacking: Sequence[LackingSkill]) -> str:
    """A sentence for each course, and one for the skills that no open course teaches."""
    teachers = [each.courses[0] for each in lacking if each.courses]
    sentences = []
    for course, teacher in {each.course: each for each in teachers}.items():
        taught = listed([*dict.fromkeys(x.teaches for x in teachers if x.course == course)])
        provided = ", if you meet its conditions" if teacher.status == "conditional" else ""
        sentences.append(
            f"{with_title(course, teacher.title)} teaches {taught}; you could take it in "
            f"{teacher.term}{provided}."
        )
    if untaught := listed([each.skill for each in lacking if not each.courses], "or"):
        sentences.append(f"I found no course open to you now that teaches {untaught}.")
    return " ".join(sentences)


def about_skills(context: Context, opportunity: Opportunity, skill: str | None) -> Answer:
    """By today's record, since a course to take must be open now."""
    matcher = context.model(InternshipMatcher)
    board, name = matcher.board, name_of(opportunity.title, opportunity.organization)
    if (row := board.row.get(opportunity.id)) is None:
        asked = skills_in(f"{opportunity.title}. {opportunity.text}")
        vector = context.campus.space.opportunities.of([opportunity.id])[0]
    else:
        asked, vector = board.postings[row].skills, board.vectors[row]
    if skill:
        # Short names such as R are skills only as they are spelled.
        asked = skills_in(skill) or skills_in(skill.title()) or skills_in(skill.upper())
    if not asked:
        unknown = (
            f'I don\'t know "{skill[:60]}" as a skill. Search for it as a topic.' if skill else ""
        )
        return Answer(unknown or f"{name} names no skills that I know of.", declined=True)
    gap = SkillGap(matcher.course_skills, context.derived(Transcript))
    held, lacking = gap.held(asked), gap.lacking(asked, vector)
    facts = skill_facts(held, lacking)
    covered = f"Your courses cover {facts['You have']}." if held else ""
    missing = listed([each.skill for each in lacking])
    if skill:
        lead = ""
    elif lacking:
        lead = f"For {name}, your courses don't yet show {missing}."
    else:
        lead = f"You lack none of the skills that {name} names."
    sentences = lead, where_to_learn(lacking), covered
    return Answer(" ".join(filter(None, sentences)), facts, held, lacking)


def about_details(context: Context, opportunity: Opportunity, applying: bool) -> Answer:
    today, matcher = date.today(), context.campus.trained(InternshipMatcher)
    over, place = past_season(context.catalog, today), opportunity.location
    work, checks = opening_of(opportunity), [over.get(opportunity.id, "")]
    if matcher and (row := matcher.board.row.get(opportunity.id)) is not None:
        posting, checks = matcher.board.postings[row], cautions(matcher.board, row, over)
        tasks = "; ".join(task.text.rstrip(".") for task in posting.tasks[:_TASKS_NAMED])
        work, place = f"{tasks}." if tasks else work, posting.place
    closed = why_closed(opportunity, context.record, today)
    name = name_of(opportunity.title, opportunity.organization)
    what = f"{name}{place and f' ({place})'}: {work or 'it has no description.'}"
    due = f"Its deadline is {opportunity.deadline}." if opportunity.deadline else ""
    when = closed or due or "No deadline is on file."
    link = f"Its page is {opportunity.url}" if opportunity.url else "I have no link to it."
    sentences = [when, *checks, what, link] if applying else [what, when, *checks]
    return Answer(" ".join(filter(None, sentences)), {"Link": opportunity.url})
