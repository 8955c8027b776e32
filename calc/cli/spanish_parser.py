"""argparse with its messages in Spanish, for which Python has no translation."""

import argparse
import re
import sys
from typing import Any, NoReturn

_MESSAGES = {
    "the following arguments are required: (.*)": r"falta \1",
    "unrecognized arguments: (.*)": r"no se reconoce \1",
    "ambiguous option: (.*) could match (.*)": r"\1 puede ser \2",
    "argument (.*): expected one argument": r"\1 necesita un valor",
    r"argument (.*?): invalid choice: (.*) \(choose from (.*)\)": r"\1 no admite \2, solo \3",
    r"argument (.*?): invalid \w+ value: (.*)": r"\1 no admite \2",
    "argument (.*?): ignored explicit argument .*": r"\1 no lleva ningún valor",
    "argument (.*): not allowed with argument (.*)": r"\1 y \2 no pueden ir juntas",
}
# «uso» is padded because argparse has aligned the lines below it with «usage».
_HEADINGS = {"usage": "  uso", "options": "opciones", "positional arguments": "argumentos"}


class _StoreOnce(argparse.Action):
    """Rejects a repeated option, where argparse would silently keep its last value."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        specified = vars(namespace).setdefault("_given", set())
        if self.dest in specified:
            parser.error(f"{option_string} solo se puede indicar una vez")
        specified.add(self.dest)
        setattr(namespace, self.dest, values)


class SpanishParser(argparse.ArgumentParser):
    """Its subcommands' parsers are of this class too."""

    def __init__(self, **options: Any) -> None:
        super().__init__(add_help=False, **options)
        self.register("action", None, _StoreOnce)
        self.add_argument("-h", "--help", "--ayuda", action="help", help="muestra esta ayuda")

    def format_help(self) -> str:
        headings = re.compile(f"^({'|'.join(_HEADINGS)})(?=:)", re.MULTILINE)
        return headings.sub(lambda match: _HEADINGS[match[1]], super().format_help())

    def error(self, message: str) -> NoReturn:
        for english, spanish in _MESSAGES.items():
            if match := re.fullmatch(english, message):
                message = match.expand(spanish)
                break
        print(f"Error: {message}. Consulta «{self.prog} --help».", file=sys.stderr)
        sys.exit(2)
