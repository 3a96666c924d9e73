"""Snapshots travel through the database. Each machine keeps a copy on disk, which its processes share."""

import hashlib
import io
import logging
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from recommender.conf import cache_dir
from recommender.engine import blend
from recommender.engine.arrays import Arrays
from recommender.engine.indexing import FACTS
from recommender.engine.signals import context
from recommender.models.snapshots import Snapshot, SnapshotPart

logger = logging.getLogger(__name__)

# Raise the number when arrays change their meaning. A snapshot of another format is trained again.
FORMAT = 1, FACTS.names, blend.SPANS, blend.HIDDEN, context.SIZE
PART_BYTES = 4 * 2**20
COPIES_KEPT = 8


class Damaged(Exception):
    pass


def store(arrays: Arrays, **fields: Any) -> Snapshot:
    """Call it inside a transaction."""
    snapshot, hashes = Snapshot.objects.create(**fields), {}
    for name in sorted(arrays):
        np.save(file := io.BytesIO(), arrays[name], allow_pickle=False)
        content = file.getbuffer()
        hashes[name] = hashlib.sha256(content).digest()
        for start in range(0, len(content), PART_BYTES):
            snapshot.parts.create(name=name, data=content[start : start + PART_BYTES])
    snapshot.digest = _digest(hashes)
    snapshot.save(update_fields=["digest"])
    return snapshot


def is_local(snapshot: Snapshot) -> bool:
    with suppress(OSError):
        return _folder(snapshot).is_dir()
    return False


def load(snapshot: Snapshot) -> Arrays:
    try:
        return _through_disk(snapshot)
    except OSError as error:
        logger.warning("CACHE_DIR cannot be written, so this process holds a snapshot of its own: %s", error)
    files: dict[str, bytearray] = defaultdict(bytearray)
    for name, data in _parts(snapshot):
        files[name] += data
    _verify(snapshot, _digest({name: hashlib.sha256(content).digest() for name, content in files.items()}))
    return {name: np.load(io.BytesIO(files.pop(name))) for name in list(files)}


def _through_disk(snapshot: Snapshot) -> Arrays:
    folder = _folder(snapshot)
    with suppress(OSError):  # not here yet, or another process is clearing it away
        if _digest_of(folder) == snapshot.digest:
            return _mapped(folder)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
        (fetched := Path(scratch, "new")).mkdir()
        for name, data in _parts(snapshot):
            with (fetched / Path(name).name).open("ab") as file:
                file.write(data)
        _verify(snapshot, _digest_of(fetched))
        arrays = _mapped(fetched)
        if folder.exists() and _digest_of(folder) != snapshot.digest:
            shutil.rmtree(folder, ignore_errors=True)
        try:
            fetched.rename(folder)
        except OSError:  # another process was first: share its copy
            arrays = _mapped(folder)
    _clear_old_copies(folder.parent)
    return arrays


def _parts(snapshot: Snapshot) -> Iterator[tuple[str, bytes | memoryview]]:
    for pk in snapshot.parts.order_by("pk").values_list("pk", flat=True):
        yield from SnapshotPart.objects.filter(pk=pk).values_list("name", "data")


def _verify(snapshot: Snapshot, digest: str) -> None:
    if digest != snapshot.digest:
        raise Damaged("Its content does not match its checksum, or is of another version's format.")


def _folder(snapshot: Snapshot) -> Path:
    (copies := cache_dir() / "snapshots").mkdir(exist_ok=True)
    return copies / hashlib.sha256(snapshot.digest.encode()).hexdigest()[:32]


def _digest(hashes: dict[str, bytes]) -> str:
    files = b"".join(name.encode() + hashes[name] for name in sorted(hashes))
    return hashlib.sha256(f"format {FORMAT}".encode() + files).hexdigest()


def _digest_of(folder: Path) -> str:
    hashes = {}
    for path in folder.iterdir():
        with path.open("rb") as file:
            hashes[path.name] = hashlib.file_digest(file, "sha256").digest()
    return _digest(hashes)


def _mapped(folder: Path) -> Arrays:
    # asarray drops the memmap subclass, whose hooks slow every operation.
    return {path.name: np.asarray(np.load(path, mmap_mode="r")) for path in folder.iterdir()}


def _clear_old_copies(copies: Path) -> None:
    """A process that has a copy mapped keeps it, even once it is unlinked."""
    with suppress(OSError):
        for folder in sorted(copies.iterdir(), key=lambda path: path.stat().st_mtime)[:-COPIES_KEPT]:
            shutil.rmtree(folder, ignore_errors=True)
