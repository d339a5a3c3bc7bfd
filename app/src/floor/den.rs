//! A boss's room. Entering is free; the challenge spends a key.

use engine::account::Spot;
use engine::battle::Figure;
use engine::codex::Boss;
use engine::door::Challenge;
use leptos::prelude::*;

use crate::autoplay::Autochallenge;
use crate::navigation::{Navigation, Scouting};
use crate::recap::PracticeButton;
use crate::session::Game;
use crate::ui::{Button, Corners, Icon, Puppet, TypeBadges, art, format, seconds_tick};

#[component]
pub fn Den(boss: &'static Boss) -> impl IntoView {
    let (game, navigation) = (Game::get(), Navigation::get());
    let row = &boss.row;
    let tick = seconds_tick();
    let objection = Signal::derive(move || {
        tick.track();
        game.objection(&Challenge {})
    });
    let keys = game.select(|account| account.key_count(row.floor));
    let actives = row.actives.into_iter().zip(["den-left", "den-right"]).map(|(form, side)| {
        let style = format!("--size:{:.0}px", 400.0 * art::stage_scale(form.stage));
        let figure = Figure::Creature { form, grade: row.quality, mutant: false };
        view! { <span class=format!("den-figure {side}") style=style><Puppet figure /></span> }
    });
    let signature = row.signature_name.as_ref().zip(row.signature).map(|(name, signature)| {
        view! { <p class="den-signature"><Icon name="signature" /><b>{name.as_str()}</b>{signature.describe()}</p> }
    });
    view! {
        {actives.collect_view()}
        <span class="den-figure den-boss"><Puppet figure=game.codex.boss_figure(row) /></span>
        <section class="plate den">
            <Corners size=72 />
            <h2>{format!("{}, {}", row.name, row.title)}</h2>
            <p class="den-facts">
                {format!("Lv {} · {} HP", row.level, format::count(row.hp))}
                <TypeBadges types=[Some(row.primary), row.secondary].into_iter().flatten().collect() />
            </p>
            {signature.map_or_else(|| view! { <p class="den-story">{row.description.as_str()}</p> }.into_any(), IntoAny::into_any)}
            <div class="den-scouting">
                <Button anchor="den-dossier" attr:data-next="" on_press=move || navigation.scout(Scouting::Dossier(row.floor))><Icon name="codex" />"Dossier"</Button>
                <PracticeButton floor=row.floor anchor="den-practice" />
                <Button anchor="den-advice" on_press=move || navigation.scout(Scouting::Advice(Spot::Floor(row.floor)))><Icon name="power" />"Advice"</Button>
            </div>
            <div class="den-buttons">
                <Button class="primary" anchor="boss-challenge" objection spends="A key" on_press=move || game.act(Challenge {})>
                    "Challenge"<img src=art::token("key") alt="" />
                </Button>
                <Autochallenge />
            </div>
            <small>
                {move || objection.get().map(String::from).unwrap_or_else(|| format!("Spends a key, win or lose. You hold {}.", keys.get()))}
            </small>
        </section>
    }
}
