"""El resultado de `evaluar`."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from calc.predictions.report.formats import format_report
from calc.predictions.report.serialization import FlatReport, build_flat_report
from calc.predictions.service import EvaluationRun


class Informe(Mapping[str, Any]):
    """Tiene las claves del JSON. `print` da el informe de texto, y un cuaderno, un resumen."""

    def __init__(self, run: EvaluationRun) -> None:
        self._run = run

    @cached_property
    def _values(self) -> FlatReport:
        return build_flat_report(self._run)

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return format_report(self._run, "texto").removesuffix("\n")

    def _repr_html_(self) -> str:
        return format_report(self._run, "cuaderno")

    def html(self) -> str:
        """El informe con sus gráficos, para guardarlo como un archivo `.html`."""
        return format_report(self._run, "html")

    def markdown(self) -> str:
        """El informe en Markdown."""
        return format_report(self._run, "markdown")

    def csv(self) -> str:
        """Todas las cifras, sin redondear."""
        return format_report(self._run, "csv")

    def cortes(self) -> str:
        """Las cifras de cada umbral, en CSV."""
        return format_report(self._run, "cortes")
