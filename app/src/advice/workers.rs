//! The search for Advice, in Web Workers. Each runs the page's own WASM on a seed of its own.

use engine::account::{Account, Spot};
use engine::codex::Codex;
use engine::dice::Seed;
use js_sys::{Array, Function, Promise};
use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use sim::advisor::{self, Advice};
use wasm_bindgen::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::session::fetch_codex;

const MOST_WORKERS: usize = 3;

#[derive(Serialize, Deserialize)]
struct Question {
    account: Account,
    spot: Spot,
    seed: Seed,
}

#[derive(Clone, Serialize, Deserialize)]
enum Answer {
    SoFar(Advice),
    Final(Advice),
    Failed(String),
}

/// The searches for one question. They stop when the calling owner is cleaned up.
#[derive(Clone, Copy)]
pub struct Search(RwSignal<Vec<Option<Answer>>>);

/// Ends its worker when dropped.
struct Running {
    worker: Worker,
    _listener: Closure<dyn Fn(JsValue)>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Search {
    pub fn start(account: &Account, spot: Spot) -> Self {
        // One core is left to the page, so that it drops no frame.
        let count =
            (window().navigator().hardware_concurrency() as usize).saturating_sub(1).clamp(1, MOST_WORKERS);
        let answers = RwSignal::new(vec![None; count]);
        for index in 0..count {
            let hear = move |answer| answers.update(|answers| answers[index] = Some(answer));
            let question = Question { account: account.clone(), spot, seed: Seed(index as u64) };
            match spawn(&question, hear) {
                Some(running) => _ = StoredValue::new_local(running),
                None => hear(Answer::Failed("This browser would not start a worker.".into())),
            }
        }
        Self(answers)
    }

    /// The best plan so far.
    pub fn best(self) -> Option<Advice> {
        self.0.with(|answers| {
            let plans = answers.iter().flatten().filter_map(|answer| match answer {
                Answer::SoFar(advice) | Answer::Final(advice) => Some(advice),
                Answer::Failed(_) => None,
            });
            plans.max_by(|one, other| one.merit.total_cmp(&other.merit)).cloned()
        })
    }

    pub fn is_over(self) -> bool {
        self.0.read().iter().all(|answer| matches!(answer, Some(Answer::Final(_) | Answer::Failed(_))))
    }

    pub fn failure(self) -> Option<String> {
        self.0.read().iter().find_map(|answer| match answer {
            Some(Answer::Failed(reason)) => Some(reason.clone()),
            _ => None,
        })
    }
}

fn spawn(question: &Question, hear: impl Fn(Answer) + 'static) -> Option<Running> {
    let script = document().query_selector("meta[name=worker]").ok()??.get_attribute("content")?;
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options(&script, &options).ok()?;
    let listener = Closure::<dyn Fn(JsValue)>::new(move |event: JsValue| {
        let text = event.dyn_into::<MessageEvent>().ok().and_then(|message| message.data().as_string());
        let answer = text.and_then(|text| serde_json::from_str(&text).ok());
        hear(answer.unwrap_or_else(|| Answer::Failed("The search broke off. Try again in a moment.".into())));
    });
    worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
    worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
    let running = Running { worker, _listener: listener };
    let question = serde_json::to_string(question).ok()?;
    running.worker.post_message(&Array::of2(&wasm_bindgen::module(), &question.into())).ok()?;
    Some(running)
}

/// A worker's way in. It posts each [`Answer`] as JSON.
#[wasm_bindgen]
pub fn advise(question: String, post: Function) -> Promise {
    js_sys::futures::future_to_promise(async move {
        let (codex, search) = futures::join!(fetch_codex(), load_search());
        search.map_err(|error| error.to_string())?(codex, &question, &|answer| {
            _ = post.call1(&JsValue::NULL, &answer.into());
        });
        Ok(JsValue::UNDEFINED)
    })
}

type SearchFn = fn(Result<Codex, String>, &str, &dyn Fn(String));

#[wasm_split(search, fallible)]
fn load_search() -> Result<SearchFn, SplitLoaderError> {
    Ok(|codex, question, post| {
        let post = |answer: Answer| serde_json::to_string(&answer).into_iter().for_each(post);
        let advice = codex.and_then(|codex| {
            let Question { account, spot, seed } =
                serde_json::from_str(question).map_err(|error| error.to_string())?;
            let progress = |advice: &Advice| post(Answer::SoFar(advice.clone()));
            advisor::advise(&codex, &account, spot, seed, progress).map_err(|refusal| refusal.to_string())
        });
        post(advice.map_or_else(Answer::Failed, Answer::Final));
    })
}
