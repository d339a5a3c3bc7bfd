//! One piece: its sockets and soul on the left, and whatever is being chosen for it on the right.

use engine::account::{Kind, Slot};
use engine::codex::{Category, ItemSlot};
use engine::door::{DetachSoul, Intent, Reroll, Unequip, Unsocket};
use engine::gear::{Gradable, Member, Piece, Stone, reroll_price};
use engine::units::{System, Uid};
use leptos::prelude::*;

use super::bench::{Bench, price_view};
use super::choices;
use super::picker::Picker;
use super::slots::{gift_text, illegal};
use super::wardrobe::Wardrobe;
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
    /// The bench, for one of the piece's stones or else the piece.
    Upgrade(Option<Uid>),
}

#[derive(Clone, Copy)]
struct Desk {
    wardrobe: Wardrobe,
    slot: Option<Slot>,
    side: RwSignal<Side>,
}

impl Desk {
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
pub fn PieceWindow(wardrobe: Wardrobe, subject: Subject, side: Side, close: Callback<()>) -> impl IntoView {
    let slot = match subject {
        Subject::Worn(slot) => Some(slot),
        Subject::Spare(_) => None,
    };
    let desk = Desk { wardrobe, slot, side: RwSignal::new(side) };
    let host = Memo::new(move |_| match subject {
        Subject::Worn(slot) => wardrobe.account.get().things_at(slot.place()).next().map(|thing| thing.uid),
        Subject::Spare(uid) => Some(uid),
    });
    let left = move || match host.get().and_then(|uid| wardrobe.piece(uid)) {
        Some(piece) => sheet(desk, &piece),
        None => view! { <p class="eq-remark">"Nothing is worn here."</p> }.into_any(),
    };
    view! {
        <Window title=slot.map_or("Bench", slot_name) class="fitting" help=HELP close>
            <div class="piece">{left}</div>
            <div class="fitting-side">{move || right(desk, host.get())}</div>
        </Window>
    }
}

fn right(desk: Desk, host: Option<Uid>) -> Option<AnyView> {
    let wardrobe = desk.wardrobe;
    Some(match (desk.side.get(), host, desk.slot) {
        (Side::Upgrade(stone), Some(host), _) => {
            view! { <Bench wardrobe subject=Gradable::Item(stone.unwrap_or(host)) /> }.into_any()
        }
        (Side::Stones(category, replacing), Some(host), _) => {
            let choices = Memo::new(move |_| choices::stones(wardrobe, host, category, replacing));
            let title = format!(
                "{} {}",
                if replacing.is_some() { "Replace the" } else { "Choose a" },
                category.word().to_lowercase()
            );
            view! { <Picker wardrobe title choices anchor="eq-pick-stone" nothing="You have none to spare. They drop from battles." done=move || desk.rest() /> }.into_any()
        }
        (Side::Soul, Some(_), Some(Slot::Gear(slot))) => {
            let choices = Memo::new(move |_| choices::souls(wardrobe, slot));
            view! { <Picker wardrobe title="Choose a soul" choices anchor="eq-pick-soul" nothing="No other creature is free to give its soul." /> }.into_any()
        }
        (_, _, slot) => {
            let (slot, carry_soul) = (slot?, RwSignal::new(true));
            let choices = Memo::new(move |_| choices::pieces(wardrobe, slot, carry_soul.get()));
            let anchor = if slot.takes() == ItemSlot::MainHand { "eq-pick-weapon" } else { "eq-pick-piece" };
            let carry = move || {
                wardrobe.account.get().soul_in(host?)?;
                Some(
                    view! { <Toggle label="Carry the soul across" on=carry_soul press=move || carry_soul.update(|carry| *carry = !*carry) /> },
                )
            };
            view! { <Picker wardrobe title="Equip" choices anchor nothing="Nothing else that you hold fits here." />{carry} }.into_any()
        }
    })
}

fn sheet(desk: Desk, piece: &Piece<'static>) -> AnyView {
    let (wardrobe, base, grade) = (desk.wardrobe, piece.base, piece.grade);
    let codex = wardrobe.game.codex;
    let misfit = desk.slot.and_then(|slot| wardrobe.loadout()?.misfit(slot, base));
    let mut sockets = Vec::new();
    for category in Category::STONES {
        sockets.extend(piece.stones_of(category).map(|&stone| filled_socket(desk, stone)));
        let free = codex.grade(grade).sockets(category).saturating_sub(piece.stones_of(category).count());
        sockets.extend((0..free).map(|_| free_socket(desk, category)));
    }
    let remark = sockets.is_empty().then_some("Upgrade it to open its first socket.");
    let worn = desk.slot.map(|_| {
        let door = Unequip { piece: piece.uid };
        view! {
            <Button anchor="eq-swap" objection=desk.already(Side::Swap, "Choose a piece on the right.") on_press=move || desk.side.set(Side::Swap)>"Swap"</Button>
            <Button anchor="eq-unequip" objection=wardrobe.objection(&door) on_press=move || wardrobe.game.act(door.clone())>"Unequip"</Button>
        }
    });
    view! {
        <header class=format!("piece-heading {}", grade_class(grade))>
            <Tile src=art::item(base) grade=Some(grade) />
            <div>
                <h3 class="graded haloed">{base.name.as_str()}</h3>
                <p>{format!("{grade} {} · Tier {} · Level {}", base.category, base.tier, base.level)}</p>
                <p class="piece-gives">{piece.implicit.to_string()}<b class="loss">{misfit.map(illegal)}</b></p>
                <i>{base.flavor.as_str()}</i>
            </div>
        </header>
        <ul class="piece-sockets">{soul_row(desk, piece)}{sockets}<li class="eq-remark">{remark}</li></ul>
        <footer>
            {worn}
            <LockButton uid=piece.uid />
            <Button anchor="eq-upgrade" class="primary" objection=desk.already(Side::Upgrade(None), "It is on the bench, on the right.") on_press=move || desk.side.set(Side::Upgrade(None))>"Upgrade"</Button>
        </footer>
    }
    .into_any()
}

/// A row of the sheet. Pressing it shows `side`, or says why it cannot.
fn socket_row(
    desk: Desk,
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
    let (chosen, is_barred) = (side.as_ref().ok().map(|&side| desk.shows(side)), side.is_err());
    let press = move |_| match &side {
        Ok(side) => desk.side.set(*side),
        Err(reason) => desk.wardrobe.game.shell.notify(reason),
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

fn free_socket(desk: Desk, category: Category) -> AnyView {
    let is_scroll = category == Category::Scroll;
    let lock = desk.wardrobe.lock(System::Scrolls).filter(|_| is_scroll);
    let text = (format!("Empty {} socket", category.word().to_lowercase()), lock.clone().unwrap_or_default());
    let side = lock.map_or(Ok(Side::Stones(category, None)), Err);
    socket_row(desk, if is_scroll { "eq-scroll" } else { "eq-socket" }, None, text, side, ().into_any())
}

fn filled_socket(desk: Desk, stone: Stone<'static>) -> AnyView {
    let (wardrobe, Stone { uid, base, grade, modifier }) = (desk.wardrobe, stone);
    let game = wardrobe.game;
    let confirm = move |verb, body: String, intent: Intent| {
        wardrobe.confirm(
            format!("{verb} {}?", base.name),
            move || body.clone(),
            verb,
            move || game.act_then(intent.clone(), move |_| desk.rest()),
        );
    };
    let actions = if base.category == Category::Scroll {
        let (door, price) = (Reroll { scroll: uid }, price_view(&reroll_price(game.codex, base.tier)));
        let objection = wardrobe.objection(&door);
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
            <Button anchor="eq-stone-upgrade" objection=Signal::stored(wardrobe.lock(System::Grading)) on_press=move || desk.side.set(Side::Upgrade(Some(uid)))>"Upgrade"</Button>
            <Button anchor="eq-unsocket" on_press=remove>"Remove"</Button>
        }
        .into_any()
    };
    let misfit = desk.slot.and_then(|slot| wardrobe.loadout()?.level_misfit(Member::wearing(slot), base));
    let text = (misfit.map_or_else(|| modifier.to_string(), illegal), base.name.clone());
    socket_row(
        desk,
        "eq-stone",
        wardrobe.looks(uid),
        text,
        Ok(Side::Stones(base.category, Some(uid))),
        actions,
    )
}

fn soul_row(desk: Desk, piece: &Piece) -> Option<AnyView> {
    let wardrobe = desk.wardrobe;
    let slot = match desk.slot {
        Some(Slot::Gear(slot)) => Some(slot),
        _ => None,
    };
    let Some((uid, creature)) = piece.soul else {
        let lock = slot.map(|_| wardrobe.lock(System::Souls))?;
        let text = ("Empty soul socket".to_owned(), lock.clone().unwrap_or_default());
        return Some(socket_row(
            desk,
            "eq-soul",
            None,
            text,
            lock.map_or(Ok(Side::Soul), Err),
            ().into_any(),
        ));
    };
    let (codex, door) = (wardrobe.game.codex, DetachSoul { creature: uid });
    let looks = Looks::of(codex, &Kind::Creature(creature));
    let resting = "It gives nothing, and earns no XP, until the piece is worn.";
    let text = match slot.and_then(|slot| gift_text(codex, &creature, slot)) {
        Some((gift, text)) => (format!("{}: {gift}", looks.name), text),
        None => (format!("Soul of {}", looks.name), resting.to_owned()),
    };
    let detach = view! { <DevourButton consumer=uid anchor="eq-devour" /><Button anchor="eq-detach" objection=wardrobe.objection(&door) on_press=move || wardrobe.game.act(door.clone())>"Detach"</Button> };
    let side = slot.map(|_| Side::Soul).ok_or_else(|| resting.to_owned());
    Some(socket_row(desk, "eq-soul", Some(looks), text, side, detach.into_any()))
}
