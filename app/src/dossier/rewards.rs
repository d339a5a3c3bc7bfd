//! What a boss drops, and where its key does.

use engine::account::{Foe, Spot};
use engine::codex::{Boss, Codex};
use engine::hunting::key_chance;
use engine::tower::Bounty;
use engine::units::{Floor, Grade};
use leptos::prelude::*;

use crate::session::Game;
use crate::travel::TravelButton;
use crate::ui::{art, format, grade_class};

const ABOUT_AS_GOOD: f64 = 0.9;

pub(super) fn loot(codex: &Codex, boss: &Boss, foes: &[Foe]) -> AnyView {
    let (floor, Bounty { xp, ichor }) = (boss.row.floor, Bounty::of(codex, foes));
    let weights = &codex.floors.drop_band(boss.loot.grade_floor).grades;
    let grades = Grade::ALL.into_iter().filter(|&grade| weights[grade].0 > 0.0).map(|grade| {
        let odds = format::percent(weights[grade].0 / weights.total());
        view! { <span class=format!("chip graded {}", grade_class(grade))>{format!("{grade} {odds}")}</span> }
    });
    let approach: Vec<_> = codex.floors.approach(floor).iter().map(|row| row.floor).collect();
    let egg =
        (!approach.is_empty()).then(|| format!("an egg from {}, ", format::floors(&approach).to_lowercase()));
    let pay = format!(
        "{} XP, {} Ichor, {}and a tier {} piece:",
        format::count(xp),
        format::count(ichor),
        egg.unwrap_or_default(),
        floor.tier()
    );
    view! { <p data-anchor="dossier-loot">{pay}</p><span class="chips">{grades.collect_view()}</span> }
        .into_any()
}

#[component]
pub(super) fn Keys(den: Floor) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let approach: Vec<_> = codex.floors.approach(den).iter().map(|row| row.floor).collect();
    let climb = game.account.read_untracked().climb.clone();
    let open = || approach.iter().copied().filter(|&floor| Spot::Floor(floor) <= climb.open);
    let highest_chance = open().map(|floor| key_chance(codex, floor)).fold(0.0, f64::max);
    // Of floors that are about as good, the highest, which pays the most XP.
    let best = open().rfind(|&floor| key_chance(codex, floor) >= ABOUT_AS_GOOD * highest_chance);
    let floor = best.or(approach.first().copied())?;
    let chance = match key_chance(codex, floor) {
        0.0 => "No creature drops it.".to_owned(),
        chance => format!(
            "{} drop it. On floor {floor}, {} of wins do: about {} battles for a key.",
            format::floors(&approach),
            format::percent(chance),
            format::roughly(chance.recip())
        ),
    };
    let gift = den
        .previous()
        .filter(|&below| !climb.has_cleared(below))
        .map(|below| format!(" Clearing floor {below} gives one."));
    let held = game.select(move |account| account.key_count(den));
    Some(view! {
        <p data-anchor="dossier-keys">{chance}{gift}</p>
        <p class="dossier-keys">
            <span class="amount"><img src=art::token("key") alt="" />{move || format!("You hold {}", held.get())}</span>
            <TravelButton to=Spot::Floor(floor) anchor="dossier-travel">{format!("Go to floor {floor}")}</TravelButton>
        </p>
    })
}
