"""Running independent pieces of NumPy work side by side."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 8


def thread_count() -> int:
    return int(os.environ.get("ROCWISE_THREADS") or min(os.cpu_count() or 1, _MOST_THREADS))


def in_parallel(
    work: Callable[[Item], Result], items: Sequence[Item], *, worthwhile: bool = True
) -> Iterator[Result]:
    """`map(work, items)`, in order, on several threads where that pays."""
    if not worthwhile or (threads := min(thread_count(), len(items))) < 2:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
