import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from data.database import FILE_NAME, Database
from data.errors import UnavailableError
from data.settings import Settings
from data.tables import metadata


def test_the_migrations_build_exactly_the_tables(cairn):
    with cairn.database.read() as session:
        context = MigrationContext.configure(session.connection())
        assert compare_metadata(context, metadata()) == []


def test_data_from_a_newer_release_is_left_alone(cairn):
    with closing(sqlite3.connect(cairn.settings.home / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(UnavailableError, match="newer Cairn"):
        Database(cairn.settings)


def test_a_damaged_database_gets_a_plain_message():
    (Settings().folder() / FILE_NAME).write_text("not a database" * 100)
    with pytest.raises(UnavailableError, match="cairn doctor"):
        Database(Settings())


def test_only_its_owner_can_open_the_home_folder(cairn):
    assert cairn.settings.home.stat().st_mode & 0o077 == 0
