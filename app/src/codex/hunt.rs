//! An entry's Hunt section: the wanted mark, and the floors on which a line's eggs come soonest.

use engine::account::Spot;
use engine::door::Want;
use engine::hunting::{Ground, grounds};
use engine::units::FormId;
use leptos::prelude::*;

use crate::session::Game;
use crate::travel::TravelButton;
use crate::ui::{Button, Icon, Toggle, format};

/// The rest wait behind a button.
const FLOORS_SHOWN: usize = 3;

#[component]
pub(super) fn Hunt(form: FormId) -> impl IntoView {
    let game = Game::get();
    let is_wanted = game.select(move |account| account.wants(form.line));
    let (pursues, open) =
        (game.setting(|settings| settings.play.pursue_wanted), game.select(|account| account.climb.open));
    let grounds = Memo::new(move |_| {
        let mut grounds: Vec<_> = grounds(game.codex, |line| line == form.line).collect();
        let is_sealed = |ground: &Ground| Spot::Floor(ground.floor) > open.get();
        // The open floors by their promise, and then the sealed ones as they come.
        grounds.sort_by(|one, other| match [one, other].map(is_sealed) {
            [false, false] => one.battles_for_an_egg().total_cmp(&other.battles_for_an_egg()),
            _ => one.floor.cmp(&other.floor),
        });
        grounds
    });
    let shown = RwSignal::new(FLOORS_SHOWN);
    let rows = move || {
        grounds
            .get()
            .into_iter()
            .take(shown.get())
            .map(|ground| view! { <GroundRow ground /> })
            .collect_view()
    };
    let more = move || {
        let count = grounds.read().len();
        (count > shown.get()).then(|| view! { <Button anchor="hunt-all" on_press=move || shown.set(count)>{format!("All {count} floors")}</Button> })
    };
    view! {
        <div class="hunt">
            <Button anchor="codex-want" attr:aria-pressed=move || is_wanted.get().to_string() on_press=move || game.act(Want { form, wanted: !is_wanted.get_untracked() })>
                <Icon name="exposed" />{move || if is_wanted.get() { "Wanted" } else { "Mark as wanted" }}
            </Button>
            <Show when=move || is_wanted.get()>
                <Toggle label="Autoplay moves among wanted floors" on=pursues press=move || game.configure(|settings| settings.play.pursue_wanted ^= true) />
            </Show>
            <Show when=move || !grounds.read().is_empty() fallback=|| view! { <p>"This line is not met in the wild."</p> }>
                <table data-anchor="hunt-floors">
                    <thead><tr><th>"Floor"</th><th>"Of spawns"</th><th>"Egg a kill"</th><th>"Battles an egg"</th><td /></tr></thead>
                    <tbody>{rows}</tbody>
                </table>
            </Show>
            {more}
        </div>
    }
}

#[component]
fn GroundRow(ground: Ground) -> impl IntoView {
    let battles =
        if ground.egg_chance > 0.0 { format::roughly(ground.battles_for_an_egg()) } else { "–".to_owned() };
    view! {
        <tr>
            <th>{ground.floor.get()}</th>
            <td>{format::percent(ground.share)}</td>
            <td>{format::percent(ground.egg_chance)}</td>
            <td>{battles}</td>
            <td><TravelButton to=Spot::Floor(ground.floor) anchor="hunt-travel">"Travel"</TravelButton></td>
        </tr>
    }
}
