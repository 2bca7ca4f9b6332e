"""The check that keeps the catalogues whole."""

import runpy
from pathlib import Path

import pytest
from babel.messages import Message

SCRIPT = runpy.run_path(Path(__file__).parents[2] / "scripts" / "catalogues.py")
CARDS = ("Take {count} card from {name}.", "Take {count} cards from {name}.")


@pytest.mark.parametrize(
    ("original", "translation", "fault"),
    [
        ("Play {card}.", "Juega {card}.", None),
        ("Play {card}.", "", "no translation"),
        ("Play {card}.", "Juega {carta}.", "places"),
        ("Play {card}.", "Juega.", "places"),
        ("Play {card}.", "Juega {card.", "stray brace"),
        (CARDS, ("Una de {name}.", "{count} de {name}."), None),
        (CARDS, ("Una.", "{count} de {name}."), "places"),
        (CARDS, ("Una de {name}.", "Varias de {name}."), "places"),
        (CARDS, ("Una de {name}.", ""), "no translation"),
    ],
)
def test_a_translation_must_have_its_messages_places(original, translation, fault):
    found = SCRIPT["fault_in"](Message(original, translation))
    assert found is None if fault is None else fault in found


def test_a_catalogue_is_out_of_date_until_it_is_written_again(tmp_path):
    template = SCRIPT["Catalog"]()
    template.add("Undo")
    po_file = tmp_path / "es.po"
    header = (
        'msgid ""\nmsgstr ""\n"Language: es\\n"\n"POT-Creation-Date: 2026-01-01 00:00+0000\\n"\n'
    )
    po_file.write_text(f'{header}\nmsgid "Undo"\nmsgstr "Deshacer"\n')
    assert "out of date" in SCRIPT["process"](po_file, template, True)[0]
    assert SCRIPT["process"](po_file, template, False) == []
    assert SCRIPT["process"](po_file, template, True) == []
    template.add("Hint")
    assert "'Hint' has no translation" in SCRIPT["process"](po_file, template, True)[0]
