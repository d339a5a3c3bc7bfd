//! What the desktop shell adds to the page. In a browser there is none of it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type DesktopShell;

    #[wasm_bindgen(thread_local_v2, js_name = herumonShell)]
    static SHELL: Option<DesktopShell>;

    /// Where it listens for the end of a sign-in in the system's browser.
    #[wasm_bindgen(method, getter, js_name = signInPort)]
    pub fn sign_in_port(shell: &DesktopShell) -> Option<u16>;

    /// Shrinks the window to a strip that stays on top, or gives it its size back.
    #[wasm_bindgen(method, js_name = setStrip)]
    pub fn set_strip(shell: &DesktopShell, on: bool);
}

pub fn desktop_shell() -> Option<DesktopShell> {
    SHELL.with(Clone::clone)
}
