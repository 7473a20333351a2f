"""Undo and Redo on the page."""

from playwright.sync_api import expect


def test_undo_and_redo_say_what_they_take(table):
    table.does(table.drag, "hag", table.floor("latrine"))
    table.next_turn()
    after = table.stored()
    table.page.reload()
    table.does(table.press, "Undo: change of turn")
    table.does(table.press, "Undo: placing (Hag)")
    expect(table.log).to_contain_text("Taken back: placing (Hag).")
    table.does(table.press, "Redo: placing (Hag)")
    expect(table.log).to_contain_text("Put back: placing (Hag).")
    table.does(table.page.keyboard.press, "Control+Shift+Z")
    assert table.stored() == after

    table.does(table.page.keyboard.press, "Control+z")
    table.does(table.page.keyboard.press, "Control+y")
    table.does(table.page.keyboard.press, "Control+z")
    table.mark("hag", "prone")
    expect(table.root.get_by_role("button", name="Redo", exact=True)).to_be_disabled()


def test_undo_only_closes_a_question_or_a_refusal(table):
    table.keep_no_turns()
    table.does(table.drag, "hag", table.floor("latrine"))
    before = table.stored()
    for creature, zone, state in [("wizard", "bedroom", "question"), ("hag", "kitchen", "refusal")]:
        table.drag(creature, table.floor(zone))
        expect(table.prompt).to_have_attribute("data-state", state)
        table.press("Undo: this attempt")
        expect(table.prompt).not_to_have_attribute("data-state", state)
        table.settle()
        assert table.stored() == before
