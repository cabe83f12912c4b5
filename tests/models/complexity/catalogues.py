"""Small catalogues whose right answers are known."""

import hashlib

import numpy as np

from models.embedder import unit
from models.space import Space

TOPICS = ("drawing colour sketch", "markets prices trade", "proofs theorems algebra")
COUNTS = ("90,30,0,0,0,0", "50,50,20,0,0,0", "10,30,40,20,10,10")


class WordEmbedder:
    """Texts are as alike as their words, with no model to load."""

    name = "words"

    def embed(self, texts):
        vectors = np.zeros((len(texts), 256))
        for row, text in enumerate(texts):
            for word in text.lower().replace(".", " ").split():
                vectors[row, hashlib.sha256(word.encode()).digest()[0]] += 1
        return unit(vectors)


def space_of(dataset):
    return Space(dataset.catalog, WordEmbedder())


def graded_catalogue(each=12):
    """Art is easy, economics middling and mathematics hard. Each has one course with no grades."""
    courses, grades = ["code,title,description"], ["course,term,A,B,C,D,F,W"]
    for subject, topic, counts in zip(("ART", "ECO", "MAT"), TOPICS, COUNTS, strict=True):
        for number in range(101, 102 + each):
            courses.append(f"{subject} {number},Course {number},{topic}")
            if number <= 100 + each:
                grades.append(f"{subject} {number},Fall 2024,{counts}")
    return {"courses.csv": "\n".join(courses), "grade_distributions.csv": "\n".join(grades)}


def activity_files(courses=9, learners=20):
    """The harder the course, the less work is handed in. Its text says nothing."""
    random = np.random.default_rng(0)
    listed = ["code,title,complexity"]
    rows = ["student,course,term,clicks,assessments_due,assessments_submitted,result"]
    for number in range(courses):
        level = number % 3
        listed.append(f"M{chr(65 + number)},Module,{('low', 'medium', 'high')[level]}")
        rows += [
            f"S{learner},M{chr(65 + number)},Fall 2024,{random.integers(50, 500)},12,"
            f"{11 - 4 * level + random.integers(-1, 2)},Pass"
            for learner in range(learners)
        ]
    return {"courses.csv": "\n".join(listed), "lms_activity.csv": "\n".join(rows)}


STREAM = {
    "institution.yaml": "current_term: Fall 2025\ngraduate_level: 500",
    "courses.csv": """code,title,description,prerequisites
PRG 101,Programming I,loops and functions,
PRG 102,Programming II,classes and testing,PRG 101
PRG 110,Logic,sets and induction,PRG 101
PRG 150,Programming Workshop,classes and testing practice,PRG 101
PRG 201,Data Structures,trees and tables,PRG 102 and PRG 110
PRG 301,Algorithms,graphs and trees,PRG 201
PRG 399,Independent Study,Individual study arranged with an instructor.,PRG 201
PRG 501,Advanced Algorithms,graphs and trees,PRG 301
HIS 100,World History,empires trade and war,
HIS 200,World Empires,empires trade and war in depth,
HIS 210,Local Archives,reading parish registers,
""",
}


def stream_with(*attempts):
    rows = "".join(f"S,{course},{term},{grade}\n" for course, term, grade in attempts)
    return STREAM | {
        "students.csv": "student\nS",
        "transcripts.csv": "student,course,term,grade\n" + rows,
    }
