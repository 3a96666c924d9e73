"""Queries on the host's database that are quick enough for every save and every request.

Building and compiling a queryset costs several times as much as running it, and an `__in` filter
costs more with each value. So a queryset is compiled once, and the values are put around its SQL.
"""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from django.core.exceptions import EmptyResultSet, ValidationError
from django.db import connections, transaction
from django.db.models import QuerySet

from recommender.sources.cleaning.text import UNSTORABLE

# Past this, databases that take each value as a parameter are asked for all rows.
MOST_PARAMETERS = 10_000


def unharmed(alias: str) -> AbstractContextManager[Any]:
    """A savepoint if the host has a transaction open, which a failed query would otherwise abort."""
    return transaction.atomic(alias) if connections[alias].in_atomic_block else nullcontext()


class Statement:
    """A `values_list()` queryset, to be asked for its rows by the values of its first column."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.alias = rows.db
        if not rows.query.is_sliced and not rows.query.distinct_fields:
            rows.query.clear_ordering(force=True)
        self.compiler: Any = rows.query.get_compiler(self.alias)
        try:
            self.sql, self.params = self.compiler.as_sql(with_col_aliases=True)
        except EmptyResultSet:
            self.sql, self.params = "", ()
        columns = [expression for expression, _, _ in self.compiler.select]
        self.field = getattr(columns[0].output_field, "target_field", columns[0].output_field)
        self.first = self.compiler.connection.ops.quote_name(self.compiler.select[0][2])
        self.converters = self.compiler.get_converters(columns)

    def rows(self, among: Collection[Any] | None, also_in: "Statement | None" = None) -> list[Any]:
        """With `also_in`, each row ends with whether that statement has the same first value."""
        connection = connections[self.alias]
        prepare = self.field.get_db_prep_value
        values = None if among is None else [prepare(value, connection) for value in self.possible(among)]
        if not self.sql or values == []:
            return []
        columns, params = "t.*", list(self.params)
        if also_in and also_in.sql:
            columns += f", EXISTS (SELECT 1 FROM ({also_in.sql}) o WHERE o.{also_in.first} = t.{self.first})"
            params = [*also_in.params, *params]
        elif also_in:
            columns += ", 0"
        sql = f"SELECT {columns} FROM ({self.sql}) t"
        if values and (len(values) <= MOST_PARAMETERS or connection.vendor == "postgresql"):
            sql += f" WHERE t.{self.first} {condition(values, params, connection.vendor)}"
            values = None
        with connection.cursor() as cursor:
            cursor.execute(sql, params)
            rows = cursor.fetchall()
        if values:
            wanted = set(values)
            rows = [row for row in rows if row[0] in wanted]
        return list(self.compiler.apply_converters(rows, self.converters)) if self.converters else rows

    def possible(self, values: Iterable[Any]) -> list[Any]:
        """The values as the first column's type, without those that it could never hold."""
        typed = []
        for value in values:
            try:
                value = self.field.to_python(value)
            except (ValidationError, ValueError, TypeError):
                continue
            if not (isinstance(value, int) and abs(value) >= 2**63) and not UNSTORABLE.search(str(value)):
                typed.append(value)
        return typed


def condition(values: list[Any], params: list[Any], vendor: str) -> str:
    if vendor == "postgresql" and len(values) > 1:
        params.append(values)
        return "= ANY(%s)"
    params.extend(values)
    return f"IN ({', '.join(['%s'] * len(values))})"
