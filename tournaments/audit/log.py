from django.db.models import Model

from tournaments.audit.models import Action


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


def name_of(subject: Model) -> str:
    return f"{subject._meta.label_lower}:{subject.pk}"
