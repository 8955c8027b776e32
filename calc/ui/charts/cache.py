"""Caches the part of a chart that no threshold changes, for as long as its counts exist."""

import weakref
from collections.abc import Callable, Hashable

from calc.metrics.threshold_counts import ThresholdCounts
from calc.text.numbers import get_decimal_mark


def _weaken(value: object) -> object:
    """Replace each `ThresholdCounts` in the nested tuples of `value` with a weak reference."""
    if isinstance(value, tuple):
        return tuple(map(_weaken, value))
    return weakref.ref(value) if isinstance(value, ThresholdCounts) else value


def build_cached[*Arguments, T](
    owner: ThresholdCounts, slot: Hashable, build: Callable[[*Arguments], T], *arguments: *Arguments
) -> T:
    """Return `build(*arguments)`. `owner` stores the last result of each `build` and `slot`."""
    key = _weaken(arguments), get_decimal_mark()
    entry: tuple[object, T] | None = owner.cache.get((build, slot))
    if entry is None or entry[0] != key:
        entry = owner.cache[build, slot] = key, build(*arguments)
    return entry[1]
