"""The first lesson's four questions, for any binary confusion matrix."""

from calc.exercises import matrix_mistakes as mistakes
from calc.exercises.exercise import ErrorPattern, Exercise, Mistake, NumericQuestion
from calc.exercises.matrix_mistakes import P, R
from calc.metrics.binary import (
    ACCURACY,
    F1,
    NPV,
    PRECISION,
    RECALL,
    SPECIFICITY,
    BinaryMetric,
    build_bindings,
)
from calc.metrics.matrix import Matrix
from calc.parsing.class_names import DEFAULT_CLASS_NAMES
from calc.ui.count_fields import serialize_counts

_ERROR_PATTERNS = (
    ErrorPattern(
        ((PRECISION.id, RECALL.formula), (RECALL.id, PRECISION.formula)),
        "Tu precisión y tu exhaustividad están intercambiadas. Es lo que pasa al leer la matriz "
        "transpuesta, con FP en el lugar de FN. F1 y la exactitud no cambian, así que no lo "
        "delatan.",
    ),
    ErrorPattern(
        ((PRECISION.id, NPV.formula), (RECALL.id, SPECIFICITY.formula)),
        "Tu precisión y tu exhaustividad son las de la clase negativa. Es lo que pasa al tomar VN "
        "por VP, por ejemplo con la matriz de scikit-learn, que pone VN arriba a la izquierda.",
    ),
)
# The factor 2 can be applied before or after rounding the product.
_HARMONIC_MEANS = 2 * P * R / (P + R), 2 * (P * R) / (P + R), 2 * (P * R / (P + R))


def _build_question(
    metric: BinaryMetric, control_suffix: str, known_mistakes: tuple[Mistake, ...]
) -> NumericQuestion:
    alternative_formulas = _HARMONIC_MEANS if metric is F1 else ()
    return NumericQuestion(
        metric.id,
        metric.name,
        metric.formula,
        known_mistakes,
        alternative_formulas,
        metric=metric,
        control_suffix=control_suffix,
    )


def build_matrix_exercise(
    matrix: Matrix,
    title: str = "",
    statement: str = "",
    classes: tuple[str, str] = DEFAULT_CLASS_NAMES,
    derivation: tuple[str, ...] = (),
) -> Exercise:
    """Build the exercise for `matrix`, in which only `tn` may be `None`."""
    story_mistakes = mistakes.STORY_MISTAKES if derivation else {}
    missing_tn_mistakes = (mistakes.TN_AS_ZERO,) if matrix.tn is None else ()
    questions = (
        _build_question(
            PRECISION,
            "precision",
            mistakes.PRECISION_MISTAKES + story_mistakes.get(PRECISION.id, ()),
        ),
        _build_question(
            RECALL, "exhaustividad", mistakes.RECALL_MISTAKES + story_mistakes.get(RECALL.id, ())
        ),
        _build_question(F1, "f1", mistakes.F1_MISTAKES + story_mistakes.get(F1.id, ())),
        _build_question(ACCURACY, "exactitud", missing_tn_mistakes + mistakes.ACCURACY_MISTAKES),
    )
    return Exercise(
        "",
        title,
        statement,
        tuple(build_bindings(matrix).items()),
        questions,
        tuple(serialize_counts(matrix).items()),
        matrix=matrix,
        classes=classes,
        derivation=derivation,
        patterns=_ERROR_PATTERNS,
        may_lack_data=True,
    )


EXAMPLE = build_matrix_exercise(Matrix(30, 10, 60, None))
