"""A degree audit in sentences."""

from collections.abc import Iterator, Sequence

from data.programs import Program
from data.prose.wording import listed
from models.degree.assignment import holdings
from models.degree.audit import Audit, ProgramAudit, RequirementAudit, limit_in_words
from models.degree.blueprint import blueprint
from models.degree.transcript import Transcript
from models.degree.wording import count, needed_for

Asked = tuple[RequirementAudit, ProgramAudit]

_MOST_WORDED = 4


def _names(audit: ProgramAudit, status: str) -> str:
    return listed([each.name for each in audit.requirements if each.status == status])


def _tally(audit: ProgramAudit, whole: str) -> str:
    statuses = [each.status for each in audit.requirements]
    text = f"You have met {statuses.count('complete')} of {whole}"
    if under_way := statuses.count("in_progress"):
        text += f", and your current courses complete {under_way} more"
    return text


def _still_needed(audit: ProgramAudit) -> str:
    left = [each for each in audit.requirements if each.status == "left"]
    words = [needed_for(each.left, each.name) for each in left[:_MOST_WORDED]]
    if rest := left[_MOST_WORDED:]:
        words.append(f"and more for {listed([each.name for each in rest])}")
    return f" You still need {'; '.join(words)}." if words else ""


def _after(transcript: Transcript) -> str:
    return " after this term" if transcript.credits_pending else ""


def _held(transcript: Transcript) -> str:
    taking = f" and are taking {transcript.credits_pending:g}" * bool(transcript.credits_pending)
    return f"You have earned {count(transcript.credits_earned, 'credit')}{taking}"


def overview(audit: ProgramAudit) -> str:
    program = audit.program
    if audit.complete:
        return f"You have met every requirement of {program.name}."
    if not _names(audit, "left") and not audit.credits_left:
        if low := next((each.name for each in audit.gpas if each.low), None):
            return f"Your courses cover {program.name}, but your {low} is too low to graduate."
        return f"Passing your current courses completes {program.name}."
    text = _tally(audit, f"the {count(len(audit.requirements), 'requirement')} of {program.name}")
    text += (
        f"; that leaves at least {count(audit.credits_left, 'credit')}{_after(audit.transcript)}"
    )
    text += f", of {program.credits:g} in all." if program.credits else "."
    free = audit.credits_left - sum(each.credits_left for each in audit.requirements)
    text += _still_needed(audit)
    if free >= audit.transcript.catalog.institution.default_credits:
        text += f" About {count(round(free), 'credit')} can be free electives."
    return text


def credits_left(audit: ProgramAudit) -> str:
    program, transcript = audit.program, audit.transcript
    if not audit.credits_left:
        return overview(audit)
    left = f"at least {count(audit.credits_left, 'more credit')}{_after(transcript)}"
    if not program.credits:
        return f"{program.name} needs {left}."
    text = (
        f"You need {left} for {program.name}. {_held(transcript)}, of {program.credits:g} in all."
    )
    beyond = transcript.credits_earned + transcript.credits_pending + audit.credits_left
    return text + " The requirements left take you past that total." * (beyond > program.credits)


def requirements_met(audit: ProgramAudit) -> str:
    if audit.complete or not audit.requirements:
        return overview(audit)
    met, under_way, left = (_names(audit, x) for x in ("complete", "in_progress", "left"))
    text = f"For {audit.program.name} you have met {met or 'no requirement yet'}."
    text += f" Passing your current courses completes {under_way}." * bool(under_way)
    return text + f" That leaves {left}." * bool(left)


def least_gpas(audit: ProgramAudit) -> str:
    name = audit.program.name
    stated = [
        f"a {each.name} of at least {each.minimum:.2f} "
        + ("(you have none yet)" if each.gpa is None else f"(yours is {each.gpa:.2f})")
        for each in audit.gpas
    ]
    if not stated:
        return f"No minimum GPA is on file for {name}."
    only = " No separate GPA in the major is on file." * (not audit.program.gpas)
    return f"{name} requires {listed(stated)}.{only}"


def one_requirement(found: RequirementAudit) -> str:
    counted = listed([each.credit.course for each in found.counted])
    if found.met:
        return f"You have met {found.name}{f' with {counted}' if counted else ''}."
    if found.status == "in_progress":
        taking = listed([each.credit.course for each in found.counted if each.credit.pending])
        return f"You will meet {found.name} if you pass {taking}."
    return f"For {found.name} you still need {found.left}{f', beyond {counted}' * bool(counted)}."


def before_declaring(general: ProgramAudit, majors: Sequence[Program], aspect: str) -> str:
    def usual(figures: list[float | None]) -> str:
        stated = sorted(filter(None, figures))
        return " to ".join(dict.fromkeys(f"{each:g}" for each in stated[:1] + stated[-1:]))

    whose = "The majors on file need" if len(majors) > 1 else f"{majors[0].name} needs"
    transcript, opening = general.transcript, "No major of yours is on file."
    if aspect == "credits" and (total := usual([each.credits for each in majors])):
        return f"{opening} {_held(transcript)}. {whose} {total} in all."
    if aspect == "gpa" and (least := usual([each.min_gpa for each in majors])):
        own = "" if transcript.gpa is None else f"; yours is {transcript.gpa:.2f}"
        return f"{opening} {whose} a GPA of at least {least}{own}."
    if aspect == "met":
        return f"{opening} {requirements_met(general)}"
    tally = _tally(general, f"these {len(general.requirements)}")
    return (
        f"{opening} Meanwhile you can work on {general.program.name}. "
        f"{tally}.{_still_needed(general)}"
    )


def where_it_counts(
    audit: Audit, asked: Sequence[Asked], majors: Sequence[Program], code: str
) -> str:
    """For a student with no major, whose `audit` is of the general requirements."""
    counts, sentences = _whether_it_counts(audit, asked, code)
    if counts is not False or audit.transcript.excluded_by(code):
        return sentences
    transcript, names = audit.transcript, []
    general = {each.name for each in audit.programs[0].requirements}
    for major in majors:
        slots = blueprint(transcript.catalog, major).fitting(code)
        own = (major.requirements[slot.requirement] for slot in slots)
        names += [major.name] * any(x.name not in general and not x.shares for x in own)
    if len(names) > _MOST_WORDED:
        names[_MOST_WORDED - 1 :] = [f"{len(names) - _MOST_WORDED + 1} other majors"]
    what = asked[0][0].name if len(asked) == 1 else "the general requirements that you have left"
    elsewhere = f", but it would count in {listed(names)}" * bool(names)
    return f"{code} does not count towards {what}{elsewhere}."


def whether_they_count(audit: Audit, asked: Sequence[Asked], codes: Sequence[str]) -> str:
    answers = [_whether_it_counts(audit, asked, code) for code in codes]
    text = " ".join(sentences for _, sentences in answers)
    verdicts = {counts for counts, _ in answers}
    if len(codes) == 1:
        return {True: "Yes, ", False: "No, ", None: ""}[answers[0][0]] + text
    both, neither = ("both", "neither") if len(codes) == 2 else ("all", "none")
    if verdicts == {True}:
        return f"Yes, {both} count. {text}"
    counting = [code for code, (counts, _) in zip(codes, answers, strict=True) if counts]
    if counting:
        return f"Only {listed(counting)} {'count' if counting[1:] else 'counts'}. {text}"
    return f"No, {neither} counts. {text}"


def _whether_it_counts(audit: Audit, asked: Sequence[Asked], code: str) -> tuple[bool | None, str]:
    transcript, twins = audit.transcript, audit.transcript.catalog.twins(code)
    counting = {
        found.name: placing.credit.pending
        for found, _ in asked
        for placing in found.counted
        if placing.credit.course in twins
    }
    if counting:
        verb = "will count, once you pass it," if all(counting.values()) else "counts"
        return True, f"{code} {verb} towards {listed(list(counting))}."
    names = {(found.name, each.program.name) for found, each in asked}
    advances = [x for x in audit.advances(code) if (x.requirement, x.program) in names]
    if required := next((each for each in advances if each.required), None):
        return True, f"{code} is required for {required.requirement} in {required.program}."
    if advances:
        towards = listed(list(dict.fromkeys(each.requirement for each in advances)))
        return True, f"{code} would count towards {towards}, though other courses would too."
    if code in transcript.waived:
        return None, f"You don't need {code}: an advisor has waived it."
    if code not in transcript.taken and (other := transcript.excluded_by(code)):
        return False, f"{code} earns no credit after {other}."
    programs = list(dict.fromkeys(each.program for _, each in asked))
    what = f"any requirement left in {listed([each.name for each in programs])}"
    text = f"{code} does not count towards {asked[0][0].name if len(asked) == 1 else what}."
    if later := [x for x in transcript.catalog.unlocks.get(code, ()) if x in audit.required]:
        text += f" It is named among the prerequisites of {listed(later)}, which you do need."
    return False, text + " Its credits still add to your total." * any(x.credits for x in programs)


def cautions(whole: Audit, audit: ProgramAudit) -> Iterator[str]:
    program = audit.program
    for name in (each.name for each in audit.requirements if each.blocked):
        yield f"No course still open to you completes {name}. Ask your advisor for a substitution."
    for low in (each for each in audit.gpas if each.low):
        yield (
            f"Your {low.name} of {low.gpa:.2f} is below the {low.minimum:.2f} that {program.name} "
            "requires."
        )
    if whole.competing and program.overlap:
        ceded = [
            x.course for x in holdings(audit.transcript) if x.position in audit.assignment.ceded
        ]
        yield (
            f"At most {limit_in_words(program.overlap)} may count for both {program.name} and "
            f"another program, and you have used {whole.overlap_used(audit):g}."
        ) + f" It cannot also count {listed(ceded)}." * bool(ceded and _names(audit, "left"))
    if not audit.assignment.optimal:
        yield "So many courses fit several requirements that a better assignment may exist."
