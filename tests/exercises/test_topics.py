"""Invariants of every topic, and each topic's answers against an independent oracle."""

import hashlib
from collections import Counter
from functools import cache

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics as sk

from calc.exercises import catalog
from calc.exercises.checker import grade_answers
from calc.exercises.exercise import ChoiceQuestion, NumericQuestion
from calc.exercises.key import compute_mistake_results, evaluate_formula
from calc.exercises.rendering.text import format_text
from calc.publish.new_variants import generate_entries, is_discriminating
from calc.text import numbers
from tests.support.claims import read_source
from tests.support.rendered import get_values, run_link

# A digest of each topic's first 200 exercises: their entries, numbers and right choices.
PUBLISHED_DIGESTS = {
    "prevalencia": "609694504f4a",
    "diagnostico": "2023495e3395",
    "resolver": "ce0b3a55e5d8",
    "multiclase": "a1d2456afe35",
    "concordancia": "217532b44ce3",
    "umbral": "3658b6239364",
    "distribuciones": "23fa2e21316b",
    "curvas": "312b5208d5aa",
    "calibracion": "0668d8ea130e",
    "intervalos": "1fb64c2fba85",
    "comparar": "14c5641feaaf",
}
every_topic = pytest.mark.parametrize("name", PUBLISHED_DIGESTS)


@cache
def build_variants(name):
    return [
        catalog.build_variant(name, n + 1) for n in range(len(catalog.load_topic(name).entries))
    ]


def compute_answer_key(exercise):
    return {
        q.id: q.correct_key
        if isinstance(q, ChoiceQuestion)
        else evaluate_formula(q.formula, dict(exercise.bindings))
        for q in exercise.questions
    }


def expand_groups(rows):
    """Expand score groups into per-case `y_true` and `y_score` arrays."""
    pairs = [
        (y, float(s)) for s, positives, negatives in rows for y in [1] * positives + [0] * negatives
    ]
    return map(np.array, zip(*pairs, strict=True))


def solve_prevalence(_, s, e, p):
    cells = [s * p, (100 - e) * (100 - p), (100 - s) * p, e * (100 - p)]
    data = {"y_true": [1, 0, 1, 0], "y_pred": [1, 1, 0, 0], "sample_weight": cells}
    accuracy = sk.accuracy_score(**data)
    npv, ppv = sk.precision_score(**data, average=None)
    return ppv, npv, s / (100 - e), accuracy, "si" if accuracy > 1 - p / 100 else "no"


def solve_diagnosis(_, tp, fp, fn, tn, pre_test, limit):
    s, e = tp / (tp + fn), tn / (tn + fp)
    ratios = sk.class_likelihood_ratios([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn])
    post_test = s * pre_test / (s * pre_test + (1 - e) * (100 - pre_test))
    return s, e, *ratios, post_test, "si" if post_test > limit / 100 else "no"


def solve_backwards(exercise, *numbers):
    if exercise.table:
        gain, fp_cost, fn_cost = numbers[-3:]
        costs = np.array([row[1:] for row in exercise.table.rows]) @ [-gain, fp_cost, fn_cost, 0]
        return *costs, "ab"[costs.argmin()]
    results = get_values(run_link("solver", **dict(exercise.link_parameters)))
    assert all(results[cell].is_integer() for cell in ("tp", "fp", "fn", "tn"))
    ids = {"vp": "tp", "fp": "fp", "vn": "tn", "sensibilidad": "recall"}
    return [results[ids.get(question.id, "specificity")] for question in exercise.questions]


def solve_multiclass(_, *entry):
    data = {"y_true": sorted([0, 1, 2] * 3), "y_pred": [0, 1, 2] * 3, "sample_weight": entry[:9]}
    f1 = sk.f1_score(**data, average=None)
    correct_key = ["exhaustividad", "precision", "macro", "exactitud"][entry[9]]
    return *f1, f1.mean(), sk.accuracy_score(**data), correct_key


def solve_threshold(exercise, fp_cost, fn_cost, *_):
    y_true, scores = expand_groups(exercise.table.rows)

    def compute_cost(threshold):
        return fp_cost * sum((scores >= threshold) & (y_true == 0)) + fn_cost * sum(
            y_true[scores < threshold]
        )

    best = fp_cost / (fp_cost + fn_cost)
    accuracy, threshold = np.mean((scores >= best) == y_true), min(set(scores), key=compute_cost)
    return (
        best,
        compute_cost(0.5),
        compute_cost(best),
        compute_cost(0.5) - compute_cost(best),
        accuracy,
        str(threshold),
    )


def solve_curves(exercise, limit, *_):
    y_true, scores = expand_groups(exercise.table.rows)
    areas = [
        area(y_true, scores, sample_weight=weights)
        for weights in (None, 10 - 9 * y_true)
        for area in (sk.roc_auc_score, sk.average_precision_score)
    ]
    curve = zip(*sk.roc_curve(y_true, scores, drop_intermediate=False), strict=True)
    allowed = [(-tpr, fpr, threshold) for fpr, tpr, threshold in curve if fpr <= limit / 100 + 1e-9]
    return *areas, str(min(allowed)[2])


def solve_calibration(exercise, *_):
    y_true, scores = expand_groups(exercise.table.rows)
    probabilities = np.unique(scores)
    observed = np.array([y_true[scores == score].mean() for score in probabilities])
    signs = tuple(np.sign(np.round(observed - probabilities, 9)))
    signs_from_half = np.sign(probabilities - 0.5)
    names = {(0,) * 3: "calibrado", (1,) * 3: "bajo", (-1,) * 3: "alto"}
    names |= {tuple(signs_from_half): "prudente", tuple(-signs_from_half): "seguro"}
    return observed[-1], sk.brier_score_loss(y_true, scores), y_true.var(), names[signs]


def solve_intervals(_, tp, total, __, claim):
    def classify_claim(low, high):
        return "si" if low > claim / 100 else "falso" if high < claim / 100 else "no_bastan"

    small_interval, large_interval = (
        stats.binomtest(tp * n, total * n).proportion_ci(method="wilson") for n in (1, 10)
    )
    return *small_interval, classify_claim(*small_interval), classify_claim(*large_interval)


def solve_comparison(_, both, a, b, neither):
    p = stats.binomtest(a, a + b).pvalue
    return (a - b) / (both + a + b + neither), p, "no_bastan" if p > 0.05 else "ab"[b > a]


def solve_agreement(_, *entry):
    data = {"y1": sorted([0, 1, 2] * 3), "y2": [0, 1, 2] * 3, "sample_weight": entry[:9]}
    table = np.reshape(entry[:9], (3, 3)) / sum(entry[:9])
    kappas = [sk.cohen_kappa_score(**data, weights=weights) for weights in (None, "linear")]
    goal = ["observado", "esperado", "kappa", "ponderado"][entry[9]]
    return table.trace(), stats.contingency.expected_freq(table).trace(), *kappas, goal


def solve_distributions(_, mean_neg, sd_neg, mean_pos, sd_pos, threshold, p, target, is_raised):
    sign = np.sign(mean_pos - mean_neg)
    negative, positive = stats.norm(sign * mean_neg, sd_neg), stats.norm(sign * mean_pos, sd_pos)
    s, e = positive.sf(sign * threshold), negative.cdf(sign * threshold)
    moved_recall = positive.sf(sign * (threshold + (1 if is_raised else -1)))
    improved = "sensibilidad" if moved_recall > s else "especificidad"
    return s, e, s * p / (s * p + (1 - e) * (100 - p)), sign * positive.isf(target / 100), improved


ORACLES = {
    "prevalencia": solve_prevalence,
    "diagnostico": solve_diagnosis,
    "resolver": solve_backwards,
    "multiclase": solve_multiclass,
    "concordancia": solve_agreement,
    "umbral": solve_threshold,
    "distribuciones": solve_distributions,
    "curvas": solve_curves,
    "calibracion": solve_calibration,
    "intervalos": solve_intervals,
    "comparar": solve_comparison,
}


def test_every_topic_has_a_digest_and_an_oracle():
    assert (
        [catalog.DEFAULT_TOPIC, *PUBLISHED_DIGESTS]
        == catalog.NUMERIC_TOPICS
        == [catalog.DEFAULT_TOPIC, *ORACLES]
    )


@every_topic
def test_published_variants_never_change(name):
    facts = [
        (
            v.title,
            v.table and [list(row) for row in (v.table.header, *v.table.rows)],
            v.link_parameters,
            [str(x)[:8] for x in compute_answer_key(v).values()],
        )
        for v in build_variants(name)
    ]
    text = repr((catalog.load_topic(name).entries[:200], facts[:200]))
    digest = hashlib.sha256(text.encode())
    assert digest.hexdigest()[:12] == PUBLISHED_DIGESTS[name]


@every_topic
def test_answers_match_the_oracle(name):
    topic = catalog.load_topic(name)
    for entry in [topic.example_entry, *topic.entries[::5]]:
        scenario_key, counts = catalog.parse_entry(entry)
        exercise = topic.build_exercise(scenario_key, counts)
        actual = [
            x if isinstance(x, str) else float(x) for x in compute_answer_key(exercise).values()
        ]
        # z is 1.96 here, and 1.959964 in SciPy.
        assert actual == pytest.approx(list(ORACLES[name](exercise, *counts)), abs=1e-5), entry


@every_topic
def test_variants_are_screened_and_varied(name):
    actual = build_variants(name)
    assert (
        len({(v.bindings, v.link_parameters, v.table, v.questions[-1]) for v in actual})
        == len(actual)
        >= 200
    )
    assert len({v.title.partition(":")[2] for v in actual}) >= 6
    assert [v.title for v in actual if not is_discriminating(v)] == []
    choices = Counter(
        (q.id, q.correct_key) for v in actual for q in v.questions if isinstance(q, ChoiceQuestion)
    )
    assert 0 < max(choices.values()) < 0.55 * len(actual)


@every_topic
def test_each_mistake_is_named_and_each_choice_explained(name):
    for exercise in build_variants(name)[::23]:
        for question in exercise.questions:

            def grade_text(text, exercise=exercise, question=question):
                return grade_answers(exercise, {question.id: text}).verdicts[question.id]

            if isinstance(question, NumericQuestion):
                for result in compute_mistake_results(question, dict(exercise.bindings)):
                    verdict = grade_text(numbers.format_fixed(result.value, 3))
                    assert (verdict.status, result in verdict.matches) == ("incorrect", True)
                continue
            for option in question.options:
                verdict = grade_text(option.key)
                assert (verdict.status == "correct") == (option.key == question.correct_key)
                assert len(format_text(verdict.note)) > 30


@pytest.mark.parametrize(
    ("name", "question", "typed", "mistake"),
    [
        ("prevalencia", "vpp", "0.80", "la sensibilidad"),
        ("prevalencia", "vpp", "0,889", "olvidar la prevalencia"),
        ("prevalencia", "vpp", "0.40", "multiplicar la prevalencia"),
        ("diagnostico", "posprueba", "0.786", "el VPP de la tabla"),
        ("diagnostico", "posprueba", "1.1", "multiplicar la probabilidad"),
        ("resolver", "vp", "76.8", "aplicar el VPP a los positivos reales"),
        ("resolver", "especificidad", "0.2", "tomar 1 − sensibilidad"),
        ("multiclase", "macro", "0.77", "el F1 micro"),
        ("umbral", "umbral", "0.75", "intercambiar los costes"),
        ("umbral", "umbral", "0.333", "dividir un coste"),
        ("umbral", "coste_habitual", "9", "contar los errores"),
        ("concordancia", "kappa", "0.74", "el acuerdo observado"),
        ("concordancia", "kappa", "0.61", "tomar el azar como 1/3"),
        ("concordancia", "kappa", "0.36", "no dividir entre 1 menos"),
        ("distribuciones", "sensibilidad", "0.159", "la otra cola"),
        ("distribuciones", "sensibilidad", "0.081", "usar la media y la desviación del otro"),
        ("distribuciones", "sensibilidad", "0.550", "usar la varianza"),
        ("distribuciones", "sensibilidad", "0.5517", "usar la varianza"),
        ("distribuciones", "corte", "85.24", "la otra cola"),
        ("curvas", "promedio", "0.613", "promediar la precisión"),
        ("curvas", "promedio", "0.792", "sumar trapecios"),
        ("calibracion", "brier", "0.322", "no elevar al cuadrado"),
        ("calibracion", "brier", "20.2", "no promediar"),
        ("intervalos", "inferior", "0.769", "el intervalo de Wald"),
        ("intervalos", "superior", "1.031", "el intervalo de Wald"),
        ("comparar", "valor_p", "0.145", "contar una sola cola"),
        ("comparar", "valor_p", "0.219", "contar solo el reparto observado"),
        ("comparar", "diferencia", "0.02", "la resta al revés"),
    ],
)
def test_the_wrong_answers_that_the_lessons_name(name, question, typed, mistake):
    verdict = grade_answers(catalog.build_example(name), {question: typed}).verdicts[question]
    assert verdict.matches[0].mistake.name.startswith(mistake)


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("umbral", {"coste_habitual": "50", "ahorro": "12"}),
        ("concordancia", {"esperado": "0.5", "kappa": "0.48"}),
        ("distribuciones", {"sensibilidad": "0.159", "vpp": "0.330"}),
        ("multiclase", {"f1_3": "0.6", "macro": "0.729"}),
        ("diagnostico", {"especificidad": "0.9", "rv_positiva": "8.8"}),
    ],
)
def test_an_error_is_carried_forward(name, texts):
    *_, last = grade_answers(catalog.build_example(name), texts).verdicts.values()
    assert (last.status, "bien aplicada" in last.note) == ("incorrect", True)


@pytest.mark.parametrize("name", catalog.NUMERIC_TOPICS)
def test_new_variants_continue_the_table(name):
    topic, new_entries = catalog.load_topic(name), generate_entries(name, 3)
    assert len(set(new_entries) - set(topic.entries)) == 3
    assert all(
        is_discriminating(topic.build_exercise(*catalog.parse_entry(entry)))
        for entry in new_entries
    )


@pytest.mark.parametrize("name", ["concordancia", "distribuciones"])
def test_lesson_solution_states_the_examples_answers(name):
    solution = read_source(name).partition('id="solucion"')[2]
    for value in compute_answer_key(catalog.build_example(name)).values():
        assert isinstance(value, str) or numbers.format_fixed(value, 3).rstrip("0") in solution
