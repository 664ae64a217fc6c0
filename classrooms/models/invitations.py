from django.db import models

from bpe_common.ids import IdField

from .users import Role


class Invitation(models.Model):
    """A link that creates one account with the given role, and is then gone."""

    id = IdField()
    digest = models.CharField(max_length=64, unique=True, editable=False)
    role = models.CharField(max_length=10, choices=Role)
    note = models.CharField("who is it for?", max_length=100, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"Invitation for a new {self.role}"
