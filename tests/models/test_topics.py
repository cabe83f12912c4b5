import numpy as np
import pytest

from data.settings import Settings
from models.embedder import Embedder
from models.opportunities.interest import ListingShelf
from models.search.content import content_of
from models.search.topics import readings
from models.search.words import Titles, closest_names, stems_of
from models.space import Space

CLUBS = """id,kind,title,description
chess,activity,Chess Club,Weekly tournaments for all.
poker,activity,Poker Society,Strategy and betting at the card table.
hockey,activity,Underwater Hockey,A fast team sport at the bottom of a pool.
choir,activity,Chamber Choir,We sing early music.
robots,activity,Machine Learning Circle,We read papers on neural networks.
pets,activity,Animal Shelter Friends,We walk dogs.
"""


@pytest.fixture
def found(make_dataset):
    space = Space(make_dataset({"opportunities.csv": CLUBS}).catalog, Embedder(Settings()))

    def find(topic):
        match = ListingShelf(space).match(topic)
        rows = [row for row in np.argsort(-match.scores) if match.about[row]]
        return {space.opportunities.ids[row]: match.sentence(row) for row in rows}

    return find


def test_a_title_with_one_part_of_a_topic_leads_and_says_which_part(found):
    games = found("chess and board games")
    assert next(iter(games.items())) == ("chess", 'It is about "chess".')
    assert "hockey" not in games


def test_alternatives_match_either_part(found):
    assert found("hockey or music").keys() == {"hockey", "choir"}


def test_a_short_name_finds_the_long_one(found):
    assert found("ML") == {"robots": 'It is about "ML".'}


@pytest.mark.parametrize("topic", ["", "the", ", or /", "a, " * 500])
def test_a_topic_without_words_is_still_one_reading(topic):
    assert readings(topic) == {topic: topic}


def test_a_title_may_shorten_a_word_but_a_common_word_is_no_abbreviation():
    titles = ["Evolutionary Biol", "Biology", "Databases", "Data I", "Data II", "Data III"]
    index = Titles({title: title for title in titles})
    assert index.having(stems_of("biology"), shortened=True) == set(titles[:2])
    assert index.having(stems_of("databases"), shortened=True) == {"Databases"}


def test_words_that_only_look_alike_are_kept_apart():
    assert stems_of("animals") == stems_of("animal") != stems_of("anime")
    assert closest_names("western", ["Culture - Western", "Culture - Non-West"]) == [
        "Culture - Western"
    ]


@pytest.mark.parametrize(
    "notices",
    [
        "Same as ENV 100. 3 undergraduate hours. No graduate credit.",
        "Credit is not given for both GEO 1 and GEO 2. May be repeated.",
        "Prerequisite: GEO 100. Junior standing.",
        "This course satisfies the General Education Criteria for: Nature",
    ],
)
def test_the_registrars_notices_are_no_part_of_a_courses_content(notices):
    content = "Rocks and maps. Credit markets in mining towns."
    assert content_of(f"{content} {notices}") == content
