"""Mistakes that only the database can show."""

from collections.abc import Iterator
from contextlib import suppress

from django.core.checks import CheckMessage, Error, Warning
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from recommender.models import Course
from recommender.models.database import atomic, connection

AVAILABLE = "SELECT installed_version FROM pg_available_extensions WHERE name = 'vector'"


def extension_mistakes() -> Iterator[CheckMessage]:
    database = connection()
    name = database.settings_dict["NAME"]
    try:
        with database.cursor() as cursor:
            cursor.execute(AVAILABLE)
            found = cursor.fetchone()
    except DatabaseError as error:
        yield Error(
            f"The database {database.alias!r} cannot be reached: {error}",
            hint=f"Start it, or correct DATABASES[{database.alias!r}].",
            id="recommender.E009",
        )
        return
    if found is None:
        yield Error(
            "The PostgreSQL server does not have pgvector.",
            hint="Install it on the server: the package is usually named postgresql-<version>-pgvector.",
            id="recommender.E010",
        )
    elif found[0] is None and not may_create_extension():
        yield Error(
            f"pgvector is not enabled in the database {name!r}, and this role has no right to enable it.",
            hint=f'As a superuser, run: psql -d {name} -c "CREATE EXTENSION vector"',
            id="recommender.E011",
        )


def may_create_extension() -> bool:
    """Found by trying, because hosted databases grant the right each in their own way."""
    try:
        with atomic(), connection().cursor() as cursor:
            cursor.execute("CREATE EXTENSION vector")
            connection().set_rollback(True)
    except DatabaseError:
        return False
    return True


def migration_mistakes() -> Iterator[CheckMessage]:
    database, table = connection(), Course._meta.db_table
    option = "" if database.alias == DEFAULT_DB_ALIAS else f" --database {database.alias}"
    executor = MigrationExecutor(database)
    if executor.migration_plan(executor.loader.graph.leaf_nodes("recommender")):
        yield Error(
            f"The recommender's migrations have not been run on the database {database.alias!r}.",
            hint=f"Run: manage.py migrate{option}",
            id="recommender.E012",
        )
    elif table not in database.introspection.table_names():
        yield Error(
            f"The database {database.alias!r} records the recommender's migrations but has no tables: "
            "they were run while the settings named another database.",
            hint=f"Run: manage.py migrate recommender zero --fake{option} && manage.py migrate{option}",
            id="recommender.E013",
        )
    for other in connections.all():
        with suppress(DatabaseError):
            if address(other) != address(database) and table in other.introspection.table_names():
                yield Warning(
                    f"The database {other.alias!r} has recommender tables too, which are not used.",
                    hint="Unless it is a replica, `migrate` ran on the wrong alias: drop those tables.",
                    id="recommender.W003",
                )


def address(database: BaseDatabaseWrapper) -> list[object]:
    return [database.settings_dict[name] for name in ("HOST", "PORT", "NAME")]
