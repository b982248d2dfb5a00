"""Stand-ins for databases. No server is reached, and no statement that the marker has changed is carried out."""

from __future__ import annotations

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from .injections import leaves_sql
from .stand_ins import after_import, replace
from .watch import MARK, PLAIN, Watch


def scratch_databases(watch: Watch) -> None:
    real_connect = sqlite3.connect

    class Cursor(sqlite3.Cursor):
        def execute(self, sql: str, *parameters: Any) -> Any:
            return self._run(super().execute, sql, parameters)

        def executemany(self, sql: str, *parameters: Any) -> Any:
            return self._run(super().executemany, sql, parameters)

        def executescript(self, sql: str) -> Any:
            return self._run(super().executescript, sql, ())

        def _run(self, how: Any, sql: str, parameters: Any) -> Any:
            try:
                if not leaves_sql(sql):
                    return how(sql, *parameters)
            except sqlite3.OperationalError as error:
                # A table that only a deployed database has is taken as empty.
                if not (watch.is_on and ("no such" in str(error) or MARK in sql or PLAIN in sql)):
                    raise
            return super().execute("SELECT 1 WHERE 0")

    class Connection(sqlite3.Connection):
        def cursor(self, factory: Any = Cursor) -> Any:
            return super().cursor(factory)

        def execute(self, sql: str, *parameters: Any) -> Any:
            return self.cursor().execute(sql, *parameters)

        def executemany(self, sql: str, *parameters: Any) -> Any:
            return self.cursor().executemany(sql, *parameters)

        def executescript(self, sql: str) -> Any:
            return self.cursor().executescript(sql)

    def connect(database: Any, *more: Any, **options: Any) -> Any:
        name = os.fsdecode(database)
        whole = os.path.abspath(name[5:] if name.startswith("file:") else name)
        is_here = whole.startswith(watch.root) and os.path.isdir(os.path.dirname(whole))
        if not is_here and "memory" not in name:
            name = os.path.join(watch.root, "scratch-" + os.path.basename(name))
        return real_connect(name, *more, **{"factory": Connection, **options, "check_same_thread": False, "timeout": 0})

    def absent(*_: Any, **__: Any) -> AbsentDatabase:
        return AbsentDatabase()

    def on_sqlite(module: Any) -> None:
        create = module.create_engine

        def create_engine(url: Any, **options: Any) -> Any:
            is_sqlite = str(url).startswith("sqlite") or "_is_async" in options
            return create(url, **options) if is_sqlite else create("sqlite:///scratch.db")

        replace(module, create_engine=create_engine)

    def with_a_database(module: Any) -> None:
        set_up = module.SQLAlchemy.init_app

        def init_app(self: Any, app: Any) -> None:
            app.config["SQLALCHEMY_DATABASE_URI"] = app.config.get("SQLALCHEMY_DATABASE_URI") or "sqlite:///scratch.db"
            set_up(self, app)

        replace(module.SQLAlchemy, init_app=init_app)

    after_import("flask_sqlalchemy", with_a_database)
    for module in (sqlite3, sqlite3.dbapi2):
        replace(module, connect=connect, Connection=Connection, Cursor=Cursor)
    for driver in ("psycopg2", "psycopg", "pymysql", "MySQLdb", "mysql.connector", "pyodbc", "mariadb"):
        after_import(driver, lambda module: replace(module, connect=absent))
    after_import("sqlalchemy.engine.create", on_sqlite)


class AbsentDatabase:
    """A connection to a server, and its cursor. Every table is empty."""

    rowcount, lastrowid, description, closed = 0, 1, (), False

    def execute(self, query: Any, *_: Any, **__: Any) -> Any:
        return self

    def fetchone(self) -> None:
        return None

    def fetchall(self, *_: Any) -> list[Any]:
        return []

    def __getattr__(self, name: str) -> Any:
        return lambda *_, **__: self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __enter__(self) -> Any:
        return self

    def __exit__(self, *_: object) -> None: ...

    executemany, fetchmany = execute, fetchall


def make_tables(metadata: Any, engine: Any) -> None:
    """Makes SQLAlchemy's tables, and puts a row in each that has none."""
    samples = {str: "1", int: 1, float: 1.0, bool: True, bytes: b"1", datetime: datetime(2024, 1, 1)}
    metadata.create_all(engine)
    for table in metadata.sorted_tables:
        with suppress(Exception), engine.begin() as connection:
            if not connection.execute(table.select()).first():
                empty = [column for column in table.columns if column.default is None]
                row = {column.name: samples.get(column.type.python_type) for column in empty}
                connection.execute(table.insert().values(row))


def project_values(root: str) -> Iterator[Any]:
    for module in list(sys.modules.values()):
        if (vars(module).get("__file__") or "").startswith(root) if hasattr(module, "__dict__") else False:
            yield from list(vars(module).values())
