import pytest

from calc.parsing.class_names import DEFAULT_CLASS_NAMES, ClassNames
from calc.parsing.score_block import parse_score_block
from calc.text.errors import InputError

ROWS = [("9,5", "2", "0"), ("7", "1", "1"), ("-3", "0", "1")]
CASES = [("7", 0), ("9,5", 1), ("-3", 0), ("7", 1), ("9,5", 1)]


def format_cases(labels, template="{0} {1}"):
    return "\n".join(template.format(score, labels[is_positive]) for score, is_positive in CASES)


@pytest.mark.parametrize("labels", [("0", "1"), ("no", "Sí"), ("-", "+"), ("Sano", "enfermo")])
@pytest.mark.parametrize("template", ["{0} {1}", "{0}\t{1}\r", "{1}\t{0}", "{0};{1}", "{1}: {0}"])
@pytest.mark.parametrize("has_header", [False, True])
def test_case_list_is_grouped_by_score(labels, template, has_header):
    header = template.format("glucosa", "estado") + "\n" if has_header else ""
    block = parse_score_block(header + format_cases(labels, template), DEFAULT_CLASS_NAMES)
    assert (block.rows, block.is_ambiguous) == (ROWS, False)
    assert block.class_names == (labels[::-1] if labels[0] in ("-", "Sano") else ())


def test_csv_case_list_keeps_labels_with_spaces():
    block = parse_score_block("p,y\n0.9,spam\n0.2,no spam", ClassNames("spam", "no spam"))
    assert (block.rows, block.is_ambiguous) == ([("0.9", "1", "0"), ("0.2", "0", "1")], False)


@pytest.mark.parametrize("labels", [("se queda", "se va"), ("1", "2")])
def test_unknown_labels_are_ambiguous_unless_they_are_the_class_names(labels):
    assert parse_score_block(format_cases(labels), DEFAULT_CLASS_NAMES).is_ambiguous
    block = parse_score_block(format_cases(labels), ClassNames(*labels[::-1]))
    assert (block.rows, block.is_ambiguous) == (ROWS, False)


@pytest.mark.parametrize(
    ("header", "is_swapped", "is_ambiguous"),
    [
        ("Puntuación\tPositivos\tNegativos", False, False),
        ("Puntuación\tNegativos\tPositivos", True, False),
        ("Glucosa\tSanos\tEnfermos", True, False),
        ("Puntuación\tDefectuosas\tBuenas", False, False),
        ("Puntuación\tBuenas\tDefectuosas", True, True),
    ],
)
def test_header_never_silently_swaps_the_classes(header, is_swapped, is_ambiguous):
    rows = [(score, b, a) if is_swapped else (score, a, b) for score, a, b in ROWS]
    block = parse_score_block("\n".join([header, *map("\t".join, rows)]), DEFAULT_CLASS_NAMES)
    assert (block.rows, block.is_ambiguous) == (rows if is_ambiguous else ROWS, is_ambiguous)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "ninguna fila"),
        ("0.9\n0.8", "la fila 1 tiene 1"),
        ("0.9\t1\t0\n0.8\t1", "la fila 2 tiene 2"),
        ("0.9 a\n0.8 b\n0.7 c", "hay 3: «a», «b» y «c»"),
        ("0.9\ta\nx1\tb\n0.7\ta", "Caso 2, puntuación"),
        ("0.9\ta\n0.8\t\n0.7\tb", "Al caso 2 le falta su clase"),
        ("Positivos\tNegativos\tEdad\n3\t1\t60", "primera columna"),
        ("0.9 1\n" * 4000, "desde un archivo"),
    ],
    ids=lambda value: value[:20],
)
def test_invalid_block_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_score_block(text, DEFAULT_CLASS_NAMES)
