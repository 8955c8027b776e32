from tests.benchmarks.edits import Scenario

SCENARIOS = [
    Scenario(
        "Threshold: drag the opening", "umbral/", "arrastra.posicion", [*range(21)] * 3, "arrastra"
    ),
    Scenario(
        "Curves: drag the opening", "curvas/", "construye.paso", [*range(10)] * 6, "construye"
    ),
    Scenario(
        "First lesson: answer the exercise",
        "",
        "respuestas.r_f1",
        [n / 80 for n in range(80)],
        scope="respuestas",
    ),
    Scenario(
        "Intervals: draw other samples",
        "intervalos/",
        "muestras._again",
        [""] * 60,
        scope="muestras",
    ),
    Scenario("Teachers: change the range", "practica/#moodle", "lote.hasta", range(2, 80), "lote"),
]
