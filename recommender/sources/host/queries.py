"""Queries on the host's database that are quick enough for every save and every request.

Building and compiling a queryset costs several times as much as running it, and an `__in` filter
costs more with each value. So a queryset is compiled once, and the values are put around its SQL.
"""

from collections.abc import Collection
from contextlib import AbstractContextManager, nullcontext, suppress
from typing import Any

from django.core.exceptions import EmptyResultSet, ValidationError
from django.db import connections, transaction
from django.db.models import CharField, Field, IntegerField, QuerySet, SlugField, TextField

from recommender.sources.cleaning.text import UNSTORABLE

# Past this, databases that take each value as a parameter are asked for all rows.
MOST_PARAMETERS = 10_000
PLAIN_TEXT = (CharField, SlugField, TextField)


def unharmed(alias: str) -> AbstractContextManager[Any]:
    """A savepoint if the host has a transaction open, which a failed query would otherwise abort."""
    return transaction.atomic(alias) if connections[alias].in_atomic_block else nullcontext()


class Statement:
    """A `values_list()` queryset, to be asked for its rows by the values of its leading columns."""

    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.alias = rows.db
        rows.query.clear_ordering(force=not (rows.query.is_sliced or rows.query.distinct_fields))
        self.compiler: Any = rows.query.get_compiler(self.alias)
        try:
            self.sql, self.params = self.compiler.as_sql(with_col_aliases=True)
        except EmptyResultSet:
            self.sql, self.params = "", ()
        columns = [expression for expression, _, _ in self.compiler.select]
        self.fields = [getattr(each.output_field, "target_field", each.output_field) for each in columns]
        self.names = [self.compiler.connection.ops.quote_name(name) for _, _, name in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)

    def rows(self, *among: Collection[Any] | None, also_in: Statement | None = None) -> list[Any]:
        """With `also_in`, each row ends with whether that statement has the same first value."""
        connection = connections[self.alias]
        columns, params, conditions, unfiltered = "t.*", list(self.params), [], {}
        if also_in and also_in.sql:
            same = f"o.{also_in.names[0]} = t.{self.names[0]}"
            columns += f", EXISTS (SELECT 1 FROM ({also_in.sql}) o WHERE {same})"
            params = [*also_in.params, *params]
        elif also_in:
            columns += ", 0"
        for place, given in enumerate(among):
            if given is None:
                continue
            if not (values := prepared(self.fields[place], given, connection)):
                return []
            if connection.vendor == "postgresql" and len(values) > 1:
                conditions.append(f"t.{self.names[place]} = ANY(%s)")
                params.append(array(values))
            elif len(values) <= MOST_PARAMETERS:
                conditions.append(f"t.{self.names[place]} IN ({', '.join(['%s'] * len(values))})")
                params += values
            else:
                unfiltered[place] = set(values)
        if not self.sql:
            return []
        with connection.cursor() as cursor:
            where = " AND ".join(conditions) or "1 = 1"
            cursor.execute(f"SELECT {columns} FROM ({self.sql}) t WHERE {where}", params)
            rows = cursor.fetchall()
        for place, wanted in unfiltered.items():
            rows = [row for row in rows if row[place] in wanted]
        return list(self.compiler.apply_converters(rows, self.converters)) if self.converters else rows


def possible(field: Field[Any, Any], values: Collection[Any], connection: Any) -> list[Any]:
    """The values as the field's type, without those that it could never hold."""
    typed = []
    if type(field) in PLAIN_TEXT:
        typed = list(map(str, values))
    else:
        for value in values:
            with suppress(ValidationError, ValueError, TypeError):
                typed.append(field.to_python(value))
    if isinstance(field, IntegerField):
        lowest, highest = connection.ops.integer_field_range(field.get_internal_type())
        return [value for value in typed if lowest <= value <= highest]
    if UNSTORABLE.search("".join(map(str, typed))):
        return [value for value in typed if not UNSTORABLE.search(str(value))]
    return typed


def prepared(field: Field[Any, Any], values: Collection[Any], connection: Any) -> list[Any]:
    values = possible(field, values, connection)
    if type(field) in PLAIN_TEXT or isinstance(field, IntegerField):
        return values
    return [field.get_db_prep_value(value, connection) for value in values]


def array(values: list[Any]) -> str:
    """PostgreSQL's text for an array, which the driver takes twenty times as long to write."""
    members = "\0".join(map(str, values)).replace("\\", "\\\\").replace('"', '\\"')
    return '{"' + members.replace("\0", '","') + '"}'
