"""The size limits of a table, and their error messages."""

from typing import NamedTuple

from calc.text.errors import InputError
from calc.text.wording import format_integer

MEGABYTE = 2**20
MAX_COLUMNS = 2000
MAX_LINE_SIZE = 4 * MEGABYTE


class Limits(NamedTuple):
    rows: int
    megabytes: int
    unpacked_megabytes: int
    advice: str

    def validate_size(self, byte_count: int) -> None:
        if byte_count > self.megabytes * MEGABYTE:
            raise self._build_error(f"Los datos ocupan más de {format_integer(self.megabytes)} MB")

    def validate_unpacked_size(self, byte_count: int) -> None:
        if byte_count > self.unpacked_megabytes * MEGABYTE:
            raise InputError(
                f"Descomprimido, el libro ocupa más de {format_integer(self.unpacked_megabytes)} "
                "MB, que es el máximo. Guarda la hoja como CSV."
            )

    def validate_shape(self, row_count: int, column_count: int) -> None:
        if row_count > self.rows:
            raise self._build_error(f"La tabla tiene más de {format_integer(self.rows)} filas")
        if column_count > MAX_COLUMNS:
            raise InputError(
                f"La tabla tiene más de {format_integer(MAX_COLUMNS)} columnas, que es el máximo. "
                "Cada caso debe ir en una fila."
            )
        # A file within the size limit exceeds this only when short rows are padded.
        if row_count * column_count > (max_cells := self.megabytes * MEGABYTE):
            raise self._build_error(f"La tabla tiene más de {format_integer(max_cells)} celdas")

    def _build_error(self, cause: str) -> InputError:
        return InputError(f"{cause}, que es el máximo. {self.advice}")


def build_line_size_error(line_number: int) -> InputError:
    return InputError(
        f"La línea {line_number} ocupa más de {MAX_LINE_SIZE // MEGABYTE} MB, que es el máximo. "
        "Cada caso debe ir en una línea."
    )


BROWSER_LIMITS = Limits(
    2_000_000, 100, 200, "Para tablas mayores, usa la orden «metricas evaluar»."
)
COMMAND_LINE_LIMITS = Limits(
    20_000_000, 1000, 1000, "Evalúa una muestra o quita las columnas que sobren."
)
