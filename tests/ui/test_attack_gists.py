"""The detail pane says each part of an attack once."""

from pf_tracker.ui.widgets.detail import _gist


def test_an_attack_without_dice_of_its_own_says_each_part_once(table):
    table.do('add Eye hd=2 damage=d8 attacks="gaze no defense save might or dazed; bite type fire; spit ranged"')
    eye = table.combatant("Eye")
    (row,) = _gist(eye.sheet, table.session.game.presentation.facts(eye), 200)
    shown = "".join(span.text for span in row)
    assert shown == "Gaze no defense, save might or dazed. Bite d8 fire. Spit d8 ranged."
