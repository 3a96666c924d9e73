"""Notices the host's saves and deletions. Nothing here may fail one, or act before its commit."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from django.apps import apps
from django.core.signals import setting_changed
from django.db import connections, transaction
from django.db.models import Model, Q
from django.db.models.signals import ModelSignal, m2m_changed, post_save, pre_delete, pre_save

from recommender.services.guard import Unavailable
from recommender.sources.host.changes import Changes, follow
from recommender.sources.host.declared import same_table
from recommender.sources.host.queries import unharmed
from recommender.sources.host.site import site, users
from recommender.sources.host.watches import Subject, Watch, watches

logger = logging.getLogger(__name__)

Values = list[tuple[Any, ...]]
MEMBERSHIP_ACTIONS = ("post_add", "pre_remove", "pre_clear")  # while the rows are there to be found

_connected: list[tuple[ModelSignal, Callable[..., None], type[Model]]] = []
# By connection. Django forgets the callbacks of a rollback, and with them their notices vanish from here.
_waiting: WeakKeyDictionary[Any, WeakKeyDictionary[Notice, None]] = WeakKeyDictionary()


def connect() -> None:
    setting_changed.connect(_reconnect)
    while _connected:
        signal, receiver, sender = _connected.pop()
        signal.disconnect(receiver, sender)
    try:
        watched = list(watches(site(), users()))
    except Exception as error:
        logger.error("The recommender does not follow this site; `manage.py check` says why: %s", error)
        return
    for watch in watched:
        for model in apps.get_models(include_auto_created=True):
            if same_table(model, watch.model):
                for signal, handler in ((pre_save, saving), (post_save, saved), (pre_delete, deleting)):
                    _listen(signal, model, handler, watch)
        for through in watch.throughs:
            _listen(m2m_changed, through, relating, watch)
        if watch.subject is Subject.DEED:
            _listen(m2m_changed, watch.model, enrolling, watch)


def _reconnect(setting: str, **kwargs: Any) -> None:
    if setting in ("RECOMMENDER", "AUTH_USER_MODEL"):
        connect()


def _listen(signal: ModelSignal, sender: type[Model], handler: Callable[..., None], watch: Watch) -> None:
    receiver = partial(safely, handler, watch)
    signal.connect(receiver, sender)
    _connected.append((signal, receiver, sender))


def safely(action: Callable[..., None], /, *args: Any, **kwargs: Any) -> None:
    try:
        action(*args, **kwargs)
    except Unavailable as error:
        logger.warning("A change waits for the next reconcile: %s", error)
    except Exception:
        logger.exception("A change could not be followed, and waits for the next reconcile.")


def saving(watch: Watch, instance: Model, update_fields: Any, **signal: Any) -> None:
    if watch.moves and not instance._state.adding and watch.cares_for(update_fields):
        vars(instance)[watch.label] = watch.stored([instance.pk])


def saved(
    watch: Watch, instance: Model, created: bool, update_fields: Any, using: str, **signal: Any
) -> None:
    before = vars(instance).pop(watch.label, [])
    if watch.cares_for(update_fields):
        after = watch.held(instance)
        if watch.subject is Subject.USER and before in ([], after):
            return
        notice(using, watch.subject, [values for values in before if values not in after], after, created)


def deleting(watch: Watch, instance: Model, using: str, **signal: Any) -> None:
    notice(using, watch.subject, watch.held(instance), [])


def relating(watch: Watch, instance: Model, action: str, using: str, **signal: Any) -> None:
    if action in MEMBERSHIP_ACTIONS and same_table(instance._meta.model, watch.model):
        notice(using, watch.subject, [], watch.held(instance))


def enrolling(watch: Watch, instance: Model, action: str, using: str, **signal: Any) -> None:
    if action in MEMBERSHIP_ACTIONS:
        rows = watch.model._base_manager.using(using).filter(linked(watch, type(instance), [instance.pk]))
        if signal["pk_set"] is not None:
            rows = rows.filter(linked(watch, signal["model"], signal["pk_set"]))
        with unharmed(using):
            notice(using, watch.subject, [], list(rows.values_list(*watch.to_values)))


def linked(watch: Watch, model: type[Model], pks: Any) -> Q:
    fields = [field for field in watch.model._meta.fields if same_table(field.related_model, model)]
    return Q(*((f"{field.name}__pk__in", pks) for field in fields), _connector=Q.OR)


@dataclass(eq=False)
class Notice:
    subject: Subject
    before: Values  # what is no longer so
    after: Values
    created: bool

    def add_to(self, changes: Changes) -> None:
        before, after = (
            [tuple(map(str, values)) for values in rows if values[0] is not None]
            for rows in (self.before, self.after)
        )
        if self.subject is Subject.DEED:
            changes.pairs += [(user, course) for user, course in (*before, *after)]
        elif self.subject is Subject.USER:
            changes.old_user_keys |= {key: pk for pk, key in before}
        else:
            changes.courses += [pk for pk, *_ in (*before, *after)]
            if self.subject is Subject.COURSE:
                changes.old_course_keys |= {key: pk for pk, key in before}
                changes.created_courses += [key for _, key in after if self.created]


def notice(alias: str, subject: Subject, before: Values, after: Values, created: bool = False) -> None:
    if before or after:
        waiting = _waiting.setdefault(connections[alias], WeakKeyDictionary())
        waiting[noticed := Notice(subject, before, after, created)] = None

        def committed() -> None:
            """The first of a transaction's callbacks acts for them all."""
            if noticed in waiting:
                changes = Changes()
                for each in list(waiting):
                    each.add_to(changes)
                waiting.clear()
                safely(follow, changes)

        transaction.on_commit(committed, using=alias, robust=True)
