"""Progress notifications from long computations. Only the browser's worker registers a listener."""

from collections.abc import Callable

listeners: list[Callable[[str, float], None]] = []


def report_progress(text: str, fraction: float) -> None:
    """Pass `text`, the current step in Spanish, and `fraction`, from 0 to 1 over the whole job,
    to every listener.
    """
    for listener in listeners:
        listener(text, fraction)
