"""The columns that make a table a queue."""

from django.db import models


class Due(models.Model):
    """A row that can have work waiting. Set `due_at` in the transaction that causes the work."""

    due_at = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)
    leased_until = models.DateTimeField(null=True, blank=True, editable=False)
    failures = models.PositiveIntegerField(default=0, editable=False)
    last_error = models.TextField(blank=True, editable=False)

    class Meta:
        abstract = True
