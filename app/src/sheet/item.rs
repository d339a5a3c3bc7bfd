//! A piece, a stone, a stack of keys or of consumables.

use engine::account::{Account, Consumables, Item, Keys, Kind, Slot};
use engine::codex::{Base, Category, Codex, Consumable};
use engine::door::{Enchant, Equip, Intent, Socket};
use engine::gear::{Gradable, Loadout, Modifier, Piece};
use engine::refusal::{GearError, Refusal};
use engine::units::{System, Uid};
use leptos::prelude::*;

use super::dismantle::DismantleButton;
use super::offer::{Offer, Offers, at_once};
use super::parts::{Heading, LockButton};
use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::{Button, Looks, Question, Toggle, changes, format, grade_class};

pub fn sheet(game: Game, uid: Uid, item: Item) -> Option<AnyView> {
    let navigation = Navigation::get();
    let codex = game.codex;
    let base = codex.catalog.base(item.base)?;
    let Looks { name, tile, grade } = Looks::of(codex, &Kind::Item(item));
    let class =
        base.class.and_then(|class| codex.class(class)).map(|class| format!("{} ", class.stages[0].name));
    let facts =
        format!("{}{} · Tier {} · Level {}", class.unwrap_or_default(), base.category, base.tier, base.level);
    let gives =
        Modifier::of(codex, &item).map_or("Rolls one enchantment".into(), |modifier| modifier.to_string());
    let uses = if base.category.is_stone() { hosts(game, uid, base) } else { comparison(game, uid, base) };
    let contents = game.select(move |account| contents(codex, account, uid).unwrap_or_default());
    let content = |(class, text): (String, String)| view! { <li class=class>{text}</li> };
    let lock = Signal::derive(move || game.lock_on(System::Grading).filter(|_| base.category.is_stone()));
    let sheet = view! {
        <Heading picture=tile name grade facts />
        <div class="sheet-body" tabindex="0">
            <p class="sheet-gives">{gives}</p>
            <ul class="sheet-sockets">{move || contents.get().into_iter().map(content).collect_view()}</ul>
            <p class="sheet-flavor">{base.flavor.as_str()}</p>
            {uses}
        </div>
        <footer>
            <Button anchor="item-upgrade" objection=lock on_press=move || navigation.grading.set(Some(Gradable::Item(uid)))>"Upgrade"</Button>
            <LockButton uid />
            <DismantleButton uid />
        </footer>
    };
    Some(sheet.into_any())
}

/// A colour and a line for each socket of a piece, and for its soul.
fn contents(codex: &Codex, account: &Account, uid: Uid) -> Option<Vec<(String, String)>> {
    let piece = Piece::gather(codex, account.things.get(&uid)?, account.things.values())?;
    let mut lines = Vec::new();
    for category in Category::STONES {
        let mut stones = piece.stones_of(category);
        lines.extend((0..codex.grade(piece.grade).sockets(category)).map(|_| match stones.next() {
            Some(stone) => (grade_class(stone.grade), format!("{}: {}", stone.base.name, stone.modifier)),
            None => (String::new(), format!("Empty {} socket", category.word().to_lowercase())),
        }));
    }
    if let Some((_, soul)) = piece.soul {
        lines.push((
            grade_class(soul.grade),
            format!("Soul of {}", Looks::of(codex, &Kind::Creature(soul)).name),
        ));
    }
    Some(lines)
}

fn place_name(loadout: &Loadout, slot: Slot) -> String {
    let place = match slot {
        Slot::Gear(_) => format::slot_name(slot).to_owned(),
        Slot::Tag(slot) => format!(
            "{}'s tag",
            Looks::of(loadout.codex, &Kind::Creature(loadout.party[slot.wearer().index()].creature)).name
        ),
    };
    match loadout.piece(slot) {
        Some(worn) => format!("{place}: {}, {}", worn.base.name, worn.implicit),
        None => format!("{place}: empty"),
    }
}

/// The piece against what is worn in each slot that it fits.
fn comparison(game: Game, uid: Uid, base: &'static Base) -> AnyView {
    let slots = move || Slot::all().filter(|slot| Some(slot.takes()) == base.slot);
    let carry_soul = RwSignal::new(true);
    let offers = game.select(move |account| {
        let Ok(loadout) = Loadout::of(game.codex, account) else { return Vec::new() };
        let offers = slots().map(|slot| {
            let door = Equip { slot, piece: uid, carry_soul: carry_soul.get() };
            Offer {
                place: place_name(&loadout, slot),
                holder: loadout.piece(slot).and_then(|worn| Looks::of_uid(game.codex, account, worn.uid)),
                changes: game.preview(&door).map(changes),
                intent: door.into(),
            }
        });
        offers.collect()
    });
    let has_soul = game.select(move |account| {
        slots()
            .flat_map(|slot| account.things_at(slot.place()))
            .any(|worn| account.soul_in(worn.uid).is_some())
    });
    let carry = move || {
        let flip = move || carry_soul.update(|carry| *carry = !*carry);
        has_soul.get().then(|| view! { <Toggle label="Carry the soul across" on=carry_soul press=flip /> })
    };
    view! { <h4>"Against what you wear"</h4><Offers offers verb="Equip" anchor="item-equip" take=at_once(game) />{carry} }.into_any()
}

/// The verb for setting a stone, and what the question before it says.
pub fn stone_warning(category: Category) -> (&'static str, &'static str) {
    match category {
        Category::Scroll => ("Enchant", "A scroll stays on its piece for good."),
        _ => ("Socket", "Taking it out again destroys it."),
    }
}

/// The worn pieces that have a free socket for a stone.
fn hosts(game: Game, uid: Uid, base: &'static Base) -> AnyView {
    let is_scroll = base.category == Category::Scroll;
    let offers = game.select(move |account| {
        let Ok(loadout) = Loadout::of(game.codex, account) else { return Vec::new() };
        let offers = Slot::all().filter_map(|slot| {
            let piece = loadout.piece(slot)?;
            let host = piece.uid;
            let stone = account.things.get(&uid)?.kind.item()?;
            let is_wasted =
                !is_scroll && Modifier::of(game.codex, stone).is_some_and(|modifier| piece.wastes(modifier));
            let warning = if is_wasted { ". It adds nothing there" } else { "" };
            let (changes, intent) = if is_scroll {
                let door = Enchant { host, scroll: uid, replacing: None };
                (game.preview(&door).map(|_| Vec::new()), door.into())
            } else {
                let door = Socket { host, stone: uid, replacing: None };
                (game.preview(&door).map(changes), door.into())
            };
            Some(Offer {
                place: place_name(&loadout, slot) + warning,
                holder: Looks::of_uid(game.codex, account, host),
                changes,
                intent,
            })
        });
        offers.filter(|offer| offer.changes != Err(Refusal::from(GearError::NoSocket))).collect::<Vec<_>>()
    });
    let (verb, warning) = stone_warning(base.category);
    // The answer must outlive the row that asked, which a change to the account redraws.
    let asked = StoredValue::new(None::<Intent>);
    let agree = Callback::new(move |()| asked.get_value().into_iter().for_each(|intent| game.act(intent)));
    let take = Callback::new(move |intent: Intent| {
        asked.set_value(Some(intent));
        game.shell.ask(Question {
            title: format!("Use {}?", base.name),
            body: ViewFn::from(move || warning),
            verb,
            agree,
        });
    });
    let title = move || {
        if offers.read().is_empty() { "Nothing worn has a free socket for it" } else { "Free sockets" }
    };
    view! { <h4>{title}</h4><Offers offers verb anchor="item-socket" take /> }.into_any()
}

pub fn key_sheet(game: Game, uid: Uid, keys: Keys) -> AnyView {
    let boss = game.codex.boss(keys.boss).map_or("its boss", |boss| &boss.row.name);
    let text = format!("Opens the den on floor {}, for one battle with {boss}.", keys.boss);
    stack_sheet(game, uid, &Kind::Keys(keys), text)
}

pub fn consumable_sheet(game: Game, uid: Uid, stack: Consumables) -> AnyView {
    let effect = match stack.of {
        Consumable::BloodPellet => format!("gains {} XP", format::count(game.codex.rules.pellet_xp)),
        Consumable::Mutagen => "becomes a Mutant".to_owned(),
        Consumable::EssenceOfPower(grade) => format!("rises to {grade}, if its grade is lower"),
    };
    let text = format!("A creature that devours it {effect}. Choose Devour on the creature's sheet.");
    stack_sheet(game, uid, &Kind::Consumables(stack), text)
}

fn stack_sheet(game: Game, uid: Uid, kind: &Kind, text: String) -> AnyView {
    let Looks { name, tile, grade } = Looks::of(game.codex, kind);
    view! {
        <Heading picture=tile name grade facts=format!("You have {}", format::count(kind.count())) />
        <div class="sheet-body"><p class="sheet-flavor">{text}</p></div>
        <footer><LockButton uid /><DismantleButton uid /></footer>
    }
    .into_any()
}

/// For a thing that a changed codex no longer describes.
pub fn lost_sheet(uid: Uid) -> AnyView {
    view! {
        <div class="sheet-body"><p class="sheet-flavor">"The codex no longer tells of this. It is kept, in case it does again."</p></div>
        <footer><LockButton uid /><DismantleButton uid /></footer>
    }
    .into_any()
}
