//! How the stage sits in the window: its scale, its arrangement, and clear of an on-screen keyboard.

use engine::account::Settings;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::browser::{LastingSignal, dom};
use crate::ui::{STAGE_HEIGHT, STAGE_WIDTH, listen};

/// Under this scale the smallest type of the full arrangement is too small to read.
const COMPACT_BELOW: f64 = 0.55;
/// In CSS pixels, between a field and the keyboard.
const CLEARANCE: f64 = 12.0;

#[derive(Clone, Copy)]
pub struct Viewport {
    scale: RwSignal<f64>,
    /// How many CSS pixels the stage is raised by.
    lift: RwSignal<f64>,
}

impl Viewport {
    /// It follows the window for as long as the page lives.
    pub fn watch() -> Self {
        let viewport = Self { scale: RwSignal::new(fit()), lift: RwSignal::new(0.0) };
        listen(ev::resize, move |_| viewport.scale.set(fit()));
        listen(ev::focusin, move |_| viewport.clear_the_keyboard());
        if let Some(visible) = window().visual_viewport() {
            let follow = Closure::<dyn Fn()>::new(move || viewport.clear_the_keyboard()).into_js_value();
            visible.set_onresize(Some(follow.unchecked_ref()));
        }
        viewport
    }

    pub fn is_compact(self, settings: LastingSignal<Settings>) -> Memo<bool> {
        Memo::new(move |_| self.scale.get() < COMPACT_BELOW || settings.read().accessibility.large_text)
    }

    pub fn style(self) -> String {
        format!("--scale:{};--raised:{:.0}px", self.scale.get(), self.lift.get())
    }

    fn clear_the_keyboard(self) {
        let lift = self.lift.get_untracked();
        let needed = hidden_depth().map_or(0.0, |depth| (lift + depth).max(0.0));
        if needed != lift {
            self.lift.set(needed);
        }
    }
}

/// The scale at which the whole stage just fits the window. A pinch does not change it.
fn fit() -> f64 {
    document().document_element().map_or(1.0, |page| {
        (f64::from(page.client_width()) / STAGE_WIDTH).min(f64::from(page.client_height()) / STAGE_HEIGHT)
    })
}

/// How far the field being typed in reaches under the keyboard, if there is one.
fn hidden_depth() -> Option<f64> {
    let field = dom::focused().filter(|focused| dom::is(focused, dom::TEXT_FIELD))?;
    let (visible, page) = (window().visual_viewport()?, document().document_element()?);
    let has_keyboard = visible.height() * visible.scale() < f64::from(page.client_height()) - CLEARANCE;
    let rect = field.get_bounding_client_rect();
    // The top of a tall field matters more than its foot.
    let foot = (rect.bottom() + CLEARANCE).min(rect.top() + visible.height());
    has_keyboard.then(|| foot - visible.offset_top() - visible.height())
}
