//! The Equipment window, and the windows that open over it.

mod builds;
mod choices;
mod classes;
mod combos;
mod gear_view;
mod grading;
mod hero;
mod optimise;
mod outcome;
mod party;
mod picker;
mod piece;
mod slots;
mod stats;

use self::gear_view::GearView;
use self::piece::{PieceWindow, Side, Subject};
pub use classes::ClassButtons;
use engine::account::{PartySlot, Slot};
use engine::gear::{Gradable, Member};
use engine::units::System;
use leptos::prelude::*;

use crate::navigation::{Navigation, Scouting};
use crate::sheet::ClassSheet;
use crate::ui::{Button, Icon, Window, format};

const HELP: &str = "Press a slot to change or improve its piece, and a ring to attach a creature's soul. \
    Point at a stat to see where it comes from. A battle keeps the team that it began with.";

#[derive(Clone, Copy, PartialEq)]
enum Layer {
    Slot(Slot, Side),
    Party(PartySlot),
    Classes,
    Optimise,
    Builds,
    Combos,
}

/// The window that lies over the Equipment window.
type Opened = RwSignal<Option<Layer>>;

#[component]
pub fn Equipment(close: Callback<()>) -> impl IntoView {
    let gear = GearView::new();
    let opened = Opened::new(None);
    let body = move || {
        let loadout = gear.loadout()?;
        let cards = PartySlot::ALL.map(|slot| party::card(gear, &loadout, slot, opened));
        Some(view! { {hero::doll(gear, &loadout, opened)} <div class="eq-party" data-pane="2">{cards}</div> })
    };
    let layer = move || {
        let close = Callback::new(move |()| opened.set(None));
        opened.get().map(|layer| match layer {
            Layer::Slot(slot, side) => {
                view! { <PieceWindow gear subject=Subject::Worn(slot) side close /> }.into_any()
            }
            Layer::Party(slot) => view! { <party::PartyWindow gear seat=slot close /> }.into_any(),
            Layer::Classes => view! { <classes::Classes gear close /> }.into_any(),
            Layer::Optimise => view! { <optimise::OptimiseWindow gear close /> }.into_any(),
            Layer::Combos => view! { <combos::CombosWindow gear close /> }.into_any(),
            Layer::Builds => view! { <builds::Builds gear close /> }.into_any(),
        })
    };
    let lock = Signal::derive(move || gear.lock(System::AutoOptimise));
    let navigation = Navigation::get();
    let advise = move || navigation.scout(Scouting::Advice(gear.game.account.read_untracked().climb.spot));
    let in_battle = gear.game.select(|account| account.fight.is_some());
    view! {
        <Window title="Equipment" class="equipment" help=HELP panes=&["Gear", "Moves and stats", "Party"] close>
            {body}
            <footer class="eq-footer">
                <Power gear />
                <p class="eq-remark">{move || in_battle.get().then_some("Changes count from the next battle.")}</p>
                <combos::CombosButton gear open=move || opened.set(Some(Layer::Combos)) />
                <Button anchor="eq-advice" on_press=advise>"Advice"</Button>
                <Button anchor="eq-builds" on_press=move || opened.set(Some(Layer::Builds))>"Builds"</Button>
                <Button anchor="eq-optimise" class="primary" objection=lock on_press=move || opened.set(Some(Layer::Optimise))>
                    "Auto-optimise"
                </Button>
            </footer>
        </Window>
        {layer}
    }
}

#[component]
fn Power(gear: GearView) -> impl IntoView {
    move || {
        let loadout = gear.loadout()?;
        let power = loadout.rating().power;
        let shares = Member::ALL.map(|member| (stats::name(&loadout, member), loadout.stat_power(member)));
        let mut lines = vec![format!("Attack + Defense + {} × HP", loadout.codex.rules.power_per_hp)];
        lines.extend(shares.map(|(name, share)| format!("{name}: {}", format::count(share))));
        if Member::ALL.into_iter().any(|member| loadout.passives(member).next().is_some()) {
            let rest = shares.iter().fold(power, |rest, (_, share)| rest.saturating_sub(*share));
            lines.push(format!("Soul passives: {}", format::count(rest)));
        }
        Some(view! {
            <p class="eq-power" tabindex="0" data-tip=lines.join("\n")>
                <Icon name="power" />"Power"<b data-anchor="eq-power">{format::count(power)}</b>
            </p>
        })
    }
}

/// What [`Navigation::grading`] opens over any window: a piece with its sockets, a class soul with
/// its sheet, or a stone on its own.
#[component]
pub fn GradingWindow() -> impl IntoView {
    let navigation = Navigation::get();
    let close = Callback::new(move |()| navigation.grading.set(None));
    move || {
        let (subject, gear) = (navigation.grading.get()?, GearView::new());
        Some(match subject {
            Gradable::Item(uid) if untrack(|| gear.piece(uid)).is_some() => {
                view! { <PieceWindow gear subject=Subject::Spare(uid) side=Side::Upgrade(None) close /> }.into_any()
            }
            Gradable::Class(class) => view! {
                <Window title="Class soul" class="fitting" help=grading::HELP close>
                    <ClassSheet class />
                    <div class="fitting-side"><grading::GradingPanel gear subject /></div>
                </Window>
            }
            .into_any(),
            Gradable::Item(_) => view! {
                <Window title="Upgrade" class="bench-window" help=grading::HELP close><grading::GradingPanel gear subject /></Window>
            }
            .into_any(),
        })
    }
}
