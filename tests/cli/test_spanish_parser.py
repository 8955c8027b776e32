import pytest

from calc.cli.main import main


@pytest.mark.parametrize(
    ("arguments", "exit_code", "message"),
    [
        ("evaluar", 2, "falta ARCHIVO"),
        ("evaluar a.csv --color", 2, "no se reconoce --color"),
        ("evaluar a.csv --real", 2, "--real necesita un valor"),
        ("evaluar a.csv --coste 1", 2, "--coste puede ser --coste-fp, --coste-fn"),
        ("evaluar a.csv --sentido medio", 2, "--sentido no admite 'medio', solo"),
        ("evaluar a.csv --omitir=sí", 2, "--omitir no lleva ningún valor"),
        ("evaluar a.csv --json --csv", 2, "--csv y --json no pueden ir juntas"),
        ("evaluar a.csv --real a --real=b", 2, "--real solo se puede indicar una vez"),
        ("evaluar a.csv --umbral 1 --umb 2", 2, "--umbral solo se puede indicar una vez"),
        ("evaluar --help", 0, "uso: metricas evaluar"),
    ],
)
def test_argparse_messages_are_in_spanish(capsys, arguments, exit_code, message):
    with pytest.raises(SystemExit, match=str(exit_code)):
        main(arguments.split())
    assert message in capsys.readouterr()[bool(exit_code)]
