"""Placement of chart labels inside the figure, avoiding other labels, markers and lines."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, takewhile
from typing import NamedTuple

from calc.ui.charts.svg import Point

LABEL_HEIGHT = 14
_CELL_SIZE = 4
_MIN_LEADER_LENGTH = 15
_FIRST_FULL_WIDTH = "\u2600"
_CANDIDATE_DISTANCES = (11, 20, 32, 48, 72, 104, 150)
_DIRECTIONS = ((1, 1), (1, -1), (-1, -1), (-1, 1), (0, -1), (0, 1), (1, 0), (-1, 0))


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def intersects(self, other: Box) -> bool:
        overlaps_x = self.left < other.right and other.left < self.right
        return overlaps_x and self.top < other.bottom and other.top < self.bottom

    def pad(self, dx: float, dy: float) -> Box:
        return Box(self.left - dx, self.top - dy, self.right + dx, self.bottom + dy)

    def clamp_point(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)

    def find_segment_exit(self, start: Point, end: Point) -> float:
        """Return the parameter in (0, 1] at which the segment from `start` to `end` exits the
        box, or 0 if it does not intersect the box.
        """
        entry_parameter, exit_parameter = 0.0, 1.0
        for origin, target, low, high in zip(start, end, self[:2], self[2:], strict=True):
            if origin != target:
                first, last = sorted([(edge - origin) / (target - origin) for edge in (low, high)])
                entry_parameter, exit_parameter = (
                    max(entry_parameter, first),
                    min(exit_parameter, last),
                )
            elif not low < origin < high:
                return 0
        return exit_parameter if entry_parameter < exit_parameter else 0


_CHARACTER_WIDTHS = (
    dict.fromkeys(" .,:iíljt\u202f", 4.9)
    | dict.fromkeys("ADGHNOQUV+−≈", 10.9)
    | dict.fromkeys("mwMW…", 12.8)
)


def estimate_text_width(text: str) -> float:
    """Return an upper estimate of the width of `text` in pixels, in a wide bold system font."""
    return sum(
        [
            _CHARACTER_WIDTHS.get(character, 9.1 if character < _FIRST_FULL_WIDTH else 16.5)
            for character in text
        ]
    )


def truncate_to_width(text: str, width: float) -> str:
    """Truncate `text` with an ellipsis so that it fits in `width` pixels.

    >>> truncate_to_width("Fraudes", 80), truncate_to_width("Operaciones fraudulentas", 80)
    ('Fraudes', 'Operaci…')
    """
    if estimate_text_width(text) <= width:
        return text
    cumulative_widths = accumulate(map(estimate_text_width, text), initial=estimate_text_width("…"))
    overflow_length = next(
        length for length, total in enumerate(cumulative_widths) if total > width
    )
    return text[: max(overflow_length - 1, 0)] + "…"


def _count_common_prefix(first: str, second: str) -> int:
    return sum(1 for _ in takewhile(bool, map(str.__eq__, first, second)))


def _truncate_around_difference(name: str, similar_names: Sequence[str], width: float) -> str:
    """Truncate `name` to its prefix and the part where it first differs from the closest of
    `similar_names`.
    """
    common_length = max(_count_common_prefix(name, other_name) for other_name in similar_names)
    prefix = truncate_to_width(name, 0.4 * width)
    remaining_width = width - estimate_text_width(prefix)
    start = max(common_length - 2, 0)
    while start > len(prefix) and estimate_text_width(name[start - 1 :]) <= remaining_width:
        start -= 1
    return prefix + truncate_to_width(name[start:], remaining_width)


def truncate_names_to_width(names: Sequence[str], width: float) -> list[str]:
    """Truncate each of `names` to `width` pixels, keeping them distinct. As a last resort they
    are numbered.

    >>> truncate_names_to_width(["probabilidad_del_bosque", "probabilidad_de_la_red", "svm"], 130)
    ['prob…del_bos…', 'prob…de_la_red', 'svm']
    """
    truncated_names = [truncate_to_width(name, width) for name in names]
    labels = []
    for name, truncated in zip(names, truncated_names, strict=True):
        similar_names = [
            other for other in names if other != name and other.startswith(truncated[:-1])
        ]
        labels.append(
            _truncate_around_difference(name, similar_names, width)
            if similar_names and truncated != name
            else truncated
        )
    if len(set(labels)) == len(labels):
        return labels
    return [truncate_to_width(f"{number}. {name}", width) for number, name in enumerate(names, 1)]


class LabelLayout:
    """The occupied regions of a chart. Lines are rasterized into one bit mask per row of grid
    cells.
    """

    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self.occupied_boxes: list[Box] = []
        self.lines: list[Sequence[Point]] = []
        self._labels: list[Box] = []
        self._leaders: list[tuple[Point, Point]] = []
        self._row_masks = [0] * (int(bounds.bottom) // _CELL_SIZE + 2)

    def copy(self) -> LabelLayout:
        self._rasterize_lines()
        clone = LabelLayout(self.bounds)
        clone.occupied_boxes, clone._row_masks = [*self.occupied_boxes], [*self._row_masks]
        clone._labels, clone._leaders = [*self._labels], [*self._leaders]
        return clone

    def _rasterize_lines(self) -> None:
        rows = self._row_masks
        while self.lines:
            cells = [(int(x) // _CELL_SIZE, int(y) // _CELL_SIZE) for x, y in self.lines.pop()]
            for (x0, y0), (x1, y1) in pairwise(cell for cell, _ in groupby(cells)):
                if y0 == y1:
                    rows[y0] |= (2 << abs(x1 - x0)) - 1 << min(x0, x1)
                    continue
                steps = max(abs(x1 - x0), abs(y1 - y0))
                for step in range(steps + 1):
                    rows[y0 + (y1 - y0) * step // steps] |= 1 << x0 + (x1 - x0) * step // steps

    def _count_line_crossings(self, box: Box) -> int:
        first, last = int(box.left) // _CELL_SIZE, int(box.right) // _CELL_SIZE
        mask = (2 << last - first) - 1 << first
        rows = self._row_masks[int(box.top) // _CELL_SIZE : int(box.bottom) // _CELL_SIZE + 1]
        return sum([(row & mask).bit_count() for row in rows])

    def _generate_candidates(self, point: Point, width: float) -> Iterator[Box]:
        """Yield boxes of `width` around `point`, nearest first, each clamped to the bounds."""
        bounds = self.bounds
        for distance in _CANDIDATE_DISTANCES:
            for dx, dy in _DIRECTIONS:
                gap = distance / math.hypot(dx, dy)
                left = point[0] + dx * gap + (dx - 1) * width / 2
                top = point[1] + dy * gap + (dy - 1) * LABEL_HEIGHT / 2
                left = max(min(left, bounds.right - width), bounds.left)
                top = max(min(top, bounds.bottom - LABEL_HEIGHT), bounds.top)
                yield Box(left, top, left + width, top + LABEL_HEIGHT)

    def _is_free(self, box: Box) -> bool:
        crosses_leader = any(box.find_segment_exit(*leader) for leader in self._leaders)
        return not crosses_leader and not any(map(box.intersects, self.occupied_boxes))

    def _count_obstacles(self, start: Point, end: Point) -> int:
        """Count the labels and markers that the leader from `start` to `end` crosses, excluding
        the marker at `start`.
        """
        crossed = [box for box in self.occupied_boxes if box.find_segment_exit(start, end)]
        return sum([box in self._labels or box.clamp_point(start) != start for box in crossed])

    def _add_leader(self, point: Point, box: Box) -> list[Point]:
        """Record and return the end points of the leader from `point` to `box`, or `[]` if the
        box is close. A leader that would cross other labels starts after the last of them.
        """
        (x0, y0), (x1, y1) = point, (end := box.clamp_point(point))
        if math.dist(point, end) <= _MIN_LEADER_LENGTH:
            return []
        covered_fraction = max(
            [label.find_segment_exit(point, end) for label in self._labels], default=0
        )
        start = x0 + covered_fraction * (x1 - x0), y0 + covered_fraction * (y1 - y0)
        self._leaders.append((start, end))
        return [start, end]

    def place_label(self, point: Point, text: str) -> tuple[Box, list[Point]] | None:
        """Reserve a box for `text` near `point` and return it with its leader, or `None` if no
        box is free. The box minimizes a penalty for distance and line crossings, and never
        overlaps another label or leader.
        """
        self._rasterize_lines()
        best_box, min_penalty = None, math.inf
        for rank, box in enumerate(self._generate_candidates(point, estimate_text_width(text))):
            distance_penalty = rank / 4 + (rank // len(_DIRECTIONS)) ** 2
            if distance_penalty >= min_penalty:
                break
            penalty = distance_penalty + 12 * self._count_line_crossings(box.pad(3, 4))
            if penalty < min_penalty and self._is_free(box):
                penalty += 24 * self._count_obstacles(point, box.clamp_point(point))
                if penalty < min_penalty:
                    best_box, min_penalty = box, penalty
        if best_box is None:
            return None
        leader = self._add_leader(point, best_box)
        padded = best_box.pad(3, 2)
        self.occupied_boxes.append(padded)
        self._labels.append(padded)
        return best_box, leader
