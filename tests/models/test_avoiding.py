from data.settings import Settings
from models.embedder import Embedder
from models.search.courses import CourseShelf
from models.search.words import Words
from models.space import Space

COURSES = """code,title,description
PS 101,Political Parties,Elections.
PS 201,Public Policy,Budgets.
REL 210,Medieval Travellers,Same as GEO 210.
REL 100,Religion Today,Faiths.
GEO 210,Medieval Travellers,Same as REL 210.
GEO 100,Rivers,Erosion and deltas.
"""


def test_initials_name_a_subject_only_where_its_titles_agree(make_dataset):
    words = Words(make_dataset({"courses.csv": COURSES}).catalog)
    assert words.subject("political science") == "PS"
    assert words.subject("public speaking") is None


def test_an_avoided_course_does_not_return_under_its_other_code(make_dataset):
    catalog = make_dataset({"courses.csv": COURSES}).catalog
    avoided = CourseShelf(Space(catalog, Embedder(Settings()))).touching("religion")
    assert avoided == {"REL 100", "REL 210", "GEO 210"}
