"""Browser tests of the lessons on thresholds, prevalence and curves."""

import itertools
import math
import xml.etree.ElementTree as ET

import pytest
from playwright.sync_api import expect

from calc.metrics.costs import Costs
from calc.metrics.examples import build_smooth_example
from calc.metrics.threshold_counts import ThresholdCounts
from calc.ui.charts.cost import draw_cost_curve
from calc.ui.charts.curves import Curve, draw_pr_curves, draw_roc_curves
from tests.support import reader as screens
from tests.support.chart_fixtures import draw_stress_charts
from tests.support.figures import find_label_collisions
from tests.support.rendered import run

PHONE = {"viewport": {"width": 360, "height": 640}}
HEADER_HEIGHT = 48


def get_tick_x(figure, label):
    box = figure.locator("text").get_by_text(label, exact=True).first.bounding_box()
    return box["x"] + box["width"] / 2


@pytest.mark.parametrize("options", [PHONE, {}], ids=["phone", "desktop"])
def test_the_threshold_follows_a_drag_over_either_picture(new_reader, options):
    reader = new_reader(**options).open("umbral/?umbral=0.5#calculadora").wait_for_state()
    mouse = reader.page.mouse
    for index, (tick, cost) in enumerate([("0.2", 18), ("0.8", 38)]):
        figure = reader.root.locator("figure svg").nth(index)
        figure.scroll_into_view_if_needed()
        box = figure.bounding_box()
        y = box["y"] + box["height"] / 2
        mouse.move(get_tick_x(figure, "0.6"), y)
        mouse.down()
        mouse.move(get_tick_x(figure, "1") + 10, y, steps=10)
        expect(reader.get_result("cost")).to_have_text("108")
        assert figure.bounding_box() == box, "the picture moved under the pointer"
        mouse.move(get_tick_x(figure, tick), y, steps=10)
        mouse.up()
        expect(reader.get_field("umbral")).to_have_value(tick)
        assert reader.wait_for_state().get_value("cost") == cost


def test_a_finger_drags_the_threshold_sideways_and_still_scrolls_the_page(new_reader):
    reader = new_reader(**PHONE, has_touch=True, is_mobile=True)
    reader.open("umbral/?umbral=0.6#calculadora").wait_for_state()
    figure = reader.root.locator("figure svg").first
    figure.scroll_into_view_if_needed()
    y = figure.bounding_box()["y"] + 100
    start, end = (get_tick_x(figure, tick) for tick in ("0.6", "0.2"))
    reader.swipe(start, y, end - start, 0)
    expect(reader.get_field("umbral")).to_have_value("0.2")
    scrolled = reader.page.evaluate("scrollY")
    reader.swipe(start, y + 60, 0, -120)
    reader.page.wait_for_function("before => scrollY > before", arg=scrolled)
    assert reader.wait_for_state().get_field("umbral").input_value() == "0.2"


def test_keys_typing_and_buttons_move_one_threshold(reader):
    reader.open("umbral/").fill(umbral="0,41")
    slider = reader.get_field("_umbral-casos")
    for key, threshold, cost in [
        ("ArrowLeft", "0.4", 23),
        ("End", "1", 108),
        ("Home", "0", 88),
        ("ArrowRight", "0.0125", 88),
        ("ArrowRight", "0.02", 18),
    ]:
        slider.press(key)
        expect(reader.get_field("umbral")).to_have_value(threshold)
        expect(slider).to_have_attribute("aria-valuetext", threshold)
        assert reader.wait_for_state().get_value("cost") == cost
    expect(reader.root.locator("[aria-live]")).to_contain_text("Coste: 18.")
    assert reader.press("Corte siguiente").get_value("tp") == 10
    assert reader.press("Poner el umbral en 0.8").get_value("accuracy") == 0.94
    expect(reader.get_field("_umbral-costes")).to_have_value("80")
    assert reader.fill(coste_fn="1").get_value("theoretical_threshold") == 0.5
    reader.get_field("datos").select_option("suave")
    expect(slider).to_have_value("800")
    assert "datos=suave" in reader.copy_to_clipboard("Copiar enlace")


def test_the_first_lessons_links_show_what_they_promise(reader):
    def follow_link(name):
        reader.page.get_by_role("link", name=name).click()
        reader.page.wait_for_url(lambda url: not url.split("?")[0].endswith(reader.server.url))
        return reader.wait_for_state()

    reader.open()
    assert follow_link("Mira cómo gana").get_value("baseline_accuracy") > reader.get_value(
        "accuracy"
    )
    reader.open()
    assert (follow_link("Mueve el umbral").get_value("cost"), reader.get_value("min_cost")) == (
        38,
        18,
    )
    reader.open()
    assert round(follow_link("Mira cómo se hunde").get_value("average_precision"), 3) == 0.228
    assert reader.get_value("roc_auc") == 657 / 704
    reader.open().fill(vp=30, fp=10, fn=60, vn=900)
    assert follow_link("cambiar su prevalencia").get_value("precision") == 0.75


@pytest.mark.parametrize(
    ("page", "control"),
    [
        ("umbral", "umbral"),
        ("prevalencia", "especificidad"),
        ("curvas", "_umbral-barra"),
    ],
)
def test_phone_layout_is_stable_accessible_and_saves_its_charts(new_reader, page, control):
    reader = new_reader(**PHONE, color_scheme="dark").open(f"{page}/")
    field = "umbral" if page == "umbral" else "prevalencia"
    reader.fill(**{field: "0.02"})

    figures = reader.root.locator("figure svg")
    top, box = (
        figures.first.bounding_box()["y"],
        reader.get_field(control).bounding_box(),
    )
    assert top < box["y"]
    assert box["y"] + box["height"] - top <= PHONE["viewport"]["height"] - HEADER_HEIGHT

    get_top_js = "field => field.getBoundingClientRect().top + scrollY"
    edited_field = reader.get_field("coste_fp" if page == "umbral" else field)
    before = edited_field.evaluate(get_top_js)
    edited_field.fill("x")
    reader.wait_for_state("invalid")
    assert abs(edited_field.evaluate(get_top_js) - before) < 12, (
        "the field jumped while being retyped"
    )
    edited_field.fill("0.02")
    reader.wait_for_state().open_details()
    assert not reader.has_horizontal_scroll()
    assert reader.find_accessibility_violations() == []

    for button in reader.root.get_by_role("button", name="Descargar SVG").all():
        saved = reader.download(button)
        assert ET.fromstring(saved).tag == "{http://www.w3.org/2000/svg}svg"
        svg_page = reader.page.context.new_page()
        svg_page.route(
            "**/*.svg", lambda r, _, body=saved: r.fulfill(body=body, content_type="image/svg+xml")
        )
        svg_page.goto(f"{reader.server.url}saved.svg")
        expect(svg_page.locator("text").first).to_be_visible()
        expect(svg_page.locator("rect").first).to_have_css("fill", "rgb(255, 254, 251)")
        svg_page.close()


def test_prevalence_sliders_by_keyboard(reader):
    reader.open("prevalencia/").fill(prevalencia="15 %")
    reader.get_field("_prevalencia-barra").press("ArrowRight")
    expect(reader.get_field("prevalencia")).to_have_value("20 %")
    assert reader.wait_for_state().get_value("precision") == 9 / 11
    reader.open("curvas/?umbral=0.5").wait_for_state()
    roc = reader.root.locator("figure svg").first.inner_html()
    reader.get_field("_prevalencia-barra").press("Home")
    expect(reader.get_field("prevalencia")).to_have_value("0.001 %")
    assert reader.wait_for_state().get_value("average_precision") < 0.001
    assert reader.root.locator("figure svg").first.inner_html() == roc


def render_combinations(name, **options):
    combinations = itertools.product(*options.values())
    return "".join(run(name, **dict(zip(options, c, strict=True))).html for c in combinations)


def render_extreme_scores():
    rankings = [
        ThresholdCounts.from_scores([3], [3, 3]),
        ThresholdCounts.from_scores([-1.5e9], [2e9]),
        ThresholdCounts.from_scores([1e-7, 3e-7], [2e-7]),
        ThresholdCounts.from_scores([1000.001], [1000.002]),
        ThresholdCounts.from_scores(
            range(100_000), range(-900_000, 50_000, 3), low_is_positive=True
        ),
    ]
    reference, html = Curve("Modelo B", build_smooth_example()), ""
    for ranking in rankings:
        for threshold in (*ranking.score_range, -math.pi * 1e-12, ranking.flag_none_threshold):
            html += str(draw_cost_curve(ranking, threshold, Costs(123, 45_678)).svg)
            curves = [Curve("", ranking, threshold)]
            html += str(draw_roc_curves(curves).svg)
            html += str(draw_pr_curves(curves, reference=reference).svg)
    return html


def test_labels_do_not_collide_or_overflow(reader):
    thresholds, data = [0, 0.0125, 0.1, 0.2, "1/3", 0.5, 0.8, 0.9, 1], ["tabla", "suave"]
    costs, rates = [0, 1, 9, "1e15", "1e-15"], [0, "1e-9", "1/3", 0.95, 0.9999999, 1]
    prevalences = [0, "1e-30", 0.00001, 0.01, 0.13, 0.5, 0.999999, 1]
    html = render_combinations(
        "threshold", umbral=thresholds, coste_fp=costs, coste_fn=costs, datos=data
    )
    html += render_combinations("curves", umbral=thresholds, prevalencia=prevalences, datos=data)
    tables = ["1,3,1;0.97,0,40;0,1,999999999", "0.05,9,12;0.01,20,300", "0.5,1,1"]
    html += render_combinations("threshold", umbral=[0, 0.03, 0.5, 1, "nunca"], puntuaciones=tables)
    html += render_combinations("threshold", clases=["muy muy maligno,MUY MUY BENIGNO"])
    html += render_combinations("threshold", umbral=[step / 100 for step in range(100)])
    html += render_combinations(
        "prevalence", sensibilidad=rates, especificidad=rates, prevalencia=prevalences
    )
    assert (
        find_label_collisions(
            reader.page, html + render_extreme_scores() + "".join(draw_stress_charts())
        )
        == []
    )


def test_on_a_phone_each_control_shares_the_screen_with_what_it_moves(new_reader):
    reader = new_reader(viewport=screens.PHONE).open("umbral/?umbral=0.4").wait_for_state()
    cases, costs = reader.root.locator("figure svg").all()
    reader.assert_share_screen(reader.get_field("umbral"), cases, reader.get_readout("Coste"))
    reader.assert_share_screen(reader.get_field("coste_fn"), costs, reader.get_result("min_cost"))
    for control in (reader.root.locator(".choices button").last, reader.get_field("datos")):
        reader.assert_share_screen(control, reader.get_readout("Coste"))

    reader.open("curvas/?umbral=0.8").wait_for_state()
    curves = reader.root.locator("figure svg").all()
    curves[1].evaluate("figure => figure.scrollIntoView({ block: 'end' })")
    sliders = reader.get_field("_prevalencia-barra"), reader.get_field("_umbral-barra")
    reader.assert_on_screen(*curves, *sliders, reader.get_readout("Precisión"))
    reader.assert_share_screen(reader.root.get_by_role("button", name="× 100"), curves[1])

    reader.open("intervalos/?nivel=90").wait_for_state()
    for name in ("vp", "vn", "metodo"):
        reader.assert_share_screen(reader.get_field(name), reader.get_readout("Exhaustividad"))
    reader.assert_share_screen(reader.get_field("margen"), reader.get_result("positives_needed"))
    samples = reader.page.locator("#muestras")
    again = samples.get_by_role("button", name="Otras 20 muestras")
    reader.assert_share_screen(again, samples.locator("figure svg"))

    reader.open("comparar/?nivel=90").wait_for_state()
    for name in ("ambos", "solo_b", "nivel"):
        reader.assert_share_screen(reader.get_field(name), reader.get_readout("Valor p"))


def test_a_teacher_types_a_table_on_a_phone_and_its_link_opens_it(new_reader):
    reader = new_reader(viewport=screens.PHONE).open("curvas/?umbral=0.8").wait_for_state()
    reader.root.get_by_text("Poner tus puntuaciones").click()
    reader.get_field("_celda-4-0").click()
    reader.page.keyboard.type("0,95", delay=30)
    expect(reader.root.get_by_role("alert")).to_contain_text("Fila 5, positivos")
    for key in ("Tab", "1", "0", "Tab", "0"):
        reader.page.keyboard.press(key)
    expect(reader.get_readout("Precisión")).to_have_text("0.900")
    expect(reader.get_field("_celda-4-0")).to_have_value("0,95")
    expect(reader.get_field("_celda-4-2")).to_be_focused()
    reader.assert_on_screen(reader.get_field("_celda-4-2"), reader.get_readout("Área ROC"))
    assert not reader.has_horizontal_scroll()
    assert reader.find_accessibility_violations() == []
    link = reader.copy_to_clipboard("Copiar enlace")
    reader.open("umbral/?puntuaciones=0.7,7,3;0.3,3,7;0.1,3,27").wait_for_state()
    assert (reader.get_value("tp"), reader.get_value("tn")) == (7, 34)
    reader.page.goto(link)
    expect(reader.get_field("_celda-4-1")).to_have_value("10")
    assert reader.wait_for_state().get_value("precision") == 0.9


def test_pasted_rows_extend_the_table_and_a_case_list_replaces_it_until_undone(new_reader):
    reader = new_reader(viewport=screens.PHONE).open("umbral/?puntuaciones=0.7,7,3;0.3,3,7")
    reader.wait_for_state().get_field("_celda-2-0").click()
    block = "Puntuación\tPositivos\tNegativos\r\n0,9\t5\t0\r\n0,1\t3\t27\r\n"
    reader.page.evaluate("text => navigator.clipboard.writeText(text)", block)
    reader.page.keyboard.press("Control+V")
    expect(reader.get_result("tp")).to_have_text("12")
    table = "0.7,7,3;0.3,3,7;0.9,5,0;0.1,3,27"
    expect(reader.get_field("puntuaciones")).to_have_value(table)

    reader.fill(_lista="142 diabético\n118 control\n-6,5 control\n131 diabético")
    reader.press("Usar esta lista").assert_on_screen(reader.root.get_by_role("alert"))
    assert reader.press("«diabético»").get_value("min_cost") == 0
    expect(reader.root.locator("figure svg").first).to_contain_text("puntuación 131 o más")
    assert reader.find_accessibility_violations() == []
    assert reader.press("Deshacer").get_value("tp") == 12
    expect(reader.get_field("puntuaciones")).to_have_value(table)


def test_cost_columns_are_on_screen_on_a_phone(new_reader):
    reader = new_reader(viewport=screens.PHONE, java_script_enabled=False).open("umbral/")
    headings = reader.page.get_by_role("columnheader", name="Coste").all()
    right_edges = [box["x"] + box["width"] for box in (each.bounding_box() for each in headings)]
    assert len(right_edges) == 2
    assert max(right_edges) < screens.PHONE["width"] - 16
