//! A creature: its stats, its moves, what its soul pays, and what it would do for the party.

use engine::account::{Creature, GearSlot, PartySlot, Place, Slot};
use engine::advancement::{NextVersion, worn_soul};
use engine::codex::{Codex, KitMove, Line};
use engine::door::{AttachSoul, JoinParty};
use engine::effect::Move;
use engine::gear::{Gift, Loadout, soul_gift};
use engine::stats::Bonuses;
use engine::tower::Earner;
use engine::units::{Floor, Level, Stage, Uid};
use leptos::prelude::*;

use super::dismantle::DismantleButton;
use super::offer::{Offer, Offers, at_once};
use super::parts::{Figure, Heading, LockButton, move_text, titled};
use crate::advancement::AdvanceArrow;
use crate::devour::DevourButton;
use crate::navigation::Navigation;
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Bar, Button, Icon, Looks, Radar, Toggle, TypeBadges, changes, changes_view, format};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Page {
    #[default]
    Stats,
    Moves,
    Soul,
    Party,
}

const PAGES: [(Page, &str); 4] =
    [(Page::Stats, "Stats"), (Page::Moves, "Moves"), (Page::Soul, "Soul"), (Page::Party, "Add to party")];

/// The caller keeps `page`, since the sheet is drawn afresh whenever its creature earns XP.
pub fn sheet(game: Game, uid: Uid, creature: Creature, page: RwSignal<Page>) -> Option<AnyView> {
    let (codex, navigation) = (game.codex, Navigation::get());
    let (form, line) = (codex.roster.form(creature.form)?, codex.roster.line(creature.form.line)?);
    let (level, progress) = (codex.level(creature.xp), codex.progress(creature.xp));
    let in_party = game
        .account
        .read_untracked()
        .things
        .get(&uid)
        .is_some_and(|thing| matches!(thing.place, Place::Party(_)));
    let tabs = PAGES.into_iter().filter(|&(own, _)| !(in_party && own == Page::Party)).map(|(own, label)| {
        view! { <Toggle class="tab" label on=Signal::derive(move || page.get() == own) press=move || page.set(own) /> }
    });
    let potency = codex.physics.potency(form.utility);
    let body = move || match page.get() {
        Page::Stats => stats(codex, line, creature, worn_soul(&game.account.read_untracked(), uid)),
        Page::Moves => line
            .kit
            .iter()
            .map(|slot| kit_move(line, slot, level, form.stage, potency))
            .collect_view()
            .into_any(),
        Page::Soul => GearSlot::ALL
            .into_iter()
            .filter_map(|slot| gift(game, uid, creature, slot, !in_party))
            .collect_view()
            .into_any(),
        Page::Party => party(game, uid),
    };
    let home =
        codex.floors.rows().iter().find(|row| row.zone == form.home_zone).map_or(Floor::MIN, |row| row.floor);
    let xp = match progress.cost {
        0 => "Highest level".to_owned(),
        cost => format!("{} / {} XP", format::count(progress.earned), format::count(cost)),
    };
    let name = game.select(move |account| {
        Looks::of_uid(codex, account, uid).map(|looks| looks.name).unwrap_or_default()
    });
    let facts = Signal::derive(move || {
        let kind = if *name.read() == form.name { String::new() } else { format!("{} · ", form.name) };
        format!("{kind}Stage {} · Level {level}", form.stage)
    });
    let sheet = view! {
        <Heading
            picture=art::creature(form.id, creature.mutant, Size::Full)
            backdrop=art::scene(codex, home)
            name
            grade=Some(creature.grade)
            facts
        >
            <span class="sheet-badges">
                <TypeBadges types=form.type_list().collect() />
                <span class="chip"><Icon name=creature.gender.word() />{creature.gender.word()}</span>
                {creature.mutant.then(|| view! { <span class="chip sheet-mutant"><Icon name="mutant" />"Mutant"</span> })}
            </span>
            <Button class="sheet-rename" anchor="sheet-nickname" on_press=move || navigation.naming.set(Some(uid))>"Nickname"</Button>
            <AdvanceArrow who=Earner::Creature(uid) />
        </Heading>
        <div data-tip=xp><Bar kind="xp" share=progress.share() /></div>
        <nav class="tabs">{tabs.collect_view()}</nav>
        <div class="sheet-body" tabindex="0">{body}</div>
        <footer><LockButton uid /><DevourButton consumer=uid anchor="sheet-devour" />{(!in_party).then(|| view! { <DismantleButton uid /> })}</footer>
    };
    Some(sheet.into_any())
}

fn stats(codex: &Codex, line: &'static Line, creature: Creature, worn_in: Option<GearSlot>) -> AnyView {
    let (form, level) = (&line.forms[creature.form.stage.index()], codex.level(creature.xp));
    let stats = codex.rules.creature_stats(form.into(), level, Some(creature.grade), &Bonuses::default());
    view! {
        <div class="sheet-stats">
            <Radar nature=form.into() />
            <ul>
                <Figure icon="hp" label="Health" value=format::count(stats.hp) />
                <Figure icon="attack" label="Attack" value=format::stat(stats.attack) />
                <Figure icon="defense" label="Defense" value=format::stat(stats.defense) />
                <Figure icon="speed" label="Speed" value=format::stat(stats.speed) />
                {form.advances_at.map(|level| view! { <Figure icon="advance" label="Advances at" value=format!("Level {level}") /> })}
            </ul>
        </div>
        {waiting(codex, line, creature, worn_in)}
        <p class="sheet-flavor">{form.description.as_str()}</p>
    }
    .into_any()
}

/// What its level has earned, and only its form holds back. For a worn soul that is its gift.
fn waiting(codex: &Codex, line: &Line, creature: Creature, worn_in: Option<GearSlot>) -> Option<AnyView> {
    let (stage, level) = (creature.form.stage, codex.level(creature.xp));
    let earned = Some(line.form_at(level)).filter(|form| form.stage > stage)?;
    let row =
        |old: &Move, new: &Move, potency| (new.name.clone(), format::move_gain(Some(old), new, potency));
    let rows: Vec<_> = match worn_in {
        Some(slot) => {
            let gift = |form| soul_gift(codex, &Creature { form, ..creature }, slot);
            vec![match (gift(creature.form)?, gift(earned.id)?) {
                (Gift::Move(old), Gift::Move(new)) => row(&old, &new, 1.0),
                (_, Gift::Passive(soul, new)) => (soul.name.clone(), new.describe()),
                (Gift::Passive(..), Gift::Move(_)) => return None,
            }]
        }
        None => {
            let versions =
                line.kit.iter().filter_map(|slot| slot.at(level, stage).zip(slot.at(level, earned.stage)));
            let upgrades = versions.filter(|(old, new)| old.version < new.version);
            upgrades.map(|(old, new)| row(old, new, codex.physics.potency(earned.utility))).collect()
        }
    };
    let heading = format!("Waiting on its advancement to {}", earned.name);
    let has_rows = !rows.is_empty();
    let rows = rows
        .into_iter()
        .map(|(name, gain)| view! { <p class="sheet-text"><strong>{name}</strong>{gain}</p> });
    has_rows.then(|| {
        view! { <div data-anchor="sheet-waiting"><h4>{heading}</h4>{rows.collect_view()}</div> }.into_any()
    })
}

/// A move as it is known now, or as it will first be learned, and the next step that it takes.
fn kit_move(line: &Line, slot: &KitMove, level: Level, stage: Stage, potency: f64) -> AnyView {
    let (known, next) = (slot.at(level, stage), NextVersion::of(slot, level, stage));
    let step =
        next.map_or("Mastered".to_owned(), |NextVersion { next, needs_level, needs_stage, .. }| {
            let form = needs_stage.map(|stage| &line.forms[stage.index()].name);
            let needs = match (needs_level, form) {
                (Some(level), _) if known.is_none() => return format!("Learned at level {level}"),
                (Some(level), Some(form)) => format!("Level {level}, as {form}"),
                (Some(level), None) => format!("Level {level}"),
                (None, _) => "On advancing".to_owned(),
            };
            let power = if next.is_attack() { format!(", Power {}", next.power) } else { String::new() };
            format!("{needs}: {}{power}", next.name)
        });
    let shown = known.unwrap_or(&slot.versions[0]);
    view! {
        <div class="sheet-row" class:unlearned=known.is_none()>
            <Icon name=shown.vfx.word() />
            <div class="sheet-text">
                {move_text(shown, potency)}
                <em data-tip=next.map(|step| step.next.describe(potency))>{step}</em>
            </div>
        </div>
    }
    .into_any()
}

fn gift(game: Game, uid: Uid, creature: Creature, slot: GearSlot, offered: bool) -> Option<AnyView> {
    let text = match soul_gift(game.codex, &creature, slot)? {
        Gift::Move(action) => move_text(&action, 1.0),
        Gift::Passive(soul, passive) => titled(&soul.name, soul.scope.to_string(), passive.describe()),
    };
    let door = move || AttachSoul { slot, creature: uid };
    let objection = Signal::derive(move || game.objection(&door()));
    let outcome = game.select(move |account| {
        let fitting = game.preview(&door()).ok()?;
        let (displaced, _) = Loadout::of(game.codex, account).ok()?.piece(Slot::Gear(slot))?.soul.unzip();
        Some((displaced.and_then(|soul| Looks::of_uid(game.codex, account, soul)), changes(fitting)))
    });
    let outcome = move || {
        let (displaced, changes) = outcome.get()?;
        Some(
            view! { <em>{displaced.map(|soul| format!("Replaces {}. ", soul.name))}{changes_view(&changes)}</em> },
        )
    };
    let attach = offered.then(|| view! { <Button anchor="sheet-attach" objection on_press=move || game.act(door())>"Attach"</Button> });
    let row = view! {
        <div class="sheet-row">
            <span class="sheet-slot">{format::slot_name(Slot::Gear(slot))}</span>
            <div class="sheet-text">{text}{outcome}</div>
            {attach}
        </div>
    };
    Some(row.into_any())
}

fn party(game: Game, uid: Uid) -> AnyView {
    let offers = game.select(move |account| {
        let offers = PartySlot::ALL.into_iter().filter_map(|slot| {
            let (member, creature) = account.party_member(slot)?;
            let (holder, door) =
                (Looks::of_uid(game.codex, account, member)?, JoinParty { slot, creature: uid });
            Some(Offer {
                place: format!("In place of {}, level {}", holder.name, game.codex.level(creature.xp)),
                holder: Some(holder),
                changes: game.preview(&door).map(changes),
                intent: door.into(),
            })
        });
        offers.collect()
    });
    view! { <Offers offers verb="Swap" anchor="sheet-join" take=at_once(game) /> }.into_any()
}
