"""Every command can be reached, and no stray key spoils a game."""

from tests.playing import EASY


def test_a_key_or_an_entry_under_more_that_gives_the_game_away_asks_first(window):
    window.click("More ▾")
    window.press("Escape")
    window.press(1)
    window.click("More ▾")
    window.press("Down", "Return")
    assert "Check cell?" in window.text
    window.press("Escape")
    window.press("ctrl+z", "a")
    window.click("Cancel")
    assert (window.view.grid, window.view.helped) == (EASY.givens, False)
    window.press("a")
    window.press("Return")
    assert window.view.helped


def test_the_smallest_window_cuts_no_heading_of_the_history(window):
    window.root.geometry("640x490")
    window.press("ctrl+h")
    theme = window.app.theme
    (tree,) = (widget for widget in window.widgets() if widget.winfo_class() == "Treeview")
    for column in tree.cget("columns"):
        heading = tree.heading(column, "text")
        assert tree.column(column, "width") > theme.measure(heading, theme.font(0.9)), heading


def test_a_status_leaves_room_for_the_heading(launch):
    window = launch("--feedback", "three-mistakes", "--seed", 1, "--variant", "x")
    title = window.app.play.title
    assert title.winfo_width() >= title.winfo_reqwidth()
    assert all(word in window.text for word in window.view.kind.split())


def test_alt_reaches_the_menus_only_if_no_key_of_ours_went_with_it(window):
    releases = []
    window.root.bind_all("<KeyRelease-Alt_L>", releases.append)  # as Tk does on Windows
    window.press("alt+2")
    assert not releases
    window.press("Alt_L")
    assert releases


def test_the_list_of_keys_fits_a_1024_pixel_screen_in_type_of_the_usual_size(window):
    window.root.geometry("960x660")
    window.press("k")
    assert window.dialog.winfo_reqwidth() <= 1024


def test_ctrl_a_selects_a_text_and_escape_leaves_the_rules_in_words(window):
    window.press("ctrl+e")
    window.press("t")
    window.type("old")
    window.press("ctrl+a")
    window.type("new")
    assert window.dialog.form.values["title"] == "new"
    window.click(next(own for own in window.widgets() if own.winfo_class() == "Text"))
    window.press("Escape")
    assert window.dialog is None
