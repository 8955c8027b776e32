"""The field that holds the names of the positive and negative classes."""

from calc.parsing.class_names import DEFAULT_CLASS_NAMES, ClassNames, parse_class_names
from calc.ui.form import Field, Form

CLASSES = Field("clases", "Nombres de las clases", parse_class_names)


def get_class_names(form: Form, default: ClassNames = DEFAULT_CLASS_NAMES) -> ClassNames:
    """Return the names in the `CLASSES` field, or `default` if it is blank or invalid."""
    names = form.get(CLASSES)
    return default if names is None or names == DEFAULT_CLASS_NAMES else names
