"""The «En Python» section: copyable code that reproduces the current results."""

from collections.abc import Callable

from markupsafe import Markup

from calc.ui.form import Form
from calc.ui.layout import (
    render_details,
    render_lazy_placeholder,
    render_note,
    render_results,
    render_scrollable,
)
from calc.ui.markup import Child, tag


def render_python_snippet(
    form: Form, build_code: Callable[[Form], str], note: Child = None
) -> Markup:
    """Render the code from `build_code`, which must print one `result_id value` line per result.
    `note` states where the library differs from the calculator.
    """
    code_id = form.get_element_id("codigo")

    def render_content(_: Form) -> Child:
        if form.is_closed("python"):
            return render_lazy_placeholder()
        code_block = tag(
            "pre", tag("code", build_code(form), id=code_id), class_="snippet", lang="en"
        )
        copy_button = tag(
            "button", "Copiar el código", type="button", class_="button", data_copy=code_id
        )
        return (
            render_scrollable("Código en Python", code_block),
            copy_button,
            render_note(note) if note else None,
        )

    return render_details(
        form,
        "python",
        "En Python",
        render_results(form, render_content, "python-lineas", quiet=True),
    )
