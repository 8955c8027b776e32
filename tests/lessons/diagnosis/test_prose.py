from tests.support.claims import assert_claims, format_decimal, format_row, run_links
from tests.support.rendered import get_values, run


def test_every_number_is_computed():
    study = get_values(run("diagnosis"))
    clinic, verified, exercise = map(get_values, run_links("diagnostico", "diagnosis"))
    claims = [
        rf"S = \frac{{90}}{{100}} = {format_decimal(study['recall'], 2)}",
        rf"E = \frac{{170}}{{200}} = {format_decimal(study['specificity'], 2)}",
        rf"\frac{{0.90}}{{{format_decimal(1 - study['specificity'], 2)}}} = "
        rf"{study['lr_positive']:g}",
        rf"\frac{{{format_decimal(1 - study['recall'], 2)}}}{{0.85}} \approx "
        rf"{format_decimal(study['lr_negative'])}",
        f"el VPP es {study['precision']}",
        rf"\frac{{6}}{{6 + 9}} = {format_decimal(clinic['post_positive'], 2)}",
        f"deja la probabilidad en el {format_decimal(100 * clinic['post_negative'], 1)} %",
        format_row("lo son las dos", study["series_recall"], study["series_specificity"]),
        format_row("lo es alguna", study["parallel_recall"], study["parallel_specificity"]),
        f"baja de {study['precision']} a {format_decimal(clinic['precision_at_pretest'], 2)}",
        f"daría el {10 * study['lr_positive']:g} %, y es el {100 * clinic['post_positive']:g} %",
        f"sube a {format_decimal(verified['recall'])} y la especificidad cae a "
        f"{format_decimal(verified['specificity'])}",
        rf"\frac{{44}}{{50}} = {exercise['recall']}",
        rf"\frac{{{150 - 12}}}{{150}} = {exercise['specificity']}",
        rf"\frac{{0.88}}{{{format_decimal(1 - exercise['specificity'], 2)}}} = "
        rf"{exercise['lr_positive']:g}",
        rf"\frac{{{format_decimal(1 - exercise['recall'], 2)}}}{{0.92}} \approx "
        rf"{format_decimal(exercise['lr_negative'])}",
        rf"\frac{{11}}{{11 + 9}} = {exercise['post_positive']}",
        f"Si te sale {format_decimal(exercise['precision'])}",
        f"la prevalencia es del {100 * exercise['prevalence']:g} %",
        f"la probabilidad al {100 * exercise['post_positive']:g} %",
    ]
    assert_claims("diagnostico", claims, stated="1 10 0.80 0.95 12 70")
