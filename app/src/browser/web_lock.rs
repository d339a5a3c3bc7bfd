//! A Web Lock. A browser does not freeze a background tab that holds one.

use js_sys::{Function, Object, Promise, Reflect};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

// `web-sys` offers locks only among its unstable APIs.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "locks"], js_name = request)]
    fn request_lock(name: &str, options: &Object, hold: &JsValue) -> Result<Promise, JsValue>;
}

/// Holds it whenever it is `wanted`. A page that is not served securely has no locks, and goes without.
pub fn hold_web_lock(name: &'static str, wanted: Memo<bool>) {
    Effect::new(move |release: Option<Option<Function>>| {
        release.flatten().map(|release| release.call0(&JsValue::NULL));
        wanted.get().then(|| take(name))?
    });
}

/// Answers the function that lets it go.
fn take(name: &str) -> Option<Function> {
    let mut release = None;
    let released = Promise::new(&mut |resolve, _| release = Some(resolve));
    let options = Object::new();
    // Shared, so that a tab never waits for another's.
    Reflect::set(&options, &"mode".into(), &"shared".into()).ok()?;
    request_lock(name, &options, &Closure::once_into_js(move || released)).ok().and(release)
}
