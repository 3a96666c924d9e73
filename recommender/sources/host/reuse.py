"""Spares each request most of the ORM's work on `visible_to`, whose shape seldom changes."""

from copy import copy
from typing import Any

from django.core.exceptions import EmptyResultSet, FullResultSet
from django.db.models import QuerySet

from recommender.sources.host.queries import Statement

MOST_SHAPES = 256

_shapes: dict[tuple[Any, ...], Statement] = {}


def statement(rows: QuerySet[Any], *columns: str) -> Statement:
    """The same as `Statement(rows.values_list(*columns))`.

    Only the FROM and WHERE clauses are compiled. If their SQL was seen before, so was the whole
    statement's, and only its parameters are new.
    """
    rows = rows if isinstance(rows, QuerySet) else rows.all()
    clauses = filtering(rows)
    if clauses is None:
        return Statement(rows.values_list(*columns))
    sql, params = clauses
    shape = (rows.db, rows.model, rows.query.distinct, sql, columns)
    if known := _shapes.get(shape):
        known = copy(known)
        known.params = params
        return known
    compiled = Statement(rows.values_list(*columns))
    if tuple(compiled.params) == params and len(_shapes) < MOST_SHAPES:
        _shapes[shape] = compiled
    return compiled


def filtering(rows: QuerySet[Any]) -> tuple[str, tuple[Any, ...]] | None:
    """The clauses, if they alone decide which rows there are."""
    query = rows.query
    if query.annotations or query.extra or query.is_sliced or query.combinator or query.distinct_fields:
        return None
    compiler = query.get_compiler(rows.db)
    tables, table_params = compiler.get_from_clause()
    try:
        where, params = compiler.compile(query.where)
    except FullResultSet:
        where, params = "", []
    except EmptyResultSet:
        return None
    return f"{' '.join(tables)} WHERE {where}", (*table_params, *params)
