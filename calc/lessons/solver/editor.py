"""The list of a statement's data, the search box that adds one, and their edit handlers."""

from collections.abc import Container, Iterable
from fractions import Fraction

from markupsafe import Markup

from calc.lessons.shared.echo import format_percentage_hint
from calc.lessons.solver.data_fields import (
    COST_FIELDS,
    DATA_FIELDS,
    KINDS,
    KINDS_BY_GROUP,
    MODE,
    PROPORTION_AS_COUNT,
    ROUNDED,
    compute_tolerance,
)
from calc.lessons.solver.search import search_data
from calc.metrics.solver.quantities import COUNTS, LIKELIHOOD_RATIOS, find_proportion
from calc.text import numbers
from calc.ui.fields import render_button, render_button_row, render_field_error, render_text_input
from calc.ui.form import Form, build_private_field
from calc.ui.layout import render_details, render_lazy_placeholder, render_note, render_unprojected
from calc.ui.markup import Child, tag

QUERY = build_private_field("_query", "Añade un dato por su nombre")
_ROWS = build_private_field("_rows")
"""The quantities that have a row, in the order added. A row stays while its text is blank."""
_FOCUS = build_private_field("_focus")
"""What takes the focus from a control that an edit removes: a quantity, `query` or the list."""
_ADDED_COUNT = build_private_field("_added")
"""Part of the ids of the search box and the full list, so that adding a datum replaces both."""
FIELDS = (QUERY, _ROWS, _FOCUS, _ADDED_COUNT)

_FIRST_QUERY_LABEL = "Empieza tu problema: escribe un dato"
_MAX_MATCHES = 4
_GROUP_LABELS = {
    "positives": "De los positivos reales",
    "negatives": "De los negativos reales",
    "predicted_positives": "De los que dan positivo",
    "predicted_negatives": "De los que dan negativo",
    "total": "Del total",
}


def list_rows(form: Form) -> list[str]:
    filled = [key for key, field in DATA_FIELDS.items() if form.texts[field.name].strip()]
    return list(dict.fromkeys([*form[_ROWS].split(), *filled]))


def record_rows(form: Form, _name: str) -> dict[str, str]:
    """Store the rows before an edit, which may blank one of them."""
    return {_ROWS.name: " ".join(list_rows(form))}


def _is_example(form: Form) -> bool:
    """Return whether the data are the untouched example, which the first added datum replaces."""
    is_default = all(form.texts[field.name] == field.default for field in DATA_FIELDS.values())
    return is_default and not form[_ADDED_COUNT]


def _list_own_rows(form: Form) -> list[str]:
    return [] if _is_example(form) else list_rows(form)


def _add_row(form: Form, quantity: str, text: str) -> dict[str, str]:
    rows = _list_own_rows(form)
    return {
        **{field.name: "" for key, field in DATA_FIELDS.items() if key not in rows},
        _ROWS.name: " ".join([*rows, quantity]),
        QUERY.name: "",
        _FOCUS.name: "query" if text else quantity,
        _ADDED_COUNT.name: str(int(form[_ADDED_COUNT] or 0) + 1),
    } | ({KINDS[quantity].name: text} if text else {})


def apply_edit(form: Form, name: str, value: str) -> dict[str, str]:
    rows = list_rows(form)
    match name, value.split():
        case "_submit", _ if (result := search_data(form[QUERY])).is_unambiguous:
            return _add_row(form, result.quantities[0], result.value)
        case "_pick", [quantity]:
            return _add_row(form, quantity, search_data(form[QUERY]).value)
        case "_add", [quantity]:
            return _add_row(form, quantity, "")
        case "_remove", [quantity]:
            remaining = " ".join(row for row in rows if row != quantity)
            return {_ROWS.name: remaining, KINDS[quantity].name: "", _FOCUS.name: ""}
        case "_convert", [count, rate] if text := form.texts[KINDS[count].name]:
            converted = " ".join(rate if row == count else row for row in rows)
            texts = {KINDS[count].name: "", KINDS[rate].name: text}
            return texts | {_ROWS.name: converted, _FOCUS.name: "query"}
        case "_clear", _:
            blanks = {field.name: "" for field in (*DATA_FIELDS.values(), *COST_FIELDS)}
            return blanks | {_ROWS.name: "", QUERY.name: "", _FOCUS.name: "query"}
    return {}


def _format_hint(form: Form, quantity: str) -> str | None:
    """Return how the datum's text was read, if the reader may have meant something else."""
    field = DATA_FIELDS[quantity]
    text, value = form.texts[field.name], form.get(field)
    if value is None:
        return None
    if quantity in COUNTS:
        return (
            None if text.strip() == str(value) else f"Leído: {numbers.format_integer(int(value))}"
        )
    is_ratio = quantity in LIKELIHOOD_RATIOS
    if form.get(MODE) == ROUNDED and (tolerance := compute_tolerance(quantity, text)):
        low, high = max(value - tolerance, Fraction(0)), value + tolerance
        high = high if is_ratio else min(high, Fraction(1))
        return f"De {numbers.format_exact(low)} a {numbers.format_exact(high)}"
    return None if is_ratio else format_percentage_hint(form, field)


def _render_group_question(form: Form, count: str) -> Markup:
    """Render a button for each group of which `count` may be a proportion."""
    buttons = [
        render_button(
            form, label, "_convert", f"{count} {rate}", id=form.get_element_id(f"to-{count}-{rate}")
        )
        for group, label in _GROUP_LABELS.items()
        if (rate := find_proportion(count, group)) and not form.texts[KINDS[rate].name].strip()
    ]
    return render_button_row(buttons, "¿De qué grupo?")


def _render_row(form: Form, quantity: str, is_conflicting: bool) -> Markup:
    kind, field = KINDS[quantity], DATA_FIELDS[quantity]
    hint = _format_hint(form, quantity)
    label = tag(
        "label",
        kind.label,
        tag("b", " ✕ no encaja", class_="datum__conflict") if is_conflicting else None,
        tag("small", hint) if hint else None,
        for_=form.get_element_id(field.name),
        title=kind.meaning,
    )
    placeholder = (
        "200" if quantity in COUNTS else "2.5" if quantity in LIKELIHOOD_RATIOS else "75 %"
    )
    control = render_text_input(
        form,
        field.name,
        form.texts[field.name],
        inputmode="numeric" if quantity in COUNTS else "text",
        placeholder=f"p. ej., {placeholder}",
        data_takes_focus=form[_FOCUS] == quantity,
    )
    remove_button = render_button(
        form,
        "×",
        "_remove",
        quantity,
        id=form.get_element_id(f"remove-{quantity}"),
        class_="datum__remove",
        aria_label=f"Quitar {kind.label}",
    )
    is_proportion = form.errors.get(field.name) == PROPORTION_AS_COUNT
    return tag(
        "div",
        tag("div", label, control, remove_button, class_="datum"),
        render_field_error(form, field),
        _render_group_question(form, quantity) if is_proportion else None,
        id=form.get_element_id(f"row-{quantity}"),
    )


def _render_options(form: Form, name: str, quantities: Iterable[str], value: str = "") -> Markup:
    buttons = [
        render_button(
            form,
            (
                tag("b", KINDS[quantity].label, f" = {value}" if value else None),
                " ",
                tag("small", KINDS[quantity].meaning),
            ),
            name,
            quantity,
            id=form.get_element_id(f"{name}-{quantity}"),
            class_="datum-option",
        )
        for quantity in quantities
    ]
    return tag("div", buttons, class_="datum-options")


def _render_matches(form: Form) -> Child:
    if not form[QUERY].strip():
        return None
    quantities, value, is_unambiguous = search_data(form[QUERY])
    if not quantities:
        return render_note("Ningún dato se llama así. Prueba con otra palabra o mira la lista.")
    return (
        None if is_unambiguous else render_note("¿Cuál de estos?"),
        _render_options(form, "_pick", quantities[:_MAX_MATCHES], value),
    )


def _render_search(form: Form) -> Markup:
    element_id = form.get_element_id(f"query{form[_ADDED_COUNT]}")
    control = render_text_input(
        form,
        QUERY.name,
        form[QUERY],
        id=element_id,
        inputmode="text",
        enterkeyhint="enter",
        autocomplete="off",
        autocapitalize="off",
        placeholder="especificidad 85 %",
        data_takes_focus=form[_FOCUS] == "query",
    )
    submit = render_button(
        form, "Añadir", "_submit", type="submit", class_="button button--primary"
    )
    return tag(
        "div",
        tag("label", _FIRST_QUERY_LABEL if _is_example(form) else QUERY.label, for_=element_id),
        tag("div", control, submit, class_="datum-search"),
        render_field_error(form, QUERY),
        tag("div", _render_matches(form), aria_live="polite"),
        id=form.get_element_id(f"search{form[_ADDED_COUNT]}"),
        class_="field",
    )


def render_full_list(form: Form) -> Markup:
    """Render every datum that has no row yet, by group, inside a `<details>`."""
    name, rows = f"lista{form[_ADDED_COUNT]}", _list_own_rows(form)
    content: Child = render_lazy_placeholder()
    if not form.is_closed(name):
        content = [
            (tag("p", heading, class_="datum-group"), _render_options(form, "_add", quantities))
            for heading, kinds in KINDS_BY_GROUP.items()
            if (quantities := [kind.quantity for kind in kinds if kind.quantity not in rows])
        ]
    return render_details(form, name, "Elegir de la lista", content)


def render_editor(form: Form, conflicting: Container[str]) -> Child:
    """Render the rows and the search box. `conflicting` holds the quantities to flag."""
    rows = [_render_row(form, quantity, quantity in conflicting) for quantity in list_rows(form)]
    clear_button = render_button(
        form, "Empezar de cero", "_clear", id=form.get_element_id("clear"), class_="link"
    )
    title = "Datos del ejemplo" if _is_example(form) else "Datos del enunciado"
    heading = tag("b", title, tabindex=-1, data_takes_focus=not form[_FOCUS])
    return (
        tag("div", heading, render_unprojected(clear_button if rows else None), class_="data-head"),
        tag("div", rows, id=form.get_element_id("rows")),
        _render_search(form),
    )
