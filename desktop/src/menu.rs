//! The menu bar of macOS, where Cmd-V and its kin work only through an Edit menu.

use anyhow::{Context, Result};
use muda::{Menu, PredefinedMenuItem as Item, Submenu};

/// The bar stands for as long as the answer is kept.
pub fn install() -> Result<Menu> {
    let build = || {
        let game = Submenu::with_items("Herumon Tower", true, &[&Item::hide(None), &Item::quit(None)])?;
        let (undo, redo, all) = (Item::undo(None), Item::redo(None), Item::select_all(None));
        let (cut, copy, paste) = (Item::cut(None), Item::copy(None), Item::paste(None));
        let edit = Submenu::with_items(
            "Edit",
            true,
            &[&undo, &redo, &Item::separator(), &cut, &copy, &paste, &all],
        )?;
        Menu::with_items(&[&game, &edit])
    };
    let bar = build().context("cannot make the menu bar")?;
    bar.init_for_nsapp();
    Ok(bar)
}
