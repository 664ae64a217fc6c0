"""Finding an account by any spelling of its username."""

from ..models import User
from ..names import as_username, as_username_with_own_letters

_BEYOND_PLAIN_LATIN = r"[À-ʯḀ-ỿ]"


def account_named(typed: str) -> User | None:
    """The account with this username, or with the one that this person's name would give."""
    plain = as_username(typed)
    spellings = [
        {"username": typed},
        {"username__iexact": typed},
        {"username": as_username_with_own_letters(typed)},
        {"username": plain},
    ]
    found = next(filter(None, (User.objects.filter(**each).first() for each in spellings)), None)
    if found is None and (pk := plain_spellings().get(plain)):
        return User.objects.filter(pk=pk).first()
    return found


def plain_spellings() -> dict[str, int]:
    """Account ids by the plain spelling of a username that is not plain: soren, for søren."""
    accounts = User.objects.filter(username__regex=_BEYOND_PLAIN_LATIN).order_by("-pk")
    return {as_username(name): pk for name, pk in accounts.values_list("username", "pk")}
