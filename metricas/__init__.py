"""Métricas de clasificación: el informe de /predicciones/, para listas, NumPy, pandas y Polars.

>>> informe = evaluar([1, 1, 0, 0], puntuacion=[0.9, 0.4, 0.6, 0.1])
>>> informe["roc_auc"], informe["tp"]
(0.75, 1)
"""

from collections.abc import Iterable
from typing import Any

from calc.predictions.options import DIRECTION_OPTIONS, MODEL_COLUMN_OPTIONS
from calc.predictions.service import evaluate_arrays
from calc.text.errors import InputError
from metricas._errors import build_value_error
from metricas.informe import Informe

__all__ = ["Informe", "evaluar"]

type Columna = Iterable[Any]
type Numero = float | str


def evaluar(
    real: Columna,
    *,
    puntuacion: Columna | None = None,
    prediccion: Columna | None = None,
    probabilidades: Any = None,
    grupo: Columna | None = None,
    peso: Columna | None = None,
    recuento: Columna | None = None,
    modelo: Columna | None = None,
    caso: Columna | None = None,
    filtro: Columna | None = None,
    ajuste: Columna | None = None,
    positivo: object = None,
    ordinal: Iterable[Any] | None = None,
    sentido: str | None = None,
    umbral: Numero | None = None,
    objetivo: str | None = None,
    meta: Numero | None = None,
    coste_fp: Numero | None = None,
    coste_fn: Numero | None = None,
    prevalencia: Numero | None = None,
    omitir: bool = False,
    resto: bool = False,
    decimal: str | None = None,
    **modelos: Columna | None,
) -> Informe:
    """Evalúa uno o varios modelos, con las opciones de `metricas evaluar`.

    Los demás modelos son `puntuacion_b`, `prediccion_b`, `sentido_b`, `puntuacion_c`… hasta `_h`.
    `probabilidades` es un diccionario o un `DataFrame` con una columna por clase, o lo que da
    `predict_proba`. `filtro` y `ajuste` son máscaras, como `datos["split"] == "test"`, y `ordinal`,
    las clases de menor a mayor. Si los datos no sirven o admiten dos lecturas, lanza `ValueError`.
    """
    arguments = dict(locals())
    arguments |= arguments.pop("modelos")
    for name in modelos.keys() - {*MODEL_COLUMN_OPTIONS, *DIRECTION_OPTIONS}:
        raise TypeError(f"evaluar() no tiene el argumento «{name}».")
    try:
        run = evaluate_arrays({name: each for name, each in arguments.items() if each is not None})
    except InputError as error:
        raise build_value_error(error) from None
    return Informe(run._replace(source_name="datos pasados desde Python"))
