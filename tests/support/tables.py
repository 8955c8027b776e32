"""Builds and loads small prediction tables. In their text, a slash stands for a line break."""

import pytest

from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.service import load_predictions
from calc.predictions.tables.source import read_table


def load_text(text, positivo="", **options):
    """Load `text` with public `options`, in which a flag may be a bool."""
    texts = {
        name: "1" * value if isinstance(value, bool) else value for name, value in options.items()
    }
    return load_predictions(read_table(text.replace("/", "\n")), {"positivo": positivo, **texts})


def get_question(text, **options):
    with pytest.raises(AmbiguousInputError) as raised:
        load_text(text, **options)
    return raised.value


def list_answers(question):
    return [resolution.answer for resolution in question.resolutions]


def format_table(**columns):
    rows = zip(*columns.values(), strict=True)
    return "/".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


def convert_to_lists(value):
    """Return a `Dataset`, or any part of one, as nested lists that `==` can compare."""
    if isinstance(value, tuple):
        return list(map(convert_to_lists, value))
    return value.tolist() if hasattr(value, "tolist") else value
