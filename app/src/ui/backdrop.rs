//! A scene's backdrop, the camera that looks at it, and what goes on beside the stage on a wide screen.

use leptos::ev;
use leptos::prelude::*;

use super::{STAGE_HEIGHT, STAGE_WIDTH, listen};
use crate::browser::LastingSignal;

#[derive(Clone, Copy)]
pub struct Camera {
    picture: LastingSignal<String>,
    /// The point of the stage that it closes in on.
    pub focus: LastingSignal<Option<(u16, u16)>>,
}

impl Camera {
    pub fn provide() -> Self {
        let camera = Self { picture: LastingSignal::new(String::new()), focus: LastingSignal::new(None) };
        provide_context(camera);
        camera
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// How far it has closed in and looks aside, for the style sheet.
    pub fn style(self) -> Option<String> {
        self.focus.get().map(|(x, y)| {
            let (x, y) = (f64::from(x) - STAGE_WIDTH / 2.0, f64::from(y) - STAGE_HEIGHT / 2.0);
            format!("--closed-in:1;--look-x:{x}px;--look-y:{y}px")
        })
    }
}

#[component]
pub fn Backdrop(#[prop(into)] src: Signal<String>) -> impl IntoView {
    let camera = Camera::get();
    Effect::new(move || camera.picture.set(src.get()));
    view! { <img class="backdrop" src=src alt="" /> }
}

/// The backdrop again, further off, so that it shifts less than the stage as the camera or the pointer moves.
#[component]
pub fn SideBars(camera: Camera, #[prop(into)] class: Signal<String>) -> impl IntoView {
    // In a few steps, so that most moves of the pointer change nothing.
    const STEP: i32 = 120;
    let pointer = RwSignal::new(0);
    listen(ev::pointermove, move |event| {
        let middle = document().document_element().map_or(0, |page| page.client_width() / 2);
        let steps = (event.client_x() - middle) / STEP;
        pointer.maybe_update(|last| std::mem::replace(last, steps) != steps);
    });
    let style = move || {
        let (picture, look) = (camera.picture.read(), camera.style().unwrap_or_default());
        (!picture.is_empty())
            .then(|| format!("--picture:url({});--pointer:{};{look}", *picture, pointer.get()))
    };
    view! { <div id="side-bars" class=class style=style aria-hidden="true"><i /></div> }
}
