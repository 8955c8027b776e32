"""The summary of what was read, which unfolds into a preview and a selector for each role."""

from markupsafe import Markup

from calc.predictions import options
from calc.predictions.loading.notes import describe_table
from calc.predictions.loading.row_errors import InvalidRowsError
from calc.predictions.page import fields
from calc.predictions.page.source import LoadedSource
from calc.predictions.tables.table import Table
from calc.text.errors import InputError, truncate
from calc.text.wording import format_count, format_quoted_list, truncate_uniquely
from calc.ui.fields import render_button, render_field_row, render_select_field, render_text_field
from calc.ui.form import Field, Form
from calc.ui.layout import render_details, render_lazy_placeholder, render_note, render_scrollable
from calc.ui.markup import Child, tag

SHOW_COLUMNS_LABEL = "Ver las columnas"
_PREVIEW_ROW_COUNT = 4
_PREVIEW_COLUMN_COUNT = 12
_STUDY_OPTIONS = ("filtro", "modelo", "caso")


def render_alert(error: InputError | None) -> Child:
    return tag("p", str(error), class_="error", role="alert") if error else None


def find_column_error(loaded: LoadedSource) -> InputError | None:
    """Return `loaded.error` if one of these controls can fix it."""
    error = loaded.error
    if not (loaded.table and error) or loaded.question or isinstance(error, InvalidRowsError):
        return None
    return error if error.field in (*options.COLUMN_OPTIONS, "filtro", "ordinal") else None


def render_columns_details(form: Form, loaded: LoadedSource) -> Child:
    if (table := loaded.table) is None:
        return None
    # An error inside opens the details element, which stays open after the error is fixed.
    error = find_column_error(loaded)
    content: Child = render_lazy_placeholder()
    if error or not form.is_closed("columnas"):
        preview = render_note(describe_table(table)), _render_preview(loaded, table)
        content = (
            tag("div", preview, class_="results"),
            tag("div", render_alert(error)),
            _render_selectors(form, loaded),
        )
    summary = tag("span", _render_summary(loaded, table), class_="results")
    return render_details(form, "columnas", summary, content)


def _render_summary(loaded: LoadedSource, table: Table) -> Child:
    origin = "Datos inventados"
    if attachment := loaded.source.attachment:
        origin = truncate(attachment.filename) or "Texto pegado"
    if (result := loaded.load_result) is None:
        size = format_count(table.row_count, "fila", "filas")
        return tag("b", origin), f": {size}. ", tag("u", SHOW_COLUMNS_LABEL)
    model_names, columns = [model.name for model in result.dataset.models], loaded.columns
    names_by_role = {
        "Filas": [result.applied.get("filtro", "")],
        "Real": [columns["real"]],
        "Modelos" if model_names[1:] else "Modelo": model_names,
        "Grupo": [columns.get("grupo", "")],
        "Peso": [columns.get("peso", "")],
        "Recuento": [columns.get("recuento", "")],
        "Caso": [columns.get("caso", "")],
    }
    roles = [
        f" {role}: {format_quoted_list(names, max_items=3)}."
        for role, names in names_by_role.items()
        if names[0]
    ]
    return tag("b", f"{origin}."), roles, " ", tag("u", "Cambiar")


def _map_column_roles(loaded: LoadedSource) -> dict[str, str]:
    """Return the role's label of each column in use, by column name."""
    names = set(loaded.source.column_names)
    return {
        name: fields.COLUMN_FIELDS[option].label
        for option, text in loaded.columns.items()
        for name in (
            options.parse_column_names(names, text) if option == "probabilidades" else [text]
        )
    }


def _render_preview(loaded: LoadedSource, table: Table) -> Markup:
    roles = _map_column_roles(loaded)
    columns = [
        column
        for index, column in enumerate(table.columns)
        if index < _PREVIEW_COLUMN_COUNT or column.name in roles
    ]
    headings = [
        tag("th", tag("small", roles.get(name)), short_name, scope="col")
        for name, short_name in truncate_uniquely([column.name for column in columns]).items()
    ]

    def render_row(row: int) -> Markup:
        cells = [
            tag(
                "td",
                truncate(table.get_cell(column, row)),
                class_="chosen" if column.name in roles else None,
            )
            for column in columns
        ]
        return tag("tr", tag("th", str(table.get_line_number(row)), scope="row"), cells)

    head = tag("thead", tag("tr", tag("th", table.row_word, scope="col"), headings))
    body = tag("tbody", map(render_row, range(min(table.row_count, _PREVIEW_ROW_COUNT))))
    return render_scrollable("Primeras filas", tag("table", head, body, class_="data preview"))


def _render_column_selector(form: Form, loaded: LoadedSource, option: str) -> Markup:
    names, selected = truncate_uniquely(loaded.source.column_names), loaded.columns.get(option, "")
    items = names if option == "real" else {"": "Ninguna", **names}
    if option == "puntuacion" and "probabilidades" in loaded.columns:
        selected = fields.CLASS_PROBABILITIES_OPTION
        items[selected] = f"Una por clase: {truncate(loaded.columns['probabilidades'])}"
    return render_select_field(form, fields.COLUMN_FIELDS[option], items, selected=selected)


def _render_selectors(form: Form, loaded: LoadedSource) -> Child:
    """Render the selectors in use and, while a column has no role, those that could take it."""
    has_unassigned_columns = len(_map_column_roles(loaded)) < len(loaded.source.column_names)

    def render_row(*row_options: str, is_offered: bool = has_unassigned_columns) -> Child:
        if not is_offered and loaded.columns.keys().isdisjoint(row_options):
            return None
        return render_field_row([_render_column_selector(form, loaded, o) for o in row_options])

    model_count = 1 + max(
        (i for i, pair in enumerate(options.MODEL_OPTIONS) if loaded.columns.keys() & pair),
        default=0,
    )
    is_study = any(loaded.choices.get(option) for option in _STUDY_OPTIONS)
    reset_button = render_button(
        form, "Olvidar mis elecciones", fields.RESET_CHOICES, class_="link"
    )
    return (
        render_field_row(
            _render_column_selector(form, loaded, "real"), _render_positive_selector(form, loaded)
        ),
        [render_row(*pair, is_offered=True) for pair in options.MODEL_OPTIONS[:model_count]],
        [render_row(*pair) for pair in options.MODEL_OPTIONS[model_count : model_count + 1]],
        render_row("grupo", "peso"),
        render_row("recuento"),
        _render_class_order_field(form, loaded),
        _render_hidden_rows_selector(form, loaded),
        _render_study_controls(form, loaded, is_study)
        if has_unassigned_columns or is_study
        else None,
        reset_button if loaded.choices.keys() & fields.MAPPING_FIELDS else None,
    )


def _render_positive_selector(form: Form, loaded: LoadedSource) -> Child:
    dataset = loaded.load_result.dataset if loaded.load_result else None
    positive = loaded.choices.get("positivo", "")
    if dataset and dataset.is_binary:
        positive = dataset.classes[1]
    elif positive == options.NO_POSITIVE:
        positive = ""
    items = truncate_uniquely([*loaded.classes, *filter(None, [positive])])
    if len(items) > 2:
        items = {"": "Ninguna", **items}
    return render_select_field(form, fields.POSITIVE, items, selected=positive) if items else None


def _render_class_order_field(form: Form, loaded: LoadedSource) -> Child:
    is_multiclass = loaded.load_result and not loaded.load_result.dataset.is_binary
    if not is_multiclass and not loaded.choices.get(fields.CLASS_ORDER.name):
        return None
    hint = "Si son grados, de menor a mayor y con comas. Añade el kappa ponderado."
    placeholder = truncate(",".join(loaded.classes))
    return render_field_row(
        render_text_field(form, fields.CLASS_ORDER, hint, placeholder=placeholder, inputmode="text")
    )


def _render_hidden_rows_selector(form: Form, loaded: LoadedSource) -> Child:
    if not (loaded.load_result and loaded.load_result.applied.get(fields.HIDDEN_ROWS.name)):
        return None
    items = {"incluir": "Se evalúan", "excluir": "No se evalúan"}
    return render_field_row(render_select_field(form, fields.HIDDEN_ROWS, items))


def render_row_selector(
    form: Form, loaded: LoadedSource, field: Field[str], empty_label: str
) -> Markup:
    """Render a selector of the rows that have one value in a column without a role."""
    roles, selected = _map_column_roles(loaded), loaded.choices.get(field.name, "")
    conditions = [
        f"{name}={value}"
        for name, values in loaded.source.filter_values.items()
        if name not in roles or name == loaded.columns.get("grupo")
        for value in values
    ]
    items = truncate_uniquely(list(dict.fromkeys([*conditions, *filter(None, [selected])])))
    return render_select_field(form, field, {"": empty_label, **items}, selected=selected)


def _render_study_controls(form: Form, loaded: LoadedSource, is_open: bool) -> Markup:
    content: Child = render_lazy_placeholder()
    if is_open or not form.is_closed("estudio"):
        content = (
            render_field_row(render_row_selector(form, loaded, fields.ROW_FILTER, "Todas")),
            render_field_row(
                [_render_column_selector(form, loaded, o) for o in ("modelo", "caso")]
            ),
            render_note(
                "Indica el modelo si la tabla apila las filas de varios, y el caso si un mismo "
                "paciente o ejemplo ocupa varias filas."
            ),
        )
    title = "Parte de las filas, modelos apilados o casos repetidos"
    return render_details(form, "estudio", title, content, is_open=is_open)
