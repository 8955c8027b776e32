import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calc.parsing.pasted.matrix import parse_pasted_matrix
from calc.text.errors import InputError

COUNTS = ((86, 2, 0), (1, 6, 1), (3, 0, 1))
NAMES = ("legítima", "tarjeta robada", "suplantación")
TABLE = pd.DataFrame(COUNTS, index=NAMES, columns=NAMES)
NUMBERED = pd.DataFrame(COUNTS)


def parse_oriented(text):
    pasted = parse_pasted_matrix(text)
    return pasted.to_class_matrix(pasted.real_in_rows is not False)


def build_crosstab(names, axes=("real", "predicha"), **options):
    pairs = [(names[i], names[j]) for (i, j), n in np.ndenumerate(COUNTS) for _ in range(n)]
    cases = pd.DataFrame(pairs, columns=["real", "predicha"])
    return pd.crosstab(cases[axes[0]], cases[axes[1]], **options)


@pytest.mark.parametrize(
    "text",
    [
        "86,2,0;1,6,1;3,0,1",
        "86, 2, 0; 1, 6, 1; 3, 0, 1;",
        "[86 2 0; 1 6 1; 3 0 1]",
        "86 2 0\n1 6 1\n3 0 1",
        "86\t2\t0\r\n1\t6\t1\r\n3\t0\t1\r\n",
        "\n\t86\t2\t0\t\n\t\t\t\t\n\t1\t6\t1\t\n\t3\t0\t1\t\n",
        "\ufeff86,00;2,00;0,00\n1,00;6,00;1,00\n3,00;0,00;1,00",
        "Matriz de confusión\n86,2,0\n1,6,1\n3,0,1",
        str(np.array(COUNTS)),
        repr(np.array(COUNTS, dtype=np.int32)),
        "Out[3]: " + repr(np.array(COUNTS)),
        str(np.array(COUNTS, dtype=float)),
        str(np.array(COUNTS).tolist()),
    ],
)
def test_bare_counts(text):
    assert parse_pasted_matrix(text).is_bare
    assert parse_oriented(text) == ((), COUNTS)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.to_csv(),
        TABLE.to_csv(sep="\t"),
        TABLE.to_csv(sep=";", index_label="Real \\ Predicha", quoting=1),
        TABLE.to_csv(sep="\t", index=False),
        TABLE.to_csv(sep="\t", header=False),
        "Resultados de marzo\t\t\t\n\n" + TABLE.to_csv(sep="\t"),
        TABLE.iloc[:, [2, 0, 1]].to_csv(sep="\t"),
        TABLE.add_prefix("Predicha: ").add_prefix("Real: ", axis=0).to_csv(sep="\t"),
        TABLE.T.add_prefix("Real: ").add_prefix("Predicha: ", axis=0).to_csv(sep="\t"),
        TABLE.to_string(),
        "| |legítima|tarjeta robada|suplantación|\n|---|--:|--:|--:|\n"
        "|legítima|86|2|0|\n|tarjeta robada|1|6|1|\n|suplantación|3|0|1|",
        "Cuenta\tpredicha\t\t\t\n"
        "real\tlegítima\ttarjeta robada\tsuplantación\tTotal general\n"
        "legítima\t86\t2\t\t88\ntarjeta robada\t1\t6\t1\t8\nsuplantación\t3\t\t1\t4\n"
        "Total general\t90\t8\t2\t100",
    ],
)
def test_counts_with_names(text):
    assert parse_oriented(text) == (NAMES, COUNTS)


@pytest.mark.parametrize(
    "names",
    [("a", "b", "c"), (0, 1, 2), ("clase 1", "clase 2", "clase 3"), ("1 año", "2 años", "3 años")],
)
@pytest.mark.parametrize("margins", [False, True])
@pytest.mark.parametrize("axes", [("real", "predicha"), ("predicha", "real")])
def test_a_printed_crosstab_in_either_orientation(names, margins, axes):
    text = build_crosstab(names, axes, margins=margins, margins_name="Todas").to_string()
    assert parse_pasted_matrix(text).real_in_rows == (axes[0] == "real")
    assert parse_oriented(text) == (tuple(map(str, names)), COUNTS)


@pytest.mark.parametrize(
    "text", [NUMBERED.to_string(), NUMBERED.to_csv(), NUMBERED.to_csv(sep="\t")]
)
def test_classes_named_by_numbers(text):
    assert parse_oriented(text) == (("0", "1", "2"), COUNTS)


def test_caret_prints_predictions_in_rows():
    text = "          Reference\nPrediction  a  b  c\n a 86  1  3\n b  2  6  0\n c  0  1  1"
    assert parse_oriented(text) == (("a", "b", "c"), COUNTS)


# One model in every tool's own shape: 50 and 40 hits, 3 false alarms and 7 misses.
PRINTED = {
    "tidymodels": "          Truth\nPrediction Class1 Class2\n    Class1     50      7\n"
    "    Class2      3     40",
    "caret, selected from its first letter": "Reference\nPrediction no yes\n no 50 7\n yes 3 40",
    "caret, numbered": "          Reference\nPrediction  0  1\n         0 50  7\n         1  3 40"
    "\n\n  Accuracy : 0.9\n  Kappa : 0.79\n\n 'Positive' Class : 0",
    "reprex": "#>    Truth\n#> Prediction no yes\n#>   no  50   7\n#>   yes  3  40",
    "mlr3": "        truth\nresponse no yes\n     no  50   7\n     yes  3  40",
    "R, a bare matrix": "     [,1] [,2]\n[1,]   50    3\n[2,]    7   40",
    "R, a condition": "       real\npred     0  1\n  FALSE 50  7\n  TRUE   3 40",
    "R, names with spaces": "          Reference\nPrediction no compra sí compra\n"
    " no compra        50         7\n sí compra         3        40",
    "R, addmargins": "     real\npred   no yes Sum\n  no   50   7  57\n  yes   3  40  43\n"
    "  Sum  53  47 100",
    "R, write.table": "no\tyes\nno\t50\t3\nyes\t7\t40",
    "randomForest": "Confusion matrix:\n    no yes class.error\nno  50   3  0.05660377\n"
    "yes  7  40  0.14893617",
    "Keras": "tf.Tensor(\n[[50  3]\n [ 7 40]], shape=(2, 2), dtype=int32)",
    "Hugging Face": "{'confusion_matrix': array([[50,  3],\n       [ 7, 40]])}",
    "Spark, dense": "DenseMatrix([[50.,  3.],\n             [ 7., 40.]])",
    "Spark, Scala": "Confusion matrix:\n50.0  3.0   \n7.0   40.0  ",
    "pandas, prefixes": "           Predicted No  Predicted Yes\nActual No            50"
    "              3\nActual Yes            7             40",
    "pandas, numbered prefixes": "        Real 0  Real 1\nPred 0      50       7\n"
    "Pred 1       3      40",
    "pandas, prefixes and totals": "        Real L_1  Real L_0  All\nPred L_0     7    50   57\n"
    "Pred L_1    40     3   43\nAll         47    53  100",
    "pandas, two levels": "           Actual    \n               no yes\nPredicted no    50   7\n"
    "          yes    3  40",
    "pandas, two levels, numbered": "          Actual    \n               0   1\n"
    "Predicted 0   50   7\n          1    3  40",
    "pandas, labels": "True label  no  yes\nPredicted label\nno   50    7\nyes   3   40",
    "Weka, whole output": "=== Summary ===\n\nCorrectly Classified Instances  90  90 %\n\n"
    "=== Confusion Matrix ===\n\n  a  b   <-- classified as\n 50  3 |  a = 0\n  7 40 |  b = 1\n",
    "KNIME": "Churn \\ Prediction (Churn)\t0\t1\n0\t50\t3\n1\t7\t40",
    "Orange, numbered": "\t\tPredicted\t\t\n\t\t0\t1\t∑\nActual\t0\t50\t3\t53\n\t1\t7\t40\t47\n"
    "\t∑\t57\t43\t100",
    "RapidMiner, table": "\ttrue no\ttrue yes\tclass precision\npred. no\t50\t7\t87.72%\n"
    "pred. yes\t3\t40\t93.02%\nclass recall\t94.34%\t85.11%\t",
    "SPSS, classification": "Tabla de clasificación\t\t\t\t\t\n\t\t\tPronosticado\t\t\n"
    "\t\t\tbaja\t\tPorcentaje correcto\n\tObservado\t\tno\tsí\t\nPaso 1\tbaja\tno\t50\t3\t94,3\n"
    "\t\tsí\t7\t40\t85,1\n\tPorcentaje global\t\t\t\t90,0\n"
    "a. El valor de corte es ,500\t\t\t\t\t",
    "Stata": "           |      real\n      pred |    0     1 |   Total\n-----------+------\n"
    "         0 |   50     7 |      57\n         1 |    3    40 |      43\n"
    "     Total |   53    47 |     100",
    "Markdown, bold": "| | **Real: no** | **Real: sí** |\n|---|---|---|\n| **no** | 50 | 7 |\n"
    "| **sí** | 3 | **40** |",
    "arrows": "Real → / Predicho ↓\tno\tsí\nno\t50\t7\nsí\t3\t40",
    "clinical, sides crossed": "\tSano\tEnfermo\nPrueba positiva\t3\t40\nPrueba negativa\t50\t7",
    "caption that names an axis": "Predicciones en las filas\n50\t7\n3\t40",
    "caption that names both axes": "Filas: predicho; columnas: real\n"
    "\tno\tsí\nno\t50\t7\nsí\t3\t40",
    "tags, bare": "TP: 40\tFP: 3\nFN: 7\tTN: 50",
    "tags, spaced": "VN = 50  FP = 3\nFN = 7  VP = 40",
    "tags, off the diagonal": "3 (FP)\t40 (VP)\n50 (VN)\t7 (FN)",
    "percentages in the cells": "Real\tno\tsí\nno\t50 (94,3 %)\t3 (5,7 %)\n"
    "sí\t7 (14,9 %)\t40 (85,1 %)",
    "unnamed totals": "50\t3\t53\n7\t40\t47\n57\t43\t100",
    "column of totals": "Real\tno\tsí\tSoporte\nno\t50\t3\t53\nsí\t7\t40\t47",
    "row of totals": "Real\tno\tsí\nno\t50\t3\nsí\t7\t40\nAvisos\t57\t43",
    "totals named in two words": "real    no  yes  Row Total\nno   50  3  53\nyes  7  40  47\n"
    "Column Total  57  43  100",
    "rates under any name": "Real\tno\tsí\tBien\nno\t50\t3\t0,94\nsí\t7\t40\t0,85\n"
    "Fiable\t0,88\t0,93\t",
    "box drawing": "┌──────┬────┬────┐\n│ real ┆ no ┆ sí │\n╞══════╪════╪════╡\n"
    "│ no   ┆ 50 ┆ 3  │\n"
    "│ sí   ┆ 7  ┆ 40 │\n└──────┴────┴────┘",
    "LaTeX, booktabs": r"""\begin{table}[h] \centering \caption{Matriz del modelo 2}
        \begin{tabular}{@{}llcc@{}} \toprule
        & & \multicolumn{2}{c}{\textbf{Real}} \\ \cmidrule(lr){3-4}
        & & no & sí \\ \midrule % 100 casos
        \multirow{2}{*}{Predicho} & no & $50$ & 7 \\
        & sí & 3 & \cellcolor{gray!20}\textbf{40} \\ \bottomrule
        \end{tabular} \end{table}""",
    "H2O, Python": "Confusion Matrix: Row labels: Actual class; Column labels: Predicted class\n"
    "       no    yes    Error    Rate\nno     50.0  3.0    0.0566   (3.0/53.0)\n"
    "yes    7.0   40.0   0.1489   (7.0/47.0)\nTotal  57.0  43.0   0.1      (10.0/100.0)",
    "gmodels, whole output": "   Cell Contents\n|-----------|\n|         N |\n|-----------|\n \n"
    "Total Observations in Table:  100 \n \n     | real \npred |  no | yes | Row Total | \n"
    "  no |  50 |   7 |  57 | \n     | 12.964 | 14.619 |  | \n     | 0.877 | 0.123 | 0.570 | \n"
    " yes |   3 |  40 |  43 | \n     | 17.185 | 19.379 |  | \n     | 0.070 | 0.930 | 0.430 | \n"
    "Column Total | 53 | 47 | 100 | \n",
    "Stata, row percentages": "      |   pred\n real |     0      1 |  Total\n"
    "    0 |    50      3 |     53\n      | 94.34   5.66 | 100.00\n"
    "    1 |     7     40 |     47\n      | 14.89  85.11 | 100.00\n"
    "Total |    57     43 |    100\n      | 57.00  43.00 | 100.00",
    "SPSS, row percentages": "\t\t\tpredicho\t\tTotal\n\t\t\tno\tsí\t\n"
    "real\tno\tRecuento\t50\t3\t53\n\t\t% dentro de real\t94,3%\t5,7%\t100,0%\n"
    "\tsí\tRecuento\t7\t40\t47\n\t\t% dentro de real\t14,9%\t85,1%\t100,0%\n"
    "Total\t\tRecuento\t57\t43\t100\n\t\t% dentro de real\t57,0%\t43,0%\t100,0%",
}
WITHOUT_AXIS_TITLES = ("R, write.table", "randomForest")


@pytest.mark.parametrize("tool", PRINTED)
def test_other_tools_formats(tool):
    pasted = parse_pasted_matrix(PRINTED[tool])
    assert (pasted.real_in_rows is None and not pasted.is_bare) == (tool in WITHOUT_AXIS_TITLES)
    assert parse_oriented(PRINTED[tool]).counts in (((50, 3), (7, 40)), ((40, 7), (3, 50)))


@pytest.mark.parametrize(
    "text",
    [
        "     grupo\nknn   no yes\n  no  50   7\n  yes  3  40",
        "col_0  0   1\nrow_0\n0  50  7\n1  3  40",
        "|label_prediction|0.0|1.0|\n|0.0|50|7|\n|1.0|3|40|",
        "Real vs predicho\tno\tsí\nno\t50\t7\nsí\t3\t40",
        "Modelo 2\tno\tsí\nno\t50\t7\nsí\t3\t40",
        "Predicciones\n50\t7\n3\t40",
        "\tno\tsí\nno\t50\t7\nsí\t3\t40",
        "        Biopsia +  Biopsia -  Suma\nEco +  50  7  57\nEco -  3  40  43\nSuma  53  47  100",
        "\tSano\tEnfermo\nNegativo\t50\t7\nPositivo\t3\t40",
        "\tReal\t\nObservado\tno\tsí\nno\t50\t7\nsí\t3\t40",
        "        0  1\n  FALSE 50  7\n  TRUE   3 40",
        "Cuenta\tEtiquetas de columna\t\nEtiquetas de fila\tno\tsí\nno\t50\t7\nsí\t3\t40",
    ],
)
def test_ambiguous_headers_give_no_orientation(text):
    pasted = parse_pasted_matrix(text)
    assert not pasted.is_bare
    assert (pasted.real_in_rows, pasted.to_class_matrix(False).counts) == (None, ((50, 3), (7, 40)))


@pytest.mark.parametrize(
    "names", [("True", "False"), ("real", "falsa"), ("AML", "ALL"), ("Real A", "Real B")]
)
def test_class_named_like_an_axis_is_not_a_title(names):
    table = pd.DataFrame([[50, 3], [7, 40]], index=names, columns=names)
    for text in (table.to_string(), table.to_csv()):
        assert parse_oriented(text) == (names, ((50, 3), (7, 40)))


@pytest.mark.parametrize("text", ["1,200 300\n1,400 500", "1.200\t300\n1 400\t500"])
def test_thousands_do_not_split_cells(text):
    assert parse_oriented(text).counts == ((1200, 300), (1400, 500))


def test_numpy_wraps_the_rows_of_the_largest_matrix():
    counts = np.random.default_rng(0).integers(0, 10**15, (20, 20))
    assert np.array_equal(parse_oriented(str(counts)).counts, counts)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("86,2,0;1,6;3,0,1", "La fila 2 tiene 2 valores y la fila 1 tiene 3"),
        ("86 2\n1 6 1\n3 0 1", "La fila 1 tiene 2 valores"),
        ("86,2,0;1,6,1", "Falta la fila 3"),
        ("86,2;1,6;3,0", "Sobra la fila 3"),
        ("86,2,0;1,x,1;3,0,1", "Fila 2, columna 2: «x»"),
        ("8o,2,0;1,6,1;3,0,1", "Fila 1, columna 1: «8o»"),
        ("86\t2\n-1\t6", "Fila 2, columna 1: .* negativo"),
        ("86\t\n1\t6", "Fila 1, columna 2: .* vacía"),
        ("[[0.98 0.02]\n [0.33 0.67]]", "sin normalizar"),
        ("[[1 2 ... 3]\n [4 5 ... 6]]", "abreviada"),
        ("[[1 2]\n [3 4]", "corchete"),
        ("[[[1 2] [3 4]] [[1 2] [3 4]]]", "más de una matriz"),
        ("1 0 1\n0 1 1\n1 1 2", "totales"),
        (",a,b,N\na,50,3,53\nb,7,41,47\nN,57,43,100", "La fila 2 no suma"),
        (",pred a,pred b\na,5 (VP),3 (FP)\nb,7 (FN),4 (VN)", "contradicen"),
        ("5 VP,3 VN\n7 FP,4 FN", "celdas opuestas"),
        (",a,b,Total\na,1,2,3\nb,3,4,8", "La fila 2 no suma"),
        (",a,c\na,1,2\nb,3,4", "«b», en la fila 2, no tiene columna"),
        (",a,b\na,1,2\na,3,4", "«a», en la fila 2, está repetida"),
        (str(np.eye(21, dtype=int)), "de 2 a 20 clases"),
        ("[[1 2] [3 4]]\n\n[[1 2] [3 4]]", "más de una matriz"),
        ("  a b\na 1 2\nb 3 4\n\n  a b\na 5 6\nb 7 8", "más de una matriz"),
        ("1 2 3 4\n5 6 7 8\n\n1 2\n3 4", "La fila 3 tiene 2 valores"),
        ("|label|prediction|count|\n|0|0|50|\n|1|1|40|\n|1|0|7|", "lista de recuentos"),
        ("pred  0  2\nreal\n0  5  1\n1  2  2\n2  0  7", "Sobra la fila 3"),
        ("hola", "ninguna fila"),
        ("1 " * 20_000, "demasiado texto"),
    ],
    ids=lambda value: value[:30],
)
def test_error_message_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        parse_pasted_matrix(text)


@given(
    st.lists(
        st.sampled_from(
            [
                *'01a\t\n ,;|[]"&()',
                "\\\\",
                "0.5",
                "VP FP FN VN",
                "Total",
                "real",
                "pred 1",
                "%",
                "\r",
                "\0",
            ]
        )
    ).map("".join)
)
def test_any_text_gives_a_square_matrix_or_a_message(text):
    try:
        labels, counts = parse_pasted_matrix(text).to_class_matrix(True)
    except InputError:
        return
    assert {len(row) for row in counts} == {len(counts)}
    assert len(labels) in (0, len(counts))
