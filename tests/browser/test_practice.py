"""The exercises and the teachers' page, on the real runtime."""

import pytest
from playwright.sync_api import expect

from calc.exercises import catalog
from calc.exercises.exercise import ChoiceQuestion
from calc.exercises.key import compute_mistake_results, evaluate_formula
from calc.exercises.question_files import QUESTIONS
from calc.exercises.rendering.answer_text import format_answer
from calc.exercises.rendering.moodle import build_question_bank
from calc.exercises.rendering.text import format_text
from tests.support.reader import PHONE, PROJECTOR, extract_pdf_texts


def print_export(reader, label):
    reader.page.evaluate("window.print = () => { window.printed = true }; window.printed = false")
    reader.press(label)
    reader.page.wait_for_function("window.printed")
    return extract_pdf_texts(reader.page.pdf(format="Letter"))


def test_a_student_finds_the_mistake_and_corrects_it(reader):
    reader.open("practica/?variante=37").wait_for_state()
    expect(reader.root).to_contain_text(catalog.build_variant("matriz", 37).statement)
    reader.fill(r_precision="17/21", r_exhaustividad="0,810")
    reader.get_field("r_precision").press("Enter")
    assert reader.wait_for_state().get_value("verdict_precision") == "incorrect"
    expect(reader.root).to_contain_text("Coincide con la exhaustividad")
    expect(reader.root).not_to_contain_text("0.548")
    reader.press("Ver los pasos")
    expect(reader.root).to_contain_text("0.548")
    expect(reader.root.get_by_role("button", name="Ocultar los pasos")).to_be_focused()

    reader.fill(r_precision="54.8 %")
    expect(reader.get_result("verdict_precision")).to_have_count(0)
    assert reader.get_value("verdict_recall") == "correct"
    assert reader.press("Comprobar").get_value("verdict_precision") == "correct"
    link = reader.copy_to_clipboard("Copiar enlace")
    assert link.endswith("practica/?variante=37#calculadora")
    assert reader.page.url.endswith("practica/?variante=37")

    reader.fill(variante=38)
    expect(reader.root.locator("[data-result]")).to_have_count(0)
    expect(reader.get_field("r_precision")).to_have_value("")


def test_the_statement_stays_while_python_loads_unless_another_is_asked_for(reader):
    reader.server.failures["primary.wasm"] = "held"
    stated = reader.open("practica/").root.locator(".exercise__text")
    reader.fill("busy", r_precision="0.5").press("Comprobar", "busy")
    expect(stated).to_be_visible()
    reader.press("Siguiente", "busy").fill("busy", r_precision="0.6")
    expect(stated).to_be_hidden()
    reader.server.released.set()
    expect(reader.wait_for_state().root.get_by_text("Variante 2")).to_be_visible()


def test_a_phone_shows_the_button_with_every_verdict(new_reader):
    reader = new_reader(viewport=PHONE).open("practica/?variante=37").wait_for_state()
    reader.fill(r_precision="17/21", r_exhaustividad="17/31", r_f1="?", r_exactitud="0.925")
    reader.press("Comprobar")
    signs = reader.root.locator(".sheet__signs span")
    expect(signs).to_have_text(["Precisión", "Exhaustividad", "F1", "Exactitud"])
    button = reader.root.get_by_role("button", name="Comprobar")
    reader.assert_on_screen(
        button,
        reader.root.get_by_text("1 de 4 bien, 3 por revisar.").first,
        *signs.all(),
    )
    for name, verdict in (("precision", "precision"), ("exactitud", "accuracy")):
        reader.assert_share_screen(
            reader.get_field(f"r_{name}"), reader.get_result(f"verdict_{verdict}"), button
        )

    reader.get_field("tema").select_option("comparar")
    reader.get_field("r_conclusion").last.check()
    expect(reader.press("Comprobar").root).to_contain_text("nunca demuestra que sean iguales")
    assert reader.page.url.endswith("?variante=1&tema=comparar")
    assert reader.find_accessibility_violations() == []
    reader.press("Siguiente")
    expect(reader.root.locator("input:checked")).to_have_count(0)


def test_the_numbers_can_be_read_at_double_zoom(new_reader):
    reader = (
        new_reader(viewport={"width": 683, "height": 330})
        .open("practica/?variante=5")
        .wait_for_state()
    )
    for count in reader.root.locator("#calculadora-statement .cell__count").all():
        reader.assert_share_screen(count)


def test_projection_shows_mistakes_steps_and_solution_in_large_type(new_reader):
    reader = new_reader(viewport=PROJECTOR).open("practica/?variante=1").wait_for_state()
    board = reader.root.locator(".board__entry")

    def assert_legible(*locators):
        reader.assert_on_screen(*locators)
        size = reader.root.locator("form").evaluate("f => parseFloat(getComputedStyle(f).fontSize)")
        assert size >= 20, topic

    for topic in catalog.NUMERIC_TOPICS:
        reader.get_field("tema").select_option(label=catalog.TOPICS[topic].title)
        exercise = catalog.build_variant(topic, 1)
        reader.wait_for_state().start_projection()
        for question in exercise.questions[:2]:
            value = compute_mistake_results(question, dict(exercise.bindings))[0].value
            reader.fill(**{f"r_{question.control_suffix or question.id}": f"{float(value):.3f}"})
        expect(reader.press("Comprobar").root.locator(".board__entry")).to_have_count(2)
        assert_legible(*board.all())
        reader.root.get_by_role("button", name="Ver los pasos").first.click()
        expect(board).to_have_count(1)
        assert_legible(board.locator(".steps").last)
        reader.press("Ver la solución")
        answers = [format_answer(exercise, question) for question in exercise.questions]
        displayed = reader.root.locator(".sheet .projected-only > b")
        expect(displayed).to_have_text(answers)
        assert_legible(*displayed.all())
        reader.page.keyboard.press("Escape")


def test_link_to_a_variant_omits_the_teachers_matrix(reader):
    reader.open("practica/?vp=30&fp=10&fn=60&enunciado=Examen").wait_for_state().fill(variante=7)
    assert reader.copy_to_clipboard("Copiar enlace").endswith("practica/?variante=7#calculadora")
    assert reader.page.url.endswith("practica/?variante=7")
    expect(reader.press("Volver a mi matriz").root).to_contain_text("Examen")


def test_lesson_quiz_works_by_keyboard_without_scripts_and_prints_whole(new_reader):
    page = new_reader(viewport=PHONE, java_script_enabled=False).open("umbral/#preguntas").page
    first, second, *_ = questions = [
        q for q in QUESTIONS if q["lesson"] == "umbral" and q["in_lesson"]
    ]
    reason = page.get_by_text(second["options"][0]["reason"])
    expect(page.get_by_text(second["text"])).to_be_hidden()
    page.get_by_role("radio", name="Pregunta 1").press("ArrowRight")
    expect(page.get_by_text(first["text"])).to_be_hidden()
    expect(reason).to_be_hidden()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(reason).to_be_in_viewport()

    page.emulate_media(media="print")
    expect(reason).to_be_hidden()
    expect(page.locator(".quiz__key")).to_be_visible()
    expect(page.locator(".quiz summary:visible > span")).to_have_text(
        [option["text"] for question in questions for option in question["options"]]
    )


def test_concepts_are_limited_to_chosen_lessons_on_a_phone(new_reader):
    reader = new_reader(viewport=PHONE).open("umbral/#preguntas")
    reader.page.get_by_role("link", name="Más preguntas").click()
    question = next(item for item in QUESTIONS if item["lesson"] == "umbral")
    expect(reader.wait_for_state().root).to_contain_text(question["text"])
    option = next(item for item in question["options"] if item["link"] and not item["correct"])
    reader.root.get_by_label(option["text"]).check()
    assert reader.wait_for_state().press("Comprobar").get_value("verdict_respuesta") == "incorrect"
    link = reader.root.get_by_role("link", name="Míralo con números")
    assert link.evaluate("a => a.href") == reader.server.url + option["link"]
    expect(reader.press("Otra pregunta").get_field("variante")).to_have_value(
        str(question["number"] + 1)
    )
    reader.root.get_by_text("Elegir lecciones").click()
    reader.get_field("_leccion_curvas").check()
    assert "lecciones=umbral,curvas" in reader.wait_for_state().page.url
    assert reader.find_accessibility_violations() == []
    assert not reader.has_horizontal_scroll()


def test_an_exercise_prints_with_its_data_and_no_blank_sheet(reader):
    page = reader.open("practica/?tema=umbral&variante=7").wait_for_state().page
    sheets = extract_pdf_texts(page.pdf(format="A4"))
    assert all(sheets)
    assert all(words in " ".join(sheets[0].split()) for words in ("Puntuación", "Umbral teórico"))


def test_each_lesson_checks_its_own_exercise(new_reader):
    reader = new_reader(viewport=PHONE)
    for topic in catalog.NUMERIC_TOPICS[1:]:
        sheet, exercise = (
            reader.open(f"{topic}/#ejercicio").get_calculator("respuestas"),
            catalog.build_example(topic),
        )
        first, *others = exercise.questions
        wrong = evaluate_formula(first.mistakes[0].formula, dict(exercise.bindings))
        sheet.fill(**{f"r_{first.id}": f"{float(wrong):.3f}"})
        choices = [item for item in others if isinstance(item, ChoiceQuestion)][:1]
        for choice in choices:
            label = format_text(choice.correct_option.label)
            sheet.root.get_by_label(label, exact=True).first.check()
        sheet.wait_for_state().press("Comprobar")
        assert all(sheet.get_value(f"verdict_{choice.id}") == "correct" for choice in choices)
        expect(sheet.root).to_contain_text(f"Coincide con {first.mistakes[0].name}")
        assert not sheet.has_horizontal_scroll(), topic
    sheet.root.get_by_role("link", name="Más ejercicios como este").click()
    expect(reader.wait_for_state().get_field("tema")).to_have_value(topic)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_own_matrix_on_a_phone(new_reader, scheme):
    reader = new_reader(viewport={"width": 320, "height": 640}, color_scheme=scheme)
    reader.open("practica/?vp=30&fp=10&fn=60&vn=").wait_for_state()
    expect(reader.get_field("variante")).to_have_value("")
    reader.fill(r_precision="0.3", r_exhaustividad="0.33", r_f1="0.5")
    words = reader.root.get_by_role("group", name="Exactitud sin número")
    words.get_by_role("button", name="no se puede saber").click()
    expect(reader.get_field("r_exactitud")).to_have_value("no se puede saber")
    assert reader.press("Comprobar").get_value("verdict_accuracy") == "correct"
    reader.press("Ver la solución")
    assert not reader.has_horizontal_scroll()
    assert reader.find_accessibility_violations() == []
    expect(reader.press("Siguiente").get_field("vp")).to_have_value("30")
    expect(reader.press("Volver a mi matriz").root).to_contain_text("Matriz propia")
    assert all(len(sheet) > 50 for sheet in reader.print_pages())


def test_a_teacher_downloads_and_prints(reader):
    tools = reader.open("practica/#moodle").get_calculator("lote").fill(desde=1, hasta=60)
    title = catalog.TOPICS["matriz"].title
    natively = build_question_bank(
        [(title, catalog.build_variant("matriz", n)) for n in range(51, 61)]
    )
    assert tools.download("Moodle 2 de 2").decode() == natively

    sheets = print_export(tools.fill(hasta=42), "Imprimir los ejercicios")
    assert [sheet.count("Variante") for sheet in sheets] == [3] * 14
    assert all("Nombre" in sheet and "≈" not in sheet for sheet in sheets)
    key = " ".join(print_export(tools, "Imprimir las soluciones"))
    assert key.count("Variante") == 42
    assert "17/31 ≈ 0.548" in key

    for topic in catalog.TOPICS:
        tools.get_field(topic).check()
    tools.get_field("decimal").select_option("coma")
    sheets = print_export(tools.fill(hasta=6, versiones=""), "Imprimir los ejercicios")
    assert all("Nombre" in sheet for sheet in sheets)
    assert sum(sheet.count("Variante") for sheet in sheets) == 6 * len(
        catalog.NUMERIC_TOPICS
    ) + len(QUESTIONS)

    exam = print_export(tools.fill(hasta=30, versiones=3), "Imprimir el examen")
    page_count = len(exam) // 3
    assert page_count % 2 == 0
    for index, sheet in enumerate(exam):
        assert f"versión {index // page_count + 1}" in sheet
        assert f"Página {index % page_count + 1} de {page_count}" in sheet
    assert " ".join(exam).count("Coste con 0,5") == 3


def test_a_teacher_copies_links_with_the_sites_address(reader, server):
    page = reader.open("docentes/").page

    def copy_link(name):
        page.get_by_role("button", name=name).first.click()
        expect(page.locator(".copy-notice")).to_have_text("Copiado.")
        return page.evaluate("navigator.clipboard.readText()")

    assert f"\n- Fórmula: {server.url}umbral/#formula\n" in copy_link("Copiar todos los enlaces")
    page.locator(".syllabus summary").first.click()
    assert copy_link("Copiar: Intuición") == f"{server.url}#intuicion"
    assert copy_link("Copiar la cita").endswith(f"Licencia CC BY 4.0. {server.url}")
    assert (
        copy_link("Copiar la dirección") == f"{server.url}umbral/?umbral=0.2&incrustar=calculadora"
    )


def test_the_first_lessons_exercise_is_checked_above_its_solution(reader):
    sheet = (
        reader.open("#ejercicio").get_calculator("respuestas").fill(r_precision="3/4", r_f1="0,542")
    )
    sheet.get_field("r_f1").press("Enter")
    assert sheet.wait_for_state().get_value("verdict_precision") == "correct"
    expect(sheet.root).to_contain_text("Coincide con la media aritmética")
    expect(reader.page.locator("#respuestas + #solucion")).not_to_have_attribute("open", "")
    assert "?" not in reader.page.url
