"""The catalogue's postings, read, classified and embedded, ready to be matched."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from data.courses import Opportunity
from models.embedder import Embedder, Vectors, unit
from models.internships.postings import Posting
from models.internships.quick_classifier import QuickClassifier
from models.internships.vocabulary import cue, lexicon

# Beyond this many, embedding each task would take minutes; their wording alone classifies them.
_MOST_EMBEDDED_TASKS = 12_000
_GIST_WORDS = 60
_TITLE_SHARE = 0.45
_VAGUENESS, _NO_TASKS = 0.35, 0.05


def fingerprint(opportunity: Opportunity) -> str:
    """Changes with anything that `read_posting` looks at."""
    text = "\0".join((opportunity.title, opportunity.location, opportunity.text))
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def classify_tasks(
    postings: Sequence[Posting], classifier: QuickClassifier, embedder: Embedder
) -> None:
    """Gives a category to each task that has none."""
    tasks = [task for posting in postings for task in posting.tasks]
    texts = list(dict.fromkeys(task.text for task in tasks if not task.category))
    embedded, rest = texts[:_MOST_EMBEDDED_TASKS], texts[_MOST_EMBEDDED_TASKS:]
    labels = classifier.classify(embedded, embedder.embed(embedded))
    category = dict(zip(texts, labels + classifier.classify(rest, None), strict=True))
    for task in tasks:
        task.category = task.category or category[task.text]


def _role(title: str) -> str:
    """A title less "Summer 2027 Intern", which every posting shares."""
    return " ".join(cue("title_filler").sub(" ", title.lower()).split()).strip(" ,-/()")


def _gist(opportunity: Opportunity, posting: Posting) -> str:
    """The job without the employer's advertising, which would otherwise decide the vector."""
    work = " ".join(task.text for task in posting.tasks) or opportunity.text
    skills = ", ".join(list(posting.skills)[:8])
    return f"{_role(opportunity.title)}. {skills}. {' '.join(work.split()[:_GIST_WORDS])}"


@lru_cache(maxsize=20_000)
def place_words(place: str) -> str:
    """Padded with spaces, so that `in` compares whole words."""
    plain = unicodedata.normalize("NFKD", place.replace(".", ""))
    words = re.findall(r"\w+", "".join(each for each in plain if not unicodedata.combining(each)))
    return f" {' '.join(lexicon('places').get(word.upper(), word) for word in words)} ".casefold()


@dataclass(frozen=True, eq=False)
class Board:
    opportunities: list[Opportunity]
    postings: list[Posting]
    embedder: Embedder

    @cached_property
    def row(self) -> dict[str, int]:
        return {each.id: row for row, each in enumerate(self.opportunities)}

    @cached_property
    def jobs(self) -> list[str]:
        """Two employers' "Data Analyst" are two jobs, and one employer's two seasons are one."""
        return [f"{each.organization} {_role(each.title)}" for each in self.opportunities]

    @cached_property
    def vectors(self) -> Vectors:
        gists = self.embedder.embed(
            list(map(_gist, self.opportunities, self.postings, strict=True))
        )
        roles = [_role(each.title) for each in self.opportunities]
        shares = np.array([_TITLE_SHARE * bool(role) for role in roles])[:, None]
        return unit(shares * self.embedder.embed(roles) + (1 - shares) * gists)

    @cached_property
    def vagueness(self) -> Vectors:
        """A posting such as "Technology Intern" lies near every other, and so near every student.

        Likenesses are reduced by this much so that it does not top every list. So are those of a
        posting that names little work, which rest on few words.
        """
        tasks = np.array([len(posting.tasks) for posting in self.postings])
        nearness = self.vectors @ self.vectors.mean(axis=0)
        return np.asarray(_VAGUENESS * nearness + _NO_TASKS / (1 + tasks))

    @cached_property
    def skills(self) -> dict[str, int]:
        """The column of each skill that some posting asks for, the commonest first."""
        counts = Counter(skill for posting in self.postings for skill in posting.skills)
        return {skill: column for column, (skill, _) in enumerate(counts.most_common())}

    @cached_property
    def demands(self) -> Vectors:
        """Posting by skill: 1 for the skill that it names most, and less down its list."""
        demands = np.zeros((len(self.postings), len(self.skills)), np.float32)
        for row, posting in zip(demands, self.postings, strict=True):
            for rank, skill in enumerate(posting.skills):
                row[self.skills[skill]] = 3 / (3 + rank)
        return demands

    @cached_property
    def rarity(self) -> Vectors:
        """By skill. One that most postings ask for says little about which of them fits."""
        return np.asarray(
            np.log1p(len(self.postings) / np.count_nonzero(self.demands, axis=0)), np.float32
        )

    def marked(self, skills: Mapping[str, float]) -> Vectors:
        """A row that lines up with `demands`."""
        return np.array([skills.get(skill, 0) for skill in self.skills], np.float32)
