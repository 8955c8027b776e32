"""Spanish capitalization inside a sentence."""


def decapitalize(name: str) -> str:
    """Lowercase the first letter of `name`, unless `name` is an abbreviation.

    >>> decapitalize("Precisión"), decapitalize("F1")
    ('precisión', 'F1')
    """
    return name if name.isupper() else name[0].lower() + name[1:]
