"""The picture on a lesson's first screen: its calculator's example, drawn once, at build time."""

import importlib

from markupsafe import Markup

from calc.publish.project import BuildError
from calc.runner import get_module_name, load_calculator
from calc.ui.charts.figure import Drawing
from calc.ui.form import Form
from calc.ui.markup import join, tag


def render_key_picture(name: str, *caption: str) -> Markup:
    """Render the `Drawing` or table that `draw_key_picture(form)` returns in the module of the
    calculator `name`. `caption` replaces the drawing's own, which refers to the controls.
    """
    example = Form(load_calculator(name).fields, {})
    picture = importlib.import_module(get_module_name(name)).draw_key_picture(example)
    content = join(picture.svg if isinstance(picture, Drawing) else picture)
    if "data-result" in content or ' id="' in content:
        raise BuildError(f"The key picture of `{name}` repeats a result or an id of its page.")
    return tag(
        "figure",
        content,
        tag("figcaption", " ".join(caption)),
        class_="figure key-picture",
        data_search_exclude=True,
    )
