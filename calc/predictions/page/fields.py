"""The page's fields and action names. The evaluation options' fields are in `options`."""

from typing import Any

from calc.predictions import options
from calc.predictions.dataset import MODEL_LETTERS
from calc.predictions.page.examples import EXAMPLE_TITLES
from calc.ui.form import Field, build_choice_parser, build_private_field

FILE = build_private_field("archivo", "Elegir un archivo")
PASTED = build_private_field("tabla", "O pega las celdas")
SOURCE = build_private_field("origen")
"""The name of the field in use, `FILE` or `PASTED`. Empty for an example."""
EXAMPLE = Field("ejemplo", "Ejemplo", build_choice_parser(*EXAMPLE_TITLES), "fraude")
SHEET = build_private_field("hoja", "Hoja")

_COLUMN_LABELS = {
    "real": "Clase real",
    **{
        name: f"{label} de {letter}" if letter != "A" else label
        for letter, pair in zip(MODEL_LETTERS, options.MODEL_OPTIONS, strict=True)
        for name, label in zip(pair, ("Puntuación", "Clase predicha"), strict=True)
    },
    "probabilidades": "Probabilidades",
    "grupo": "Grupo o pliegue",
    "peso": "Peso de cada caso",
    "recuento": "Casos por fila",
    "modelo": "Nombre del modelo",
    "caso": "Identificador del caso",
}
COLUMN_FIELDS = {name: build_private_field(name, label) for name, label in _COLUMN_LABELS.items()}
ROW_FILTER = build_private_field("filtro", "Filas que se evalúan")
TUNING_ROWS = build_private_field("ajuste", "Filas para elegirlo")
CLASS_ORDER = build_private_field("ordinal", "Orden de las clases")
POSITIVE = build_private_field("positivo", "Clase positiva")
HIDDEN_ROWS = build_private_field("ocultas", "Filas ocultas")
MAPPING_FIELDS = {
    field.name: field
    for field in (
        *COLUMN_FIELDS.values(),
        ROW_FILTER,
        TUNING_ROWS,
        CLASS_ORDER,
        POSITIVE,
        HIDDEN_ROWS,
    )
}
"""An empty text means unspecified. For an explicit "none", see `Source.none_token`."""
DIRECTION_FIELDS: tuple[Field[str], ...] = (
    options.DIRECTION,
    *(
        Field(name, f"{letter} es positivo si puntúa", str)
        for letter, name in zip(MODEL_LETTERS[1:], options.DIRECTION_OPTIONS[1:], strict=True)
    ),
)
IS_DIRECTION_CONFIRMED = build_private_field("sentido_dicho")
"""Whether the reader chose `sentido`, as opposed to leaving its default."""
SKIP_INVALID_ROWS = build_private_field("omitir", "Omitir las filas con errores")
ONE_VS_REST = build_private_field("resto", "Contar como negativas todas las demás clases")
LAST_CHOICE = build_private_field("ultima_eleccion")
"""The mapping field that the reader set last for this table. An error in it is displayed, where
an error in an older choice only means that it no longer applies.
"""

ERROR_LIST_OFFSET = build_private_field("primer_error")
"""The offset of the current page in the list of invalid rows."""
CHECKED_ANSWERS = build_private_field("respuestas_marcadas", "Columnas")
"""The space-separated indices of the checked items in the question's `selectable`."""
OPTIONAL_ANSWER = build_private_field("respuesta_opcional", "Separar además por")
"""The index of the selected item in the question's `optional`."""
SLIDER_SOURCE = build_private_field("umbral_senalado")
"""The `Source.identity` of the table on which the slider picked the threshold."""
PREVIOUS_STATE = build_private_field("estado_anterior")
"""The last loaded table and the choices that applied to it, as JSON. See `carry_over`."""
DROPPED_CHOICES = build_private_field("elecciones_descartadas")
"""The Spanish list of the choices that the last change of table or scores left behind."""
GROUP_METRIC = build_private_field("cifra_de_grupos", "Cifra")
GROUP_MODEL = build_private_field("modelo_de_grupos", "Modelo")

ALL_FIELDS: tuple[Field[Any], ...] = (
    *(FILE, PASTED, SOURCE, EXAMPLE, SHEET),
    *MAPPING_FIELDS.values(),
    *options.SETTINGS,
    *DIRECTION_FIELDS[1:],
    *(IS_DIRECTION_CONFIRMED, SKIP_INVALID_ROWS, ONE_VS_REST, LAST_CHOICE, ERROR_LIST_OFFSET),
    *(CHECKED_ANSWERS, OPTIONAL_ANSWER, SLIDER_SOURCE, PREVIOUS_STATE, DROPPED_CHOICES),
    *(GROUP_METRIC, GROUP_MODEL),
)

USE_EXAMPLE = "_ejemplo"
USE_PASTED = "_pegado"
ANSWER = "_respuesta"
CHECK_ANSWER_PREFIX = "_marcar_"
SUBMIT_CHECKED = "_marcadas"
RESET_CHOICES = "_olvidar"
SLIDER = "_umbral"
CLASS_PROBABILITIES_OPTION = " por clase"
"""The option of the first score's selector that stands for `probabilidades`. No column name
starts with a space.
"""
