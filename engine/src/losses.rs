//! What a change of codex would take from an account.

use std::collections::{BTreeMap, BTreeSet};

use crate::account::{Account, Slot};
use crate::admin_action::known;
use crate::codex::{Base, Codex};
use crate::gear::{Loadout, Member};
use crate::refusal::Refusal;
use crate::units::{Grade, System, Uid, word_enum};

word_enum! {
    /// Its word completes "They lose".
    Loss {
        AccountLevels = "account levels",
        ClassLevels = "class levels",
        CreatureLevels = "creature levels",
        Moves = "moves",
        Gear = "the use of worn gear",
        Sockets = "sockets",
        BuildSlots = "slots for builds",
        Systems = "systems that had opened",
        Things = "the use of things that the tables lack",
    }
}

/// Each kind of loss, with one instance of it in words. Without a `live` codex to compare with, only
/// what `next` lacks can be told.
pub fn losses(live: Option<&Codex>, next: &Codex, account: &Account) -> BTreeMap<Loss, String> {
    let Some(live) = live else {
        let lacking = account.things.values().find_map(|thing| match known(next, &thing.kind) {
            Err(Refusal::NotInCodex { id }) => Some((Loss::Things, id)),
            _ => None,
        });
        return lacking.into_iter().collect();
    };
    let change = Comparison { live, next, account };
    let found = [
        (Loss::AccountLevels, change.fall("level", |codex| codex.account_progress(account.hero.xp).level)),
        (Loss::ClassLevels, change.class_levels()),
        (Loss::CreatureLevels, change.creature_levels()),
        (Loss::Moves, change.moves()),
        (Loss::Gear, change.gear()),
        (Loss::Sockets, change.sockets()),
        (Loss::BuildSlots, change.build_slots()),
        (Loss::Systems, change.systems()),
    ];
    found.into_iter().filter_map(|(loss, instance)| Some((loss, instance?))).collect()
}

struct Comparison<'a> {
    live: &'a Codex,
    next: &'a Codex,
    account: &'a Account,
}

impl Comparison<'_> {
    fn fall(&self, what: impl std::fmt::Display, figure: impl Fn(&Codex) -> u32) -> Option<String> {
        let (before, after) = (figure(self.live), figure(self.next));
        (after < before).then(|| format!("{what} {before} → {after}"))
    }

    fn class_levels(&self) -> Option<String> {
        let mut classes = self.account.hero.classes.iter();
        classes.find_map(|(class, soul)| self.fall(class, |codex| codex.level(soul.xp).get().into()))
    }

    fn creature_levels(&self) -> Option<String> {
        self.account.things.values().filter_map(|thing| thing.kind.creature()).find_map(|creature| {
            let name = &self.live.roster.form(creature.form)?.name;
            self.fall(name, |codex| codex.level(creature.xp).get().into())
        })
    }

    /// A move that falls back to an earlier version is lost too.
    fn moves(&self) -> Option<String> {
        let mut creatures = self.account.things.values().filter_map(|thing| thing.kind.creature());
        let learned = creatures.find_map(|creature| {
            let [before, after] = [self.live, self.next].map(|codex| codex.roster.line(creature.form.line));
            before?.kit.iter().zip(&after?.kit).find_map(|(before, after)| {
                let stage = creature.form.stage;
                let known = before.at(self.live.level(creature.xp), stage)?;
                let is_lost = after.version_at(self.next.level(creature.xp), stage) < Some(known.version);
                is_lost.then(|| known.name.clone())
            })
        });
        learned.or_else(|| {
            self.account.hero.classes.iter().find_map(|(&class, soul)| {
                let known = |codex: &Codex| {
                    let ultimate = &codex.class(class)?.ultimates[soul.stage.index()];
                    (codex.level(soul.xp) >= ultimate.level).then(|| ultimate.action.name.clone())
                };
                known(self.live).filter(|_| known(self.next).is_none())
            })
        })
    }

    fn gear(&self) -> Option<String> {
        let still_working: BTreeSet<_> = working_gear(self.next, self.account).into_keys().collect();
        let mut working = working_gear(self.live, self.account).into_iter();
        working.find(|(uid, _)| !still_working.contains(uid)).map(|(_, base)| base.name.clone())
    }

    fn sockets(&self) -> Option<String> {
        let sockets = |codex: &Codex, grade: Grade| {
            let row = codex.grade(grade);
            [row.gems, row.runes, row.scrolls]
        };
        self.account.things.values().filter_map(|thing| thing.kind.item()).find_map(|item| {
            let base = self.live.catalog.base(item.base).filter(|base| !base.category.is_stone())?;
            let mut counts = sockets(self.live, item.grade).into_iter().zip(sockets(self.next, item.grade));
            counts.any(|(before, after)| after < before).then(|| format!("{} {}", item.grade, base.name))
        })
    }

    fn build_slots(&self) -> Option<String> {
        let has_builds = self.account.builds.values().any(|builds| !builds.is_empty());
        self.fall("slots", |codex| codex.rules.saved_builds.into()).filter(|_| has_builds)
    }

    fn systems(&self) -> Option<String> {
        let is_open = |codex: &Codex, system| codex.opens_at(system) <= self.account.climb.best;
        let shut =
            System::ALL.into_iter().find(|&system| is_open(self.live, system) && !is_open(self.next, system));
        shut.map(|system| format!("{system}, until floor {}", self.next.opens_at(system)))
    }
}

/// The worn pieces, and the stones in them, that give what they say.
fn working_gear<'a>(codex: &'a Codex, account: &Account) -> BTreeMap<Uid, &'a Base> {
    let mut working = BTreeMap::new();
    let Ok(loadout) = Loadout::of(codex, account) else { return working };
    for slot in Slot::all() {
        if let Some(piece) =
            loadout.piece(slot).filter(|piece| loadout.wear_error(slot, piece.base).is_none())
        {
            let stones = piece.stones.iter().map(|stone| (stone.uid, stone.base));
            working.extend(
                stones.filter(|(_, base)| loadout.level_error(Member::wearing(slot), base).is_none()),
            );
            working.insert(piece.uid, piece.base);
        }
    }
    working
}
