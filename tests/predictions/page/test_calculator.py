import csv
import io
import itertools
import json
import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from calc.cli.main import main
from calc.predictions.evaluation import report_metrics
from calc.predictions.evaluation.estimate import Estimate
from calc.predictions.page.calculator import CALCULATOR
from calc.predictions.page.examples import EXAMPLE_TITLES, build_example_file
from calc.runner import run_calculator
from calc.ui.form import ClosedDetails
from tests.predictions.tables.test_source import ROWS, build_workbook
from tests.support.predictions_page import PageSession
from tests.support.rendered import extract_text, get_values

SCORES = "real,p\n1,0.9\n1,0.6\n0,0.6\n1,0.3\n0,0.2\n0,0.1\n"


@pytest.fixture
def run_example(tmp_path, capsysbinary):
    def run_example(example, *options):
        (path := tmp_path / "datos.csv").write_bytes(build_example_file(example))
        assert main(["evaluar", str(path), "--coste-fn", "7", *options]) == 0
        return capsysbinary.readouterr().out.decode("utf-8-sig")

    return run_example


def get_page_values(example, **texts):
    displayed = get_values(
        run_calculator(CALCULATOR, {"ejemplo": example, "coste_fn": "7", **texts})
    )
    return {
        unescape(k): None if v in ("undefined", float("inf")) else v for k, v in displayed.items()
    }


def find_inconsistent_keys(example, run_example):
    """Return the JSON keys that another output lacks, or gives with a different value."""
    flat, page = json.loads(run_example(example, "--json")), get_page_values(example)
    rows = {row[4]: row for row in csv.reader(io.StringIO(run_example(example, "--csv"))) if row[4]}
    documents = [
        " ".join(unescape(run_example(example, *format_options)).split())
        for format_options in ([], ["--markdown"])
    ]
    documents.append(extract_text(run_example(example, "--html")))
    html = run_calculator(CALCULATOR, {"ejemplo": example, "coste_fn": "7"}).html
    displayed = dict(re.findall(r'data-result="([^"]+)" data-value="[^"]+">([^<]*)', html))
    inconsistent_keys = [key for key, value in page.items() if flat.get(key, "absent") != value]
    for key in flat.keys() - {"positive", "skipped_rows", "classes"}:
        stem, is_limit = re.subn(r"_(low|high)(?=$|\[)", "", key)
        cell = rows[stem][1 + is_limit + ("_high" in key)]
        if flat[key] is not None and float(cell) != flat[key]:
            inconsistent_keys.append(key)
        # Documents show only the cited group metrics; the page lets the reader select the others.
        if key in page or not re.search(r"=|_(mean|sd|groups)$", key):
            digits = extract_text(displayed.get(key, "absent")).removeprefix("≈ ")
            inconsistent_keys += [key for document in documents if digits not in document]
    return sorted(set(inconsistent_keys))


@pytest.mark.parametrize("example", EXAMPLE_TITLES)
def test_every_metric_has_the_same_value_in_every_output(run_example, example):
    assert find_inconsistent_keys(example, run_example) == []


@pytest.mark.parametrize(
    "section",
    [s for s in report_metrics.MetricSection if s is not report_metrics.MetricSection.SIZE],
)
def test_one_new_record_is_enough_in_any_section(run_example, section):
    source = "accuracy_test" if section is report_metrics.MetricSection.TESTS else "decisions"
    new = report_metrics.ReportMetric(
        "new", "Nueva", section, source, compute=lambda _: Estimate(0.123456)
    )
    report_metrics.REPORT_METRICS.append(new)
    try:
        for example in ["modelos"] if source == "accuracy_test" else ["fraude"]:
            assert get_page_values(example)["new"] == 0.123456
            assert find_inconsistent_keys(example, run_example) == []
    finally:
        report_metrics.REPORT_METRICS.remove(new)


def test_any_group_metric_can_be_selected(run_example):
    flat = json.loads(run_example("estudio", "--json"))
    page = get_page_values("estudio", cifra_de_grupos="mcc", modelo_de_grupos="C")
    keys = "mcc_c_low[grupo=tienda]", "mcc_c_mean", "mcc_c_sd"
    assert [page[key] for key in keys] == [flat[key] for key in keys]


def test_the_file_is_read_once_whatever_is_chosen():
    page = PageSession(SCORES)
    assert page.get_cells() == [2, 1, 1, 2]
    assert page.edit(umbral="0,3").get_cells() == [3, 1, 0, 2]
    assert page.edit(positivo="0", sentido="bajo", umbral="0.3").get_cells() == [2, 1, 1, 2]
    assert page.read_count == 1


def test_the_slider_stops_at_each_score_and_at_flagging_nothing():
    page = PageSession(SCORES)
    stops = [page.edit(_umbral=str(position)).texts["umbral"] for position in range(6)]
    assert stops == ["0", "0.2", "0.3", "0.6", "0.9", "ninguno"]
    assert page.get_cells() == page.edit(sentido="bajo").get_cells() == [0, 0, 3, 3]


def test_objective_and_threshold_replace_each_other():
    page = PageSession(SCORES).edit(umbral="0.9", objetivo="exhaustividad")
    assert (page.texts["meta"], page.values["threshold"]) == ("90 %", 0.3)
    assert "optimista" in page.text
    assert page.edit(umbral="0.6").values["threshold"] == 0.6
    assert "optimista" not in page.text
    assert "optimista" in page.edit(_umbral="1").text


def test_a_measurement_gets_curves_and_a_request_for_a_threshold():
    page = PageSession("real,medida\n1,30\n0,10\n1,15\n0,20\n")
    assert (page.values["roc_auc"], "tp" in page.values) == (0.75, False)
    assert "da un umbral o un objetivo" in page.text
    assert page.edit(umbral="15").get_cells() == [2, 1, 0, 1]


def test_the_readers_own_table_has_no_link():
    assert PageSession(SCORES).response.link is None
    assert PageSession().edit(objetivo="f1").response.link["objetivo"] == "f1"


def test_the_decimal_mark_starts_as_the_tables_own():
    page = PageSession("real;p\n1;0,9\n0;0,6\n1;0,35\n").edit(_umbral="1")
    assert (page.texts["umbral"], re.findall(r"\d\.\d", page.text)) == ("0,6", ["0.7"])
    assert "0.500" in page.edit(decimal="punto").text


def test_predicted_labels_make_the_matrix_until_there_is_a_threshold():
    page = PageSession("real,pred,p\n1,0,0.7\n0,0,0.2\n1,1,0.9\n")
    assert (page.get_cells(), page.values["cost"], page.values["min_cost"]) == ([1, 0, 1, 1], 1, 0)
    assert "clase predicha" in page.text and "umbral 0.5" not in page.text
    assert page.edit(umbral="0.5").get_cells() == [2, 0, 0, 1]
    assert "roc_auc" not in page.edit(puntuacion="").values


def test_skipping_rows_is_confirmed_per_table():
    page = PageSession(f"{SCORES}NA,0.5\n")
    assert (page.state, page.values) == ("invalid", {})
    assert page.text.count("Línea 8, columna «real»") == 1
    assert page.edit(omitir="1").values["skipped_rows"] == 1
    assert page.upload(f"{SCORES}1,\n").state == "invalid"


def test_the_positive_class_is_asked_for():
    page = PageSession("real,pred\ngato,gato\nperro,gato\n")
    assert (page.state, page.get_selected("positivo")) == ("invalid", "")
    assert page.edit(positivo="perro").get_cells() == [0, 0, 1, 1]


def test_editing_pasted_text_keeps_the_choices_that_still_apply():
    page = PageSession().paste("y,a,b\n1,0.9,0.1\n0,0.2,0.8\n").edit(puntuacion="b")
    assert page.paste("y,a,b\n1,0.9,0.1\n0,0.2,0.7\n").get_selected("puntuacion") == "b"
    assert page.paste(SCORES).get_selected("puntuacion") == "p"


def test_pasted_text_can_be_taken_up_again_after_an_example():
    page = PageSession().paste(SCORES).edit(_ejemplo="clases")
    assert (page.values["rows"], "Usar este texto" in page.text) == (100, True)
    assert page.edit(_pegado="").values["rows"] == 6


def test_another_sheet_can_be_chosen_even_from_an_empty_one():
    page = PageSession(build_workbook(vacía=[], prueba=ROWS, otra=ROWS[:3])).submit_answer(
        hoja="prueba"
    )
    assert (page.get_selected("hoja"), page.values["rows"]) == ("prueba", 4)
    assert "está vacía" in page.edit(hoja="vacía").text
    assert page.edit(hoja="otra").values["rows"] == 2
    assert page.read_count == 1


def test_a_file_past_the_limit_is_refused_unread():
    page = PageSession().upload(SCORES, size=101 * 2**20)
    assert ("más de 100 MB" in page.text, page.read_count) == (True, 0)


def test_nothing_from_the_table_becomes_markup():
    page = PageSession("real <i>,pred <em>\n<script>,<script>\n<b a=',<script>\n").edit(
        positivo="<script>"
    )
    assert page.state == "ready"
    for html in (page.html, page.edit(_export="html").response.export.text):
        assert not re.search("<(script|i>|em>|b a)", html)


CELLS = ["0", "1", "1", "0", "sí", "2", "NA", "", "0.5", "0.25", "-3.5", "1e300", "1e-300", "7"]
NAMES = ["real", "pred", "prob", "prob_b", "pred_b"]
EDITS = st.tuples(
    st.sampled_from(["real", "puntuacion", "prediccion", "puntuacion_b", "prediccion_b"])
    | st.sampled_from(["grupo", "peso"]),
    st.sampled_from(["", *NAMES]),
) | st.sampled_from(
    [
        *itertools.product(["umbral", "coste_fp", "coste_fn"], ["", "0", "ninguno", "9", "x"]),
        *itertools.product(["_umbral", "positivo", "resto", "omitir"], ["0", "1"]),
        *itertools.product(["_export"], ["csv", "markdown", "parrafo", "html", "cortes"]),
        *itertools.product(["objetivo"], ["youden", "f1", "coste", "precision", "avisos"]),
        *itertools.product(["meta", "prevalencia"], ["", "0", "1", "0.1"]),
        ("sentido", "bajo"),
    ]
)


@settings(max_examples=300)
@given(
    st.lists(
        st.tuples(
            *[st.sampled_from(CELLS[:4] * 3 + CELLS[4:8])] * 2,
            *[st.sampled_from(CELLS)] * 2,
            st.sampled_from("01"),
        ),
        min_size=1,
        max_size=7,
    ),
    st.lists(EDITS, max_size=6),
)
def test_any_table_and_edits_give_a_report_or_a_visible_message(rows, edits):
    page = PageSession("\n".join(map(";".join, [NAMES, *rows]))).edit(omitir="1")
    for name, value in [*edits, ("_nada", "")]:
        page.edit(**{name: value})
        assert ("rows" in page.values) == (page.state == "ready")
        assert ('role="alert"' in page.html) == (page.state == "invalid")


ALL_DETAILS_CLOSED = ClosedDetails(())


def test_closed_details_are_not_computed(monkeypatch):
    monkeypatch.setattr("calc.predictions.evaluation.probabilities.estimate_calibration_line", None)
    displayed = get_values(
        run_calculator(
            CALCULATOR,
            {"ejemplo": "estudio", "prevalencia": "0.123"},
            closed_ids=ALL_DETAILS_CLOSED,
        )
    )
    assert {"recall_c", "delong_p_holm_c"} <= displayed.keys() and "brier" not in displayed


def test_moving_the_threshold_of_two_models_keeps_the_same_elements():
    def list_tags(position):
        edits = [("_umbral", str(position))]
        outcome = run_calculator(
            CALCULATOR, {"ejemplo": "modelos"}, edits, closed_ids=ALL_DETAILS_CLOSED
        )
        return tuple(re.findall(r"<(\w+)", outcome.html))

    assert len({list_tags(position) for position in range(10, 150, 7)}) == 1


def test_one_vs_rest_can_be_undone():
    page = PageSession("real,pred,p\na,a,0.9\nb,c,0.2\nc,c,0.1\na,b,0.5\n").edit(
        positivo="a", resto="1"
    )
    assert page.get_selected("puntuacion") == "p"
    assert re.search(r'name="positivo"[^>]*><option value="">Ninguna', page.html)
    assert "macro_f1" in page.edit(positivo="").values


def test_long_names_are_truncated_uniquely_everywhere():
    stem = "prob_" + "muy_largo_" * 5
    page = PageSession(f"real,{stem}rf,{stem}lr\n1,0.9,0.6\n0,0.2,0.7\n1,0.4,0.8\n")
    cut = re.findall(r"prob_[a-z_]*…[a-z_]*", page.text)
    assert len(cut) > 6 and {name[-2:] for name in cut} == {"rf", "lr"}


def test_rounded_p_value_is_marked_approximate():
    assert "Prueba exacta de McNemar p ≈ 0.013" in PageSession().edit(_ejemplo="modelos").text
