"""The passwords on sign-in slips.

One is derived from the site's secret key until its first use, so a slip can be printed again
although no password is stored.
"""

from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from bpe_common.ids import new_key

from ..codes import ALPHABET, LENGTH, as_slip_password
from ..guessing import forget_guesses_at
from ..models import User


def slip_password(user: User) -> str:
    """The password on the student's slip. Empty once they have signed in."""
    if not user.slip_salt:
        return ""
    digest = salted_hmac("slip", user.slip_salt, algorithm="sha256").digest()
    return as_slip_password("".join(ALPHABET[byte % len(ALPHABET)] for byte in digest[:LENGTH]))


@transaction.atomic
def issue_slip(user: User) -> None:
    """Saves the user with a new slip. Their old password, sessions and API tokens stop working."""
    user.set_unusable_password()
    user.slip_salt = new_key()
    user.save()
    user.api_tokens.all().delete()
    forget_guesses_at(user.username)


def redeem_slip(user: User, password: str) -> None:
    """If `password` is the slip's, it becomes an ordinary password."""
    printed = slip_password(user)
    if printed and constant_time_compare(as_slip_password(password), printed):
        user.set_password(printed)
        user.has_slip_password = True
        user.save(update_fields=["password", "slip_salt", "has_slip_password"])
