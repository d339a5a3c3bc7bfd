//! Sleeping. A hidden page's timers slow to one a minute, but a worker's keep time.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use futures::channel::oneshot;
use futures::future::select;
use js_sys::Array;
use leptos::prelude::{request_animation_frame, window};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, MessageEvent, Url, Worker};

const ALARM_CLOCK: &str =
    "onmessage = ({ data: [id, millis] }) => setTimeout(() => postMessage(id), millis);";

thread_local! {
    static WORKER: Option<Worker> = start_worker().ok();
    static ALARMS: RefCell<BTreeMap<u32, oneshot::Sender<()>>> = RefCell::default();
    static LAST_ID: Cell<u32> = Cell::default();
}

/// The page's own timer runs as well, for a browser that will not run the worker.
pub async fn sleep(duration: Duration) {
    let id = LAST_ID.get().wrapping_add(1);
    LAST_ID.set(id);
    let (ring, rung) = oneshot::channel();
    ALARMS.with_borrow_mut(|alarms| {
        alarms.retain(|_, alarm| !alarm.is_canceled());
        alarms.insert(id, ring);
    });
    let order = Array::of2(&id.into(), &(duration.as_millis() as f64).into());
    WORKER.with(|worker| worker.as_ref().map(|worker| worker.post_message(&order)));
    select(rung, gloo_timers::future::sleep(duration)).await;
}

/// A hidden page has none.
pub async fn next_frame() {
    let (draw, drawn) = oneshot::channel();
    request_animation_frame(move || _ = draw.send(()));
    drawn.await.ok();
}

fn start_worker() -> Result<Worker, JsValue> {
    let script = BlobPropertyBag::new();
    script.set_type("text/javascript");
    let script = Blob::new_with_str_sequence_and_options(&Array::of1(&ALARM_CLOCK.into()), &script)?;
    let worker = Worker::new(&Url::create_object_url_with_blob(&script)?)?;
    let wake = Closure::<dyn Fn(MessageEvent)>::new(|message: MessageEvent| {
        let id = message.data().as_f64().unwrap_or_default() as u32;
        ALARMS.with_borrow_mut(|alarms| alarms.remove(&id)).map(|alarm| alarm.send(()));
    });
    worker.set_onmessage(Some(wake.into_js_value().unchecked_ref()));
    Ok(worker)
}

/// The page's own clock, which never steps.
pub fn steady_millis() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}
