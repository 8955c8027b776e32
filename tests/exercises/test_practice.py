import random
import re
import subprocess
import sys
from html import unescape

import pytest

from calc.exercises import catalog
from calc.exercises.exercise import ChoiceQuestion
from calc.runner import load_calculator, run_calculator
from tests.support import rendered
from tests.support.rendered import extract_text, get_alerts, get_values

CHECK = ("_check", "")
CORRECT_ANSWERS = {
    "r_precision": "17/31",
    "r_exhaustividad": "0,810",
    "r_f1": "65.4 %",
    "r_exactitud": "0.925",
}
VERDICT_IDS = ["verdict_precision", "verdict_recall", "verdict_f1", "verdict_accuracy"]


def run(name, edits=(), **texts):
    """Run calculator `name`. Answers are not form fields, so `r_*` keywords are sent as edits."""
    typed = [(key, texts.pop(key)) for key in list(texts) if key.startswith("r_")]
    return rendered.run(name, [*typed, *edits], **texts)


def get_input_value(outcome, name):
    return unescape(re.search(rf'value="([^"]*)"[^>]* name="{name}"', outcome.html)[1])


def apply_edits(outcome, *edits):
    return run("practice", edits, **outcome.texts)


@pytest.fixture
def checked():
    return run("practice", [CHECK], variante=37, **CORRECT_ANSWERS)


def test_right_answers(checked):
    assert get_values(checked) == dict.fromkeys(VERDICT_IDS, "correct")
    assert "Todas las respuestas son correctas." in extract_text(checked.html)


def test_nothing_is_judged_or_solved_before_asking():
    outcome = run("practice", variante=37, r_precision="0.123")
    assert get_values(outcome) == {}
    assert not re.search(r"0\.548|0\.810|0\.654|0\.925|205|<math", outcome.html)


def test_editing_an_answer_withdraws_its_verdict_alone(checked):
    assert list(get_values(apply_edits(checked, ("r_f1", "0.6")))) == [
        *VERDICT_IDS[:2],
        VERDICT_IDS[3],
    ]


@pytest.mark.parametrize(
    "edits", [[("variante", "38")], [("_move", "1")], [("vp", "17"), ("fp", "14"), ("fn", "4")]]
)
def test_changing_the_exercise_clears_answers_verdicts_and_solution(checked, edits):
    solved = apply_edits(checked, ("_reveal", "solucion"))
    assert get_values(solved)["accuracy"] == 0.925
    changed = apply_edits(solved, *edits)
    assert (changed.state, get_values(changed), get_input_value(changed, "r_f1")) == (
        "ready",
        {},
        "",
    )


def test_pattern_note_is_removed_when_an_answer_changes():
    swapped = run("practice", [CHECK], variante=37, r_precision="17/21", r_exhaustividad="17/31")
    assert "transpuesta" in extract_text(swapped.html)
    assert "transpuesta" not in extract_text(apply_edits(swapped, ("r_precision", "1")).html)


def test_a_mistake_is_shown_on_the_matrix_and_the_steps_on_request():
    wrong = run("practice", [CHECK], variante=37, r_precision="17/240")
    assert get_values(wrong) == {"verdict_precision": "incorrect"}
    assert "Coincide con dividir entre todos los casos" in extract_text(wrong.html)
    assert wrong.html.count('class="role"') == 4
    assert 'href="../#formula"' in wrong.html
    assert "0.548" not in wrong.html
    expanded = apply_edits(wrong, ("_reveal", "precision"))
    assert "0.548" in expanded.html
    assert "FP = 31 − 17 = 14" in extract_text(expanded.html)
    assert "0.548" not in apply_edits(expanded, ("_reveal", "precision")).html


def test_an_answer_with_too_few_decimals_gets_no_verdict():
    outcome = run("practice", [CHECK], variante=37, r_precision="0.55")
    assert get_values(outcome) == {}
    assert "faltan cifras" in extract_text(outcome.html)


def test_an_unreadable_answer_is_refused_only_once_submitted():
    typing = run("practice", variante=37, r_f1="<b>3/", r_precision="17/31")
    assert get_alerts(typing) == []
    refused = apply_edits(typing, CHECK)
    assert (get_values(refused), get_input_value(refused, "r_f1")) == (
        {"verdict_precision": "correct"},
        "<b>3/",
    )
    assert "No se entiende «<b>3/»" in get_alerts(refused)[0]
    assert get_alerts(apply_edits(refused, ("r_f1", "3/4"))) == []


def test_empty_submission_shows_a_message():
    assert "al menos una respuesta" in extract_text(run("practice", [CHECK]).html)


def test_links_carry_the_exercise_and_no_answer(checked):
    assert apply_edits(checked, ("_reveal", "solucion")).link == {"variante": "37"}
    custom = run("practice", [CHECK], vp=30, fp=10, fn=60, r_exactitud="no se puede saber")
    assert custom.link == {"variante": "1", "vp": "30", "fp": "10", "fn": "60"}
    assert get_values(custom) == {"verdict_accuracy": "correct"}


@pytest.mark.parametrize("edit", [("variante", "1"), ("_move", "1"), ("tema", "umbral")])
def test_variant_keeps_the_custom_matrix_in_its_fields_and_out_of_its_link(edit):
    custom = {
        "vp": "30",
        "fp": "10",
        "fn": "60",
        "clases": "Rota,Entera",
        "enunciado": "Un taller.",
    }
    moved = run("practice", [edit], **custom)
    assert "Variante 1:" in moved.html
    assert custom.items() <= moved.texts.items()
    assert moved.link.keys() <= {"tema", "variante"}
    assert "Variante 1:" in run("practice", **custom, apartada=1).html
    back = apply_edits(moved, ("_own", ""))
    assert "Matriz propia Un taller. Predicho: Rota" in extract_text(back.html)
    assert back.link == custom | {"variante": "1"}


def test_custom_matrix_lists_undetectable_mistakes():
    assert "Precisión: coincide con la exhaustividad." in extract_text(
        run("practice", vp=30, fp=9, fn=9, vn=70).html
    )
    assert "ningún error típico da" in extract_text(
        run("practice", vp=34, fp=6, fn=52, vn=108).html
    )


@pytest.mark.parametrize(
    ("export_name", "expected"),
    [("worksheet", "1.2 <b> x"), ("key", "34/40 = 0,850"), ("moodle", "Rota")],
)
def test_custom_matrix_is_printed_and_exported(export_name, expected):
    custom = {"clases": "Rota,Entera", "enunciado": "1.2 <b>\x00x", "decimal": "coma"}
    export = run("practice", [("_export", export_name)], vp=34, fp=6, fn=52, **custom).export
    assert expected in extract_text(export.text)
    assert "\x00" not in export.text


@pytest.mark.parametrize(("start", "step", "end"), [(1, -1, 1000), (1000, 1, 1), ("x", 1, 1)])
def test_moving_wraps_round_and_clears_the_answers(start, step, end):
    moved = run("practice", [("_move", str(step))], variante=start, r_f1="0.5")
    assert (moved.texts["variante"], get_input_value(moved, "r_f1")) == (str(end), "")


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ({"variante": 1001}, "Variante: Escribe un número entero del 1 al 1000."),
        ({"variante": ""}, "Variante: Escribe un número entero del 1 al 1000."),
        ({"tema": "umbral", "variante": 201}, "Variante: Escribe un número entero del 1 al 200."),
        ({"tema": "x"}, "Tema: No hay ningún tema «x». Elige uno de la lista."),
        ({"vp": 3, "fn": 2}, "FP: Falta. Solo VN puede quedar en blanco."),
        ({"vp": -3, "fp": 1, "fn": 2}, "VP: Un recuento no puede ser negativo."),
    ],
)
def test_invalid_selection_shows_an_error(texts, message):
    outcome = run("practice", [CHECK], r_f1="0.5", **texts)
    assert (outcome.state, get_alerts(outcome), get_values(outcome)) == ("invalid", [message], {})


@pytest.mark.parametrize("counts", [(0, 0, 0, 0), (0, 3, 4, ""), (10**15, 1, 10**15 - 1, 7)])
def test_extreme_matrices_are_exercises_too(counts):
    texts = dict(zip(("vp", "fp", "fn", "vn"), counts, strict=True))
    steps = [("_reveal", name.removeprefix("verdict_")) for name in VERDICT_IDS]
    outcome = run("practice", [CHECK, *steps], **texts, **dict.fromkeys(CORRECT_ANSWERS, "0.25"))
    assert get_values(outcome) == dict.fromkeys(VERDICT_IDS, "incorrect")


def test_the_first_lessons_checker():
    texts = {"r_precision": "0.75", "r_exhaustividad": "1/3", "r_f1": "0.542"}
    outcome = run_calculator(
        load_calculator("exercise"), {}, [*texts.items(), CHECK], scope="respuestas"
    )
    assert list(get_values(outcome).values()) == ["correct", "correct", "incorrect"]
    assert "Coincide con la media aritmética" in extract_text(outcome.html)
    assert 'href="#intuicion"' in outcome.html
    assert outcome.link == {}


def test_the_first_lesson_does_not_download_the_variants_or_the_exports():
    code = "import sys, calc.exercises.calculators.exercise; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert "calc.exercises.checker" in loaded
    assert not re.search("catalog|topics|settings|handouts|moodle|xml", loaded)


@pytest.mark.parametrize("topic", catalog.NUMERIC_TOPICS[1:])
def test_a_topic_is_answered_solved_and_opened_in_its_lesson(topic):
    exercise = catalog.build_variant(topic, 7)
    solved = run("practice", [("_reveal", "solucion")], tema=topic, variante=7)
    assert solved.link == {"tema": topic, "variante": "7"}
    answers = {
        f"r_{q.id}": q.correct_key
        if isinstance(q, ChoiceQuestion)
        else f"{get_values(solved)[q.id]:.3f}"
        for q in exercise.questions
    }
    checked = run("practice", [CHECK], tema=topic, variante=7, **answers)
    assert get_values(checked) == {f"verdict_{q.id}": "correct" for q in exercise.questions}
    assert (f'href="../{topic}/?' in solved.html) == bool(exercise.link_parameters)


def test_a_lesson_checks_its_own_exercise_and_offers_more():
    edits = [("r_umbral", "0.75"), ("r_coste_habitual", "42"), ("r_corte", "0.7"), CHECK]
    outcome = run_calculator(load_calculator("exercise:umbral"), {}, edits, scope="respuestas")
    assert list(get_values(outcome).values()) == ["incorrect", "correct", "incorrect"]
    assert "Coincide con intercambiar los costes" in extract_text(outcome.html)
    assert "no avisa del grupo de 0.3. Avisar de él cuesta 14" in extract_text(outcome.html)
    assert 'href="#formula"' in outcome.html
    assert 'href="../practica/?tema=umbral#calculadora"' in outcome.html


def test_a_topic_loads_no_other():
    code = "import sys, calc.runner as r; r.load_calculator('exercise:umbral'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert re.findall(r"topics\.(\w+)", loaded) == ["threshold"]


@pytest.mark.parametrize("topic", catalog.NUMERIC_TOPICS)
def test_extreme_answers_are_graded(topic):
    questions = [
        q for q in catalog.build_variant(topic, 2).questions if not isinstance(q, ChoiceQuestion)
    ]
    rng = random.Random(0)
    extreme_answers = [
        "-0.5",
        "0",
        "1",
        "1e300",
        "1e-300",
        "999999",
        "-3/7",
        "0.123",
        "no definida",
    ]
    steps = [("_reveal", question.id) for question in questions]
    for _ in range(12):
        answers = {f"r_{q.control_suffix or q.id}": rng.choice(extreme_answers) for q in questions}
        outcome = run("practice", [CHECK, *steps], tema=topic, variante=2, **answers)
        assert outcome.html.count('class="verdict__head"') == len(questions)


@pytest.mark.parametrize(
    ("topic", "calculator", "result_ids"),
    [
        ("matriz", "confusion", {"f1": "f1"}),
        ("prevalencia", "prevalence", {"vpp": "precision", "vpn": "npv"}),
        ("diagnostico", "diagnosis", {"posprueba": "post_positive"}),
        ("multiclase", "multiclass", {"macro": "macro_f1"}),
        ("umbral", "threshold", {"coste_habitual": "cost"}),
        ("concordancia", "agreement", {"kappa": "kappa", "ponderado": "linear_kappa"}),
        ("distribuciones", "distributions", {"sensibilidad": "recall", "vpp": "precision"}),
        ("curvas", "curves", {"area": "roc_auc", "promedio": "average_precision"}),
        ("intervalos", "intervals", {"inferior": "recall_low"}),
        ("comparar", "comparison", {"valor_p": "mcnemar_p"}),
    ],
)
def test_the_solutions_link_gives_the_same_numbers_in_the_lesson(topic, calculator, result_ids):
    solved = get_values(run("practice", [("_reveal", "solucion")], tema=topic, variante=9))
    lesson = get_values(
        rendered.run_link(calculator, **dict(catalog.build_variant(topic, 9).link_parameters))
    )
    assert [lesson[key] for key in result_ids.values()] == pytest.approx(
        [solved[key] for key in result_ids], abs=1e-5
    )
