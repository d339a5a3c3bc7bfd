//! The party's conditions and Synergies: which work, which are idle, and who would switch them on.

use engine::account::Slot;
use engine::gear::{Combo, ComboState, Helper, combos};
use leptos::prelude::*;

use super::gear_view::GearView;
use crate::ui::{Button, Icon, Looks, Tile, Window, format};

const HELP: &str = "Some moves and souls do more beside the right type, or after the right status. Conditions that \
only the battle decides, such as a foe's HP, are not listed.";
const HELPERS_SHOWN: usize = 4;

fn of(gear: GearView) -> Vec<Combo> {
    combos(gear.game.codex, &gear.account.get()).unwrap_or_default()
}

fn is_idle(combo: &Combo) -> bool {
    matches!(combo.state, ComboState::Idle(_))
}

#[component]
pub fn CombosButton(gear: GearView, #[prop(into)] open: Callback<()>) -> impl IntoView {
    let idle = move || Some(of(gear).iter().filter(|combo| is_idle(combo)).count()).filter(|&idle| idle > 0);
    view! { <Button anchor="eq-synergies" on_press=open>"Synergies"{move || idle().map(|idle| view! { <small>{format!("{idle} idle")}</small> })}</Button> }
}

#[component]
pub fn CombosWindow(gear: GearView, close: Callback<()>) -> impl IntoView {
    let lists = move || {
        let (idle, met): (Vec<_>, Vec<_>) = of(gear).into_iter().partition(is_idle);
        let lists = [
            ("Idle", "combos-idle", idle, "Nothing is idle."),
            ("Working", "combos-met", met, "No move or soul of yours is helped by another."),
        ];
        lists.map(|(heading, anchor, combos, nothing)| {
            let remark = combos.is_empty().then(|| view! { <li class="eq-remark">{nothing}</li> });
            let rows = combos.chunk_by(|one, other| (&one.name, one.user) == (&other.name, other.user)).map(|combos| row(gear, combos)).collect_view();
            view! { <section><h3 class="eyebrow">{heading}</h3><ul data-anchor=anchor tabindex="0">{rows}{remark}</ul></section> }
        })
    };
    view! { <Window title="Synergies" class="combos" help=HELP close>{lists}</Window> }
}

/// One move or soul, with each of its needs.
fn row(gear: GearView, combos: &[Combo]) -> Option<AnyView> {
    let Combo { name, text, user, .. } = combos.first()?.clone();
    let whose = user.map_or_else(|| "Team soul".to_owned(), |member| gear.member_name(member));
    let needs = combos.iter().cloned().map(|combo| need(gear, combo)).collect_view();
    Some(
        view! { <li class="combo"><h4>{name}<span>{whose}</span></h4><small>{text}</small>{needs}</li> }
            .into_any(),
    )
}

fn need(gear: GearView, Combo { need, state, .. }: Combo) -> AnyView {
    match state {
        ComboState::Met(member, through) => {
            let through = through.map(|name| format!("'s {name}")).unwrap_or_default();
            view! { <p class="gain"><Icon name="tick" />{format!(" Needs {}: {}{through}.", need.describe(), gear.member_name(member))}</p> }.into_any()
        }
        ComboState::Idle(helpers) => {
            let rest = match helpers.len() {
                0 => Some("Nobody in your soul bag would meet it.".to_owned()),
                count => (count > HELPERS_SHOWN).then(|| format!("and {} more", count - HELPERS_SHOWN)),
            };
            let helpers = helpers.into_iter().take(HELPERS_SHOWN).map(|who| helper(gear, who)).collect_view();
            view! { <p class="loss">{format!("Needs {}.", need.describe())}</p><div class="combo-helpers">{helpers}<small>{rest}</small></div> }.into_any()
        }
    }
}

fn helper(gear: GearView, helper: Helper) -> Option<AnyView> {
    let (uid, place) = match helper {
        Helper::InParty(uid) => (uid, "In the party".to_owned()),
        Helper::AsSoul(uid, slot) => (uid, format!("{} soul", format::slot_name(Slot::Gear(slot)))),
    };
    let (Looks { name, tile, grade }, level) =
        (gear.looks(uid)?, gear.game.codex.level(gear.account.get().creature(uid)?.xp));
    let tile = view! { <Tile src=tile grade><b class="tile-level">{level.get()}</b></Tile> };
    Some(
        view! { <span data-anchor="combo-helper">{tile}<p>{name}<small>{place}</small></p></span> }
            .into_any(),
    )
}
