"""A first comparison for a tokenizer."""

from urllib.parse import urlencode

from bpe_common.links import Above, url_above
from classrooms.models import Visitor

from ..models import Tokenizer

_RIVALS = ("stories-en", "python")


def compare_address(tokenizer: Tokenizer, user: Visitor) -> str:
    """The compare page, with `tokenizer` beside the starters that differ most."""
    rivals = Tokenizer.objects.visible_to(user).filter(starter__in=_RIVALS).exclude(pk=tokenizer.pk)
    ids = [tokenizer.pk, *rivals.values_list("pk", flat=True)]
    return f"{url_above(Above.COMPARE)}?{urlencode({'t': ids}, doseq=True)}"
