"""Secrets that are made on first use and kept in the data folder, so that no two sites share one."""

import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def stored_secret(path: Path, size: int) -> str:
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linked into place once written: processes that start together all read the same value.
        with NamedTemporaryFile("w", dir=path.parent) as file, suppress(FileExistsError):
            file.write(secrets.token_urlsafe(size))
            file.flush()
            path.hardlink_to(file.name)
    return path.read_text().strip()
