from contextlib import ExitStack, closing

import httpx
import pytest

from tests.conftest import free_port, settings_for
from tests.deployment.conftest import PROGRAMS, serving
from tests.tools.test_importing import FILES, contents
from tests.tools.test_upkeep import every_row
from tools.access import OPERATOR
from tools.accounts.directory import add_account, issue_token
from tools.backup import back_up, restore
from tools.importing import import_folder
from tools.personal_data import erase_student
from tools.service import Cairn
from tools.training import train

CALLS = {
    "recommend_courses": {"topic": "machine learning"},
    "explain": {"position": 1},
    "search_catalog": {"topic": "robots"},
    "predict_grade": {"course": "CS 360"},
    "match_internships": {},
    "recommend_opportunities": {"kind": "research"},
    "audit_degree": {},
    "show_record": {},
}


def rounded(value):
    """Without the last digits, which depend on the order in which threads add."""
    if isinstance(value, dict):
        return {key: rounded(each) for key, each in value.items() if key != "shown_on"}
    if isinstance(value, list):
        return list(map(rounded, value))
    return pytest.approx(value, abs=1e-3) if isinstance(value, float) else value


def test_postgresql_stores_what_sqlite_does(make_cairn, write_folder, postgres_url, tmp_path):
    local = make_cairn(FILES)
    settings = settings_for(tmp_path / "shared").model_copy(update={"database_url": postgres_url})
    with closing(Cairn(settings)) as shared:
        for _ in range(2):
            import_folder(shared, write_folder(FILES))
        assert contents(shared) == contents(local)
        train(shared.database, shared.campus, ["grades"])
        erase_student(shared, OPERATOR, "S1")
        back_up(shared, tmp_path / "backup.zip")
        restore(local, tmp_path / "backup.zip", replace=True)
        assert every_row(local) == every_row(shared)


def test_two_replicas_on_postgresql_and_chroma_answer_as_one_process(
    demo, postgres_url, chroma_url, tmp_path, write_folder
):
    home, servers = tmp_path / "shared", {"database_url": postgres_url, "chroma_url": chroma_url}
    environment = {
        f"CAIRN_{key.upper()}": str(value) for key, value in (servers | {"home": home}).items()
    }
    # An import ends the demo, whose accounts would stop working at the next one.
    import_folder(demo, write_folder({"institution.yaml": "name: Test College"}))
    back_up(demo, tmp_path / "backup.zip")
    with ExitStack() as stack:
        shared = stack.enter_context(closing(Cairn(settings_for(home).model_copy(update=servers))))
        restore(shared, tmp_path / "backup.zip")
        token = issue_token(shared, add_account(shared, OPERATOR, "d1", "student", "D1"))
        replicas = []
        for port in (free_port(), free_port()):
            url = f"http://127.0.0.1:{port}/api"
            program = [PROGRAMS / "cairn", "serve", "--port", port]
            stack.enter_context(serving(program, f"{url}/health", **environment))
            headers = {"authorization": f"Bearer {token}"}
            client = httpx.Client(base_url=url, headers=headers, timeout=600, trust_env=False)
            replicas.append(stack.enter_context(client))

        # Calls alternate, so one replica explains the list that the other showed.
        for turn, (name, arguments) in enumerate(CALLS.items()):
            answer = replicas[turn % 2].post(f"/tools/{name}", json=arguments).json()
            expected = demo.call(name, arguments, student="D1").model_dump(mode="json")
            assert answer == rounded(expected), name
        assert not list((home / "index").glob("courses-*"))

        import_folder(shared, write_folder({"courses.csv": "code,title\nGE 100,Volcanoes\n"}))
        for replica in replicas:
            found = replica.post("/tools/search_catalog", json={"topic": "volcanoes"}).json()
            assert [item["course"] for item in found.get("items", [])[:1]] == ["GE 100"], found
