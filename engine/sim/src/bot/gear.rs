//! Gear: what to wear, socket, enchant, reroll, grade and dismantle.

use std::cmp::Reverse;

use engine::account::{Enchantment, Item, Slot};
use engine::codex::{Bag, Band, Base, Category, Codex, GradingStep};
use engine::door::{Dismantle, Enchant, Equip, Intent, Reroll, Socket, Upgrade};
use engine::gear::{Gradable, Loadout, Member, Modifier, Piece, Price, Stone, enchantment_at, reroll_price};
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::{Currency, Grade, Stat, System, Tier, Uid};

use super::strength::Kits;
use super::{Backend, Bot};
use crate::best::best;

/// A new piece is judged at this grade at least, since grading it so far costs little.
const CHEAP_GRADE: Grade = Grade::Epic;
/// The same in the Apex, where no better tier will ever drop and a key takes hours.
const APEX_GRADE: Grade = Grade::Divine;
/// A piece's stones count for this share of themselves, since its successor will gain some too.
const STONE_SHARE: f64 = 0.5;
/// A reroll may well come out worse, so it must promise this much.
const WORTH_A_REROLL: f64 = 1.005;
/// Stones kept for sockets to come.
const SPARE_STONES: usize = 6;
/// Pieces kept until the party has the level, or the class, to use them.
const SPARE_PIECES: usize = 24;

/// An item in the inventory.
#[derive(Clone, Copy)]
struct Find<'a> {
    uid: Uid,
    item: Item,
    base: &'a Base,
}

impl<'a, G: Backend> Bot<'a, G> {
    pub(super) fn tend_gear(&mut self) -> Result<(), Refusal> {
        let kits = Kits::of(&self.loadout()?, self.opposition);
        while let Some(equip) = self.better_piece(kits)?
            && self.attempt(equip)
        {}
        self.dismantle_spare_gear()?;
        while let Some(upgrade) = self.best_bargain(kits)?
            && self.attempt(upgrade)
        {}
        while let Some(setting) = self.better_stone(kits)?
            && self.attempt(setting)
        {}
        while let Some(reroll) = self.best_reroll(kits)?
            && self.attempt(reroll)
        {}
        Ok(())
    }

    fn is_in_apex(&self) -> bool {
        self.account().is_ok_and(|account| self.codex.is_apex(account.climb.best))
    }

    fn finds(&self) -> Result<Vec<Find<'a>>, Refusal> {
        let finds = self.account()?.in_bag(Bag::Inventory).filter_map(|thing| {
            let item = *thing.kind.item()?;
            Some(Find { uid: thing.uid, item, base: self.codex.catalog.base(item.base)? })
        });
        Ok(finds.collect())
    }

    fn better_piece(&self, kits: Kits) -> Result<Option<Equip>, Refusal> {
        let in_apex = self.is_in_apex();
        let promise = |piece| promised(self.codex, piece, in_apex);
        let (account, mut loadout) = (self.account()?, self.loadout()?);
        loadout.pieces = loadout.pieces.map(|worn| worn.map(promise));
        let mut options = Vec::new();
        for Find { uid, base, .. } in self.finds()? {
            for slot in Slot::all().filter(|&slot| loadout.wear_error(slot, base).is_none()) {
                let piece = Piece::gather(self.codex, &account.things[&uid], account.stones_in(uid));
                let Some(piece) = piece.map(promise) else { continue };
                let soul = loadout.piece(slot).and_then(|worn| worn.soul);
                let strength = kits.strength_with(&loadout, slot, Piece { soul, ..piece });
                options.push((strength, Equip { slot, piece: uid, carry_soul: true }));
            }
        }
        Ok(best(options, kits.strength(&loadout)))
    }

    /// The grading attempt that adds most for its expected cost, of those whose cost is in hand.
    fn best_bargain(&self, kits: Kits) -> Result<Option<Upgrade>, Refusal> {
        let (codex, account, loadout) = (self.codex, self.account()?, self.loadout()?);
        let present = kits.strength(&loadout);
        let mut options = Vec::new();
        for (subject, step, price) in gradables(&loadout, self.is_in_apex()) {
            let expected =
                || price.0.iter().map(|&(currency, each)| (currency, f64::from(each) / step.chance));
            // The judge is asked last, since it works out a whole loadout.
            if expected().all(|(currency, cost)| cost <= self.spendable(account, currency) as f64)
                && subject.quote(Situation { codex, account, now: self.now }).is_ok()
            {
                let gain = kits.strength(&with_grade(&loadout, subject, step.into)) - present;
                let cost: f64 = expected().map(|(_, cost)| cost).sum();
                options.push((gain / cost, Upgrade { subject, into: step.into }));
            }
        }
        Ok(best(options, 0.0))
    }

    fn better_stone(&self, kits: Kits) -> Result<Option<Intent>, Refusal> {
        let loadout = self.loadout()?;
        let usable = |find: &Find| match find.base.category {
            Category::Scroll => self.is_open(System::Scrolls),
            category => category.is_stone(),
        };
        let mut options = Vec::new();
        for find in self.finds()?.into_iter().filter(usable) {
            for (slot, host) in worn(&loadout) {
                let fits = find.base.tier <= host.base.tier
                    && loadout.level_error(Member::wearing(slot), find.base).is_none();
                let Some(stone) = find.as_stone(self.codex, host.implicit.stat).filter(|_| fits) else {
                    continue;
                };
                for replacing in sockets_for(self.codex, host, find.base.category) {
                    let mut set = host.clone();
                    set.stones.retain(|old| Some(old.uid) != replacing);
                    set.stones.push(stone);
                    options
                        .push((kits.strength_with(&loadout, slot, set), find.set_into(host.uid, replacing)));
                }
            }
        }
        Ok(best(options, kits.strength(&loadout)))
    }

    /// The enchantment that falls furthest short of a middling percentage, if there is Ink for it.
    fn best_reroll(&self, kits: Kits) -> Result<Option<Reroll>, Refusal> {
        let (codex, loadout, in_apex) = (self.codex, self.loadout()?, self.is_in_apex());
        let ink = self.spendable(self.account()?, Currency::Ink);
        let mut options = Vec::new();
        for (slot, host) in worn(&loadout).filter(|(_, piece)| !is_outdated(piece, in_apex)) {
            for (position, &Stone { uid, base, grade, .. }) in host.stones.iter().enumerate() {
                let is_affordable =
                    || reroll_price(codex, base.tier).0.iter().all(|&(_, price)| ink >= price.into());
                let find = Find { uid, item: Item::new(base.id, grade), base };
                if base.category == Category::Scroll
                    && is_affordable()
                    && let Some(middling) = find.as_stone(codex, host.implicit.stat)
                {
                    let mut rerolled = host.clone();
                    rerolled.stones[position] = middling;
                    options.push((kits.strength_with(&loadout, slot, rerolled), Reroll { scroll: uid }));
                }
            }
        }
        Ok(best(options, kits.strength(&loadout) * WORTH_A_REROLL))
    }

    fn dismantle_spare_gear(&mut self) -> Result<(), Refusal> {
        let (account, loadout) = (self.account()?, self.loadout()?);
        let mut finds = self.finds()?;
        finds.sort_by_key(|find| Reverse((find.base.tier, find.item.grade)));
        let (stones, pieces): (Vec<_>, Vec<_>) =
            finds.into_iter().partition(|find| find.base.category.is_stone());
        let (awaited, outdone): (Vec<_>, Vec<_>) =
            pieces.into_iter().partition(|find| match find.base.class {
                Some(class) if class != account.hero.class => class == self.plan.class,
                _ => Slot::all().any(|slot| {
                    Some(slot.takes()) == find.base.slot && loadout.wear_error(slot, find.base).is_some()
                }),
            });
        let spare = stones.iter().skip(SPARE_STONES).chain(awaited.iter().skip(SPARE_PIECES)).chain(&outdone);
        for find in spare {
            self.attempt(Dismantle { uid: find.uid });
        }
        Ok(())
    }
}

impl<'a> Find<'a> {
    /// A scroll is taken to roll a middling percentage.
    fn as_stone(self, codex: &Codex, host_stat: Stat) -> Option<Stone<'a>> {
        let (Self { uid, item, base }, band) = (self, Band::Increased);
        let enchantment = (base.category == Category::Scroll).then(|| Enchantment {
            stat: host_stat,
            band,
            amount: enchantment_at(codex, base.tier, item.grade, band, 0.5),
        });
        Some(Stone {
            uid,
            base,
            grade: item.grade,
            modifier: Modifier::of(codex, &Item { enchantment, ..item })?,
        })
    }

    fn set_into(self, host: Uid, replacing: Option<Uid>) -> Intent {
        match self.base.category {
            Category::Scroll => Enchant { host, scroll: self.uid, replacing }.into(),
            _ => Socket { host, stone: self.uid, replacing }.into(),
        }
    }
}

fn worn<'l, 'a>(loadout: &'l Loadout<'a>) -> impl Iterator<Item = (Slot, &'l Piece<'a>)> {
    Slot::all().filter_map(|slot| Some((slot, loadout.piece(slot)?)))
}

/// A free socket, or else each stone of the kind that could be destroyed.
fn sockets_for(codex: &Codex, host: &Piece, category: Category) -> Vec<Option<Uid>> {
    let taken: Vec<_> = host.stones_of(category).map(|stone| Some(stone.uid)).collect();
    if taken.len() < codex.grade(host.grade).sockets(category) { vec![None] } else { taken }
}

/// In the Apex, whatever is spent on a piece of a lower tier is soon thrown away.
fn is_outdated(piece: &Piece, in_apex: bool) -> bool {
    in_apex && piece.base.tier < Tier::MAX
}

/// What might be graded, each with its next step and the price of an attempt.
fn gradables<'a>(loadout: &Loadout<'a>, in_apex: bool) -> Vec<(Gradable, &'a GradingStep, Price)> {
    let grading = &loadout.codex.grading;
    let kept = worn(loadout).filter(|(_, piece)| !is_outdated(piece, in_apex));
    let items = kept.flat_map(|(_, piece)| {
        let stones = piece.stones.iter().filter(|stone| stone.base.category != Category::Scroll);
        stones.map(|stone| (stone.uid, stone.base, stone.grade)).chain([(piece.uid, piece.base, piece.grade)])
    });
    let items = items.filter_map(|(uid, base, grade)| {
        grading.step_from(grade).map(|step| (Gradable::Item(uid), step, step.price(base)))
    });
    let grade = loadout.class_soul.grade;
    let class = grading.step_from(grade).zip(grading.bundle_from(grade));
    items
        .chain(class.map(|(step, bundle)| (Gradable::Class(loadout.class.id), step, Price(bundle.into()))))
        .collect()
}

/// A piece as it is weighed against others for its slot.
fn promised<'a>(codex: &Codex, mut piece: Piece<'a>, in_apex: bool) -> Piece<'a> {
    if is_outdated(&piece, in_apex) {
        piece.stones.clear();
        return piece;
    }
    piece.stones.iter_mut().for_each(|stone| stone.modifier.value *= STONE_SHARE);
    regraded(codex, &piece, piece.grade.max(if in_apex { APEX_GRADE } else { CHEAP_GRADE }))
}

fn regraded<'a>(codex: &Codex, piece: &Piece<'a>, grade: Grade) -> Piece<'a> {
    let implicit = Modifier::of(codex, &Item::new(piece.base.id, grade)).unwrap_or(piece.implicit);
    Piece { grade, implicit, ..piece.clone() }
}

fn with_grade<'a>(loadout: &Loadout<'a>, subject: Gradable, grade: Grade) -> Loadout<'a> {
    let (codex, mut trial) = (loadout.codex, loadout.clone());
    let Gradable::Item(uid) = subject else {
        trial.class_soul.grade = grade;
        return trial;
    };
    for piece in trial.pieces.iter_mut().flatten() {
        if piece.uid == uid {
            *piece = regraded(codex, piece, grade);
        }
        for stone in piece.stones.iter_mut().filter(|stone| stone.uid == uid) {
            stone.modifier = Modifier::of(codex, &Item::new(stone.base.id, grade)).unwrap_or(stone.modifier);
        }
    }
    trial
}
