"""Turns what an operator sets, or leaves unset, into values for the settings."""

import hashlib
import os
import re
import secrets
from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version
from io import StringIO
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

DEFAULT_PORTS = {"http": 80, "https": 443}
SWITCHED = {
    **dict.fromkeys(["on", "true", "yes", "1", "open"], True),
    **dict.fromkeys(["off", "false", "no", "0", "closed"], False),
}


def tidied(path: Path) -> StringIO:
    """A .env file as people write it: with spaces round the =, or saved by Notepad."""
    content = path.read_bytes()
    text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    return StringIO(
        re.sub(r"(?m)^[ \t]*((?:export )?\w+)[ \t]*=[ \t]*(.*?)[ \t\r]*$", r"\1=\2", text)
    )


def switch(name: str, *, default: bool) -> bool:
    """A slip of the pen must not leave a site open."""
    word = os.environ.get(name, "").strip().lower()
    if word and word not in SWITCHED:
        raise SystemExit(f"{name} should be on or off, not {word}")
    return SWITCHED.get(word, default)


def count(name: str, *, default: int) -> int:
    word = os.environ.get(name, "").strip()
    if word and not word.isdecimal():
        raise SystemExit(f"{name} should be a number, not {word}")
    return int(word) if word else default


def data_folder(name: str) -> Path:
    folder = Path(name).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        NamedTemporaryFile(dir=folder).close()
    except OSError as error:
        raise SystemExit(
            f"Cannot write to the data folder {folder} ({error.strerror}). "
            "Mend that, or set PENCILSITE_DATA_DIR to another."
        ) from None
    return folder


def kept_secret(path: Path) -> str:
    """Made once. Of several processes that start together, the first one's stands."""
    if not path.exists():
        with NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def origin(site_url: str) -> str:
    """The address as a browser writes it in an Origin header."""
    try:
        parts = urlsplit(site_url.strip())
        host = (parts.hostname or "").encode("idna").decode()
        if parts.scheme in DEFAULT_PORTS and host and parts.path in ("", "/"):
            port = f":{parts.port}" if parts.port not in (None, DEFAULT_PORTS[parts.scheme]) else ""
            return f"{parts.scheme}://{bracketed(host)}{port}"
    except ValueError:
        pass
    raise SystemExit(f"SITE_URL should look like https://games.example.org, not {site_url}")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def database(url: str, folder: Path) -> dict[str, Any]:
    if url and not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise SystemExit("DATABASE_URL should begin with postgres:// or sqlite://")
    _require_readable("DATABASE_URL", url)
    config: dict[str, Any] = (
        environ.Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "site.sqlite3"}
    )
    options = config.setdefault("OPTIONS", {})
    if config.get("ENGINE") == "django.db.backends.sqlite3":
        config["ENGINE"] = "pencilsite.sqlite"
        # A deferred transaction fails at once when it meets another writer; an immediate one waits.
        options["transaction_mode"] = "IMMEDIATE"
        options["timeout"] = 20
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
        # Each of the handler's lasting threads keeps its own.
        config["CONN_MAX_AGE"] = None
    else:
        options.setdefault("connect_timeout", 5)
        options["pool"] = {"min_size": 2, "max_size": 20, "timeout": 8, "reconnect_timeout": 3}
        # Otherwise each connection from before a restart of PostgreSQL would fail one request.
        config["CONN_HEALTH_CHECKS"] = True
    return config


def redis(url: str) -> str:
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise SystemExit("REDIS_URL should look like redis://host:6379/0")
    _require_readable("REDIS_URL", url)
    return url


def _require_readable(name: str, url: str) -> None:
    """The library's own complaint would quote the password."""
    try:
        _ = urlsplit(url).port
    except ValueError:
        raise SystemExit(
            f"{name} cannot be read. In a password, write / as %2F, # as %23 and ? as %3F."
        ) from None


def email(url: str) -> dict[str, Any]:
    _require_readable("EMAIL_URL", url)
    try:
        return dict(environ.Env.email_url_config(url))
    except (ImproperlyConfigured, ValueError):
        raise SystemExit("EMAIL_URL should look like smtp+tls://user:password@host:587") from None


def fingerprint(folder: Path, packages: Iterable[str]) -> str:
    """Changes whenever a file in the folder does, or the version of one of the packages."""
    digest = hashlib.sha256(" ".join(map(version, packages)).encode())
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            digest.update(path.relative_to(folder).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:10]
