"""Limits on guessing. A school shares one address, so no limit shuts a whole address out.

Guesses are counted in the database, which every process shares.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from bpe_common.throttling import WINDOW_MINUTES, TooManyGuesses

from .models import Guess

_Found = TypeVar("_Found")


@dataclass(frozen=True)
class Allowance:
    """A limit on the recent wrong guesses that are counted under one key."""

    key: str
    most: int | None  # None counts guesses without refusing any

    def used(self) -> int:
        return _recent().filter(allowance=self.key).count()


def fingerprint(*parts: object) -> str:
    """A keyed hash of an address or a name, so that the database keeps neither."""
    return salted_hmac("guessing", ascii(parts), algorithm="sha256").hexdigest()


def limited(
    check: Callable[[], _Found | None],
    allowances: Sequence[Allowance],
    refusal: TooManyGuesses,
    account: str = "",
) -> _Found | None:
    """The result of `check`, with None counted as a wrong guess. Call it outside a transaction."""
    if any(each.most is not None and each.used() >= each.most for each in allowances):
        raise refusal
    # Counted before it is checked, so that guesses sent all at once see each other.
    made = Guess.objects.bulk_create(Guess(allowance=a.key, account=account) for a in allowances)
    this_guess = Guess.objects.filter(pk__in=[guess.pk for guess in made])
    if any(each.most is not None and each.used() > each.most for each in allowances):
        this_guess.delete()
        raise refusal
    found = check()
    (Guess.objects.exclude(made_at__gt=_window_start()) if found is None else this_guess).delete()
    return found


def forget_guesses_at(username: str) -> None:
    Guess.objects.filter(account=fingerprint(username)).delete()


def _recent() -> QuerySet[Guess]:
    return Guess.objects.filter(made_at__gt=_window_start())


def _window_start() -> datetime:
    return timezone.now() - timedelta(minutes=WINDOW_MINUTES)
