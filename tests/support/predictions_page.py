"""Drives the calculator of /predicciones/ without a browser."""

import itertools
import json
import re
from html import unescape

from calc.predictions.page.calculator import CALCULATOR
from calc.predictions.page.source import load_source
from calc.runner import run_calculator
from calc.ui.form import Attachment, Form
from tests.support.rendered import extract_text, get_values

_attachment_keys = map(str, itertools.count())


class PageSession:
    """Carries texts and attachments from one edit to the next, as the browser does."""

    def __init__(self, content=None):
        self.texts, self.attachments, self.read_count = {}, {}, 0
        self.edit() if content is None else self.upload(content)

    def edit(self, **changes):
        response = run_calculator(
            CALCULATOR, self.texts, changes.items(), attachments=self.attachments
        )
        self.response, self.texts, self.state = response, response.texts, response.state
        self.html, self.text = response.html, extract_text(response.html)
        self.values = get_values(response)
        return self

    @property
    def loaded(self):
        return load_source(Form(CALCULATOR.fields, self.texts, attachments=self.attachments))

    def _attach(self, field, content, filename, size=None):
        data = content.encode() if isinstance(content, str) else content

        def read():
            self.read_count += 1
            return data

        key = next(_attachment_keys)
        self.attachments[key] = Attachment(key, filename, size or len(data), read)
        return self.edit(**{field: key})

    def upload(self, content, filename="datos.csv", size=None):
        return self._attach("archivo", content, filename, size)

    def paste(self, content):
        return self._attach("tabla", content, "")

    def list_answers(self):
        values = re.findall(r'name="_respuesta" value="([^"]*)"', self.html)
        return [json.loads(unescape(value)) for value in values]

    def submit_answer(self, **answer):
        """Press the first answer button that sets all the options in `answer`."""
        offered = next(each for each in self.list_answers() if answer.items() <= each.items())
        return self.edit(_respuesta=json.dumps(offered))

    def export(self, name):
        return self.edit(_export=name).response.export.text

    def list_selectors(self):
        controls = self.html.split("calculadora-dudas")[0]
        return re.findall(r'<select[^>]* name="([a-z]\w*)"', controls)

    def get_selected(self, name):
        options = re.search(rf'<select[^>]* name="{name}".*?</select>', self.html)[0]
        return unescape(re.search(r'value="([^"]*)" selected', options)[1])

    def get_cells(self):
        return [self.values[name] for name in ("tp", "fp", "fn", "tn")]
