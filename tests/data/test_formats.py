"""Each folder in `formats/` is a fictional home as a released format stored it. Never edit one."""

import shutil
from contextlib import closing
from pathlib import Path

from agent.chat import Chat
from data.database import VERSIONS
from tools.access import Caller
from tools.accounts.sign_in import with_password
from tools.service import Cairn

FORMATS = Path(__file__).parent / "formats"


def test_every_format_has_its_folder():
    assert sorted(int(path.name) for path in FORMATS.iterdir()) == list(map(int, VERSIONS))


def test_a_home_of_format_1_opens_whole(tmp_path):
    shutil.copytree(FORMATS / "1", tmp_path / "home")
    with closing(Cairn()) as cairn:
        me, catalog = Caller("student", "00123"), cairn.campus.catalog
        record = cairn.context(me).record

        def said(tool, student="00123", **arguments):
            return cairn.call(tool, arguments, student=student).model_dump_json()

        assert (len(catalog.courses), len(catalog.opportunities)) == (4, 3)
        assert (catalog.offerings.height, catalog.distributions["count"].sum()) == (4, 1271)
        assert [(each.course, each.grade) for each in record.attempts] == [
            ("CS 101", "A-"),
            ("MA 101", "B+"),
            ("CS 201", ""),
        ]
        assert record.participations[0].ratings["technical"] == 4.5
        assert record.profile.interests == ["robots"]
        assert '"status":"yes"' in said("check_eligibility", "10789", course="CS 201")
        assert "Breadth" in said("audit_degree")
        assert "FR 110" in said("show_plan")
        assert "FR 110" in said("explain", position=1)
        assert "Discussed the breadth requirement." in said("show_notes")
        (conversation,) = Chat(cairn).conversations(me, me.id)
        (reply,) = Chat(cairn).history(me, me.id, conversation.id)
        assert reply.message == "What should I take next?"
        assert with_password(cairn, "first", "a fictional password", "127.0.0.1")
