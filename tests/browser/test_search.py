from playwright.sync_api import expect

from calc.publish.blocks.glossary import load_terms

# What is typed, the glossary entry that comes first, and the lesson that is among the next two.
SEARCHES = [
    ("precision", "precision", ""),
    ("matriz de confusion", "matriz-de-confusion", ""),
    ("PRECISIÓN", "precision", ""),
    ("recall", "exhaustividad", ""),
    ("sensibilidad", "exhaustividad", ""),
    ("VPP", "precision", ""),
    ("costo", "coste-de-los-errores", "umbral/"),
    ("punto de corte", "umbral", "umbral/"),
    ("costes", "coste-de-los-errores", "umbral/"),
    ("tamizaje", "cribado", "prevalencia/"),
    ("desbalance", "desequilibrio-de-clases", ""),
    ("¿qué es la especificidad?", "especificidad", "prevalencia/"),
    ("matrices de confusión", "matriz-de-confusion", ""),
    ("falsos negativos", "falso-negativo", ""),
    ("exhaustividad", "exhaustividad", ""),
    ("valor p", "valor-p", "comparar/"),
    ("curva roc", "curva-roc", "curvas/"),
    ("especif", "especificidad", "prevalencia/"),
    ("mcnemar", "prueba-de-mcnemar", "comparar/"),
    ("f1 macro", "f1-macro", "multiclase/"),
    ("intervalo de confianza", "intervalo-de-confianza", "intervalos/"),
    ("TPR", "exhaustividad", ""),
    ("PPV", "precision", ""),
    ("precision_score", "precision", ""),
    ("recall_score", "exhaustividad", ""),
    ("roc_auc_score", "area-bajo-la-curva-roc", "curvas/"),
    ("confusion_matrix", "matriz-de-confusion", ""),
    ("Youden", "indice-de-youden", "diagnostico/"),
    ("Fagan", "nomograma-de-fagan", "diagnostico/"),
    ("postest", "probabilidad-posprueba", "diagnostico/"),
    ("patrón de oro", "patron-de-oro", "diagnostico/"),
    ("brier", "puntuacion-de-brier", "calibracion/"),
    ("curva de decisión", "beneficio-neto", "calibracion/"),
    ("data leakage", "fuga-de-datos", "validacion/"),
]


def search(reader, query):
    """The links of each page found, best first."""
    box, pages = (
        reader.page.locator(".md-search__input"),
        reader.page.locator(".md-search-result__item"),
    )
    box.fill("")
    box.press("End")
    expect(pages).to_have_count(0)
    box.fill(query)
    box.press("End")
    expect(pages.first).to_be_visible()
    results = pages.evaluate_all(
        "items => items.map(i => [...i.querySelectorAll('a')].map(a => a.href))"
    )
    return [[link.removeprefix(reader.server.url) for link in links] for links in results]


def test_common_searches_find_the_entry_and_the_lesson(reader):
    reader.open("glosario/")
    wrong = {}
    for query, entry, lesson in SEARCHES:
        best = search(reader, query)[:3]
        entries = [links[1] for links in best if links[0] == "glosario/"]
        if entries != [f"glosario/#{entry}"] or lesson not in [links[0] for links in best]:
            wrong[query] = [links[:2] for links in best]
    assert wrong == {}


def test_every_term_comes_first_for_its_own_name_without_accents(reader):
    reader.open("glosario/")
    first = {
        term.anchor: search(reader, term.anchor.replace("-", " "))[0][1] for term in load_terms()
    }
    assert first == {anchor: f"glosario/#{anchor}" for anchor in first}


def test_a_cross_reference_stands_under_its_own_letter_and_leads_to_the_term(reader):
    page = reader.open("glosario/").page
    for name in ("Recall", "Sensibilidad"):
        pointer = page.locator(".term-pointer", has_text=name)
        before = pointer.locator("xpath=preceding-sibling::*[@id][1]").get_attribute("id")
        after = pointer.locator("xpath=following-sibling::*[@id][1]").get_attribute("id")
        assert before < name.lower() < after
        pointer.get_by_role("link", name="Exhaustividad").click()
        expect(page.locator("#exhaustividad")).to_be_in_viewport()


def test_what_the_calculators_print_is_not_indexed(site):
    index = (site / "search" / "search_index.json").read_text("utf-8")
    assert "Descargar SVG" not in index
    assert "Transponer" not in index
    assert "…/validacion/#formula" not in index
