from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from tournaments.club import clock
from tournaments.players import names


class Role(models.TextChoices):
    """Each may do all that the ones before it may."""

    MEMBER = "member", "Member"
    TD = "td", "TD"
    ADMIN = "admin", "Admin"


class Sort(models.TextChoices):
    """How a player likes their hand laid out, until they arrange it themselves."""

    MELDS = "melds"
    SUIT = "suit"
    RANK = "rank"


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(name_key=names.key_of(username or ""))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "Player":
        """With no password, the player has no login."""
        names.validate(name)
        player = self.model(name=name, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, name: str, password: str | None = None) -> "Player":
        return self.create_user(name, password, role=Role.ADMIN)


class Player(AbstractBaseUser):
    name = models.CharField(
        "screen name", max_length=names.LONGEST, unique=True, validators=names.VALIDATORS
    )
    name_key = models.CharField(max_length=4 * names.LONGEST, unique=True, editable=False)
    role = models.CharField(max_length=16, choices=Role, default=Role.MEMBER)
    is_house = models.BooleanField(default=False)
    is_guest = models.BooleanField(default=False, help_text="Entered by a TD, and has no login.")
    rating = models.PositiveSmallIntegerField(null=True)
    is_active = models.BooleanField(default=True)
    joined_at = models.DateTimeField(default=clock.wall)
    last_seen = models.DateTimeField(null=True, db_index=True, help_text="In club time.")
    sorts_by = models.CharField(max_length=8, choices=Sort, default=Sort.MELDS)
    sounds = models.BooleanField(default=False)
    four_colours = models.BooleanField(default=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "name"

    class Meta:
        ordering = ["name_key"]
        constraints = [
            models.CheckConstraint(
                condition=~models.Q(name__contains="/") & ~models.Q(name__contains="\\"),
                name="screen_name_has_no_slash",
            ),
            models.CheckConstraint(
                condition=models.Q(is_house=False) | models.Q(role=Role.MEMBER),
                name="house_players_are_not_staff",
            ),
        ]

    def save(self, **options: Any) -> None:
        self.name = names.tidy(self.name)
        self.name_key = names.key_of(self.name)
        super().save(**options)

    def has_role(self, role: Role) -> bool:
        return Role.values.index(self.role) >= Role.values.index(role)

    @property
    def is_staff(self) -> bool:
        return self.has_role(Role.TD)

    @property
    def is_admin(self) -> bool:
        return self.has_role(Role.ADMIN)
