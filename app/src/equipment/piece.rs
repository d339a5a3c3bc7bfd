//! One piece: its sockets and soul on the left, and whatever is being chosen for it on the right.

use engine::account::{Kind, Slot};
use engine::codex::{Category, ItemSlot};
use engine::door::{DetachSoul, Intent, Reroll, Unequip, Unsocket};
use engine::gear::{Gradable, Member, Piece, Stone, reroll_price};
use engine::units::{System, Uid};
use leptos::prelude::*;

use super::choices;
use super::gear_view::GearView;
use super::grading::{GradingPanel, price_view};
use super::picker::Picker;
use super::slots::{gift_text, illegal};
use crate::devour::DevourButton;
use crate::sheet::LockButton;
use crate::ui::format::slot_name;
use crate::ui::{Button, Looks, Tile, Toggle, Window, art, grade_class};

const HELP: &str = "A piece's grade sets its sockets, and it takes stones of its own tier or lower. On the hero's gear \
    a percentage multiplies that piece alone; on a tag it multiplies the whole creature. Taking a stone out destroys it.";

#[derive(Clone, Copy, PartialEq)]
pub enum Subject {
    /// Whatever is in the slot, which may be nothing.
    Worn(Slot),
    Spare(Uid),
}

/// What the right half shows.
#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Swap,
    Soul,
    /// Candidates for a free socket, or to replace a stone.
    Stones(Category, Option<Uid>),
    /// Grading, for one of the piece's stones or else the piece.
    Upgrade(Option<Uid>),
}

#[derive(Clone, Copy)]
struct PieceState {
    gear: GearView,
    slot: Option<Slot>,
    side: RwSignal<Side>,
}

impl PieceState {
    /// Shows what the window shows when nothing is being chosen.
    fn rest(self) {
        self.side.try_set(if self.slot.is_some() { Side::Swap } else { Side::Upgrade(None) });
    }

    /// Dims a button while its side is the one shown.
    fn already(self, side: Side, hint: &'static str) -> Signal<Option<String>> {
        Signal::derive(move || (self.side.get() == side).then(|| hint.to_owned()))
    }

    fn shows(self, side: Side) -> impl Fn() -> String + Copy {
        move || (self.side.get() == side).to_string()
    }
}

#[component]
pub fn PieceWindow(gear: GearView, subject: Subject, side: Side, close: Callback<()>) -> impl IntoView {
    let slot = match subject {
        Subject::Worn(slot) => Some(slot),
        Subject::Spare(_) => None,
    };
    let state = PieceState { gear, slot, side: RwSignal::new(side) };
    let host = Memo::new(move |_| match subject {
        Subject::Worn(slot) => gear.account.get().things_at(slot.place()).next().map(|thing| thing.uid),
        Subject::Spare(uid) => Some(uid),
    });
    let left = move || match host.get().and_then(|uid| gear.piece(uid)) {
        Some(piece) => sheet(state, &piece),
        None => view! { <p class="eq-remark">"Nothing is worn here."</p> }.into_any(),
    };
    view! {
        <Window title=slot.map_or("Bench", slot_name) class="fitting" help=HELP close>
            <div class="piece">{left}</div>
            <div class="fitting-side">{move || right(state, host.get())}</div>
        </Window>
    }
}

fn right(state: PieceState, host: Option<Uid>) -> Option<AnyView> {
    let gear = state.gear;
    Some(match (state.side.get(), host, state.slot) {
        (Side::Upgrade(stone), Some(host), _) => {
            view! { <GradingPanel gear subject=Gradable::Item(stone.unwrap_or(host)) /> }.into_any()
        }
        (Side::Stones(category, replacing), Some(host), _) => {
            let choices = Memo::new(move |_| choices::stones(gear, host, category, replacing));
            let title = format!(
                "{} {}",
                if replacing.is_some() { "Replace the" } else { "Choose a" },
                category.word().to_lowercase()
            );
            view! { <Picker gear title choices anchor="eq-pick-stone" nothing="You have none to spare. They drop from battles." done=move || state.rest() /> }.into_any()
        }
        (Side::Soul, Some(_), Some(Slot::Gear(slot))) => {
            let choices = Memo::new(move |_| choices::souls(gear, slot));
            view! { <Picker gear title="Choose a soul" choices anchor="eq-pick-soul" nothing="No other creature is free to give its soul." /> }.into_any()
        }
        (_, _, slot) => {
            let (slot, carry_soul) = (slot?, RwSignal::new(true));
            let choices = Memo::new(move |_| choices::pieces(gear, slot, carry_soul.get()));
            let anchor = if slot.takes() == ItemSlot::MainHand { "eq-pick-weapon" } else { "eq-pick-piece" };
            let carry = move || {
                gear.account.get().soul_in(host?)?;
                Some(
                    view! { <Toggle label="Carry the soul across" on=carry_soul press=move || carry_soul.update(|carry| *carry = !*carry) /> },
                )
            };
            view! { <Picker gear title="Equip" choices anchor nothing="Nothing else that you hold fits here." />{carry} }.into_any()
        }
    })
}

fn sheet(state: PieceState, piece: &Piece<'static>) -> AnyView {
    let (gear, base, grade) = (state.gear, piece.base, piece.grade);
    let codex = gear.game.codex;
    let wear_error = state.slot.and_then(|slot| gear.loadout()?.wear_error(slot, base));
    let mut sockets = Vec::new();
    for category in Category::STONES {
        sockets.extend(piece.stones_of(category).map(|&stone| filled_socket(state, stone)));
        let free = codex.grade(grade).sockets(category).saturating_sub(piece.stones_of(category).count());
        sockets.extend((0..free).map(|_| free_socket(state, category)));
    }
    let remark = sockets.is_empty().then_some("Upgrade it to open its first socket.");
    let worn = state.slot.map(|_| {
        let door = Unequip { piece: piece.uid };
        view! {
            <Button anchor="eq-swap" objection=state.already(Side::Swap, "Choose a piece on the right.") on_press=move || state.side.set(Side::Swap)>"Swap"</Button>
            <Button anchor="eq-unequip" objection=gear.objection(&door) on_press=move || gear.game.act(door.clone())>"Unequip"</Button>
        }
    });
    view! {
        <header class=format!("piece-heading {}", grade_class(grade))>
            <Tile src=art::item(base) grade=Some(grade) />
            <div>
                <h3 class="graded haloed">{base.name.as_str()}</h3>
                <p>{format!("{grade} {} · Tier {} · Level {}", base.category, base.tier, base.level)}</p>
                <p class="piece-gives">{piece.implicit.to_string()}<b class="loss">{wear_error.map(illegal)}</b></p>
                <i>{base.flavor.as_str()}</i>
            </div>
        </header>
        <ul class="piece-sockets">{soul_row(state, piece)}{sockets}<li class="eq-remark">{remark}</li></ul>
        <footer>
            {worn}
            <LockButton uid=piece.uid />
            <Button anchor="eq-upgrade" class="primary" objection=state.already(Side::Upgrade(None), "It is on the bench, on the right.") on_press=move || state.side.set(Side::Upgrade(None))>"Upgrade"</Button>
        </footer>
    }
    .into_any()
}

/// A row of the sheet. Pressing it shows `side`, or says why it cannot.
fn socket_row(
    state: PieceState,
    anchor: &'static str,
    looks: Option<Looks>,
    text: (String, String),
    side: Result<Side, String>,
    actions: AnyView,
) -> AnyView {
    let tile = match looks {
        Some(Looks { tile, grade, .. }) => view! { <Tile src=tile grade /> }.into_any(),
        None => view! { <span class="tile socket-free">"+"</span> }.into_any(),
    };
    let (chosen, is_barred) = (side.as_ref().ok().map(|&side| state.shows(side)), side.is_err());
    let press = move |_| match &side {
        Ok(side) => state.side.set(*side),
        Err(reason) => state.gear.game.shell.notify(reason),
    };
    view! {
        <li class="socket">
            <button type="button" class="socket-main" data-anchor=anchor aria-pressed=chosen aria-disabled=is_barred.then_some("true") on:click=press>
                {tile}<span><strong>{text.0}</strong><small>{text.1}</small></span>
            </button>
            {actions}
        </li>
    }
    .into_any()
}

fn free_socket(state: PieceState, category: Category) -> AnyView {
    let is_scroll = category == Category::Scroll;
    let lock = state.gear.lock(System::Scrolls).filter(|_| is_scroll).map(String::from);
    let text = (format!("Empty {} socket", category.word().to_lowercase()), lock.clone().unwrap_or_default());
    let side = lock.map_or(Ok(Side::Stones(category, None)), Err);
    socket_row(state, if is_scroll { "eq-scroll" } else { "eq-socket" }, None, text, side, ().into_any())
}

fn filled_socket(state: PieceState, stone: Stone<'static>) -> AnyView {
    let (gear, Stone { uid, base, grade, modifier }) = (state.gear, stone);
    let game = gear.game;
    let confirm = move |verb, body: String, intent: Intent| {
        gear.confirm(
            format!("{verb} {}?", base.name),
            move || body.clone(),
            verb,
            move || game.act_then(intent.clone(), move |_| state.rest()),
        );
    };
    let actions = if base.category == Category::Scroll {
        let (door, price) = (Reroll { scroll: uid }, price_view(&reroll_price(game.codex, base.tier)));
        let objection = gear.objection(&door);
        let reroll = move || {
            confirm(
                "Reroll",
                format!("{modifier} will be lost, and the new roll may be worse."),
                door.clone().into(),
            );
        };
        view! { <Button anchor="eq-reroll" objection on_press=reroll>"Reroll"{price}</Button> }.into_any()
    } else {
        let remove = move || {
            confirm(
                "Destroy",
                format!("Taking out this {grade} stone destroys it, and its {modifier}."),
                Unsocket { stone: uid }.into(),
            );
        };
        view! {
            <Button anchor="eq-stone-upgrade" objection=Signal::stored(gear.lock(System::Grading)) on_press=move || state.side.set(Side::Upgrade(Some(uid)))>"Upgrade"</Button>
            <Button anchor="eq-unsocket" on_press=remove>"Remove"</Button>
        }
        .into_any()
    };
    let wear_error = state.slot.and_then(|slot| gear.loadout()?.level_error(Member::wearing(slot), base));
    let text = (wear_error.map_or_else(|| modifier.to_string(), illegal), base.name.clone());
    socket_row(state, "eq-stone", gear.looks(uid), text, Ok(Side::Stones(base.category, Some(uid))), actions)
}

fn soul_row(state: PieceState, piece: &Piece) -> Option<AnyView> {
    let gear = state.gear;
    let slot = match state.slot {
        Some(Slot::Gear(slot)) => Some(slot),
        _ => None,
    };
    let Some((uid, creature)) = piece.soul else {
        let lock = slot.map(|_| gear.lock(System::Souls).map(String::from))?;
        let text = ("Empty soul socket".to_owned(), lock.clone().unwrap_or_default());
        return Some(socket_row(
            state,
            "eq-soul",
            None,
            text,
            lock.map_or(Ok(Side::Soul), Err),
            ().into_any(),
        ));
    };
    let (codex, door) = (gear.game.codex, DetachSoul { creature: uid });
    let looks = Looks::of(codex, &Kind::Creature(creature));
    let resting = "It gives nothing, and earns no XP, until the piece is worn.";
    let text = match slot.and_then(|slot| gift_text(codex, &creature, slot)) {
        Some((gift, text)) => (format!("{}: {gift}", looks.name), text),
        None => (format!("Soul of {}", looks.name), resting.to_owned()),
    };
    let detach = view! { <DevourButton consumer=uid anchor="eq-devour" /><Button anchor="eq-detach" objection=gear.objection(&door) on_press=move || gear.game.act(door.clone())>"Detach"</Button> };
    let side = slot.map(|_| Side::Soul).ok_or_else(|| resting.to_owned());
    Some(socket_row(state, "eq-soul", Some(looks), text, side, detach.into_any()))
}
