"""Header vocabulary and label normalization, shared by prediction tables and pasted matrices."""

import re
import unicodedata
from typing import Literal

type HeaderRole = Literal["truth", "prediction", "score", "index"]
type SplitKind = Literal["test", "validation", "training"]

YES = frozenset(["1", "sí", "yes", "true", "verdadero", "positivo", "positiva", "positive"])
NO = frozenset(["0", "-1", "no", "false", "falso", "negativo", "negativa", "negative"])
BINARY_PAIRS = (
    *(("s", "n"), ("y", "n"), ("v", "f"), ("t", "f"), ("p", "n"), ("+", "-"), ("pos", "neg")),
    *(("enfermo", "sano"), ("enferma", "sana"), ("presente", "ausente"), ("caso", "control")),
    *(("maligno", "benigno"), ("malignant", "benign"), ("spam", "ham")),
    *(("fraude", "legítima"), ("fraude", "legítimo")),
)
"""`(positive, negative)` label keys that are binary only as a pair, unlike `YES` and `NO`."""

MISSING_MARKERS = frozenset(
    ["na", "n/a", "n.a", "<na>", "nan", "null", "none", "nd", "n/d", "n.d", "s/d", "\\n", "..."]
) | frozenset(["?", ".", "-", "--", "–", "—", "sin dato", "sin datos", "missing", "(vacío)"])
"""Label keys that may mark a missing value, but may also name a class."""

TOTAL_LABELS = frozenset(
    ["total", "totales", "total general", "grand total", "suma", "sum", "all", "∑", "σ", "promedio"]
)
"""Case-folded labels of a totals row or column."""
COUNT_HEADERS = frozenset(
    ["n", "freq", "frec", "frecuencia", "frequency", "count", "counts", "size", "cantidad"]
) | frozenset(["recuento", "cuenta", "conteo", "casos", "cases"])
"""Headers of a column that holds the number of cases per row."""

_SPREADSHEET_ERROR = re.compile(r"#(n/[ad]|[¡¿]?[a-z/0]+[!?])")
_INTEGER_WITH_DECIMALS = re.compile(
    r"[+-]?[0-9]{1,15}[.,][0-9]*(e[+-][0-9]{1,2})?|[0-9]e\+0[0-9]|\+1"
)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_PLAIN_FORMS = _INVISIBLE | {0xFEE0 + code: code for code in range(0x21, 0x7F)}
# These would act on a terminal, reverse the text around them or make an SVG file invalid.
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile(r"[-+−(]?[.,]?[0-9][0-9.,'’\s]*([eE][-+]?[0-9]+)?\s*%?\)?")

_PROBABILITY = r"y?prob(a|as|s|abil\w+)?|p|confianza|confidence"
_LOGIT = r"logits?|logodds"
_TRUTH = (
    r"real(es|idad)?|verdad(er[oa]s?)?|y?true|(ground)?truth|gt|actual|observ(ad[oa]s?|ed)"
    r"|gold|oro|esperad[oa]|expected|ytest"
)
# Beside a matrix these name the real axis, but a column may hold an order's code or remarks.
_REFERENCE = r"obs|referenc(ia|e)"
_CLASS = r"clases?|class(es)?|etiquetas?|labels?|targets?|objetivo|outcome|desenlace|diagnostico|y"
_FILLER = r"de|del|la|valor(es)?|values?|ground|patron|standard|estandar|\w|\d+"
# In order of precedence: «prob_pred» is a score, and «clase_predicha» a prediction.
_ROLE_WORDS: dict[HeaderRole, str] = {
    "score": rf"{_PROBABILITY}|{_LOGIT}|punt(uacion|aje|os)\w*|y?scores?|riesgo|risk",
    "prediction": r"y?pred(s|ic\w+)?|pronostic\w+|estima\w+|previst[oa]s?|y?hat|modelo?"
    r"|clasificad\w+|classified|prueba",
    "truth": f"{_TRUTH}|{_REFERENCE}|{_CLASS}",
    "index": r"id|idx|index|indice|unnamed|fila|row|inst|folio|codigo",
}
# Names whose words say nothing one by one. SPSS saves PRE_1 and PGR_1.
_PHRASES = (
    (r"^y (test|val|valid|prueba)$", "ytest"),
    (r"^pre(?= \d+$)", "prob"),
    (r"^pgr(?= \d+$)", "pred"),
    (r"\blog odds\b", "logodds"),
)
_FOLD = r"(k |cv )?fold( id)?|kfold|pliegue|resample"
_MODEL_NAME = r"(nombre (del )?)?(modelo?|algorit(mo|hm)|clasificador|classifier)( name| id)?"
_SPLIT = r"split|(data ?|sub)?set|conjunto|parti[ct]ion"
_UNIT = r"((n|num|numero) )?(de )?(pacientes?|patient|sujeto|subject|participante?|caso|case)"
_SPLIT_WORDS: dict[SplitKind, str] = {
    "test": r"test(ing|eo|set)?|pruebas?|hold ?out|held ?out|eval\w*|oot|extern\w+",
    "validation": r"val|valid\w*|dev|tuning|ajuste|calib\w*",
    "training": r"train\w*|trn?|entren\w+|aprendizaje|learning|deriva[ct]ion"
    r"|desarrollo|development",
}
_SPLIT_FILLER = (
    rf"{_SPLIT}|is|in|for|of|to|the|used?|es|en|de|del|para|el|la|flag|rows?|filas?|data|datos"
    r"|sample|muestra|cohorte?|group|grupo|fold|\w|\d+"
)
_WEIGHT = (
    r"\b((sample|case)?weights?|w|wg?ts?|pesos?|pond(era\w+)?|ipt?w|fexp?|fnlwgt"
    r"|factor (de )?(exp|expansion|elevacion))\b"
)


def clean_cell(cell: str) -> str:
    """Collapse whitespace in `cell`, drop invisible characters and normalize it to NFC."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell.translate(_PLAIN_FORMS))
    return _CONTROL.sub("\ufffd", " ".join(cell.split()))


def format_label(cell: str) -> str:
    """Return the display form of the label in `cell`: integers lose their zero decimals.

    >>> [format_label(cell) for cell in (" Sí ", "1.0", "0,00", "1E+00", "1.10")]
    ['Sí', '1', '0', '1', '1.10']
    """
    text = clean_cell(cell).replace("−", "-")
    if (
        _INTEGER_WITH_DECIMALS.fullmatch(text.lower())
        and (value := float(text.replace(",", "."))).is_integer()
    ):
        return str(int(value))
    return text


def normalize_label(cell: str) -> str:
    """Return the key shared by all spellings of the label in `cell`, or "" if it has none. A
    single letter keeps its case, because «a» and «A» are distinct classes in handwriting
    data.
    """
    key = format_label(cell)
    if key.endswith(".") and key[-2:-1].isalpha():
        key = key[:-1]
    key = key.casefold() if key[1:] else key
    return "sí" if key == "si" else "" if _SPREADSHEET_ERROR.fullmatch(key) else key


def is_numeric_text(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def strip_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def split_words(name: str) -> list[str]:
    """
    >>> split_words("PredicciónB"), split_words("prob_1")
    (['prediccion', 'b'], ['prob', '1'])
    """
    split = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", strip_accents(name[:100]))
    return re.findall(r"[^\W\d_]+|\d+", split.casefold())


def get_polarity(key: str) -> str:
    return "yes" if key in YES else "no" if key in NO else ""


def _split_terms(name: str) -> list[str]:
    text = " ".join(split_words(name))
    for phrase, term in _PHRASES:
        text = re.sub(phrase, term, text)
    return text.split()


def _find_terms(pattern: str, name: str) -> list[str]:
    return [term for term in _split_terms(name) if re.fullmatch(pattern, term)]


def infer_header_role(name: str) -> HeaderRole | None:
    """
    >>> [infer_header_role(name) for name in ("y_true", "Clase predicha", "y_pred_proba", "edad")]
    ['truth', 'prediction', 'score', None]
    """
    terms = _split_terms(name)
    for role, pattern in _ROLE_WORDS.items():
        if any(re.fullmatch(pattern, term) for term in terms):
            return role
    return None


def infer_heading_axis(heading: str) -> Literal["truth", "prediction"] | None:
    """Return the matrix axis that `heading` names. «Clase» or «label» alone names neither.

    >>> [infer_heading_axis(text) for text in ("True:", "glm.pred", "Prueba positiva", "Clase")]
    ['truth', 'prediction', 'prediction', None]
    """
    if _find_terms(_ROLE_WORDS["prediction"], heading):
        return "prediction"
    return "truth" if _find_terms(f"{_TRUTH}|{_REFERENCE}", heading) else None


def find_model_words(name: str) -> list[str]:
    """Return the words of the header `name` that mark it as a score or a prediction."""
    return _find_terms(f"{_ROLE_WORDS['score']}|{_ROLE_WORDS['prediction']}", name)


def has_only_role_words(name: str) -> bool:
    """Whether every word of the header `name` is a role word or a filler. Headers such as
    «CreditScore» or «fumador actual» fail, because they may be features.
    """
    return _find_terms("|".join([*_ROLE_WORDS.values(), _FILLER]), name) == _split_terms(name)


def is_explicit_truth_header(name: str) -> bool:
    """
    >>> [is_explicit_truth_header(n) for n in ("Clase real", "y_test", "label", "fumador actual")]
    [True, True, False, False]
    """
    return (
        infer_header_role(name) == "truth"
        and bool(_find_terms(_TRUTH, name))
        and has_only_role_words(name)
    )


def is_probability_header(name: str) -> bool:
    return bool(_find_terms(_PROBABILITY, name))


def is_percentage_header(name: str) -> bool:
    return "%" in name or bool(_find_terms(r"pct|percent(age)?|porcentaje", name))


def is_logit_header(name: str) -> bool:
    return bool(_find_terms(_LOGIT, name))


def is_fold_header(name: str) -> bool:
    return bool(re.fullmatch(_FOLD, " ".join(split_words(name))))


def is_group_header(name: str) -> bool:
    return is_fold_header(name) or bool(
        re.fullmatch("(sub)?(grupo|group)", " ".join(split_words(name)))
    )


def is_split_header(name: str) -> bool:
    return bool(re.fullmatch(_SPLIT, " ".join(split_words(name))))


def is_model_name_header(name: str) -> bool:
    return bool(re.fullmatch(_MODEL_NAME, " ".join(split_words(name))))


def is_unit_header(name: str) -> bool:
    return bool(re.fullmatch(_UNIT, " ".join(split_words(name))))


def find_split_kind(text: str) -> SplitKind | None:
    """Return the data split that a word of `text`, a cell or a header, names.

    >>> [find_split_kind(text) for text in ("1_Training", "in_test_set", "Validación", "valor")]
    ['training', 'test', 'validation', None]
    """
    words = " ".join(split_words(text))
    kinds = (
        kind for kind, pattern in _SPLIT_WORDS.items() if re.search(rf"\b({pattern})\b", words)
    )
    return next(kinds, None)


def is_bare_split_term(text: str) -> bool:
    """Whether `text` names a data split and nothing else.

    >>> [is_bare_split_term(text) for text in ("in_test_set", "hold-out", "stress_test")]
    [True, True, False]
    """
    rest, count = re.subn(
        rf"\b({'|'.join(_SPLIT_WORDS.values())})\b", "", " ".join(split_words(text))
    )
    return count > 0 and all(re.fullmatch(_SPLIT_FILLER, word) for word in rest.split())


def is_weight_header(name: str) -> bool:
    return bool(re.search(_WEIGHT, " ".join(split_words(name))))


def is_count_header(name: str) -> bool:
    words = set(split_words(name)) - {"num", "numero", "de"}
    return bool(words) and words <= COUNT_HEADERS
