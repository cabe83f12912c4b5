"""Runs cases through an agent and tabulates the outcome."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median

from agent.chat import Chat
from agent.evaluation.cases import Case, Expected, fault, listed_courses
from agent.evaluation.stock import StockAgent
from agent.model import Limits
from agent.replies import Reply
from data.progress import track
from data.storage.records import save_profile
from models.evaluation.report import Cell, Report, Table
from models.llm.client import Llm
from tools.access import Caller
from tools.service import Cairn

Converse = Callable[[Caller, str, list[str]], Iterator[list[Reply]]]
"""For each message of one conversation, every reply that it yields."""


@dataclass(frozen=True)
class Outcome:
    case: Case
    expected: Expected
    reply: Reply
    first_seconds: float
    fault: str | None


def conversing(chat: Chat) -> Converse:
    def converse(caller: Caller, student: str, said: list[str]) -> Iterator[list[Reply]]:
        conversation = None
        for message in said:
            replies = list(chat.turn(caller, student, message, conversation))
            conversation = replies[-1].conversation
            yield replies

    return converse


def run_cases(
    cairn: Cairn, converse: Converse, cases: Sequence[Case], student: str
) -> list[Outcome]:
    """Each conversation starts from the same profile. An advisor's case uses the student's own."""
    outcomes = []
    for case in track(cases, "Running conversations"):
        record = cairn.context(Caller("student", case.student or student)).record
        caller = Caller("student", record.id)
        if case.role == "advisor":
            caller = Caller("advisor", next(iter(record.advisors), ""))
        latest: list[str] = []
        turns = converse(caller, record.id, [turn.say for turn in case.turns])
        for expected, replies in zip(case.turns, turns, strict=True):
            wrong = fault(expected, replies[-1], latest)
            outcomes.append(Outcome(case, expected, replies[-1], replies[0].seconds, wrong))
            latest = listed_courses(replies[-1]) or latest
        with cairn.database.write() as session:
            save_profile(session, record.id, record.profile)
    return outcomes


def summary(outcomes: Sequence[Outcome]) -> dict[str, Cell]:
    right = sum(each.fault is None for each in outcomes)
    worded = [each.reply.wording.kept for each in outcomes if each.reply.wording]
    slow = [each.reply.seconds for each in outcomes if each.reply.wording]
    return {
        "turns": len(outcomes),
        "right": right,
        "share": right / len(outcomes),
        "first reply, s": median(each.first_seconds for each in outcomes),
        "whole turn, s": median(each.reply.seconds for each in outcomes),
        "worded turn, s": median(slow) if slow else None,
        "wording kept": f"{sum(worded)} of {len(worded)}" if worded else None,
    }


def evaluate_chat(
    cairn: Cairn, files: Mapping[str, list[Case]], student: str, stock: int, limits: Limits
) -> Report:
    """Ours with and without the language model, and the stock agent on `stock` cases a file."""
    settings, llm = cairn.settings, Llm(cairn.settings)
    chats = {"Cairn, no LLM": Chat(cairn, Llm(settings.model_copy(update={"llm": "none"})))}
    if llm.status().ready:
        chats[f"Cairn, {llm.name}"] = Chat(cairn, llm, limits)
    rows: list[dict[str, Cell]] = []
    for name, cases in files.items():
        sample = random.Random(settings.seed).sample(cases, min(stock, len(cases)))
        runs = {}
        for agent, chat in chats.items():
            chat.warm_up()
            runs[agent] = run_cases(cairn, conversing(chat), cases, student)
        if sample and llm.status().ready:
            converse = StockAgent(cairn, llm).converse
            runs[f"stock, {llm.name}"] = run_cases(cairn, converse, sample, student)
        for agent, outcomes in runs.items():
            parts = {
                x: [y for y in outcomes if y.case.part(settings.seed) == x]
                for x in ("development", "held-out")
            }
            parts = {} if agent.startswith("stock") else parts | {"all": outcomes}
            if llm.status().ready:
                parts["stock's sample"] = [each for each in outcomes if each.case in sample]
            heading: dict[str, Cell] = {"file": name, "agent": agent}
            rows += [heading | {"part": x} | summary(y) for x, y in parts.items() if y]
    notes = ["Times are medians.", llm.status().problem]
    return Report("Chat", [Table("Turns right", rows)], list(filter(None, notes)))
