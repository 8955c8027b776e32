"""Exceptions for invalid input, and the quoting of user text in their messages."""


class InputError(ValueError):
    """Invalid user input. `message` is Spanish and names the cause and the fix; `field` is the
    name of the field that displays it, or empty for the whole form.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class SheetError(InputError):
    """The worksheet `sheet` cannot be read. `sheets` lists the workbook's alternatives."""

    def __init__(self, message: str, sheets: list[str], sheet: str) -> None:
        super().__init__(message, "hoja")
        self.sheets, self.sheet = sheets, sheet


def truncate(text: str, limit: int = 40) -> str:
    """Truncate `text` to `limit` characters in the middle, since long names tend to differ at
    the end.

    >>> truncate("probabilidad_del_modelo_b", 12)
    'proba…delo_b'
    """
    return text if len(text) <= limit else f"{text[: (limit - 1) // 2]}…{text[-(limit // 2) :]}"


def quote(text: str, limit: int = 40) -> str:
    """Truncate `text` to `limit` characters and enclose it in Spanish quotation marks.

    >>> quote("abcdef", limit=4)
    '«a…ef»'
    """
    return f"«{truncate(text, limit)}»"
