"""The metrics of a binary confusion matrix."""

import math

from calc.metrics.expression import (
    DivisionByZeroError,
    Expression,
    Maximum,
    Named,
    Root,
    Square,
    Symbol,
)
from calc.metrics.matrix import CELLS, Matrix
from calc.metrics.record import FISHER, JACCARD, LOG, MOVER, PROPORTION, Frequency, Metric
from calc.metrics.values import Exact, Missing, Value

type BinaryMetric = Metric[Expression]

TP, FP, FN, TN = (Symbol(cell.id, cell.abbreviation) for cell in CELLS)
BETA = Symbol("beta", "β")
TOTAL = TP + FP + FN + TN

_NO_CASES = "la matriz no tiene ningún caso"
_NO_NEGATIVES = "no hay ningún negativo real"
_ONLY_TRUE_NEGATIVES = "no hay positivos reales ni predichos"

PRECISION = Metric(
    id="precision",
    name="Precisión",
    english="Precision",
    aliases=("valor predictivo positivo", "VPP", "PPV"),
    question="De lo que el modelo marca como positivo, ¿cuánto lo es de verdad?",
    formula=TP / (TP + FP),
    undefined_when="el modelo no marca ningún caso como positivo",
    interpretation=Frequency("avisos", "es cierto", "son ciertos"),
    sklearn="precision_score(y_true, y_pred)",
    lesson="#formula",
    interval=PROPORTION,
)
RECALL = Metric(
    id="recall",
    name="Exhaustividad",
    english="Recall",
    aliases=("sensibilidad", "recuperación", "tasa de verdaderos positivos", "TPR"),
    question="De los positivos reales, ¿cuántos detecta el modelo?",
    formula=TP / (TP + FN),
    undefined_when="no hay ningún positivo real",
    interpretation=Frequency("positivos reales", "se detecta", "se detectan"),
    sklearn="recall_score(y_true, y_pred)",
    lesson="#formula",
    interval=PROPORTION,
)
F1 = Metric(
    id="f1",
    name="F1",
    english="F1 score",
    aliases=("valor F", "medida F", "puntuación F1"),
    question="¿Son altas a la vez la precisión y la exhaustividad?",
    # The count form stays defined where 2PR/(P+R) would be 0/0.
    formula=2 * TP / (2 * TP + FP + FN),
    undefined_when=_ONLY_TRUE_NEGATIVES,
    interpretation="Solo es alto si lo son a la vez la precisión y la exhaustividad.",
    sklearn="f1_score(y_true, y_pred)",
    lesson="#formula",
    interval=JACCARD,
)
ACCURACY = Metric(
    id="accuracy",
    name="Exactitud",
    english="Accuracy",
    aliases=("tasa de aciertos",),
    question="De todos los casos, ¿cuántos clasifica bien el modelo?",
    formula=(TP + TN) / TOTAL,
    undefined_when=_NO_CASES,
    interpretation=Frequency("casos", "se clasifica bien", "se clasifican bien"),
    sklearn="accuracy_score(y_true, y_pred)",
    lesson="#formula",
    interval=PROPORTION,
)
BASELINE_ACCURACY = Metric(
    id="baseline_accuracy",
    name="Exactitud sin modelo",
    english="Majority-class baseline",
    aliases=("línea base", "clase mayoritaria", "tasa de no información"),
    question="¿Cuánto se acierta respondiendo siempre con la clase más frecuente?",
    formula=Maximum(TP + FN, FP + TN) / TOTAL,
    undefined_when=_NO_CASES,
    interpretation=Frequency(
        "casos",
        "se acierta diciendo siempre la clase mayoritaria",
        "se aciertan diciendo siempre la clase mayoritaria",
    ),
    sklearn='DummyClassifier(strategy="most_frequent").fit(X, y_true).score(X, y_true)',
    lesson="#errores-frecuentes",
    bounds=(0.5, 1),
    higher_is_better=None,
)
SPECIFICITY = Metric(
    id="specificity",
    name="Especificidad",
    english="Specificity",
    aliases=("tasa de verdaderos negativos", "TNR"),
    question="De los negativos reales, ¿cuántos descarta el modelo?",
    formula=TN / (TN + FP),
    undefined_when=_NO_NEGATIVES,
    interpretation=Frequency("negativos reales", "se descarta", "se descartan"),
    sklearn="recall_score(y_true, y_pred, pos_label=0)",
    lesson="prevalencia/#formula",
    interval=PROPORTION,
)
NPV = Metric(
    id="npv",
    name="Valor predictivo negativo",
    english="Negative predictive value",
    aliases=("VPN", "NPV"),
    question="De lo que el modelo descarta, ¿cuánto es negativo de verdad?",
    formula=TN / (TN + FN),
    undefined_when="el modelo no descarta ningún caso",
    interpretation=Frequency(
        "casos descartados", "es negativo de verdad", "son negativos de verdad"
    ),
    sklearn="precision_score(y_true, y_pred, pos_label=0)",
    lesson="prevalencia/#formula",
    interval=PROPORTION,
)
FPR = Metric(
    id="fpr",
    name="Tasa de falsos positivos",
    english="False positive rate",
    aliases=("tasa de falsas alarmas", "1 − especificidad", "FPR"),
    question="De los negativos reales, ¿cuántos marca el modelo por error?",
    formula=FP / (FP + TN),
    undefined_when=_NO_NEGATIVES,
    interpretation=Frequency("negativos reales", "da una falsa alarma", "dan una falsa alarma"),
    sklearn="1 - recall_score(y_true, y_pred, pos_label=0)",
    lesson="curvas/#formula",
    interval=PROPORTION,
    higher_is_better=False,
)
FNR = Metric(
    id="fnr",
    name="Tasa de falsos negativos",
    english="False negative rate",
    aliases=("tasa de omisiones", "1 − sensibilidad", "FNR"),
    question="De los positivos reales, ¿cuántos se le escapan al modelo?",
    formula=FN / (TP + FN),
    undefined_when=RECALL.undefined_when,
    interpretation=Frequency("positivos reales", "se escapa", "se escapan"),
    sklearn="1 - recall_score(y_true, y_pred)",
    lesson="#calculadora",
    interval=PROPORTION,
    higher_is_better=False,
)
ERROR_RATE = Metric(
    id="error_rate",
    name="Tasa de error",
    english="Error rate",
    aliases=("error de clasificación", "tasa de fallos", "1 − exactitud"),
    question="De todos los casos, ¿cuántos clasifica mal el modelo?",
    formula=(FP + FN) / TOTAL,
    undefined_when=_NO_CASES,
    interpretation=Frequency("casos", "se clasifica mal", "se clasifican mal"),
    sklearn="zero_one_loss(y_true, y_pred)",
    lesson="#calculadora",
    interval=PROPORTION,
    higher_is_better=False,
)
PREVALENCE = Metric(
    id="prevalence",
    name="Prevalencia",
    english="Prevalence",
    aliases=("tasa base", "proporción de positivos"),
    question="De todos los casos, ¿cuántos son positivos de verdad?",
    formula=(TP + FN) / TOTAL,
    undefined_when=_NO_CASES,
    interpretation=Frequency("casos", "es positivo de verdad", "son positivos de verdad"),
    sklearn="y_true.mean()",
    lesson="prevalencia/#intuicion",
    interval=PROPORTION,
    higher_is_better=None,
)

_RECALL = Named("exhaustividad", RECALL.formula)
_SPECIFICITY = Named("especificidad", SPECIFICITY.formula)
_SENSITIVITY = Named("sensibilidad", RECALL.formula)

BALANCED_ACCURACY = Metric(
    id="balanced_accuracy",
    name="Exactitud equilibrada",
    english="Balanced accuracy",
    aliases=("exactitud balanceada",),
    question="¿Cuánto acierta el modelo si todas las clases pesan lo mismo?",
    formula=(_RECALL + _SPECIFICITY) / 2,
    undefined_when="falta una de las dos clases reales",
    interpretation="Es la exactitud que habría con tantos positivos como negativos.",
    sklearn="balanced_accuracy_score(y_true, y_pred)",
    lesson="multiclase/#formula",
    interval=MOVER,
)
MCC = Metric(
    id="mcc",
    name="Correlación de Matthews",
    english="Matthews correlation coefficient",
    aliases=("MCC", "coeficiente phi"),
    question="¿Cuánto se parecen las predicciones a la realidad, contando las cuatro celdas?",
    formula=(TP * TN - FP * FN) / Root((TP + FP) * (TP + FN) * (TN + FP) * (TN + FN)),
    undefined_when="una fila o una columna de la matriz suma 0",
    interpretation="Vale 1 si todo se acierta, 0 si equivale al azar y −1 si todo se falla.",
    sklearn="matthews_corrcoef(y_true, y_pred)",
    lesson="#calculadora",
    interval=FISHER,
    bounds=(-1, 1),
)
KAPPA = Metric(
    id="kappa",
    name="Kappa de Cohen",
    english="Cohen's kappa",
    aliases=("índice kappa", "concordancia"),
    question="¿Cuánto supera el acuerdo con la realidad al que daría el azar?",
    formula=2 * (TP * TN - FP * FN) / ((TP + FP) * (FP + TN) + (TP + FN) * (FN + TN)),
    undefined_when="no hay más de una clase entre la realidad y las predicciones",
    interpretation="Vale 1 con un acuerdo total y 0 con el acuerdo que daría el azar.",
    sklearn="cohen_kappa_score(y_true, y_pred)",
    lesson="concordancia/#formula",
    interval=FISHER,
    bounds=(-1, 1),
)
FBETA = Metric(
    id="fbeta",
    name="F-beta",
    english="F-beta score",
    aliases=("Fβ", "F2", "F0.5"),
    question="¿Cómo queda F1 si la exhaustividad importa β veces lo que la precisión?",
    formula=(1 + Square(BETA)) * TP / ((1 + Square(BETA)) * TP + FP + Square(BETA) * FN),
    undefined_when=_ONLY_TRUE_NEGATIVES,
    interpretation="Con β mayor que 1 pesa más la exhaustividad; con β menor, la precisión.",
    sklearn="fbeta_score(y_true, y_pred, beta=2)",
    lesson="#calculadora",
)
LR_POSITIVE = Metric(
    id="lr_positive",
    name="Razón de verosimilitud positiva",
    english="Positive likelihood ratio",
    aliases=("RV+", "cociente de probabilidades positivo", "LR+"),
    question="¿Cuántas veces más probable es dar positivo con la condición que sin ella?",
    formula=_SENSITIVITY / (1 - _SPECIFICITY),
    undefined_when="falta una clase real o ningún caso da positivo",
    interpretation="Cuanto más supera a 1, más confirma un resultado positivo.",
    sklearn="class_likelihood_ratios(y_true, y_pred)[0]",
    lesson="prevalencia/#formula",
    interval=LOG._replace(numerator=(TP, FP + TN), denominator=(FP, TP + FN)),
    bounds=(0, math.inf),
)
LR_NEGATIVE = Metric(
    id="lr_negative",
    name="Razón de verosimilitud negativa",
    english="Negative likelihood ratio",
    aliases=("RV−", "cociente de probabilidades negativo", "LR−"),
    question="¿Cuántas veces más probable es dar negativo con la condición que sin ella?",
    formula=(1 - _SENSITIVITY) / _SPECIFICITY,
    undefined_when="falta una clase real o ningún caso da negativo",
    interpretation="Cuanto más se acerca a 0, más descarta un resultado negativo.",
    sklearn="class_likelihood_ratios(y_true, y_pred)[1]",
    lesson="prevalencia/#formula",
    interval=LOG._replace(numerator=(FN, FP + TN), denominator=(TN, TP + FN)),
    bounds=(0, math.inf),
    higher_is_better=False,
)
DIAGNOSTIC_OR = Metric(
    id="diagnostic_or",
    name="Odds ratio diagnóstica",
    english="Diagnostic odds ratio",
    aliases=("razón de momios diagnóstica", "razón de odds diagnóstica", "DOR"),
    question="¿Cuántas veces mayores son las odds de dar positivo con la condición que sin ella?",
    formula=TP * TN / (FP * FN),
    undefined_when=MCC.undefined_when,
    interpretation="Es RV+ entre RV−. Vale 1 si la prueba no distingue nada.",
    sklearn="(rv := class_likelihood_ratios(y_true, y_pred))[0] / rv[1]",
    lesson="diagnostico/#formula",
    interval=LOG._replace(numerator=(TP, TN), denominator=(FP, FN)),
    bounds=(0, math.inf),
)
YOUDEN = Metric(
    id="youden",
    name="Índice de Youden",
    english="Youden's J statistic",
    aliases=("J de Youden",),
    question="¿Cuánto más a menudo se marca un positivo real que un negativo real?",
    formula=_SENSITIVITY + _SPECIFICITY - 1,
    undefined_when=BALANCED_ACCURACY.undefined_when,
    interpretation=(
        "Vale 1 si no hay errores y 0 si equivale al azar. No depende de la prevalencia."
    ),
    sklearn="balanced_accuracy_score(y_true, y_pred, adjusted=True)",
    lesson="diagnostico/#formula",
    interval=MOVER,
    bounds=(-1, 1),
)
LIFT = Metric(
    id="lift",
    name="Elevación",
    english="Lift",
    aliases=("mejora sobre el azar",),
    question="¿Cuántas veces más positivos hay entre los avisos que entre casos tomados al azar?",
    formula=Named("precisión", PRECISION.formula) / Named("prevalencia", PREVALENCE.formula),
    undefined_when="no hay ningún aviso o ningún positivo real",
    interpretation="Vale 1 si avisar equivale a elegir al azar.",
    sklearn="precision_score(y_true, y_pred) / y_true.mean()",
    lesson="curvas/#formula",
    interval=LOG._replace(numerator=(TP, TOTAL), denominator=(TP + FP, TP + FN)),
    bounds=(0, math.inf),
)

BINARY_METRICS: dict[str, BinaryMetric] = {
    record.id: record for record in list(globals().values()) if isinstance(record, Metric)
}


def build_bindings(matrix: Matrix, beta: Exact = 1) -> dict[str, Exact]:
    """Map each symbol that has a value to it: `beta` and the cells of `matrix` that are not
    None.
    """
    known_cells = {c.id: count for c, count in zip(CELLS, matrix, strict=True) if count is not None}
    return {**known_cells, "beta": beta}


def compute_metric(metric: BinaryMetric, matrix: Matrix, beta: Exact = 1) -> Value:
    """Evaluate `metric` on `matrix`; return `Missing` for 0/0 or if a required cell is None.

    >>> compute_metric(F1, Matrix(30, 10, 60, None))
    Fraction(6, 13)
    >>> compute_metric(ACCURACY, Matrix(30, 10, 60, None))
    Missing(kind='unknown', reason='falta VN')
    """
    bindings = build_bindings(matrix, beta)
    if missing_cells := metric.formula.symbols - bindings.keys():
        *others, last = [cell.abbreviation for cell in CELLS if cell.id in missing_cells]
        reason = f"faltan {', '.join(others)} y {last}" if others else f"falta {last}"
        return Missing("unknown", reason)
    try:
        return metric.formula.evaluate(bindings)
    except DivisionByZeroError as error:
        return math.inf if error.numerator else Missing("undefined", metric.undefined_when)
