"""Number formatting: spaces between thousands, rounded once and half up."""

import math
from contextvars import ContextVar
from fractions import Fraction

from calc.metrics.values import Missing, Number, Value
from calc.text.wording import format_integer as format_integer

THIN_SPACE = "\u202f"
MINUS = "−"
MISSING_WORDS = {"undefined": "no definida", "unknown": "no se puede saber"}
_MAX_PLACES = 7
_DECIMAL_MARK = ContextVar("decimal mark", default=".")


class use_decimal_mark:  # noqa: N801
    """Context manager that makes every `format_` function use `mark` as the decimal mark.

    >>> with use_decimal_mark(","):
    ...     format_approximate(0.25), format_p_value(0), serialize_value(0.25)
    ('≈ 0,250', '< 0,001', '0.25')
    """

    # A class, because importing `contextlib` would enlarge the first visit's download.
    def __init__(self, mark: str) -> None:
        self._mark = mark

    def __enter__(self) -> None:
        self._token = _DECIMAL_MARK.set(self._mark)

    def __exit__(self, *_: object) -> None:
        _DECIMAL_MARK.reset(self._token)


def get_decimal_mark() -> str:
    """Return the active decimal mark. A cache of formatted decimals must include it in its key."""
    return _DECIMAL_MARK.get()


def _compute_magnitude(value: Number) -> Number:
    return -value if value < 0 else value


def _round_scaled(value: Number, places: int) -> int:
    """Return `abs(value) * 10**places`, rounded half up."""
    numerator, denominator = value.as_integer_ratio()
    scale: int = 10**places
    return (2 * abs(numerator) * scale + denominator) // (2 * denominator)


def format_fixed(value: Number, places: int) -> str:
    """Format `value` with exactly `places` decimals. For a metric, use `format_decimal`."""
    scaled = _round_scaled(value, places)
    integer_part, fractional_part = divmod(scaled, 10**places)
    sign = MINUS if scaled and value.as_integer_ratio()[0] < 0 else ""
    decimals = f"{get_decimal_mark()}{fractional_part:0{places}}" if places else ""
    return f"{sign}{format_integer(integer_part)}{decimals}"


def format_exact(value: Number) -> str:
    """Format `value` without rounding: as a decimal if it terminates, else as a fraction.

    >>> [format_exact(value) for value in (Fraction("0.0014"), Fraction(1, 3), 0.1, 12)]
    ['0.0014', '1/3', '0.1', '12']
    """
    ratio = Fraction(repr(value) if isinstance(value, float) else value)
    for places in range(ratio.denominator.bit_length()):
        if not 10**places % ratio.denominator:
            return format_fixed(ratio, places)
    return f"{format_integer(ratio.numerator)}/{format_integer(ratio.denominator)}"


def format_significant(value: Number, digits: int = 6) -> str:
    """Format `value` with at most `digits` significant digits, for ticks and scores.

    >>> format_significant(-0.1 - 0.2), format_significant(1.25e-7, 2)
    ('−0.3', '1.2e−07')
    """
    return f"{float(value):.{digits}g}".replace("-", MINUS).replace(".", get_decimal_mark())


def _round_for_display(value: Number, places: int, full_scale: int = 1) -> tuple[str, str]:
    """Return `(relation, digits)` for `value`. Add decimals beyond `places` if it would
    otherwise round to 0 or to `full_scale`.
    """
    if isinstance(value, float) and value == math.inf:
        return "=", "∞"
    numerator, denominator = value.as_integer_ratio()
    if _round_scaled(value, places) in (0, full_scale * 10**places) and abs(value) not in (
        0,
        full_scale,
    ):
        magnitude = _compute_magnitude(value)
        distance = min(magnitude, _compute_magnitude(full_scale - magnitude))
        places = next(
            (
                candidate
                for candidate in range(places, _MAX_PLACES)
                if _round_scaled(distance, candidate) >= 10
            ),
            0,
        )
        places = places or _MAX_PLACES
        if _round_scaled(value, places) in (0, full_scale * 10**places):
            return _format_bound(value, full_scale)
    if denominator > 1 and (isinstance(value, float) or numerator * 10**places % denominator):
        return "≈", format_fixed(value, places)
    while places > 3 and not numerator * 10 ** (places - 1) % denominator:
        places -= 1
    return "=", format_fixed(value, places)


def _format_bound(value: Number, full_scale: int) -> tuple[str, str]:
    """Return `(relation, digits)` for a `value` too close to 0 or `full_scale` to print."""
    step, magnitude = 10.0**-_MAX_PLACES, _compute_magnitude(value)
    limit = (
        step
        if magnitude < full_scale / 2
        else full_scale - step
        if magnitude < full_scale
        else full_scale + step
    )
    relation = "<" if (magnitude < limit) == (value > 0) else ">"
    return relation, format_fixed(math.copysign(limit, value), _MAX_PLACES)


def format_decimal(value: Value, places: int = 3) -> str:
    """Format `value` without «≈», for tables and labels. A value that is only close to 0 or 1
    never prints as 0.000 or 1.000.

    >>> [format_decimal(Fraction(*pair)) for pair in [(5, 16), (18, 100_000), (1, 10**9)]]
    ['0.313', '0.00018', '< 0.0000001']
    """
    if isinstance(value, Missing):
        return MISSING_WORDS[value.kind]
    relation, digits = _round_for_display(value, places)
    return digits if relation in "=≈" else f"{relation} {digits}"


def format_short(value: Value) -> str:
    """Like `format_decimal`, but with a symbol for a missing value."""
    if isinstance(value, Missing):
        return "0/0" if value.kind == "undefined" else "?"
    return format_decimal(value)


def format_relation_and_digits(value: Number, places: int = 3) -> tuple[str, str]:
    """Return `(relation, digits)` for `value`, where `relation` is one of = ≈ < >."""
    return _round_for_display(value, places)


def format_approximate(value: Value, places: int = 3) -> str:
    """Format `value` with `places` decimals, preceded by «≈» if it was rounded.

    >>> format_approximate(Fraction(3, 4)), format_approximate(Fraction(1, 3))
    ('0.750', '≈ 0.333')
    """
    if isinstance(value, Missing):
        return MISSING_WORDS[value.kind]
    relation, digits = _round_for_display(value, places)
    return digits if relation == "=" else f"{relation} {digits}"


def _trim_zeros(relation: str, digits: str, mark_approximate: bool) -> str:
    if get_decimal_mark() in digits:
        digits = digits.rstrip("0").rstrip(get_decimal_mark())
    return digits if relation in ("=" if mark_approximate else "=≈") else f"{relation} {digits}"


def format_compact(value: Number, places: int = 3, *, mark_approximate: bool = True) -> str:
    """Like `format_approximate`, without trailing zeros: for costs, ratios and expected counts.
    `mark_approximate=False` omits «≈».

    >>> format_compact(18), format_compact(2.5), format_compact(1 / 3, mark_approximate=False)
    ('18', '≈ 2.5', '0.333')
    """
    return (
        format_integer(value)
        if isinstance(value, int)
        else _trim_zeros(*_round_for_display(value, places), mark_approximate)
    )


def format_cell_count(count: Number | None) -> str:
    """Format a matrix cell, which may be weighted or unknown, for tables and images alike."""
    return "?" if count is None else format_compact(count, 1)


def format_percent(value: Number, places: int = 1, *, mark_approximate: bool = True) -> str:
    """
    >>> [format_percent(p).replace(THIN_SPACE, " ") for p in (2 / 13, Fraction(1, 100_000))]
    ['≈ 15.4 %', '0.001 %']
    """
    relation, digits = _round_for_display(value * 100, places, full_scale=100)
    return f"{_trim_zeros(relation, digits, mark_approximate)}{THIN_SPACE}%"


def format_p_value(value: Number) -> str:
    """Format a p-value with its relation sign, to follow «p».

    >>> format_p_value(5 / 128), format_p_value(1e-9)
    ('≈ 0.039', '< 0.001')
    """
    return (
        f"< {format_fixed(0.001, 3)}" if value < 0.001 else " ".join(_round_for_display(value, 3))
    )


def serialize_value(value: Value) -> str:
    """Serialize `value` unrounded, for the `data-value` attribute."""
    if isinstance(value, Missing):
        return value.kind
    if isinstance(value, float) and math.isinf(value):
        return repr(value)
    numerator, denominator = value.as_integer_ratio()
    return str(numerator) if denominator == 1 else repr(numerator / denominator)
