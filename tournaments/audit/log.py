from collections.abc import Collection, Iterable, Mapping
from datetime import datetime

from django.db.models import Model

from tournaments.audit.models import Action
from tournaments.club import wording
from tournaments.toolkit import bulk


def record(
    actor: Model | None,
    verb: str,
    subject: Model,
    detail: str = "",
    *,
    before: str = "",
    after: str = "",
) -> None:
    Action.objects.create(
        actor_id=actor.pk if actor else None,
        verb=verb,
        subject=name_of(subject),
        detail=detail,
        before=before,
        after=after,
    )


def record_each(
    actor: Model | None,
    verb: str,
    model: type[Model],
    detail: str,
    changes: Iterable[tuple[int, str, str]],
) -> None:
    """One action for each id, with its before and after, fast enough for a whole roster."""
    label = model._meta.label_lower
    bulk.insert_like(
        Action(actor_id=actor.pk if actor else None, verb=verb, detail=detail),
        ({"subject": f"{label}:{pk}", "before": was, "after": now} for pk, was, now in changes),
    )


def name_of(subject: Model) -> str:
    return f"{subject._meta.label_lower}:{subject.pk}"


def difference(
    was: Mapping[str, object], now: Mapping[str, object], unsaid: Collection[str] = ()
) -> tuple[str, str]:
    """A `before` and an `after` that name only the settings which differ.

    The log can never be edited, so of a personal detail, named in `unsaid`, it gives no value.
    """
    changed = [name for name in now if was.get(name) != now[name]]
    was = {**was, **{name: "the old one" for name in unsaid if was.get(name)}}
    now = {**now, **{name: "a new one" for name in unsaid if now.get(name)}}
    before, after = (
        "; ".join(f"{name.replace('_', ' ')}: {_in_words(side.get(name))}" for name in changed)
        for side in (was, now)
    )
    return before, after


def _in_words(value: object) -> str:
    if isinstance(value, str):
        return str(value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return wording.moment(value)
    if isinstance(value, list | tuple):
        return ", ".join(map(_in_words, value)) or "none"
    return "none" if value is None else str(value)
