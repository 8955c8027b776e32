"""Words the report's questions and errors for a caller of `evaluar`."""

from collections.abc import Iterator, Mapping

from calc.predictions.inference.questions import AmbiguousInputError
from calc.predictions.loading.row_errors import InvalidRowsError
from calc.predictions.options import COLUMN_OPTIONS
from calc.text.errors import InputError

_FLAGS = ("omitir", "resto")


def _format_keywords(answer: Mapping[str, str]) -> str:
    def format_value(name: str, text: str) -> str:
        if name in _FLAGS:
            return str(bool(text))
        if name in COLUMN_OPTIONS:
            return f"datos[{text!r}]" if text else "None"
        return repr(text)

    return ", ".join(f"{name}={format_value(name, text)}" for name, text in answer.items())


def _iterate_hints(error: InputError) -> Iterator[str]:
    if isinstance(error, AmbiguousInputError):
        yield "Responde con uno de estos argumentos:"
        for each in error.resolutions:
            comment = "" if each.label in each.answer.values() else f"  # {each.label}"
            yield f"  {_format_keywords(each.answer)}{comment}"
    elif isinstance(error, InvalidRowsError):
        if error.can_skip:
            yield "Para evaluar las demás filas, añade omitir=True."
        if error.can_use_one_vs_rest:
            yield f"Para {error.one_vs_rest_effect}, añade resto=True."
    elif error.field:
        yield f"Argumento: {error.field}"


def build_value_error(error: InputError) -> ValueError:
    """Return an error with the message of `error` and the keywords that resolve it."""
    return ValueError("\n".join([str(error), *_iterate_hints(error)]))
