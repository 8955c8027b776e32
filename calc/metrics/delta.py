"""Confidence limits by the delta method: ratios on the log scale, MCC and kappa on Fisher's z.

These metrics are invariant to scaling all cells, so their variance is the sum over the cases
of (weight × partial derivative in the case's cell)². `weights` holds the sum of the weights
in each cell, and `squares` the sum of their squares.
"""

import math
from collections.abc import Callable, Sequence

from calc.metrics.record import IntervalRule
from calc.metrics.weighted_matrix import CELLS_BY_TRUE_CLASS, NormalizedConfusionMatrix

type Grid = Sequence[Sequence[float]]
"""A square matrix whose rows are true classes and whose columns are predicted classes."""

type _Linearization = tuple[float, Callable[[int, int], float]]
"""A metric's value, and its partial derivative in the cell (row, column)."""

_PSEUDO_CASE_COUNT = 2
"""Pseudo-cases spread evenly over a sparse matrix: 0.5 for each cell of a binary one."""
_ALMOST_ONE = math.nextafter(1, 0)


def compute_log_limits(
    rule: IntervalRule, matrix: NormalizedConfusionMatrix, z: float
) -> tuple[float, float]:
    """Return the log-method limits of the ratio that `rule` defines, at the critical value `z`.

    If a factor or the variance is 0, add half a case to each cell first.
    """
    weights, squares = dict(matrix.weights), matrix.compute_effective_squares()
    factors = [(1, part.symbols) for part in rule.numerator] + [
        (-1, p.symbols) for p in rule.denominator
    ]

    def sum_factors() -> list[float]:
        return [math.fsum(weights[cell] for cell in cells) for _, cells in factors]

    def compute_variance() -> float:
        terms = [
            (s / total, cells) for (s, cells), total in zip(factors, sum_factors(), strict=True)
        ]
        derivatives = {c: math.fsum(term for term, cells in terms if c in cells) for c in weights}
        if matrix.source.is_prevalence_fixed:
            for row in CELLS_BY_TRUE_CLASS:
                total = sum(weights[cell] for cell in row) or 1
                mean = sum(weights[cell] * derivatives[cell] for cell in row) / total
                derivatives |= {cell: derivatives[cell] - mean for cell in row}
        return sum(
            squares[cell] * derivative * derivative for cell, derivative in derivatives.items()
        )

    if not all(sum_factors()) or not compute_variance():
        for cell in weights:
            typical_weights = matrix.typical_weights[cell]
            weights[cell] += typical_weights * _PSEUDO_CASE_COUNT / 4
            squares[cell] += typical_weights * typical_weights * _PSEUDO_CASE_COUNT / 4
    centre = sum(s * math.log(total) for (s, _), total in zip(factors, sum_factors(), strict=True))
    half_width = z * math.sqrt(compute_variance())
    return math.exp(centre - half_width), math.exp(
        centre + half_width
    ) if centre + half_width < 700 else math.inf


def sum_off_diagonal(grid: Grid) -> float:
    return sum(sum(row[:k]) + sum(row[k + 1 :]) for k, row in enumerate(grid))


def _compute_f1_derivatives(weights: Grid) -> list[tuple[float, float, float]]:
    """Return each class's F1 and its partial derivatives in a correct and in an incorrect cell."""
    derivatives = []
    for k, (row, column) in enumerate(zip(weights, zip(*weights, strict=True), strict=True)):
        size = sum(row) + sum(column)
        f1 = 2 * row[k] / size
        derivatives.append((f1, 2 * (1 - f1) / size, -f1 / size))
    return derivatives


def compute_f1_correlations(weights: Grid, squares: Grid) -> Grid:
    """Return the correlation matrix of the class F1s. Confusing two classes lowers the F1 of
    both.
    """
    size, loadings = range(len(weights)), []
    for k, (_, by_correct, by_error) in enumerate(_compute_f1_derivatives(weights)):
        errors = sum(squares[k][j] + squares[j][k] for j in size if j != k)
        variance = squares[k][k] * by_correct * by_correct + errors * by_error * by_error
        loadings.append(by_error / math.sqrt(variance) if variance else 0)
    return [
        [1 if i == j else loadings[i] * loadings[j] * (squares[i][j] + squares[j][i]) for j in size]
        for i in size
    ]


def compute_weighted_f1(weights: Grid, squares: Grid) -> tuple[float, float]:
    """Return the support-weighted F1 and its variance. `weights` must sum to 1."""
    supports = list(map(sum, weights))
    derivatives = _compute_f1_derivatives(weights)
    f1s, by_correct, by_error = (
        [class_derivatives[index] for class_derivatives in derivatives] for index in range(3)
    )
    value = math.sumprod(supports, f1s) / sum(supports)

    def compute_derivative(i: int, j: int) -> float:
        if i == j:
            return f1s[i] - value + supports[i] * by_correct[i]
        return f1s[i] - value + supports[i] * by_error[i] + supports[j] * by_error[j]

    return value, _compute_variance(squares, compute_derivative)


def _compute_variance(squares: Grid, compute_derivative: Callable[[int, int], float]) -> float:
    return sum(
        square * compute_derivative(i, j) ** 2
        for i, row in enumerate(squares)
        for j, square in enumerate(row)
        if square
    )


def _add_pseudo_cases(weights: Grid, squares: Grid) -> tuple[Grid, Grid]:
    cases_per_cell = _PSEUDO_CASE_COUNT / len(weights) ** 2
    overall_typical_weight = sum(map(sum, squares)) / sum(map(sum, weights))
    typical_weights = [
        sum(s) / sum(w) if any(w) else overall_typical_weight
        for w, s in zip(weights, squares, strict=True)
    ]
    padded_weights, padded_squares = (
        [
            [cell + cases_per_cell * unit**power for cell in row]
            for row, unit in zip(grid, typical_weights, strict=True)
        ]
        for power, grid in ((1, weights), (2, squares))
    )
    return padded_weights, padded_squares


def compute_agreement_limits(
    metric_id: str, weights: Grid, squares: Grid, z: float, distances: Grid | None = None
) -> tuple[float, float]:
    """Return the limits of `metric_id`, "mcc" or "kappa". Every class must occur in `weights`.
    `distances` weights kappa's disagreements; by default they are all equal.

    If a class has no TP, FN or FP, the variance is underestimated, so the limits also include
    those of the matrix with `_PSEUDO_CASE_COUNT` added.
    """

    def compute_limits(weights: Grid, squares: Grid) -> tuple[float, float]:
        value, compute_derivative = (
            _linearize_mcc(weights) if metric_id == "mcc" else _linearize_kappa(weights, distances)
        )
        value = max(-_ALMOST_ONE, min(value, _ALMOST_ONE))
        standard_error = math.sqrt(_compute_variance(squares, compute_derivative))
        centre, half_width = math.atanh(value), z * standard_error / (1 - value * value)
        return math.tanh(centre - half_width), math.tanh(centre + half_width)

    lines = weights, list(zip(*weights, strict=True))
    if all(line[k] and any([*line[:k], *line[k + 1 :]]) for s in lines for k, line in enumerate(s)):
        return compute_limits(weights, squares)
    limits = [*compute_limits(*_add_pseudo_cases(weights, squares))]
    if sum_off_diagonal(weights) and any(row[k] for k, row in enumerate(weights)):
        limits += compute_limits(weights, squares)
    return min(limits), max(limits)


def _compute_margins(weights: Grid) -> tuple[list[float], list[float]]:
    return list(map(sum, weights)), list(map(sum, zip(*weights, strict=True)))


def _linearize_kappa(weights: Grid, distances: Grid | None) -> _Linearization:
    size = range(len(weights))
    distances = distances or [[float(i != j) for j in size] for i in size]
    true_totals, predicted_totals = _compute_margins(weights)
    total = sum(true_totals)
    by_row = [math.sumprod(row, predicted_totals) for row in distances]
    by_column = [math.sumprod(row, true_totals) for row in distances]
    observed = sum(map(math.sumprod, distances, weights))
    expected = math.sumprod(by_row, true_totals)
    ratio = total * observed / expected

    def compute_derivative(i: int, j: int) -> float:
        return (ratio * (by_row[i] + by_column[j]) - observed - total * distances[i][j]) / expected

    return 1 - ratio, compute_derivative


def _linearize_mcc(weights: Grid) -> _Linearization:
    def sum_cross_products(first: Sequence[float], second: Sequence[float]) -> float:
        return sum(n * (sum(second[:k]) + sum(second[k + 1 :])) for k, n in enumerate(first))

    margins = true_totals, predicted_totals = _compute_margins(weights)
    total, errors = sum(true_totals), sum_off_diagonal(weights)
    variances = [sum_cross_products(margin, margin) for margin in margins]
    scale = math.sqrt(variances[0]) * math.sqrt(variances[1])
    by_row, by_column = (
        [(total - n) / variance for n in margin]
        for margin, variance in zip(margins, variances, strict=True)
    )
    value = (sum_cross_products(true_totals, predicted_totals) - total * errors) / scale

    def compute_derivative(i: int, j: int) -> float:
        covariance_derivative = (
            (total - predicted_totals[i]) + (total - true_totals[j]) - errors - (i != j) * total
        )
        return covariance_derivative / scale - value * (by_row[i] + by_column[j])

    return value, compute_derivative
