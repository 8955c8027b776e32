"""The lessons on two normal curves and on agreement, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.reader import PHONE


def test_dragging_the_cut_moves_the_rates_and_the_roc_point_in_view(new_reader):
    reader = new_reader(viewport=PHONE).open("distribuciones/").wait_until_idle()
    slider, roc = reader.get_field("_umbral-campanas"), reader.root.locator("svg").nth(1)
    reader.assert_share_screen(slider, roc, reader.get_readout("Sensibilidad"))
    box = slider.bounding_box()
    mouse, y = reader.page.mouse, box["y"] + box["height"] / 2
    mouse.move(box["x"] + 20 + 0.45 * (box["width"] - 40), y)
    mouse.down()
    mouse.move(box["x"] + box["width"] / 2, y, steps=3)
    mouse.up()
    expect(roc).to_contain_text("corte 110")
    expect(reader.get_readout("Sensibilidad")).to_have_text("0.841")

    reader.get_field("objetivo").select_option("sensibilidad")
    expect(reader.get_field("meta")).to_have_value("95 %")
    assert reader.wait_for_state().get_value("threshold") == pytest.approx(103.551464)
    expect(reader.page).to_have_url(re.compile("objetivo=sensibilidad"))
    reader.page.reload()
    assert reader.wait_for_state().get_value("specificity") == pytest.approx(0.954861, abs=1e-6)


def test_a_pasted_table_of_two_raters_gives_kappa_in_view(new_reader):
    reader = new_reader(viewport=PHONE).open("concordancia/").wait_until_idle()
    cell = reader.get_field("_cell-0-0")
    cell.focus()
    reader.page.keyboard.insert_text("85\t5\n5\t5")
    expect(reader.get_readout("Kappa")).to_have_text("0.444")
    reader.assert_share_screen(cell, reader.get_readout("Kappa"))
    expect(reader.get_result("linear_kappa")).to_be_hidden()
