"""Progress, cancellation and parallel work for long calls."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

Result = TypeVar("Result")

Progress = Callable[[float], object]
"""Called with the share of the work that is done, 0 to 1. It cancels the call by raising."""

# Enough to keep a cluster's workers busy, without building every piece's input at once.
_CLUSTER_PIECES = 64
_MOST_THREADS, _THREAD_PIECES = 8, 12


@dataclass(frozen=True)
class Work:
    """A stretch of a long call: where its pieces run, and the span of progress that it reports.

    ``Work()`` runs pieces one after another and reports nothing.
    """

    executor: Executor | None = None
    progress: Progress | None = None
    start: float = 0.0
    end: float = 1.0

    def report(self, done: float) -> None:
        """Report the share of this stretch that is done, and give the caller a chance to cancel."""
        if self.progress is not None:
            self.progress(self._position(done))

    def part(self, start: float, end: float) -> Work:
        """Return the stretch between two shares of this one."""
        return replace(self, start=self._position(start), end=self._position(end))

    def map(
        self, function: Callable[..., Result], pieces: Iterable[Sequence[Any]], count: int
    ) -> list[Result]:
        """Return ``function(*piece)`` for each of ``count`` pieces, in their order."""
        return list(self.results(function, pieces, count))

    def results(
        self, function: Callable[..., Result], pieces: Iterable[Sequence[Any]], count: int
    ) -> Iterator[Result]:
        """Yield what `map` returns, one by one, for results too large to hold all at once."""
        for done, result in enumerate(self._results(function, pieces), 1):
            yield result
            self.report(done / count)

    def _position(self, done: float) -> float:
        return self.start + done * (self.end - self.start)

    def _results(
        self, function: Callable[..., Result], pieces: Iterable[Sequence[Any]]
    ) -> Iterator[Result]:
        if self.executor is None:
            yield from (function(*piece) for piece in pieces)
            return
        # Threads need little work waiting, and a waiting block of a large grid takes memory.
        most = _THREAD_PIECES if isinstance(self.executor, ThreadPoolExecutor) else _CLUSTER_PIECES
        waiting: deque[Future[Result]] = deque()
        try:
            for piece in pieces:
                waiting.append(self.executor.submit(function, *piece))
                while waiting and (waiting[0].done() or len(waiting) >= most):
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()


@contextmanager
def working(progress: Progress | None, executor: Executor | None) -> Iterator[Work]:
    """Give an entry function its `Work`: on the caller's executor, or else on threads."""
    if executor is not None:
        yield Work(executor, progress)
        return
    threads = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        yield Work(threads, progress)
    finally:
        threads.shutdown(cancel_futures=True)


def blocks(count: int, size: int) -> list[slice]:
    """Cut ``count`` items into runs of at most ``size``; no items give one empty run."""
    return [slice(start, min(start + size, count)) for start in range(0, max(count, 1), size)]
