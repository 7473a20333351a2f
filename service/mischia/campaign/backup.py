"""Copying the store to a file and back. Both are safe while the service runs, and neither loses anything."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from ..errors import UserError
from .store import Store, StoreError, check, explained


def back_up(file: Path, to: Path) -> None:
    if not file.is_file():
        raise UserError(f"there is nothing to back up: {file} does not exist. Is --data right?")
    try:
        to.touch(mode=0o600, exist_ok=False)
    except OSError as error:
        raise UserError(f"cannot write {to}: {error.strerror}. Give another name.") from None
    try:
        with closing(Store(file)) as store, store.connection() as db, explained(to):
            db.execute("VACUUM INTO ?", [str(to.absolute())])
    except BaseException:
        to.unlink()
        raise


def restore(file: Path, backup: Path) -> Path | None:
    """Gives where the campaigns that it replaces are now, if there were any."""
    if not backup.is_file():
        raise UserError(f"{backup} does not exist.")
    if file.exists() and file.samefile(backup):
        raise UserError(f"{backup} is the file in use, not a backup.")
    with explained(backup):
        source = sqlite3.connect(f"{backup.absolute().as_uri()}?mode=ro", uri=True)
    with closing(source):
        with explained(backup):
            check(source, backup)
        aside = _put_aside(file) if file.exists() else None
        with closing(Store(file)) as store, store.connection() as db:
            source.backup(db)
    return aside


def _put_aside(file: Path) -> Path:
    """A sound file is copied, since a service may have it open. Any other is moved as it is."""
    aside = file.with_stem(f"{file.stem}-replaced-{time.strftime('%Y%m%d-%H%M%S')}")
    while aside.exists():
        aside = aside.with_stem(f"{aside.stem}+")
    try:
        with closing(Store(file)) as store:
            store.stamps()
    except StoreError as error:
        if error.message.code not in ("store_damaged", "store_newer"):
            raise
        with explained(file):
            for part in ("", "-wal", "-shm"):
                if (each := Path(f"{file}{part}")).exists():
                    each.rename(f"{aside}{part}")
    else:
        back_up(file, aside)
    return aside
