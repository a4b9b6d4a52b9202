"""What the app holds in memory: uploaded files, and analyses running or done."""

import logging
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rocwise.errors import InputError
from rocwise.report.report import Report
from rocwise.stats.progress import listening

MOST_UPLOAD_BYTES = 200 * 1024**2
MOST_UPLOADS = 8
MOST_JOBS = 8

Item = TypeVar("Item")


class Store(Generic[Item]):
    """At most `most` items under keys that cannot be guessed. The longest unused one goes first."""

    def __init__(
        self, most: int, gone: str, on_removal: Callable[[Item], None] = lambda item: None
    ) -> None:
        self._most, self._gone, self._on_removal = most, gone, on_removal
        self._items: dict[str, Item] = {}
        self._lock = threading.RLock()

    def add(self, item: Item) -> str:
        with self._lock:
            self._items[key := secrets.token_urlsafe(12)] = item
            while len(self._items) > self._most:
                self.remove(next(iter(self._items)))
        return key

    def get(self, key: object) -> Item:
        with self._lock:
            if not isinstance(key, str) or key not in self._items:
                raise InputError(self._gone)
            self._items[key] = self._items.pop(key)
            return self._items[key]

    def remove(self, key: object) -> None:
        with self._lock:
            if isinstance(key, str) and key in self._items:
                self._on_removal(self._items.pop(key))


@dataclass(eq=False)
class Job:
    """An analysis on its own thread, so that a slow one holds up nothing else."""

    progress: float | None = None
    finished: threading.Event = field(default_factory=threading.Event)
    _outcome: Report[Any] | InputError | None = None
    _is_cancelled: bool = False

    def start(self, work: Callable[[], Report[Any]]) -> "Job":
        threading.Thread(target=self._run, args=[work], daemon=True).start()
        return self

    def cancel(self) -> None:
        self._is_cancelled = True

    @property
    def report(self) -> Report[Any]:
        if not isinstance(self._outcome, Report):
            raise self._outcome or InputError("analysis_gone")
        return self._outcome

    def _run(self, work: Callable[[], Report[Any]]) -> None:
        try:
            with listening(self._advance):
                self._outcome = work()
        except InputError as error:
            self._outcome = error
        except Exception as error:
            logging.getLogger(__name__).exception("The analysis failed")
            self._outcome = InputError("unexpected", reason=repr(error))
        finally:
            self.finished.set()

    def _advance(self, done: int, wanted: int) -> None:
        if self._is_cancelled:
            raise InputError("analysis_gone")
        self.progress = done / wanted
