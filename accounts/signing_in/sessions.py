"""Sessions in the database."""

from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from database import rows


class SessionStore(db.SessionStore):
    next_key: str | None = None
    """The key that `cycle_key` is to give, instead of a random one."""

    def load(self) -> dict[str, Any]:
        """Reads it in plain SQL. A sign-in of an earlier release names another back end."""
        live = "session_key = %s AND expire_date > %s"
        if not (found := rows.select(Session, live, self.session_key, timezone.now())):
            self._session_key = None
            return {}
        data: dict[str, Any] = self.decode(found[0].session_data)
        if BACKEND_SESSION_KEY in data:
            data[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
        return data

    def _validate_session_key(self, key: str | None) -> bool:
        """Takes only letters and digits. PostgreSQL refuses even to look for a key with a NUL."""
        return key is not None and len(key) >= 8 and key.isascii() and key.isalnum()

    def _get_new_session_key(self) -> str:
        chosen, self.next_key = self.next_key, None
        return chosen or super()._get_new_session_key()  # type: ignore[misc]

    @transaction.atomic
    def cycle_key(self) -> None:
        """Gives the session a new key, and keeps the sign-in and the devices of its user.

        Django's own deletes them with the old row. If that row has gone since it was read, the
        sign-in has been ended, and the new session is signed out.
        """
        data, old = dict(self.items()), self.session_key
        self.create()
        self.update(data)
        if not old:
            return
        for relation in Session._meta.related_objects:
            field, table = relation.field.name, relation.field.model._default_manager
            own = table.filter(**{field: old, "user": data.get(SESSION_KEY)})
            own.update(**{field: self.session_key})
        deleted, _ = Session.objects.filter(pk=old).delete()
        if not deleted:
            for name in (SESSION_KEY, BACKEND_SESSION_KEY, HASH_SESSION_KEY):
                self.pop(name, None)
            self.save()
