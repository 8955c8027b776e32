"""Precision, recall, F1 and accuracy, from a matrix or from a word problem that determines one."""

from collections.abc import Sequence

from calc.exercises.exercise import Exercise, RandomGenerator, Topic, VariantEntry
from calc.exercises.matrix_exercise import build_matrix_exercise
from calc.exercises.scenarios import SCENARIOS, select_scenario_key
from calc.metrics.matrix import Matrix

_AS_MATRIX, _BY_TOTALS, _BY_ERRORS = "mte"
# Per scenario: the template that states totals, and the one that states errors.
_STORY_TEMPLATES = {
    "F": (
        "Hay {real} pagos fraudulentos. El detector bloquea {flagged} pagos, "
        "y {tp} de ellos son fraudes.",
        "El detector bloquea {flagged} pagos, pero {fp} de ellos son legítimos. "
        "Además, deja pasar {fn} fraudes.",
    ),
    "S": (
        "Hay {real} personas enfermas. La prueba da {flagged} resultados positivos, "
        "y {tp} de ellos se confirman.",
        "La prueba da positivo en {flagged} personas, pero {fp} de ellas están sanas. "
        "Además, da negativo en {fn} personas enfermas.",
    ),
    "M": (
        "Hay {real} mensajes basura. El filtro aparta {flagged} mensajes, "
        "y {tp} de ellos son basura.",
        "El filtro aparta {flagged} mensajes, pero {fp} de ellos eran correo deseado. "
        "Además, {fn} mensajes basura llegan a la bandeja de entrada.",
    ),
    "Q": (
        "Hay {real} piezas defectuosas. La cámara rechaza {flagged} piezas, "
        "y {tp} de ellas tienen un defecto.",
        "La cámara rechaza {flagged} piezas, pero {fp} de ellas están bien. "
        "Además, da por buenas {fn} piezas defectuosas.",
    ),
    "C": (
        "Al final se van {real} clientes. El modelo había señalado a {flagged} clientes, "
        "y {tp} de ellos se van.",
        "El modelo señala a {flagged} clientes, pero {fp} de ellos se quedan. "
        "Además, se van {fn} clientes a los que no había señalado.",
    ),
    "P": (
        "Hay {real} plantas con plaga. La aplicación señala {flagged} plantas, "
        "y {tp} de ellas la tienen.",
        "La aplicación señala {flagged} plantas, pero {fp} de ellas están sanas. "
        "Además, pasa por alto {fn} plantas con plaga.",
    ),
}
_TOTALS = (150, 200, 240, 250, 300, 360, 400, 450, 500, 600, 750, 800, 900)
# Plausible ranges of prevalence, recall and precision per scenario.
_PLAUSIBLE_RANGES = {
    "F": ((0.04, 0.15), (0.45, 0.92), (0.30, 0.92)),
    "S": ((0.04, 0.20), (0.72, 0.96), (0.22, 0.70)),
    "M": ((0.20, 0.55), (0.55, 0.82), (0.84, 0.98)),
    "Q": ((0.05, 0.20), (0.55, 0.96), (0.40, 0.94)),
    "C": ((0.12, 0.32), (0.30, 0.85), (0.35, 0.88)),
    "P": ((0.10, 0.40), (0.45, 0.95), (0.45, 0.95)),
}
# The cycle of (statement format, whether TN is known) that variants follow.
_STATEMENT_FORMATS = (
    (_AS_MATRIX, True),
    (_BY_TOTALS, True),
    (_AS_MATRIX, False),
    (_BY_ERRORS, True),
    (_AS_MATRIX, True),
    (_BY_TOTALS, False),
    (_BY_ERRORS, True),
)


def _build_story(
    key: str, statement_format: str, counts: Sequence[int]
) -> tuple[str, tuple[str, ...]]:
    """Return the word problem's text and the derivation of each count."""
    (by_totals, by_errors), cases = _STORY_TEMPLATES[key], SCENARIOS[key].case_noun
    tp, fp, fn, *tn = counts
    actual_positives, predicted_positives, total = tp + fn, tp + fp, sum(counts)
    if statement_format == _BY_TOTALS:
        facts = by_totals.format(real=actual_positives, flagged=predicted_positives, tp=tp)
        derivation = (
            f"VP = {tp}, los avisos ciertos.",
            f"FP = {predicted_positives} − {tp} = {fp}, los demás avisos.",
            f"FN = {actual_positives} − {tp} = {fn}, los demás positivos reales.",
        )
    else:
        facts = by_errors.format(flagged=predicted_positives, fp=fp, fn=fn)
        derivation = (
            f"FP = {fp}, los avisos falsos.",
            f"VP = {predicted_positives} − {fp} = {tp}, los demás avisos.",
            f"FN = {fn}, los positivos que se escapan.",
        )
    if not tn:
        tn_derivation = "VN no se puede deducir sin el total."
        return f"{facts} No consta el número total de {cases}.", (*derivation, tn_derivation)
    tn_derivation = f"VN = {total} − {tp} − {fp} − {fn} = {tn[0]}, los casos que quedan."
    return f"Se estudian {total} {cases} en total. {facts}", (*derivation, tn_derivation)


def _build_exercise(key: str, counts: Sequence[int]) -> Exercise:
    """`key` is the scenario and the statement format. `counts` is TP, FP, FN and, optionally,
    TN.
    """
    scenario, statement_format = SCENARIOS[key[0]], key[1]
    tp, fp, fn, *tn = counts
    derivation: tuple[str, ...] = ()
    if statement_format == _AS_MATRIX:
        facts = "Obtiene esta matriz." if tn else "Obtiene esta matriz, en la que no consta VN."
    else:
        facts, derivation = _build_story(key[0], statement_format, counts)
    statement = f"{scenario.introduction} {facts} La clase positiva es «{scenario.classes[0]}»."
    matrix = Matrix(tp, fp, fn, tn[0] if tn else None)
    return build_matrix_exercise(matrix, scenario.title, statement, scenario.classes, derivation)


def _sample_entry(rng: RandomGenerator, index: int) -> VariantEntry | None:
    scenario_key, (statement_format, has_tn) = (
        select_scenario_key(index),
        _STATEMENT_FORMATS[index % len(_STATEMENT_FORMATS)],
    )
    total = rng.choice(_TOTALS)
    prevalence, recall, precision = (rng.uniform(*span) for span in _PLAUSIBLE_RANGES[scenario_key])
    actual_positives = round(total * prevalence)
    tp = round(actual_positives * recall)
    fp = round(tp / precision) - tp
    counts = tp, fp, actual_positives - tp, total - actual_positives - fp
    # Counts of at least 2 keep every noun plural.
    return (scenario_key + statement_format, counts[: 3 + has_tn]) if min(counts) >= 2 else None


_ENTRIES = """
Fm31,40,5,374 St42,126,8,274 Mm150,7,110 Qe115,172,24,489 Cm62,22,67,299 Pt91,74,9 Fe54,67,24,655
Sm30,49,5,516 Mt49,5,34,162 Qm51,74,15 Ce33,28,7,172 Pm53,5,62,280 Ft97,156,17 Se49,75,12,614
Mm124,11,67,248 Qt48,63,8,781 Cm87,100,38 Pe40,29,2,129 Fm30,58,6,206 St58,33,6 Me44,4,25,77
Qm53,64,19,464 Ct137,153,38,422 Pm22,4,23 Fe95,72,21,612 Sm35,45,11,509 Mt43,5,28 Qe72,41,6,281
Cm36,6,28,290 Pt110,8,94,688 Fm30,32,7 Se74,154,15,557 Mm70,10,56,164 Qt27,26,8 Ce57,22,90,431
Pm94,85,24,197 Ft17,14,4,205 Sm96,64,11 Me133,14,82,371 Qm58,36,3,303 Ct22,37,10 Pe12,2,13,173
Fm36,30,5,329 St45,60,12,183 Mm164,10,121 Qe24,26,2,98 Cm18,6,35,181 Pt26,9,31 Fe11,15,6,268
Sm58,119,8,265 Mt99,12,58,191 Qm74,93,14 Ce54,58,18,120 Pm206,227,71,296 Ft9,3,10 Se116,84,12,538
Mm52,4,40,144 Qt28,31,11,180 Cm16,7,25 Pe153,12,89,646 Fm57,100,12,331 St60,80,17 Me193,21,130,556
Qm36,4,22,738 Ct64,29,86,571 Pm85,79,11 Fe49,72,24,655 Sm31,28,3,178 Mt203,16,120 Qe28,35,4,173
Cm45,10,43,502 Pt43,6,33,668 Fm73,67,11 Se36,31,7,286 Mm47,5,27,121 Qt62,85,17 Ce24,30,11,135
Pm74,6,83,237 Ft34,38,9,219 Sm29,63,4 Me103,15,73,259 Qm18,27,3,352 Ct91,103,34 Pe87,83,27,103
Fm22,17,5,156 St52,127,11,170 Mm122,15,79 Qe32,26,8,384 Cm51,18,57,374 Pt71,68,8 Fe21,41,9,179
Sm49,58,15,378 Mt220,24,138,518 Qm36,46,13 Ce77,65,16,442 Pm66,11,51,172 Ft83,142,31 Se22,12,2,464
Mm53,4,35,208 Qt106,124,7,663 Cm28,23,57 Pe269,238,50,343 Fm58,84,6,452 St33,44,8 Me50,7,39,144
Qm66,11,46,477 Ct189,254,46,311 Pm45,3,32 Fe42,89,38,631 Sm24,68,5,153 Mt117,17,77 Qe37,7,27,529
Cm172,295,78,355 Pt85,12,87,416 Fm32,71,25 Se40,67,7,636 Mm132,21,91,356 Qt59,68,10 Ce15,4,25,196
Pm24,2,23,101 Ft17,22,5,106 Sm63,69,11 Me38,3,25,134 Qm76,91,7,326 Ct36,7,71 Pe119,82,10,239
Fm5,2,6,237 St14,11,3,212 Mm79,9,63 Qe37,47,18,398 Cm11,4,13,122 Pt147,10,102 Fe20,29,6,545
Sm86,72,6,586 Mt165,18,98,469 Qm92,128,44 Ce137,214,49,400 Pm41,37,11,211 Ft17,16,5 Se62,43,3,292
Mm88,11,70,231 Qt142,192,11,555 Cm18,8,23 Pe162,15,119,604 Fm53,113,39,595 St30,42,9 Me85,6,51,358
Qm60,36,3,301 Ct19,6,34,341 Pm26,12,31 Fe29,60,4,147 Sm58,131,9,552 Mt163,9,82 Qe18,14,3,165
Cm107,47,157,589 Pt97,70,17,566 Fm28,51,6 Se57,130,19,244 Mm173,30,122,475 Qt23,27,4 Ce16,6,34,194
Pm54,47,4,135 Ft45,80,17,458 Sm41,59,5 Me117,14,69,250 Qm30,43,12,365 Ct47,13,80 Pe199,16,122,563
Fm39,56,8,497 St147,84,13,556 Mm98,13,74 Qe36,43,16,205 Cm135,246,45,324 Pt93,103,6 Fe43,88,26,443
Sm57,81,17,445 Mt57,10,43,140 Qm30,20,5 Ce63,55,13,169 Pm48,7,33,152 Ft53,9,46 Se44,48,4,154
Mm63,4,49,334 Qt23,33,5,299 Cm16,3,18 Pe215,230,53,302 Fm46,55,11,688 St11,22,3 Me153,13,80,354
Qm28,40,12,120 Ct20,5,27,198 Pm129,89,20 Fe42,6,32,520 Sm48,136,11,165 Mt137,12,100 Qe14,2,9,335
Cm51,26,74,249 Pt148,13,79,560 Fm30,38,3 Se38,55,3,154 Mm145,25,100,330 Qt27,35,14 Ce73,106,18,203
Pm77,67,17,89 Ft30,68,5,297 Sm37,77,5 Me36,2,25,187 Qm19,14,2,215 Ct118,144,43 Pe42,16,48,344
Fm14,25,6,105 St51,115,18,216 Mm58,2,37 Qe69,40,7,684 Cm86,93,25,196 Pt58,42,10 Fe55,116,8,421
Sm57,101,18,624 Mt77,6,48,269 Qm137,133,14 Ce33,5,29,133 Pm24,5,18,153 Ft25,54,8 Se48,82,4,466
Mm67,3,35,345 Qt19,2,15,324 Cm36,18,56 Pe14,9,2,125 Fm62,142,10,686 St32,44,10 Me128,10,88,274
Qm105,135,15,545 Ct76,26,84,714 Pm106,98,30 Fe19,38,14,729 Sm28,72,9,91 Mt150,7,79 Qe39,56,10,295
Cm138,184,46,232 Pt36,11,42,311 Fm22,33,4 Se120,361,25,244 Mm156,11,113,470 Qt33,47,5 Ce59,19,76,646
Pm29,20,2,99 Ft16,4,13,167 Sm119,287,17 Me84,9,53,214 Qm72,8,44,676 Ct44,21,76 Pe65,53,15,367
Fm38,7,27,428 St19,41,7,383 Mm51,5,33 Qe87,124,11,378 Cm28,5,22,245 Pt129,85,17 Fe15,5,19,211
Sm96,49,6,449 Mt51,4,29,166 Qm83,50,9 Ce30,44,9,67 Pm41,8,42,149 Ft25,7,24 Se34,24,6,436
Mm78,13,56,213 Qt16,2,11,271 Cm49,12,101 Pe114,109,10,167 Fm27,54,4,275 St31,32,8 Me84,7,54,355
Qm37,46,3,274 Ct11,6,18,165 Pm56,8,38 Fe19,44,6,331 Sm7,19,2,122 Mt102,4,71 Qe64,76,6,354
Cm81,35,107,527 Pt67,79,18,636 Fm31,69,10 Se102,195,18,585 Mm175,26,142,557 Qt38,26,5 Ce28,7,35,290
Pm53,48,4,135 Ft16,35,5,194 Sm100,265,23 Me67,7,45,131 Qm45,60,3,342 Ct23,9,43 Pe29,33,9,229
Fm14,18,3,325 St48,127,13,262 Mm112,10,69 Qe99,137,7,507 Cm39,11,53,297 Pt15,2,17 Fe13,18,3,206
Sm76,62,7,455 Mt51,7,35,107 Qm65,56,5 Ce38,17,69,236 Pm64,74,6,256 Ft24,35,10 Se58,49,15,278
Mm186,26,120,468 Qt35,25,4,136 Cm52,9,84 Pe84,60,10,206 Fm26,7,23,744 St114,335,22 Me55,6,40,139
Qm43,5,34,518 Ct65,91,19,225 Pm169,119,13 Fe12,19,6,203 Sm38,54,12,256 Mt81,5,46 Qe45,52,16,287
Cm101,139,39,171 Pt42,7,43,148 Fm18,33,14 Se67,54,4,375 Mm119,10,88,283 Qt43,29,4 Ce20,3,14,163
Pm25,2,29,184 Ft29,47,8,716 Sm63,50,3 Me54,8,35,143 Qm75,58,14,453 Ct25,4,34 Pe41,8,47,154
Fm17,3,14,266 St9,12,2,227 Mm80,4,65 Qe14,2,10,374 Cm37,26,73,364 Pt107,72,9 Fe23,5,18,554
Sm22,32,7,189 Mt29,3,20,98 Qm56,68,7 Ce126,167,30,177 Pm69,9,54,228 Ft36,44,11 Se53,35,7,705
Mm117,11,66,406 Qt142,94,10,554 Cm59,90,11 Pe73,9,56,762 Fm16,33,12,189 St5,10,2 Me84,6,42,228
Qm18,23,3,356 Ct63,71,12,154 Pm18,16,3 Fe8,18,6,208 Sm38,50,13,199 Mt68,5,52 Qe18,25,10,307
Cm18,7,20,155 Pt20,5,21,154 Fm54,10,47 Se120,103,12,565 Mm23,2,18,107 Qt88,121,27 Ce10,4,20,206
Pm121,24,104,351 Ft29,64,15,342 Sm28,22,6 Me65,7,50,178 Qm52,77,4,367 Ct57,69,23 Pe279,179,34,408
Fm77,96,26,551 St65,75,4,256 Mm144,5,72 Qe65,10,46,679 Cm15,3,14,168 Pt116,71,7 Fe21,45,8,526
Sm36,79,5,780 Mt28,2,20,150 Qm17,19,6 Ce22,5,30,303 Pm49,4,34,213 Ft41,14,42 Se39,77,6,128
Mm53,7,41,199 Qt35,40,9,276 Cm92,105,27 Pe60,66,10,264 Fm42,49,10,349 St65,178,20 Me56,4,31,209
Qm49,34,6,411 Ct18,5,30,187 Pm24,16,2 Fe18,25,6,201 Sm61,152,9,378 Mt244,18,151 Qe103,153,20,474
Cm39,16,77,368 Pt36,33,5,76 Fm47,11,56 Se40,46,4,150 Mm32,3,19,96 Qt71,80,4 Ce39,14,51,256
Pm18,8,22,192 Ft39,58,7,496 Sm19,24,3 Me36,6,25,233 Qm35,51,16,498 Ct39,24,82 Pe48,9,53,190
Fm14,29,9,398 St57,115,19,209 Mm116,9,79 Qe49,38,5,208 Cm25,39,14,162 Pt95,31,111 Fe78,150,8,664
Sm25,36,9,430 Mt48,5,27,160 Qm79,81,13 Ce28,12,54,506 Pm222,176,19,483 Ft19,35,6 Se41,83,11,465
Mm188,24,133,405 Qt28,37,10,165 Cm23,14,47 Pe18,3,22,317 Fm31,59,19,291 St29,71,8 Me44,4,29,123
Qm48,40,7,205 Ct43,16,74,617 Pm93,83,23 Fe44,61,13,482 Sm48,105,7,440 Mt41,4,28 Qe43,32,6,169
Cm189,305,48,258 Pt120,141,36,103 Fm11,23,10 Se84,58,13,645 Mm103,9,64,224 Qt49,63,8 Ce71,18,85,726
Pm101,18,117,364 Ft11,16,4,209 Sm15,19,4 Me97,18,71,264 Qm44,50,16,250 Ct141,231,39 Pe61,55,3,331
Fm76,59,14,751 St51,134,13,162 Mm48,2,34 Qe56,63,18,363 Cm30,12,49,309 Pt119,128,22 Fe32,7,29,532
Sm47,60,7,246 Mt42,3,26,179 Qm52,45,4 Ce116,146,46,492 Pm35,27,4,84 Ft20,41,16 Se26,44,6,674
Mm66,8,45,121 Qt95,84,27,544 Cm29,8,36 Pe79,7,53,361 Fm20,6,21,353 St30,70,8 Me50,8,38,104
Qm25,3,16,556 Ct24,16,44,166 Pm74,71,7 Fe32,53,3,162 Sm25,62,5,508 Mt116,6,71 Qe101,80,24,595
Cm146,267,40,447 Pt31,35,13,161 Fm52,47,8 Se90,65,14,631 Mm213,26,137,524 Qt100,146,44 Ce33,9,29,169
Pm52,11,55,482 Ft10,14,3,273 Sm35,34,4 Me137,10,108,495 Qm74,15,60,651 Ct120,140,37 Pe28,3,19,100
Fm18,24,4,204 St44,96,7,353 Mm174,9,100 Qe73,11,53,613 Cm60,21,113,556 Pt57,38,6 Fe65,123,47,565
Sm40,25,3,182 Mt120,10,75,395 Qm26,37,11 Ce30,7,68,645 Pm33,11,40,166 Ft21,43,16 Se82,103,28,387
Mm137,15,108,340 Qt78,12,56,604 Cm26,44,9 Pe52,57,3,338 Fm31,4,26,439 St45,33,8 Me65,10,44,121
Qm20,28,7,395 Ct120,172,29,429 Pm38,5,26 Fe20,35,15,170 Sm54,101,10,435 Mt225,10,140 Qe26,14,2,358
Cm51,11,64,774 Pt116,17,123,544 Fm69,106,19 Se52,64,12,622 Mm41,3,28,128 Qt26,16,2 Ce102,167,20,111
Pm141,167,11,281 Ft40,9,38,663 Sm74,87,4 Me64,8,45,243 Qm127,75,5,593 Ct60,25,91 Pe58,33,4,145
Fm16,33,5,196 St25,59,4,152 Mm54,4,35 Qe30,39,9,672 Cm25,19,51,265 Pt193,21,116 Fe14,3,15,218
Sm53,128,12,167 Mt99,6,70,625 Qm33,32,4 Ce48,38,9,265 Pm121,83,8,288 Ft104,99,13 Se75,105,5,565
Mm49,8,35,108 Qt61,8,40,641 Cm40,38,90 Pe61,4,58,277 Fm59,103,8,330 St34,35,10 Me205,32,161,402
Qm76,100,8,616 Ct10,4,18,118 Pm62,37,6 Fe65,83,22,580 Sm26,90,6,238 Mt34,4,24 Qe43,64,9,634
Cm16,3,12,119 Pt116,13,80,291 Fm21,20,4 Se34,26,4,136 Mm78,6,57,309 Qt53,4,29 Ce120,197,35,248
Pm17,2,11,220 Ft43,85,34,588 Sm20,22,7 Me72,7,41,130 Qm89,95,8,308 Ct146,205,43 Pe76,62,13,89
Fm33,75,18,324 St60,39,5,296 Mm93,16,67 Qe127,175,13,435 Cm68,27,90,565 Pt52,5,57 Fe19,32,3,346
Sm20,43,7,80 Mt127,7,61,555 Qm40,31,9 Ce52,44,108,396 Pm106,10,92,392 Ft10,4,11 Se32,40,10,168
Mm209,19,121,551 Qt54,10,38,498 Cm82,14,70 Pe13,15,3,119 Fm18,6,21,555 St56,47,14 Me107,10,74,409
Qm18,26,6,310 Ct11,2,12,125 Pm114,13,70 Fe17,10,2,221 Sm11,18,4,267 Mt45,6,32 Qe97,116,19,368
Cm29,9,33,169 Pt72,14,81,633 Fm47,14,56 Se87,185,31,297 Mm137,16,105,342 Qt78,108,15 Ce18,6,29,307
Pm115,110,36,189 Ft27,4,23,306 Sm26,32,4 Me156,12,95,637 Qm58,9,43,640 Ct46,38,12 Pe77,12,71,740
Fm30,51,3,156 St17,26,6,101 Mm43,5,26 Qe37,31,4,168 Cm63,16,51,320 Pt119,10,68 Fe64,11,66,759
Sm83,57,9,351 Mt105,7,57,331 Qm25,2,15 Ce15,3,12,170 Pm67,20,60,653 Ft29,20,3 Se37,51,9,263
Mm53,7,33,147 Qt65,81,7,247 Cm12,5,17 Pe31,38,2,229 Fm6,12,4,178 St17,21,4 Me94,17,70,179
Qm62,82,25,431 Ct109,94,29,268 Pm105,7,53 Fe25,13,2,320 Sm18,12,3,167 Mt211,30,160 Qe101,131,48,620
Cm64,82,31,123 Pt144,156,9,291 Fm51,40,6 Se17,25,3,315 Mm24,2,18,106 Qt30,33,2 Ce38,11,74,477
Pm129,136,10,225 Ft43,6,37,664 Sm30,89,6 Me166,16,108,460 Qm66,52,4,238 Ct20,4,26 Pe200,122,23,455
Fm18,15,4,213 St21,32,6,541 Mm47,6,38 Qe94,139,27,640 Cm108,200,21,121 Pt279,317,31 Fe66,53,11,620
Sm63,56,9,272 Mt168,16,92,324 Qm13,3,10 Ce19,3,24,314 Pm23,3,24,400 Ft56,67,18 Se18,40,6,176
Mm209,14,140,537 Qt65,58,4,273 Cm14,4,27 Pe31,9,30,330 Fm14,19,7,110 St38,76,6 Me89,6,68,437
Qm33,25,6,296 Ct53,23,79,445 Pm143,15,83 Fe51,38,10,501 Sm60,169,15,256 Mt57,4,42 Qe24,20,3,103
Cm19,10,41,130 Pt62,5,34,259 Fm74,98,39 Se81,251,31,537 Mm65,7,42,246 Qt45,32,4 Ce52,18,58,322
Pm8,3,9,130 Ft33,71,25,271 Sm46,154,11 Me146,8,82,564 Qm49,69,26,756 Ct104,23,163 Pe46,12,41,401
Fm69,8,42,631 St42,81,14,463 Mm117,18,90 Qe137,201,12,450 Cm81,63,15,241 Pt80,24,78 Fe92,161,14,483
Sm31,18,3,748 Mt145,13,93,349 Qm32,46,14 Ce50,66,11,113 Pm122,116,16,146 Ft27,23,6 Se28,40,9,173
Mm130,13,80,277 Qt27,31,7,295 Cm36,11,44 Pe127,151,20,102 Fm21,4,20,455 St50,37,10 Me96,16,77,211
Qm38,7,29,726 Ct22,6,25,307 Pm48,40,3 Fe64,94,25,717 Sm41,24,5,430 Mt150,25,102 Qe67,87,5,241
Cm41,13,56,340 Pt68,17,56,759 Fm45,82,16 Se44,99,10,647 Mm50,3,33,164 Qt22,21,7 Ce27,5,49,159
Pm29,22,6,243 Ft55,84,28,433 Sm24,35,2 Me112,10,61,267 Qm16,13,4,167 Ct28,8,37 Pe22,8,24,346
Fm41,5,38,666 St18,28,4,100 Mm70,6,49 Qe51,60,17,622 Cm104,41,164,591 Pt98,7,53 Fe18,2,11,469
Sm45,105,11,639 Mt242,37,154,467 Qm128,84,12 Ce63,26,69,292 Pm211,243,18,278 Ft9,18,7 Se35,38,6,171
Mm159,23,102,316 Qt55,79,29,337 Cm90,126,17 Pe22,3,20,355 Fm9,3,11,377 St62,129,16 Me59,5,32,144
Qm58,11,46,685 Ct29,18,65,248 Pm37,10,31 Fe10,3,11,226 Sm28,39,9,374 Mt105,7,54 Qe125,113,6,506
Cm21,15,47,417 Pt127,10,124,639 Fm7,10,2 Se120,290,23,367 Mm110,9,81,600 Qt125,100,22 Ce15,11,31,143
Pm46,11,39,264 Ft39,30,9,372 Sm56,42,12 Me117,14,81,388 Qm20,28,8,194 Ct54,23,76 Pe185,127,29,559
Fm23,35,5,537 St16,10,2,172 Mm121,9,73 Qe95,115,27,663 Cm57,73,20,100 Pt107,35,122 Fe7,16,2,125
Sm98,162,9,531 Mt43,3,28,166 Qm76,60,6 Ce14,20,8,108 Pm59,66,20,55 Ft26,35,6 Se90,83,8,319
Mm198,18,142,392 Qt157,96,16,631 Cm66,37,90 Pe49,9,58,784 Fm11,2,13,214 St52,106,15 Me44,5,27,124
Qm35,18,2,185 Ct62,49,136,553 Pm58,34,6 Fe33,74,9,184 Sm46,88,17,749 Mt112,3,51 Qe40,55,19,286
Cm31,14,41,364 Pt122,51,142,485 Fm14,3,17 Se17,30,3,100 Mm59,5,43,143 Qt22,31,2 Ce44,57,18,381
Pm72,87,18,183 Ft19,23,8,150 Sm24,60,7 Me241,23,137,499 Qm19,27,8,146 Ct52,27,67 Pe39,33,10,68
Fm17,2,18,363 St57,111,10,272 Mm64,11,46 Qe121,98,12,569 Cm48,17,51,684 Pt38,31,3 Fe15,2,16,267
Sm46,62,16,326 Mt48,3,38,211 Qm96,51,5 Ce67,21,73,639 Pm46,28,4,72 Ft19,23,3 Se44,70,9,277
Mm81,8,50,161 Qt32,43,15,310 Cm18,12,30 Pe65,56,6,323 Fm100,149,15,536 St31,84,5 Me57,3,32,208
Qm25,32,4,89 Ct13,6,25,106 Pm21,3,13 Fe28,22,5,445 Sm28,23,7,182 Mt73,6,57 Qe23,34,10,183
Cm14,5,18,113 Pt108,67,12,413 Fm27,53,18 Se55,146,13,186 Mm136,9,94,561 Qt12,11,3 Ce43,54,15,338
Pm35,3,20,142 Ft17,24,8,201 Sm61,101,5 Me49,9,34,308 Qm34,31,8,177 Ct61,46,132 Pe211,168,16,405
Fm15,28,5,102 St27,62,5,266 Mm57,4,35 Qe83,91,12,314 Cm21,4,31,304 Pt51,18,61 Fe28,47,8,217
Sm49,64,19,268 Mt118,14,79,389 Qm23,25,4 Ce14,4,17,215 Pm55,16,63,166 Ft23,25,5 Se117,245,29,509
Mm205,16,137,442 Qt19,21,7,103 Cm36,10,50 Pe87,52,11,210 Fm75,114,20,541 St109,134,29
Me160,18,113,309 Qm17,19,7,107 Ct45,8,76,271 Pm85,10,64 Fe57,68,19,606 Sm51,60,6,243 Mt160,10,114
Qe50,69,17,364 Cm20,7,28,305 Pt76,53,8,163 Fm33,50,3 Se66,108,12,314 Mm130,24,103,243 Qt133,64,7
Ce21,13,44,372 Pm57,21,59,613 Ft18,5,16,321 Sm63,113,7 Me130,10,79,581 Qm57,46,7,690 Ct85,121,33
Pe113,120,42,175 Fm17,2,19,412 St32,48,3,277 Mm39,6,30 Qe49,7,40,504 Cm65,73,24,438 Pt290,200,27
Fe35,48,9,268 Sm70,51,3,326 Mt138,11,87,664 Qm30,41,8 Ce50,71,14,315 Pm64,9,56,271 Ft46,73,15
Se27,66,8,99 Mm46,5,28,121 Qt62,79,15,444 Cm25,12,35 Pe179,120,15,586 Fm27,40,2,131 St51,27,3
Me75,5,40,280 Qm48,55,14,333 Ct59,10,53,478 Pm28,11,33 Fe18,22,2,108 Sm19,44,3,184 Mt275,18,212
Qe148,210,10,432 Cm40,55,22,123 Pt44,8,49,649 Fm15,2,12 Se33,60,12,495 Mm193,20,125,412 Qt28,17,3
Ce60,10,93,337 Pm22,7,23,98 Ft29,48,10,663 Sm51,60,11 Me69,4,34,293 Qm33,7,27,433 Ct19,8,40
Pe29,31,2,88 Fm25,18,2,355 St43,64,5,388 Mm38,2,18 Qe25,34,8,433 Cm71,10,56,263 Pt31,9,38
Fe10,15,5,120 Sm47,82,16,305 Mt55,10,38,347 Qm32,45,7 Ce83,37,102,528 Pm139,117,19,625 Ft10,2,8
Se50,61,5,184 Mm143,11,98,348 Qt20,16,3,211 Cm19,4,37 Pe94,81,15,210 Fm23,51,12,164 St52,47,13
Me148,17,113,622 Qm34,7,25,234 Ct108,155,49,438 Pm39,6,46 Fe39,88,34,739 Sm13,20,2,265 Mt61,4,40
Qe67,52,9,772 Cm14,7,23,206 Pt23,27,9,91 Fm32,57,14 Se147,88,13,552 Mm63,5,46,186 Qt56,59,19
"""

TOPIC = Topic(_build_exercise, _sample_entry, "Fm30,10,60", _ENTRIES.split())
