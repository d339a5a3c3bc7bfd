//! A player's public profile.

use doors::pvp::{Profile, profile_path};
use engine::battle::Figure;
use engine::pvp::{Mode, Portrait};
use leptos::prelude::*;

use super::arena::standing;
use super::{fetch, team_figures};
use crate::session::Game;
use crate::ui::{Icon, Window, art, format, grade_class};

const HELP: &str = "What anyone may see of this player. The party is the one that defends them in the arena. \
    Badges are listed rarest first, with the share of players who hold each.";

#[component]
pub(super) fn ProfileWindow(name: String, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let profile = fetch(doors::pvp::profile(name.clone()));
    view! {
        <Window title="Profile" class="profile" help=HELP close>{move || profile.get().map(|profile| page(game, profile))}</Window>
    }
}

fn page(game: Game, Profile { name, team, best, power, records, medals, badges }: Profile) -> AnyView {
    let codex = game.codex;
    let member = |member: &Portrait| {
        let name = match member.figure {
            Figure::Hero { class, stage, .. } => {
                codex.class(class).map_or("", |class| &class.stages[stage.index()].name)
            }
            _ => &member.name,
        };
        view! { <p class=grade_class(member.figure.grade())><b class="graded">{name.to_owned()}</b><small>{format!("Level {}", member.level)}</small></p> }
    };
    let fact = |(icon, label, value): (&'static str, &'static str, u32)| {
        view! { <p class="profile-fact"><Icon name=icon />{label}<b>{format::count(value)}</b></p> }
    };
    let facts = [
        ("ascend", "Best floor", best.get().into()),
        ("power", "Power", power),
        ("medal", "Weekly medals", medals),
    ];
    let record = |index: usize| view! { <div><h3 class="eyebrow">{Mode::ALL[index].name()}</h3>{standing(game, records[index])}</div> };
    let badges = badges.iter().filter_map(|(id, share)| {
        let badge = codex.achievement(id)?;
        Some(view! {
            <li tabindex="0" data-tip=badge.description.as_str()>
                <span class="medallion"><Icon name=badge.icon.as_str() /></span>
                <p><b>{badge.name.as_str()}</b><small>{format!("{} of players", format::percent(*share))}</small></p>
            </li>
        })
    });
    let badges: Vec<_> = badges.collect();
    let none = badges.is_empty().then(|| view! { <li>"None yet."</li> });
    view! {
        <div class="profile-party">
            <div class="arena-scene" style=format!("background-image:url({})", art::scene(codex, best))>{team_figures(&team)}</div>
            <h3>{name.clone()}</h3>
            <div class="profile-members">{[1, 0, 2].map(|place| member(&team[place]))}</div>
            <a class="plate button" href=profile_path(&name) target="_blank" data-anchor="profile-page">"Public page"</a>
        </div>
        <div class="profile-record">
            {facts.map(fact)}
            <div class="profile-ratings">{[0, 1].map(record)}</div>
            <h3 class="eyebrow">"Badges"</h3>
            <ul class="profile-badges" tabindex="0">{badges}{none}</ul>
        </div>
    }
    .into_any()
}
