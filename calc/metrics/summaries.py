"""Records of the metrics that need scores or several classes, not just one binary matrix."""

import math

from calc.metrics.record import FISHER, LOG, LOGIT, MOVER, PROPORTION, WALD, Metric

_NO_CASES = "no hay ningún caso"
_MEAN_LOSS = LOG._replace(name="la aproximación normal en escala logarítmica")

ROC_AUC = Metric(
    id="roc_auc",
    name="Área bajo la curva ROC",
    english="Area under the ROC curve",
    aliases=("AUC", "AUROC", "estadístico C", "área bajo la curva característica"),
    question="¿Con qué probabilidad recibe un positivo más puntuación que un negativo?",
    formula=r"P(s_+ > s_-) + \frac{1}{2} P(s_+ = s_-)",
    undefined_when="falta una de las dos clases reales",
    interpretation=(
        "Vale 1 si las puntuaciones separan del todo las clases y 0.5 si ordenan al azar."
    ),
    sklearn="roc_auc_score(y_true, y_score)",
    lesson="curvas/#formula",
    interval=LOGIT._replace(name="el método de DeLong en escala logit"),
)
AVERAGE_PRECISION = Metric(
    id="average_precision",
    name="Precisión promedio",
    english="Average precision",
    aliases=("precisión media", "AP", "área bajo la curva de precisión-exhaustividad"),
    question="¿Qué precisión hay, de media, al ir detectando cada positivo?",
    formula=r"\sum_k (R_k - R_{k-1}) \cdot P_k",
    undefined_when="no hay ningún positivo real",
    interpretation="Compárala con la prevalencia, que es lo que da un orden al azar.",
    sklearn="average_precision_score(y_true, y_score)",
    lesson="curvas/#formula",
    interval=LOGIT,
)
BRIER = Metric(
    id="brier",
    name="Puntuación de Brier",
    english="Brier score",
    aliases=("índice de Brier",),
    question="¿Cuánto se alejan las probabilidades de lo que ocurrió?",
    formula=r"\frac{1}{n} \sum_i (p_i - y_i)^2",
    undefined_when=_NO_CASES,
    interpretation="Es el error cuadrático medio de las probabilidades: cuanto menor, mejor.",
    sklearn="brier_score_loss(y_true, y_proba)",
    lesson="calibracion/#formula",
    interval=_MEAN_LOSS,
    higher_is_better=False,
)
LOG_LOSS = Metric(
    id="log_loss",
    name="Pérdida logarítmica",
    english="Log loss",
    aliases=("entropía cruzada",),
    question="¿Cuánta probabilidad le negó el modelo a lo que ocurrió?",
    formula=r"-\frac{1}{n} \sum_i \ln p_i(y_i)",
    undefined_when=_NO_CASES,
    interpretation=(
        "Castiga sobre todo los fallos cometidos con mucha seguridad: cuanto menor, mejor."
    ),
    sklearn="log_loss(y_true, y_proba)",
    lesson="calibracion/#formula",
    interval=_MEAN_LOSS,
    bounds=(0, math.inf),
    higher_is_better=False,
)
CALIBRATION_SLOPE = Metric(
    id="calibration_slope",
    name="Pendiente de calibración",
    english="Calibration slope",
    aliases=(),
    question="¿Son las probabilidades demasiado extremas o demasiado tímidas?",
    formula=r"\operatorname{logit} P(y = 1) = a + b \cdot \operatorname{logit} p",
    undefined_when=(
        "falta una clase real, todas las probabilidades son 0 o 1, o las clases no se solapan"
    ),
    interpretation=(
        "Es b, y lo ideal es 1. Por debajo, el modelo exagera; por encima, se queda corto."
    ),
    sklearn="LogisticRegression(C=np.inf).fit(logit(y_proba)[:, None], y_true).coef_",
    lesson="calibracion/#formula",
    interval=WALD,
    bounds=(-math.inf, math.inf),
    higher_is_better=None,
)
CALIBRATION_INTERCEPT = Metric(
    id="calibration_intercept",
    name="Intercepto de calibración",
    english="Calibration intercept",
    aliases=("calibración global", "ordenada en el origen"),
    question="¿Son las probabilidades, en conjunto, demasiado altas o demasiado bajas?",
    formula=r"\operatorname{logit} P(y = 1) = a + \operatorname{logit} p",
    undefined_when="falta una clase real o todas las probabilidades son 0 o 1",
    interpretation=(
        "Es a, y lo ideal es 0. Si es negativo, se anuncian más positivos de los que hay."
    ),
    sklearn="brentq(lambda a: (expit(a + logit(y_proba)) - y_true).sum(), -20, 20)",
    lesson="calibracion/#formula",
    interval=WALD,
    bounds=(-math.inf, math.inf),
    higher_is_better=None,
)
NET_BENEFIT = Metric(
    id="net_benefit",
    name="Beneficio neto",
    english="Net benefit",
    aliases=("curva de decisión",),
    question="¿Cuántos aciertos por caso quedan tras descontar las falsas alarmas?",
    formula=r"\frac{\mathrm{VP}}{n} - \frac{\mathrm{FP}}{n} \cdot \frac{t}{1 - t}",
    undefined_when="el umbral t es 1",
    interpretation="Compáralo con el de avisar siempre y con 0, que es el de no avisar nunca.",
    sklearn="np.where(y_true, 1, -t / (1 - t)) @ (y_proba >= t) / len(y_true)",
    lesson="calibracion/#beneficio-neto",
    interval=MOVER,
    bounds=(-math.inf, 1),
)
MACRO_PRECISION = Metric(
    id="macro_precision",
    name="Precisión macro",
    english="Macro-averaged precision",
    aliases=("macropromedio de la precisión",),
    question="¿Qué precisión tiene una clase, de media?",
    formula=r"\frac{1}{K} \sum_k P_k",
    undefined_when=_NO_CASES,
    interpretation="Todas las clases pesan lo mismo, tengan muchos casos o pocos.",
    sklearn='precision_score(y_true, y_pred, average="macro")',
    lesson="multiclase/#formula",
    interval=MOVER,
)
MACRO_RECALL = Metric(
    id="macro_recall",
    name="Exhaustividad macro",
    english="Macro-averaged recall",
    aliases=("macropromedio de la exhaustividad",),
    question="¿Qué exhaustividad tiene una clase, de media?",
    formula=r"\frac{1}{K} \sum_k R_k",
    undefined_when=_NO_CASES,
    interpretation=MACRO_PRECISION.interpretation,
    sklearn='recall_score(y_true, y_pred, average="macro")',
    lesson="multiclase/#formula",
    interval=MOVER,
)
MACRO_F1 = Metric(
    id="macro_f1",
    name="F1 macro",
    english="Macro-averaged F1",
    aliases=("macropromedio de F1",),
    question="¿Qué F1 tiene una clase, de media?",
    formula=r"\frac{1}{K} \sum_k \mathrm{F1}_k",
    undefined_when=_NO_CASES,
    interpretation=MACRO_PRECISION.interpretation,
    sklearn='f1_score(y_true, y_pred, average="macro")',
    lesson="multiclase/#formula",
    interval=MOVER,
)
WEIGHTED_F1 = Metric(
    id="weighted_f1",
    name="F1 ponderado",
    english="Weighted F1",
    aliases=("promedio ponderado de F1",),
    question="¿Qué F1 tiene, de media, la clase de un caso elegido al azar?",
    formula=r"\sum_k \frac{n_k}{n} \cdot \mathrm{F1}_k",
    undefined_when=_NO_CASES,
    interpretation="Cada clase pesa según sus casos, así que las raras apenas se notan.",
    sklearn='f1_score(y_true, y_pred, average="weighted")',
    lesson="multiclase/#formula",
    interval=PROPORTION._replace(name="el método de Wilson con la varianza del método delta"),
)
MACRO_ROC_AUC = Metric(
    id="macro_roc_auc",
    name="Área ROC macro",
    english="Macro-averaged ROC AUC",
    aliases=("AUC de una clase contra el resto",),
    question="¿Qué área ROC tiene, de media, una clase frente a todas las demás?",
    formula=r"\frac{1}{K} \sum_k \mathrm{AUC}_k",
    undefined_when="hay menos de dos clases reales",
    interpretation=MACRO_PRECISION.interpretation,
    sklearn='roc_auc_score(y_true, y_proba, multi_class="ovr")',
    lesson="multiclase/#formula",
    interval=ROC_AUC.interval,
)
MACRO_AVERAGE_PRECISION = Metric(
    id="macro_average_precision",
    name="Precisión promedio macro",
    english="Macro-averaged average precision",
    aliases=("mAP",),
    question="¿Qué precisión promedio tiene, de media, una clase frente a todas las demás?",
    formula=r"\frac{1}{K} \sum_k \mathrm{AP}_k",
    undefined_when=_NO_CASES,
    interpretation=MACRO_PRECISION.interpretation,
    sklearn='average_precision_score(y_true, y_proba, average="macro")',
    lesson="multiclase/#formula",
    interval=MOVER._replace(name="el método MOVER sobre los intervalos de cada clase"),
)
TOP2_ACCURACY = Metric(
    id="top2_accuracy",
    name="Exactitud con dos intentos",
    english="Top-2 accuracy",
    aliases=("exactitud top-2",),
    question="¿Cuántas veces está la clase real entre las dos más probables?",
    formula=r"\frac{1}{n} \sum_i [\operatorname{puesto}(y_i) \le 2]",
    undefined_when=_NO_CASES,
    interpretation="Sirve cuando el modelo propone dos clases y una persona elige.",
    sklearn="top_k_accuracy_score(y_true, y_proba, k=2)",
    lesson="multiclase/#formula",
    interval=PROPORTION,
)
LINEAR_KAPPA = Metric(
    id="linear_kappa",
    name="Kappa con pesos lineales",
    english="Linearly weighted kappa",
    aliases=("kappa ponderada", "kappa lineal"),
    question="Con categorías ordenadas, ¿cuánto supera el acuerdo al que daría el azar?",
    formula=r"1 - \frac{\sum |i - j| \cdot O_{ij}}{\sum |i - j| \cdot E_{ij}}",
    undefined_when="todos los casos caen en una misma categoría",
    interpretation="Un desacuerdo de dos categorías cuenta el doble que uno de una.",
    sklearn='cohen_kappa_score(y_true, y_pred, weights="linear")',
    lesson="concordancia/#formula",
    interval=FISHER,
    bounds=(-1, 1),
)
QUADRATIC_KAPPA = LINEAR_KAPPA._replace(
    id="quadratic_kappa",
    name="Kappa con pesos cuadráticos",
    english="Quadratic weighted kappa",
    aliases=("kappa cuadrática", "QWK"),
    formula=r"1 - \frac{\sum (i - j)^2 \cdot O_{ij}}{\sum (i - j)^2 \cdot E_{ij}}",
    interpretation="Un desacuerdo de dos categorías cuenta como cuatro de una.",
    sklearn='cohen_kappa_score(y_true, y_pred, weights="quadratic")',
)

SUMMARY_METRICS: dict[str, Metric[str]] = {
    record.id: record for record in list(globals().values()) if isinstance(record, Metric)
}
