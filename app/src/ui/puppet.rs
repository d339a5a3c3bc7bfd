//! A figure drawn as its parts, each inside the joints that it hangs from. The style sheet moves them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use doors::display::art::{self, Size};
use engine::battle::Figure;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Deserialize;

/// The side of a figure's square.
const SIDE: u16 = 512;

/// As the baker writes it.
#[derive(Deserialize)]
struct Rig {
    sheet: [u16; 2],
    parts: Vec<Part>,
}

#[derive(Deserialize)]
struct Part {
    from: [u16; 4],
    to: [u16; 4],
    joints: Vec<(String, i16, i16, i8)>,
}

thread_local! {
    /// By URL. There are a few hundred at most, and each is kept as long as the page.
    static RIGS: RefCell<BTreeMap<String, Option<&'static Rig>>> = RefCell::default();
}

/// It fills its parent. A figure that has no rig is one still picture.
#[component]
pub fn Puppet(figure: Figure) -> impl IntoView {
    let url = art::figure(&figure, Size::Rig);
    let rig = RwSignal::new(RIGS.with_borrow(|rigs| rigs.get(&url).copied()));
    if rig.read_untracked().is_none() {
        spawn_local(async move { _ = rig.try_set(Some(fetch_rig(url).await)) });
    }
    move || {
        let (size, parts) = match rig.get()? {
            Some(rig) => {
                (Size::Parts, rig.parts.iter().enumerate().map(|part| part_view(rig.sheet, part)).collect())
            }
            None => {
                let whole = Part { from: [0, 0, SIDE, SIDE], to: [0, 0, SIDE, SIDE], joints: Vec::new() };
                (Size::Full, vec![part_view([SIDE; 2], (0, &whole))])
            }
        };
        Some(
            view! { <span class="puppet" style=format!("--sheet:url({})", art::figure(&figure, size))>{parts}</span> },
        )
    }
}

async fn fetch_rig(url: String) -> Option<&'static Rig> {
    let rig: Option<Rig> = gloo_net::http::Request::get(&url).send().await.ok()?.json().await.ok()?;
    RIGS.with_borrow_mut(|rigs| *rigs.entry(url).or_insert_with(|| Some(Box::leak(Box::new(rig?)))))
}

fn part_view([width, height]: [u16; 2], (number, part): (usize, &Part)) -> AnyView {
    let percent = |length: f64, of: u16| 100.0 * length / f64::from(of.max(1));
    let ([x, y, across, down], [left, top, wide, tall]) =
        (part.from, part.to.map(|length| percent(length.into(), SIDE)));
    let style = format!(
        "left:{left:.2}%;top:{top:.2}%;width:{wide:.2}%;height:{tall:.2}%;--number:{number};--from:{:.3}% {:.3}%/{:.3}% {:.3}%",
        percent(x.into(), width.saturating_sub(across)),
        percent(y.into(), height.saturating_sub(down)),
        percent(width.into(), across),
        percent(height.into(), down),
    );
    part.joints.iter().rfold(
        view! { <i class="part" style=style /> }.into_any(),
        |inner, (motion, x, y, turn)| {
            let [x, y] = [x, y].map(|&length| percent(length.into(), SIDE));
            let style =
                format!("transform-origin:{x:.1}% {y:.1}%;--turn:{turn};--lag:{:.2}", (y % 7.0) / 7.0);
            view! { <i class=format!("joint joint-{motion}") style=style>{inner}</i> }.into_any()
        },
    )
}
