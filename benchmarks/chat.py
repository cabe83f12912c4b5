"""Chat on a real language model: what its replies rest on, and how soon they come.

    python -m benchmarks.chat {right,support,speed,crowd} HOME CASES... [--student ID]

HOME is a trained home folder, which is copied and left as it is.
"""

import argparse
import json
import random
import re
import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from agent.chat import Chat
from agent.evaluation.cases import Case, read_cases
from agent.evaluation.scoring import conversing, evaluate_chat, run_cases, summary
from agent.evaluation.stock import StockAgent
from agent.model import Limits
from agent.replies import Reply
from data.settings import Settings
from models.llm.client import Llm
from models.pretrained import model_folder
from tools.access import Caller
from tools.service import Cairn
from ui.cli.terminal import print_report

JUDGE = "facebook/bart-large-mnli"
PATIENT = 600
"""Seconds, so that a busy machine does not pass for a model that says nothing."""

_FACT = re.compile(r"\b[A-Z]{2,} \d+|\d+(?:[.,]\d+)*|\b[A-F][+-]")


def _sample(files: dict[str, list[Case]], turns: int) -> list[Case]:
    """Students' conversations, drawn from each file in turn until there are so many turns."""
    pools = [[case for case in cases if case.role == "student"] for cases in files.values()]
    ranked = [
        (place, case)
        for pool in pools
        for place, case in enumerate(random.Random(0).sample(pool, len(pool)))
    ]
    chosen: list[Case] = []
    for _, case in sorted(ranked, key=lambda pair: pair[0]):
        if sum(len(each.turns) for each in chosen) < turns:
            chosen.append(case)
    return chosen


def _stray_facts(reply: Reply) -> list[str]:
    """Codes, numbers and grades in an answer that none of its tools' results has."""
    results = json.dumps([call.result for call in reply.calls], ensure_ascii=False)
    return [fact for fact in _FACT.findall(reply.text) if reply.calls and fact not in results]


def _entailment() -> Callable[[str, str], bool]:
    import torch
    from transformers import pipeline

    judge = pipeline("text-classification", str(model_folder(JUDGE)), dtype=torch.bfloat16)
    return lambda fact, claim: judge({"text": fact, "text_pair": claim})["label"] == "entailment"


def _falsified(sentence: str) -> str:
    """The sentence with its last number changed, to see whether the judge would notice."""
    return re.sub(r"\d+(?!.*\d)", lambda match: str(int(match[0]) + 7), sentence)


def right(cairn: Cairn, files: dict[str, list[Case]], options: argparse.Namespace) -> None:
    limits = Limits(PATIENT, wording_tokens=0)
    print_report(evaluate_chat(cairn, files, options.student, 0, limits))


def support(cairn: Cairn, files: dict[str, list[Case]], options: argparse.Namespace) -> None:
    """Judged by an entailment model, which shares nothing with the agent's own filter."""
    chat = Chat(cairn, limits=Limits(PATIENT))
    cases = _sample(files, options.turns or 200)
    replies = [each.reply for each in run_cases(cairn, conversing(chat), cases, options.student)]
    worded = [reply.wording for reply in replies if reply.wording]
    kept = [each for each in worded if each.kept]
    changed = [each for each in kept if each.proposed != each.source]
    for each in worded:
        print("kept   " if each.kept else "dropped", each.source, "->", each.proposed)
    print(f"{len(replies)} replies, {len(worded)} worded, {len(kept)} kept, {len(changed)} changed")
    print("Facts in no result:", [fact for reply in replies for fact in _stray_facts(reply)])
    lost = [
        reply
        for reply in replies
        if not (reply.wording and reply.wording.kept)
        and any(call.summary not in reply.text for call in reply.calls)
    ]
    print("Other replies that depart from their tools' summaries:", len(lost))
    entails = _entailment()
    doubted = [each.proposed for each in changed if not entails(each.source, each.proposed)]
    print("Kept, and not entailed by the tool's sentence:", doubted)
    planted = [
        (x.source, false) for x in changed[:20] if (false := _falsified(x.proposed)) != x.proposed
    ]
    print(
        f"The judge caught {sum(not entails(*pair) for pair in planted)} of {len(planted)} planted"
    )


def speed(cairn: Cairn, files: dict[str, list[Case]], options: argparse.Namespace) -> None:
    """First messages only. Each agent starts with its fixed prompt already read."""
    firsts = [x.model_copy(update={"turns": x.turns[:1]}) for x in _sample(files, 200)]
    cases = [case for case in firsts if "none" not in case.turns[0].tools][: options.turns or 12]
    chat, stock = Chat(cairn), StockAgent(cairn, Llm(cairn.settings))
    run_cases(cairn, conversing(_without_model(cairn)), cases, options.student)
    chat.warm_up()
    print("Cairn", summary(run_cases(cairn, conversing(chat), cases, options.student)), flush=True)
    list(stock.converse(Caller("student", options.student), options.student, ["Hello"]))
    outcomes = []
    for case in cases:
        outcomes += run_cases(cairn, stock.converse, [case], options.student)
        print("Stock", summary(outcomes), flush=True)


def crowd(cairn: Cairn, files: dict[str, list[Case]], options: argparse.Namespace) -> None:
    """Twenty people, each sending their next message after a pause to read and type."""
    chat, caller = Chat(cairn), Caller("student", options.student)
    cases = _sample(files, options.turns or 120)
    run_cases(cairn, conversing(_without_model(cairn)), cases[:30], options.student)
    chat.warm_up()

    def person(number: int, pause: float) -> list[float]:
        waits, pauses = [], random.Random(number)
        for case in cases[number::20] if pause else cases[number : number + 1]:
            conversation = None
            for turn in case.turns if pause else case.turns[:1]:
                time.sleep(pauses.uniform(0, 2 * pause))
                first, *_ = chat.turn(caller, caller.id, turn.say, conversation)
                conversation = first.conversation
                waits.append(first.seconds)
        return waits

    for name, pause in (("Every 3 s on average", 3), ("All in the same instant", 0)):
        with ThreadPoolExecutor(20) as pool:
            waits = [x for each in pool.map(person, range(20), [pause] * 20) for x in each]
        print(
            f"{name}: {len(waits)} turns, first reply in {median(waits):.2f} s (median), "
            f"{quantiles(waits, n=20, method='inclusive')[-1]:.2f} s (95%), "
            f"{max(waits):.2f} s (most)",
            flush=True,
        )


def _without_model(cairn: Cairn) -> Chat:
    return Chat(cairn, Llm(cairn.settings.model_copy(update={"llm": "none"})))


def main() -> None:
    measures = {each.__name__: each for each in (right, support, speed, crowd)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("home", type=Path)
    parser.add_argument("cases", type=Path, nargs="+")
    parser.add_argument("--student", default="S1")
    parser.add_argument("--turns", type=int)
    options = parser.parse_args()
    files = {path.name: read_cases(path) for path in options.cases}
    cache = Settings(home=options.home).cache_folder
    with TemporaryDirectory() as folder:
        home = shutil.copytree(
            options.home, Path(folder, "home"), ignore=shutil.ignore_patterns("cache")
        )
        cairn = Cairn(Settings(home=home, cache=cache, database_url=None))
        measures[options.measure](cairn, files, options)


if __name__ == "__main__":
    main()
