"""The HTML of a calculator in a built page: its example, status line and toolbar."""

import json
import re

from markupsafe import Markup

from calc.publish.project import BuildError
from calc.runner import load_calculator, run_calculator
from calc.ui.form import MAIN_SCOPE
from calc.ui.markup import tag


def _render_button(label: str, **attributes: str | bool) -> Markup:
    return tag("button", label, type="button", class_="button", **attributes)


def _render_status() -> Markup:
    return tag(
        "div",
        tag("span", data_status="text", role="status"),
        tag("progress", data_status="bar", aria_label="Progreso", hidden=True),
        tag("span", data_status="failure", role="status"),
        _render_button("Reintentar", data_status="retry", hidden=True),
        _render_button("Cancelar", data_status="cancel", hidden=True),
        tag("span", data_status="speech", aria_live="polite", class_="visually-hidden"),
        class_="calculator__status",
    )


def _render_toolbar(scope: str) -> Markup:
    def render_tool(label: str, **attributes: str | bool) -> Markup:
        return tag("button", label, type="button", class_="link", **attributes)

    return tag(
        "div",
        render_tool("Copiar enlace", data_share="link"),
        render_tool("Incrustar", data_share="embed", aria_label="Copiar para incrustar"),
        render_tool("Proyectar", data_project="start"),
        tag("a", "Abrir la lección completa", href=f"#{scope}", class_="calculator__source"),
        class_="calculator__tools",
    )


def render_calculator_block(name: str, scope: str = MAIN_SCOPE) -> Markup:
    calculator = load_calculator(name)
    example = run_calculator(calculator, scope=scope)
    if example.state != "ready":
        raise BuildError(f"The example of the calculator `{name}` is not valid.")
    link_fields = {f.name: (f.default, sorted(f.group)) for f in calculator.fields if f.in_link}
    exit_button = _render_button("Salir (Esc)", data_project="stop")
    panel = tag(
        "form",
        tag(
            "div",
            tag("p", calculator.title),
            _render_status(),
            exit_button,
            class_="calculator__head",
        ),
        tag("noscript", tag("p", "Activa JavaScript para cambiar este ejemplo.", class_="note")),
        # Disabled until the script runs: the example's results would not follow an edit.
        tag(
            "fieldset",
            example.html,
            class_="calculator__body",
            disabled=True,
            tabindex=-1,
            aria_label=calculator.title,
        ),
        _render_toolbar(scope),
        class_="calculator__panel",
        autocomplete="off",
        novalidate=True,
        data_search_exclude=True,
    )
    return tag(
        "section",
        panel,
        class_="calculator",
        id=scope,
        aria_label=calculator.title,
        data_calculator=name,
        data_link_fields=json.dumps(link_fields),
        data_state="static",
    )


def adopt_heading(html: str) -> str:
    """Move the «Calculadora» heading of `html` into the calculator, so that both share one
    anchor.
    """
    pattern = (
        f'<h2 id="{MAIN_SCOPE}">((?:(?!<h2|<section).)*?)'
        f'(<section class="calculator" id="{MAIN_SCOPE}"[^>]*>)'
    )
    return re.sub(pattern, rf'\2<h2 id="{MAIN_SCOPE}-titulo">\1', html, count=1, flags=re.DOTALL)
