"""The SQL database: connections, transactions, and migration on opening."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event, inspect, text
from sqlalchemy.exc import DatabaseError, OperationalError
from sqlmodel import Session

from data.errors import UnavailableError
from data.settings import Settings

FILE_NAME = "cairn.sqlite"
MIGRATIONS = Path(__file__).parent / "migrations"
VERSIONS = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))

_PRAGMAS = ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "secure_delete=ON")


def _configure_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes the lock at once: upgrading from a read would fail instead of waiting.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


class Database:
    def __init__(self, settings: Settings) -> None:
        url = settings.database_url or URL.create(
            "sqlite", database=str(settings.folder() / FILE_NAME)
        )
        self.is_sqlite = str(url).startswith("sqlite")
        options = {"connect_args": {"timeout": 120}} if self.is_sqlite else {"pool_pre_ping": True}
        self.engine = create_engine(url, hide_parameters=True, max_overflow=45, **options)
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        if self.version() != VERSIONS[-1]:
            with FileLock(settings.folder() / "migration.lock"):
                self._migrate()

    @contextmanager
    def read(self, snapshot: bool = False) -> Iterator[Session]:
        """A session for reading; with `snapshot`, all its queries see the same moment."""
        engine = self.engine
        if snapshot and not self.is_sqlite:  # SQLite's transactions always do.
            engine = engine.execution_options(isolation_level="REPEATABLE READ")
        with self._plain_errors(), Session(engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A session that commits everything or nothing. Keep it short: it holds the write lock."""
        engine = self.engine.execution_options(writes=True)
        with (
            self._plain_errors(),
            Session(engine, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except DatabaseError as error:
            if type(error) not in (DatabaseError, OperationalError):
                raise  # A fault in a query, not in the database.
            cause = str(error.orig).splitlines()[0]
            raise UnavailableError(
                f"The database could not be used ({cause}). Nothing was changed; "
                "`cairn doctor` checks the set-up."
            ) from error

    def version(self) -> str | None:
        with self.read() as session:
            connection = session.connection()
            if not inspect(connection).has_table("alembic_version"):
                return None
            return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]

    def _migrate(self) -> None:
        from alembic import command
        from alembic.config import Config

        if self.version() not in (None, *VERSIONS):
            raise UnavailableError("This data was stored by a newer Cairn. Upgrade to open it.")
        with self._plain_errors(), self.engine.execution_options(writes=True).connect() as link:
            if self.is_sqlite:
                # Rebuilding a table with foreign keys on would cascade to its children.
                link.connection.cursor().execute("PRAGMA foreign_keys=OFF")
            config = Config(attributes={"connection": link})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            with link.begin():
                command.upgrade(config, "head")
        self.engine.dispose()

    def flush_journal(self) -> None:
        """Empties SQLite's write-ahead log, in which deleted rows would otherwise linger."""
        if self.is_sqlite:
            with closing(self.engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def check_integrity(self) -> None:
        if self.is_sqlite:
            with self.read() as session:
                verdict = session.connection().scalar(text("PRAGMA quick_check"))
            if verdict != "ok":
                raise UnavailableError("The database file is damaged. Restore a backup.")

    def close(self) -> None:
        self.engine.dispose()
