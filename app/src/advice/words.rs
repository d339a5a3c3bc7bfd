//! A plan's changes and their reasons, in words.

use engine::account::{Account, Slot};
use engine::battle::{Targeting, UltimateTiming};
use engine::codex::Codex;
use engine::gear::Member;
use engine::tower::Earner;
use engine::units::Stat;
use sim::advisor::{Advice, Change, Gains, Shortfall, Step};

use crate::ui::{Looks, earner_looks, format};

/// A smaller change of pace is lost in the luck of the battles.
const NOTICEABLE: f64 = 0.015;

/// What to do, and the picture of whom it concerns. An option of autoplay has none.
pub fn change(codex: &Codex, account: &Account, step: &Step) -> (String, Option<Looks>) {
    let looks = |uid| Looks::of_uid(codex, account, uid);
    let name = |uid| looks(uid).map(|looks| looks.graded_name()).unwrap_or_default();
    let instead = step.displaces.map(|uid| format!(", in place of {}", name(uid))).unwrap_or_default();
    let switch = |option: &str, on| (format!("Autoplay: {option} {}", if on { "on" } else { "off" }), None);
    match step.change {
        Change::Advance(who) => {
            let looks = earner_looks(codex, account, who);
            let kind = if matches!(who, Earner::Class(_)) { "your class, " } else { "" };
            (format!("Advance {kind}{}", looks.as_ref().map_or("", |looks| &looks.name)), looks)
        }
        Change::Seat(_, uid) => (format!("Field {}{instead}", name(uid)), looks(uid)),
        Change::Wear(slot, uid) => {
            let place = match Member::wearing(slot) {
                Member::Hero => format::slot_name(slot).to_owned(),
                Member::Creature(wearer) => format!("Tag of the {wearer} creature"),
            };
            (format!("{place}: {}{instead}", name(uid)), looks(uid))
        }
        Change::Attach(slot, uid) => {
            (format!("{} soul: {}{instead}", format::slot_name(Slot::Gear(slot)), name(uid)), looks(uid))
        }
        Change::Detach(uid) => (format!("Take off the soul of {}", name(uid)), looks(uid)),
        Change::Targeting(targeting) => {
            let foe = match targeting {
                Targeting::Lowest => "the foe with the lowest health",
                Targeting::Highest => "the foe with the highest health",
                Targeting::Random => "foes at random",
            };
            (format!("Autoplay: attack {foe}"), None)
        }
        Change::Ultimate(timing) => {
            let when = match timing {
                UltimateTiming::Turn1 => "use the ultimate in round 1",
                UltimateTiming::Turn2 => "hold the ultimate until round 2",
                UltimateTiming::Turn3 => "hold the ultimate until round 3",
                UltimateTiming::Never => "never use the ultimate",
            };
            (format!("Autoplay: {when}"), None)
        }
        Change::PrioritizeDebuffs(on) => switch("Prioritize Debuffs", on),
        Change::PrioritizeBuffs(on) => switch("Prioritize Buffs", on),
    }
}

/// What it brings, and what that does to the battle.
pub fn reason(Gains { moves, passives, stats, offence, defence }: &Gains) -> String {
    let stats = Stat::ALL.into_iter().zip(stats).filter(|&(_, &by)| by != 0);
    let brings: Vec<_> = moves
        .iter()
        .cloned()
        .chain(stats.map(|(stat, &by)| format!("{} {stat}", format::signed(by))))
        .collect();
    let brings = (!brings.is_empty()).then(|| format!("Brings {}", format::list(brings)));
    let effects = [("the foes lose HP", *offence, "faster"), ("your party loses HP", *defence, "slower")];
    let effects = effects.into_iter().filter(|&(_, share, _)| share >= NOTICEABLE);
    let effects = effects.map(|(what, share, how)| format!("{what} {} {how}", format::share(share)));
    let effect = match format::list(effects.collect()) {
        list if list.is_empty() => "It tips the close battles your way.".to_owned(),
        list => format!("With it, {list}."),
    };
    passives.iter().cloned().chain(brings).chain([effect]).collect::<Vec<_>>().join(". ")
}

/// The last word, once the search is over.
pub fn verdict(advice: &Advice) -> String {
    let plan = match advice {
        _ if advice.steps.is_empty() => Some("No change to what you own does better here.".to_owned()),
        Advice { before, after, .. } if after.chance < 0.05 => Some(format!(
            "The foes would keep {} of their HP, not {}.",
            format::share(after.foes_left),
            format::share(before.foes_left)
        )),
        _ => None,
    };
    let shortfall = advice.shortfall.map(|shortfall| match shortfall {
        Shortfall::Levels(levels, chance) => {
            format!(
                "Nothing you own is enough: {} for everyone would make it {}.",
                format::plural(levels, "more level"),
                format::chance(chance)
            )
        }
        Shortfall::BeyondLevels => "No number of levels would be enough. You need higher grades.".to_owned(),
    });
    plan.into_iter().chain(shortfall).collect::<Vec<_>>().join(" ")
}
