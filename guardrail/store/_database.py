"""Transactions on SQLite or PostgreSQL, through their DB-API drivers.

Statements name their parameters as `:name`. A list stands for its members, as in `id IN :ids`. Rows are dicts.
"""

import contextlib
import functools
import os
import re
import sqlite3
import threading
import time
import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeVar

from .._types import StoreError
from ._location import Location
from ._schema import VERSION, upgrade

Row = dict[str, Any]
Clock = Callable[[], datetime]
_Result = TypeVar("_Result")

BUSY_SECONDS = 30.0
_MOST_CONNECTIONS = 16
_WRITERS_LOCK = 0x6775617264  # Any number that other programs in the database are unlikely to use.
_PARAMETER = re.compile(r"'[^']*'|::|:(\w+)")


class NoStore(StoreError):
    """The file, or a table in it, does not exist."""


def stamp(moment: datetime) -> str:
    """As times are stored: they sort as text."""
    return moment.astimezone(UTC).isoformat(timespec="milliseconds")


class Transaction:
    version = VERSION  # Of the store. Only a reader can meet an older one.

    def __init__(self, database: "Database", connection: Any) -> None:
        self.database, self.postgres = database, database.location.path is None
        self._connection = connection

    @functools.cached_property
    def now(self) -> datetime:
        """One moment for the whole transaction. It is PostgreSQL's, so that machines agree on a deadline."""
        if clock := self.database.clock:
            return clock()
        return self.value("SELECT clock_timestamp()").astimezone(UTC) if self.postgres else datetime.now(UTC)

    def rows(self, statement: str, /, **parameters: object) -> list[Row]:
        cursor = self._execute(statement, parameters)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def row(self, statement: str, /, **parameters: object) -> Row | None:
        return next(iter(self.rows(statement, **parameters)), None)

    def value(self, statement: str, /, **parameters: object) -> Any:
        """The first column of the first row, or None."""
        return next((row[0] for row in self._execute(statement, parameters).fetchall()), None)

    def run(self, statement: str, /, **parameters: object) -> int:
        """Return how many rows it changed."""
        return int(self._execute(statement, parameters).rowcount)

    def insert(self, table: str, *rows: Mapping[str, object], conflict: str = "") -> None:
        """All the rows have the same columns. `conflict` is what follows ON CONFLICT."""
        if rows:
            statement = f"INSERT INTO {table} ({', '.join(rows[0])}) VALUES (:{', :'.join(rows[0])})"
            statement += conflict and f" ON CONFLICT {conflict}"
            if len(rows) == 1:
                self._execute(statement, rows[0])
            else:
                self._connection.cursor().executemany(_for_psycopg(statement) if self.postgres else statement, rows)

    def has_table(self, name: str) -> bool:
        # PostgreSQL's to_regclass answers from a cache, which misses a table made while this waited for a lock.
        catalogue = "pg_tables WHERE schemaname = ANY(current_schemas(false)) AND tablename"
        lookup = f"SELECT 1 FROM {catalogue if self.postgres else 'sqlite_master WHERE name'} = :name"
        return bool(self.value(lookup, name=name))

    def _execute(self, statement: str, parameters: Mapping[str, object]) -> Any:
        for name, members in [pair for pair in parameters.items() if isinstance(pair[1], list)]:
            assert isinstance(members, list)
            spread = {f"{name}_{place}": member for place, member in enumerate(members)}
            statement = re.sub(rf":{name}\b", f"(:{', :'.join(spread)})" if spread else "(NULL)", statement)
            parameters = {**parameters, **spread}
        if not parameters:
            return self._connection.execute(statement)
        return self._connection.execute(_for_psycopg(statement) if self.postgres else statement, parameters)


@functools.lru_cache(256)
def _for_psycopg(statement: str) -> str:
    return _PARAMETER.sub(lambda found: f"%({found[1]})s" if found[1] else found[0], statement.replace("%", "%%"))


class Database:
    """Safe for threads and forks. Nothing is opened until it is used, and only `writing` creates or upgrades it."""

    clock: Clock | None = None  # Stands in for the real time, in tests.

    def __init__(self, location: Location, clock: Clock | None = None) -> None:
        self.location = location
        if clock:
            self.clock = clock
        self._engine = _Sqlite(location.path) if location.path else _Postgres(location.url)
        self._idle: list[Any] = []
        self._identity: object = None  # Of the file that the idle connections have open.
        self._current = False  # It was last seen with this release's tables.
        self._new_locks()
        _FORKS.databases.add(self)
        weakref.finalize(self, _close, self._idle)

    def _new_locks(self) -> None:
        self._turn, self._room = threading.Lock(), threading.Semaphore(_MOST_CONNECTIONS)
        self._writer: tuple[int, Transaction] | None = None  # The thread whose turn it is.

    @contextlib.contextmanager
    def writing(self, what: str, *, durable: bool = True) -> Iterator[Transaction]:
        """One writer at a time, across threads, processes and machines. An exception undoes the whole block.

        Unless `durable`, the change may reach the disk only with the next one that is. A block within another is part
        of that one's transaction.
        """
        if (writer := self._writer) and writer[0] == threading.get_ident():
            yield writer[1]
            return
        # Threads queue here, since SQLite's own waiting is a sleep with no queue.
        with self._failures(f"write {what}"), _FORKS, _taken(self._turn):
            if self._look() is None or not self._current:
                self._prepare()
            with self._connection(lambda one: self._engine.lock(one, durable=durable)) as (transaction, _):
                self.check_version(transaction.value("SELECT version FROM guardrail_schema"))
                self._writer = threading.get_ident(), transaction
                try:
                    yield transaction
                finally:
                    self._writer = None
                transaction.run("COMMIT")

    @contextlib.contextmanager
    def reading(self, what: str) -> Iterator[Transaction | None]:
        """One unchanging view of the store, or None if there is no store yet."""
        with self._failures(f"read {what}"), _FORKS:
            if self._look() is None:
                yield None
                return
            with self._connection(self._engine.snapshot) as (transaction, _):
                transaction.version = self._version(transaction)
                yield transaction if transaction.version else None
                transaction.run("ROLLBACK")

    def query(self, what: str, statement: str, /, **parameters: object) -> list[Row]:
        """One statement, in one round trip, that leaves no file behind. Raises `NoStore` if there is none."""

        def read(transaction: Transaction) -> list[Row]:
            return transaction.rows(statement, **parameters)

        with self._failures(f"read {what}"), _FORKS:
            if self._look() is None:
                raise NoStore(f"{self.location.name}: cannot read {what}: there is no store here.")
            if isinstance(self._engine, _Sqlite) and not self._idle:
                rows = self._engine.read_at_rest(lambda one: read(Transaction(self, one)), (statement, parameters))
                if rows is not None:
                    return rows
            with self._connection(read) as (_, rows):
                return rows

    def check_version(self, version: int | None) -> int:
        if version is None or version > VERSION:
            raise StoreError(
                f"{self.location.name}: a newer release wrote this store (version {version}). Upgrade to use it."
            )
        return version

    def close(self) -> None:
        """A later use connects again."""
        _close(self._idle)

    def _look(self) -> object:
        """None if there is no store. A connection to a file that is gone would read the past, and write to nobody."""
        if (identity := self._engine.identity()) != self._identity:
            with self._engine.letting_go() if self._idle else contextlib.nullcontext():
                self.close()
            self._identity, self._current = identity, False
        return identity

    def _version(self, transaction: Transaction) -> int:
        """0 for an empty database."""
        if transaction.has_table("guardrail_schema"):
            return self.check_version(transaction.value("SELECT version FROM guardrail_schema"))
        if transaction.has_table("audit_events"):
            raise StoreError(f"{self.location.name}: another program has a table audit_events. Use a new database.")
        return 0

    def _prepare(self) -> None:
        self._engine.create()
        with self._connection(self._engine.snapshot) as (transaction, _):
            self._version(transaction)  # Before anything in it is changed.
            transaction.run("ROLLBACK")
            self._engine.tune(transaction)
            self._engine.lock(transaction, durable=True)
            for statement in upgrade(self._version(transaction), postgres=transaction.postgres):
                transaction.run(statement)
            transaction.run("COMMIT")
        self._look()
        self._current = True

    @contextlib.contextmanager
    def _connection(self, start: Callable[[Transaction], _Result]) -> Iterator[tuple[Transaction, _Result]]:
        """After any failure the connection is closed, which also ends its transaction."""
        with _taken(self._room):
            identity, connection = self._identity, None
            try:
                with contextlib.suppress(IndexError):
                    connection = self._idle.pop()
                kept, connection = connection is not None, connection or self._engine.connect()
                try:
                    started = start(transaction := Transaction(self, connection))
                except self._engine.errors:
                    # The server may have dropped it while it was idle. Nothing has been done on it yet.
                    if not (kept and getattr(connection, "broken", False)):
                        raise
                    connection = self._engine.connect()
                    started = start(transaction := Transaction(self, connection))
                yield transaction, started
                if identity == self._identity:
                    self._idle.append(connection)
                    connection = None
            finally:
                if connection is not None:
                    connection.close()

    @contextlib.contextmanager
    def _failures(self, attempt: str) -> Iterator[None]:
        try:
            yield
        except self._engine.errors as error:
            self._current = False  # Its tables may be gone.
            cause = str(getattr(error, "strerror", None) or error).partition("\n")[0]  # PostgreSQL then quotes the row.
            absent = cause.startswith("no such table") or getattr(error, "sqlstate", None) == "42P01"
            # A service is often shut out of the home directory, and then has no store there.
            absent = absent or (isinstance(error, PermissionError) and not self.location.chosen)
            raise (NoStore if absent else StoreError)(f"{self.location.name}: cannot {attempt}: {cause}.") from None


@contextlib.contextmanager
def _taken(lock: "threading.Lock | threading.Semaphore") -> Iterator[None]:
    if not lock.acquire(timeout=BUSY_SECONDS * 1.5):
        raise TimeoutError("the database is locked")
    try:
        yield
    finally:
        lock.release()


def _close(connections: list[Any]) -> None:
    with _FORKS, contextlib.suppress(IndexError):
        while True:
            connections.pop().close()


class _Sqlite:
    errors: tuple[type[Exception], ...] = (OSError, sqlite3.Error)

    def __init__(self, path: Path) -> None:
        self._path = path
        self._last_read: list[tuple[object, object]] = []  # The few questions that every check asks, with answers.

    def identity(self) -> object:
        try:
            status = os.stat(self._path)  # noqa: PTH116 - on the way of every call
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_ino if status.st_size else None

    def connect(self, mode: str = "mode=rw") -> sqlite3.Connection:
        address = f"{self._path.as_uri()}?{mode}"
        connection = sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        connection.text_factory = lambda text: text.decode(errors="replace")  # Damage is for `verify` to name.
        connection.execute("PRAGMA secure_delete=ON")  # Else what is pruned stays readable in free pages.
        return connection

    def read_at_rest(self, read: Callable[[sqlite3.Connection], list[Row]], question: object) -> list[Row] | None:
        """Read a file that nobody has open, where an ordinary reader would create a write-ahead log. Else None.

        This takes no lock, and a writer may come and go meanwhile. So an answer counts only if the last was the same.
        """
        file, others = os.path.realpath(self._path), [one for one in self._last_read if one[0] != question]
        logs, earlier = (f"{file}-wal", f"{file}-journal"), next((a for q, a in self._last_read if q == question), None)
        while not any(os.access(log, os.F_OK) for log in logs):
            with contextlib.closing(self.connect("mode=ro&immutable=1")) as connection:
                try:
                    answer: list[Row] | str = read(connection)
                except sqlite3.Error as error:
                    if (answer := str(error)) == earlier:
                        raise
            if answer == earlier and isinstance(answer, list):
                self._last_read = [*others[-3:], (question, answer)]
                return answer
            earlier = answer
        return None

    @contextlib.contextmanager
    def letting_go(self) -> Iterator[None]:
        """The last connection to close would copy its write-ahead log into an emptied file. A reader prevents that."""
        with contextlib.ExitStack() as stack:
            with contextlib.suppress(OSError, sqlite3.Error):
                if not self._path.stat().st_size:
                    reader = stack.enter_context(contextlib.closing(self.connect()))
                    reader.executescript("BEGIN; SELECT * FROM sqlite_master")
            yield

    def create(self) -> None:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Closing a second handle on the file would drop the locks of this process's connections.
        with contextlib.suppress(FileExistsError):
            self._path.touch(mode=0o600, exist_ok=False)

    def tune(self, transaction: Transaction) -> None:
        # SQLite does not wait for this lock, and processes that start together all want it.
        for _ in range(50):
            with contextlib.suppress(sqlite3.OperationalError):
                transaction.value("PRAGMA journal_mode=WAL")
                break
            time.sleep(0.02)

    def lock(self, transaction: Transaction, *, durable: bool) -> None:
        transaction.run(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
        transaction.run("BEGIN IMMEDIATE")

    def snapshot(self, transaction: Transaction) -> None:
        transaction.run("BEGIN")


class _Postgres:
    """The database has to exist, and its settings are its administrator's."""

    def __init__(self, url: str) -> None:
        import psycopg

        self.errors: tuple[type[Exception], ...] = (OSError, psycopg.Error)
        # A server that vanishes without a word must stop a call, not hang it.
        patience = {"connect_timeout": 10, "tcp_user_timeout": 30_000, "keepalives_idle": 10, "keepalives_interval": 5}
        settings: dict[str, Any] = patience | psycopg.conninfo.conninfo_to_dict(url)
        self.connect = functools.partial(psycopg.connect, **settings, autocommit=True, prepare_threshold=None)

    letting_go = contextlib.nullcontext

    def identity(self) -> object:
        return "server"

    def create(self) -> None:
        pass

    def tune(self, transaction: Transaction) -> None:
        pass

    def lock(self, transaction: Transaction, *, durable: bool) -> None:
        transaction.run(
            f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {BUSY_SECONDS * 1000:.0f};"
            f" SET LOCAL idle_in_transaction_session_timeout = 20000; SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
        )

    def snapshot(self, transaction: Transaction) -> None:
        transaction.run(f"BEGIN ISOLATION LEVEL REPEATABLE READ; SET LOCAL lock_timeout = {BUSY_SECONDS * 1000:.0f}")


class _Forks:
    """Entered around every use of a driver. A fork waits until no other thread is inside, and closes the connections.

    A thread inside SQLite may hold one of its mutexes, which nobody would release in the child. A connection that is
    carried across shares its socket, or believes that it holds locks which it does not.
    """

    def __init__(self) -> None:
        self.databases: weakref.WeakSet[Database] = weakref.WeakSet()
        self._reset()

    def _reset(self) -> None:
        self._changed = threading.Condition()
        self._inside: Counter[int] = Counter()  # By thread.
        self._forking: set[int] = set()

    def __enter__(self) -> None:
        thread = threading.get_ident()
        with self._changed:
            while self._forking and thread not in self._inside and thread not in self._forking:
                self._changed.wait()
            self._inside[thread] += 1

    def __exit__(self, *_: object) -> None:
        with self._changed:
            # A generator may be finished by another thread than the one that started it.
            thread = threading.get_ident()
            thread = thread if thread in self._inside else next(iter(self._inside), thread)
            self._inside[thread] -= 1
            if self._inside[thread] <= 0:
                del self._inside[thread]
            if self._forking:
                self._changed.notify_all()

    def before(self) -> None:
        self._changed.acquire()
        self._forking.add(threading.get_ident())
        self._changed.wait_for(lambda: self._inside.keys() <= self._forking, BUSY_SECONDS * 2)
        for database in list(self.databases):
            database.close()

    def in_parent(self) -> None:
        self._forking.discard(threading.get_ident())
        self._changed.notify_all()
        self._changed.release()

    def in_child(self) -> None:
        self._reset()
        for database in self.databases:
            database._new_locks()


_FORKS = _Forks()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_FORKS.before, after_in_parent=_FORKS.in_parent, after_in_child=_FORKS.in_child)
