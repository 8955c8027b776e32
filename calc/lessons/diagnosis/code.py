"""SciPy code that reproduces a diagnostic test's metrics and intervals."""

from collections.abc import Mapping
from fractions import Fraction

from calc.lessons.diagnosis.findings import ClinicalEstimate
from calc.metrics.matrix import Matrix
from calc.metrics.values import Missing

_CALLS = {
    "recall": 'proporcion("recall", vp, vp + fn)',
    "specificity": 'proporcion("specificity", vn, vn + fp)',
    "precision": 'proporcion("precision", vp, vp + fp)',
    "npv": 'proporcion("npv", vn, vn + fn)',
    "lr_positive": 'razon("lr_positive", vp, vp + fn, fp, fp + vn)',
    "lr_negative": 'razon("lr_negative", fn, vp + fn, vn, fp + vn)',
}
SNIPPET_NOTE = (
    "Si una razón vale 0 o ∞, SciPy no da uno de sus límites. "
    "La calculadora lo obtiene sumando antes medio caso a cada celda."
)


def build_scipy_snippet(
    matrix: Matrix, estimates: Mapping[str, ClinicalEstimate], level: Fraction, *, exact: bool
) -> str:
    calls = [call for key, call in _CALLS.items() if not isinstance(estimates[key].value, Missing)]
    return f"""\
from scipy.stats import binomtest
from scipy.stats.contingency import relative_risk

vp, fp, fn, vn = {", ".join(map(str, matrix))}
nivel, metodo = {float(level)}, "{"exact" if exact else "wilson"}"

def mostrar(nombre, valor, ic):
    print(nombre, valor)
    print(nombre + "_low", ic.low)
    print(nombre + "_high", ic.high)

def proporcion(nombre, k, n):
    mostrar(nombre, k / n, binomtest(k, n).proportion_ci(nivel, metodo))

def razon(nombre, *recuentos):
    r = relative_risk(*recuentos)
    mostrar(nombre, r.relative_risk, r.confidence_interval(nivel))

{"\n".join(calls)}"""
