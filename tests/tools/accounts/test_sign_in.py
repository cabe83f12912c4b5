from contextlib import closing
from datetime import timedelta

import pytest
from pwdlib import PasswordHash
from pwdlib.hashers.argon2 import Argon2Hasher

from data.errors import AccessDeniedError, InvalidInputError, NotFoundError
from tools.access import OPERATOR, Caller
from tools.accounts import credentials, directory, sign_in
from tools.accounts.credentials import holder
from tools.importing import import_folder
from tools.personal_data import erase_student, export_student
from tools.service import Cairn
from tools.transcript_upload import may_keep_record

PASSWORD = "stones on a hill"
FILES = {
    "courses.csv": "code,title\nART 101,Drawing\n",
    "students.csv": "student,name,advisor\nS1,Ann,A1\nS2,Bo,A10;7\n7,Cy,\n",
}


@pytest.fixture(autouse=True)
def _quick_hashes(monkeypatch):
    monkeypatch.setattr(sign_in, "_hasher", PasswordHash([Argon2Hasher(1, 64, 1)]))


@pytest.fixture
def campus(make_cairn):
    cairn = make_cairn(FILES)
    directory.add_account(cairn, OPERATOR, "Ann", "student", "S1")
    sign_in.with_link(cairn, directory.invite(cairn, OPERATOR, "ann"), PASSWORD)
    return cairn


def who(cairn, secret, kind="sign-in"):
    account = holder(cairn, kind, secret)
    return account and account.caller


def test_a_password_signs_in_until_signing_out(campus):
    secret = sign_in.with_password(campus, " ANN ", PASSWORD, "here")
    assert who(campus, secret) == Caller("student", "S1")
    assert who(campus, secret, "token") is None
    sign_in.sign_out(campus, secret)
    assert who(campus, secret) is None


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(campus):
    messages = set()
    for name, password in (("ann", "wrong"), ("nobody", PASSWORD), ("nobody", "decoy"), ("\0", "")):
        with pytest.raises(AccessDeniedError) as refusal:
            sign_in.with_password(campus, name, password, "here")
        messages.add(str(refusal.value))
    assert len(messages) == 1


def test_an_account_without_a_password_cannot_use_the_decoy(campus):
    directory.add_account(campus, OPERATOR, "bo", "student", "S2")
    with pytest.raises(AccessDeniedError):
        sign_in.with_password(campus, "bo", "decoy", "here")


def test_wrong_passwords_are_throttled_across_replicas_and_then_forgotten(campus, monkeypatch):
    for _ in range(sign_in.TRIES_BY_BOTH):
        with pytest.raises(AccessDeniedError, match="do not match"):
            sign_in.with_password(campus, "ann", "wrong", "there")
    with closing(Cairn()) as replica, pytest.raises(sign_in.ThrottledError):
        sign_in.with_password(replica, "ann", PASSWORD, "there")
    assert sign_in.with_password(campus, "ann", PASSWORD, "here")
    monkeypatch.setattr(sign_in, "WINDOW", timedelta(0))
    assert sign_in.with_password(campus, "ann", PASSWORD, "there")


def test_wrong_passwords_from_many_addresses_are_throttled(campus):
    for address in range(sign_in.TRIES_BY_NAME):
        with pytest.raises(AccessDeniedError, match="do not match"):
            sign_in.with_password(campus, "ann", "wrong", str(address))
    with pytest.raises(sign_in.ThrottledError):
        sign_in.with_password(campus, "ann", PASSWORD, "new")


def test_a_sign_in_expires(campus, monkeypatch):
    monkeypatch.setitem(credentials.LIFETIMES, "sign-in", timedelta(seconds=-1))
    assert who(campus, sign_in.with_password(campus, "ann", PASSWORD, "here")) is None


def test_no_secret_is_stored_or_exported(campus):
    account = directory.find_account(campus, OPERATOR, "ann")
    token = directory.issue_token(campus, account)
    secret = sign_in.with_password(campus, "ann", PASSWORD, "here")
    stored = b"".join(path.read_bytes() for path in campus.settings.home.glob("cairn.sqlite*"))
    assert b"$argon2id$" in stored
    assert not [each for each in (PASSWORD, token, secret) if each.encode() in stored]
    exported = str(export_student(campus, account.caller, "S1"))
    assert "'ann'" in exported
    assert "argon2" not in exported
    assert credentials.digest(token) not in exported


def test_a_link_works_once_and_ends_other_sign_ins_and_tokens(campus):
    earlier = sign_in.with_password(campus, "ann", PASSWORD, "here")
    token = directory.issue_token(campus, holder(campus, "sign-in", earlier))
    link = directory.invite(campus, OPERATOR, "ann")
    with pytest.raises(InvalidInputError, match="at least 10"):
        sign_in.with_link(campus, link, "short")
    assert who(campus, sign_in.with_link(campus, link, "another password"))
    assert (who(campus, earlier), who(campus, token, "token")) == (None, None)
    with pytest.raises(AccessDeniedError, match="has been used"):
        sign_in.with_link(campus, link, "a third password")


def test_the_first_link_makes_one_administrator_and_no_more(cairn):
    first, second = sign_in.first_link(cairn), sign_in.first_link(cairn)
    with pytest.raises(InvalidInputError, match="username"):
        sign_in.with_link(cairn, first, PASSWORD, "no spaces")
    assert who(cairn, sign_in.with_link(cairn, first, PASSWORD, "root")) == Caller("admin", "root")
    assert sign_in.first_link(cairn) is None
    with pytest.raises(AccessDeniedError):
        sign_in.with_link(cairn, second, PASSWORD, "late")


def test_a_student_alone_looks_after_the_data_and_keeps_their_own_record(cairn, write_folder):
    secret = sign_in.with_link(cairn, sign_in.first_link(cairn), PASSWORD, "me", student="me")
    import_folder(cairn, write_folder(FILES))
    account = holder(cairn, "sign-in", secret)
    assert (account.caller, account.steward.role) == (Caller("student", "me"), "admin")
    assert may_keep_record(cairn, account.caller, "me")
    assert sign_in.first_link(cairn) is None
    erase_student(cairn, account.caller, "me")
    assert who(cairn, secret) is None
    assert sign_in.first_link(cairn)


def test_removing_an_account_ends_its_sign_ins(campus):
    secret = sign_in.with_password(campus, "ann", PASSWORD, "here")
    directory.remove_account(campus, Caller("admin", "root"), "ann")
    assert who(campus, secret) is None


def test_only_administrators_manage_accounts_and_only_the_shell_makes_operators(campus):
    for caller, role in (
        (Caller("student", "S1"), "admin"),
        (Caller("advisor", "A1"), "advisor"),
        (Caller("admin", "root"), "operator"),
    ):
        with pytest.raises(AccessDeniedError):
            directory.add_account(campus, caller, "new", role, "A1")
    with pytest.raises(AccessDeniedError):
        directory.invite(campus, Caller("student", "S2"), "ann")
    with pytest.raises(NotFoundError):
        directory.add_account(campus, OPERATOR, "new", "student", "S9")
    with pytest.raises(InvalidInputError, match="already"):
        directory.add_account(campus, OPERATOR, "ANN", "admin")


def test_the_campus_signs_in_whoever_the_records_name_unambiguously(campus):
    assert who(campus, sign_in.with_campus(campus, "S2")) == Caller("student", "S2")
    assert who(campus, sign_in.with_campus(campus, "A10")) == Caller("advisor", "A10")
    # A local username, a part of an advisor's id, a pattern, and both a student and an advisor.
    for campus_id in ("ann", "A", "%", "7"):
        with pytest.raises(AccessDeniedError):
            sign_in.with_campus(campus, campus_id)
    directory.add_account(campus, OPERATOR, "cy", "student", "7", campus_id="7")
    assert who(campus, sign_in.with_campus(campus, "7")) == Caller("student", "7")


def test_personas_exist_only_while_the_home_holds_nothing_but_the_demo(demo, write_folder):
    secret = sign_in.as_persona(demo, "advisor:ADV1")
    made = directory.add_account(demo, Caller("admin", "demo-admin"), "kept", "admin")
    token = directory.issue_token(demo, made)
    assert who(demo, secret) == Caller("advisor", "ADV1")
    assert sign_in.first_link(demo) is None
    with pytest.raises(AccessDeniedError):
        sign_in.as_persona(demo, "operator:")
    import_folder(demo, write_folder(FILES))
    assert (who(demo, secret), who(demo, token, "token")) == (None, None)
    assert sign_in.personas(demo) == []
    with pytest.raises(AccessDeniedError):
        sign_in.as_persona(demo, "student:D1")
