"""Wilson's interval for a recall, and whether it supports a claim."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from calc.exercises.exercise import (
    ERRORS_ANCHOR,
    ChoiceOption,
    ChoiceQuestion,
    Exercise,
    IntermediateStep,
    Mistake,
    NumericQuestion,
    RandomGenerator,
    Topic,
    VariantEntry,
    build_bindings,
    build_text,
)
from calc.exercises.scenarios import SCENARIOS, select_scenario_key
from calc.metrics.expression import Expression, Root, Square, Symbol

_SAMPLE_MULTIPLIER = 10
_Z = Fraction(196, 100)
K, N, Z = Symbol("k", "k"), Symbol("n", "n"), Symbol("z", "z")
_PROPORTION = IntermediateStep("share", "p", K / N)


def _build_wilson_steps(
    successes: Expression, trials: Expression
) -> tuple[IntermediateStep, IntermediateStep]:
    denominator = trials + Square(Z)
    spread = Root(successes * (trials - successes) / trials + Square(Z) / 4)
    return IntermediateStep("c", "c", (successes + Square(Z) / 2) / denominator), IntermediateStep(
        "r", "r", Z / denominator * spread
    )


_CENTRE, _RADIUS = _build_wilson_steps(K, N)
_STANDARD_ERROR = Root(_PROPORTION * (1 - _PROPORTION) / N)
# The textbook form: (p + z²/2n ± z·√(p(1 − p)/n + z²/4n²)) / (1 + z²/n).
_SHIFTED = IntermediateStep("shifted", "a", _PROPORTION + Square(Z) / (2 * N))
_MARGIN = IntermediateStep(
    "margin", "b", Z * Root(_PROPORTION * (1 - _PROPORTION) / N + Square(Z) / (4 * Square(N)))
)
_SCALE = IntermediateStep("scale", "d", 1 + Square(Z) / N)
_TOTAL = Symbol("everyone", "N")


@cache
def _build_limit_question(is_upper: bool, has_total: bool) -> NumericQuestion:
    def build_limit(centre: Expression, radius: Expression) -> Expression:
        return centre + radius if is_upper else centre - radius

    mistakes = [
        Mistake(
            build_limit(_PROPORTION, Z * _STANDARD_ERROR),
            "el intervalo de Wald",
            "La fórmula rápida falla con pocos casos o cerca de 0 y de 1. Usa la de Wilson.",
            ERRORS_ANCHOR,
        ),
        Mistake(
            build_limit(_PROPORTION, _RADIUS),
            "centrar el intervalo en k/n",
            "El centro de Wilson, c, se corre un poco hacia un medio.",
        ),
        Mistake(
            build_limit(_CENTRE, _RADIUS / Z),
            "olvidar z en el radio",
            "Sin z, el margen se queda en poco más de la mitad.",
        ),
        Mistake(
            _CENTRE - _RADIUS if is_upper else _CENTRE + _RADIUS,
            "el otro límite",
            "El inferior es c − r, y el superior, c + r.",
        ),
    ]
    if has_total:
        formula = build_limit(*_build_wilson_steps(_PROPORTION * _TOTAL, _TOTAL))
        mistakes.insert(
            1,
            Mistake(
                formula,
                "tomar por n todos los casos",
                "La sensibilidad solo se apoya en los positivos reales.",
                ERRORS_ANCHOR,
            ),
        )
    name = "superior" if is_upper else "inferior"
    routes = (
        build_limit(_SHIFTED, _MARGIN) / _SCALE,
        build_limit(
            IntermediateStep("c", "c", _SHIFTED / _SCALE),
            IntermediateStep("r", "r", _MARGIN / _SCALE),
        ),
    )
    limit = build_limit(_CENTRE, _RADIUS)
    return NumericQuestion(name, f"Límite {name}", limit, tuple(mistakes), standard_routes=routes)


def _compute_limits(successes: int, trials: int) -> tuple[float, float]:
    centre, radius = (
        float(step.evaluate({"k": successes, "n": trials, "z": _Z})) for step in (_CENTRE, _RADIUS)
    )
    return centre - radius, centre + radius


def _build_choice_question(
    question_id: str, label: str, prompt: str, successes: int, trials: int, claim: Fraction
) -> ChoiceQuestion:
    low, high = _compute_limits(successes, trials)
    correct_key = "si" if low > claim else "falso" if high < claim else "no_bastan"
    interval_positions = {
        "si": "queda entero por encima del",
        "no_bastan": "tiene valores a los dos lados del",
        "falso": "queda entero por debajo del",
    }
    labels = {"si": "Sí", "no_bastan": "No bastan para saberlo", "falso": "No, lo desmienten"}

    def build_option(key: str) -> ChoiceOption:
        text = "El intervalo {found} {claim:%}."
        if key != correct_key:
            text = (
                "Eso se dice cuando el intervalo {needed} {claim:%}, y no es el caso. Mira sus "
                "límites, no solo k/n."
            )
        return ChoiceOption(
            key,
            labels[key],
            build_text(
                text,
                found=interval_positions[correct_key],
                needed=interval_positions[key],
                claim=claim,
            ),
        )

    return ChoiceQuestion(question_id, label, prompt, tuple(map(build_option, labels)), correct_key)


def _build_exercise(key: str, numbers: Sequence[int]) -> Exercise:
    """`numbers` is TP, the positives, the negatives (0 if not stated) and the claimed recall in
    hundredths.
    """
    scenario, (successes, trials, negatives, hundredths) = SCENARIOS[key], numbers
    claim = Fraction(hundredths, 100)
    statement = build_text(
        "{opening} En el ensayo hay {cases} {positives}{others}. De los {cases} casos positivos, "
        "{tool} detecta {hits}. Se anuncia «una sensibilidad superior al {claim:%}». Calcula el "
        "intervalo de Wilson de la sensibilidad al 95\u202f% (z\u00a0=\u00a0{z}).",
        opening=scenario.introduction,
        cases=trials,
        positives=scenario.positive_noun,
        others=f" y {negatives} {scenario.negative_noun}" if negatives else "",
        tool=scenario.classifier_noun,
        hits=successes,
        claim=claim,
        z=_Z,
    )
    scaled_counts = _SAMPLE_MULTIPLIER * successes, _SAMPLE_MULTIPLIER * trials
    questions = (
        _build_limit_question(False, bool(negatives)),
        _build_limit_question(True, bool(negatives)),
        _build_choice_question(
            "anuncio", "Anuncio", "¿Respaldan los datos el anuncio?", successes, trials, claim
        ),
        _build_choice_question(
            "mas_casos",
            "Con más casos",
            f"¿Y si detectara {scaled_counts[0]} de {scaled_counts[1]}?",
            *scaled_counts,
            claim,
        ),
    )
    bindings = build_bindings(k=successes, n=trials, z=_Z, everyone=trials + negatives)
    link = ("vp", str(successes)), ("fp", ""), ("fn", str(trials - successes)), ("vn", "")
    return Exercise("intervalos/", scenario.title, statement, bindings, questions, link)


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    trials, claim = rng.randint(14, 60), rng.randrange(60, 100, 5)
    successes = round(trials * rng.uniform(0.68, 0.95))
    limits = (
        *_compute_limits(successes, trials),
        *_compute_limits(_SAMPLE_MULTIPLIER * successes, _SAMPLE_MULTIPLIER * trials),
    )
    # No choice may depend on how a limit is rounded.
    if min(abs(limit - claim / 100) for limit in limits) < 0.01:
        return None
    return select_scenario_key(index + 2), (successes, trials, rng.randrange(100, 500, 20), claim)


_ENTRIES = """
M26,33,220,95 Q35,46,160,70 C50,53,440,80 P45,59,140,70 F46,57,160,85 S28,36,220,90 M39,49,420,95
Q27,30,440,60 C12,14,340,65 P50,59,300,60 F25,29,140,85 S19,26,180,75 M34,48,300,95 Q33,46,440,95
C45,48,480,75 P39,49,480,80 F32,38,280,85 S13,16,140,80 M52,57,120,70 Q17,19,420,90 C48,57,380,90
P32,45,480,85 F26,35,260,75 S16,21,200,75 M32,35,160,90 Q14,15,200,75 C48,59,120,65 P47,57,480,60
F14,20,140,80 S43,55,200,80 M12,17,160,95 Q43,58,320,90 C43,50,220,70 P15,17,300,70 F33,47,380,80
S43,50,340,80 M33,43,120,65 Q47,54,340,70 C42,58,240,85 P42,54,460,95 F32,40,460,60 S29,40,140,60
M24,30,400,70 Q45,49,400,60 C31,34,120,80 P33,40,140,75 F57,60,340,70 S44,57,220,90 M13,14,420,60
Q39,53,480,65 C50,55,260,75 P38,42,180,65 F21,31,220,60 S34,37,480,60 M48,55,380,95 Q42,54,440,90
C23,32,260,60 P18,23,440,80 F16,22,240,80 S12,17,420,80 M28,35,160,80 Q40,49,300,95 C15,21,400,95
P53,57,460,70 F27,38,140,65 S11,14,420,65 M41,51,320,75 Q23,28,200,80 C32,41,140,75 P54,58,380,60
F29,39,120,80 S22,23,400,65 M35,41,300,95 Q38,45,220,95 C28,34,260,60 P47,52,460,70 F22,32,140,95
S33,47,180,60 M11,16,380,80 Q31,35,380,70 C34,37,420,90 P14,16,420,65 F46,52,220,65 S29,32,400,90
M35,38,100,75 Q49,56,280,60 C42,45,280,80 P36,40,120,90 F32,44,480,90 S51,59,180,65 M25,36,380,90
Q16,23,480,60 C16,22,440,85 P40,55,400,85 F18,21,380,60 S45,53,480,85 M30,32,340,70 Q23,26,380,60
C30,37,140,75 P13,16,100,60 F35,47,420,75 S17,21,460,70 M38,41,360,65 Q26,36,220,80 C36,49,140,85
P14,20,180,80 F17,22,240,75 S36,40,480,60 M14,18,440,70 Q23,33,380,85 C46,54,420,85 P32,40,320,85
F23,32,200,95 S14,20,480,80 M52,58,380,70 Q35,39,360,70 C27,35,140,70 P33,44,380,75 F17,21,180,80
S29,41,400,95 M21,28,100,90 Q19,21,120,80 C11,14,460,80 P47,59,260,90 F33,36,220,80 S25,30,160,80
M43,47,200,75 Q16,18,280,90 C44,54,360,75 P25,32,180,95 F21,24,340,65 S28,39,280,95 M22,27,420,95
Q29,34,120,95 C30,42,400,80 P12,17,400,75 F35,39,140,60 S49,57,340,65 M10,14,480,85 Q13,14,280,80
C37,50,360,80 P34,43,300,85 F29,40,180,90 S34,47,200,85 M38,42,340,85 Q32,41,240,95 C47,51,120,60
P26,28,320,65 F29,33,420,65 S25,32,120,85 M39,45,220,80 Q24,35,120,80 C16,24,100,85 P20,22,240,65
F20,28,480,95 S18,20,300,65 M44,48,260,95 Q11,15,140,60 C20,27,220,85 P23,30,340,80 F23,30,240,95
S15,16,140,80 M11,14,380,95 Q31,43,140,95 C26,29,180,65 P15,18,340,90 F12,16,240,70 S21,22,300,80
M34,41,280,65 Q35,42,260,95 C21,31,480,75 P43,59,360,65 F22,29,100,75 S44,48,160,90 M27,38,460,80
Q28,37,200,95 C18,22,300,60 P33,37,340,60 F19,23,140,70 S20,22,400,75 M37,50,180,75 Q43,51,160,70
C44,53,320,60 P34,45,240,95 F42,49,400,70 S38,44,140,85 M25,30,220,70 Q27,34,120,80 C42,56,200,75
P26,33,440,60 F13,14,300,75 S47,60,360,90 M27,30,460,95 Q44,52,380,65 C50,59,120,70 P27,30,340,85
F12,15,320,60 S32,36,340,70 M31,35,340,80 Q45,48,120,80
"""

TOPIC = Topic(_build_exercise, _sample_entry, "S18,20,0,80", _ENTRIES.split())
