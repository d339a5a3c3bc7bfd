//! A player's autoplay. Each unit takes the first of [`AutoplayPicker::choose`]'s options that applies.

use serde::{Deserialize, Serialize};

use super::counterplay::{Counterplay, hits_of};
use super::worth::Stakes;
use super::{is_buff, is_debuff};
use crate::battle::field::Field;
use crate::battle::hand::{Choice, Hand};
use crate::battle::seat::Seats;
use crate::battle::{Action, Order, Orders, Reaim, Seat, Side, UltimateState};
use crate::dice::Dice;
use crate::effect::{Act, Aim, Move, Signature, Verb};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Autoplay {
    pub targeting: Targeting,
    pub ultimate: UltimateTiming,
    pub prioritize_debuffs: bool,
    pub prioritize_buffs: bool,
}

/// By current HP.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Targeting {
    #[default]
    Lowest,
    Highest,
    Random,
}

/// The round from which the ultimate is used as soon as it is legal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum UltimateTiming {
    #[default]
    Turn1,
    Turn2,
    Turn3,
    Never,
}

impl Targeting {
    pub const ALL: [Self; 3] = [Self::Lowest, Self::Highest, Self::Random];
}

impl From<Targeting> for Reaim {
    fn from(targeting: Targeting) -> Self {
        match targeting {
            Targeting::Lowest => Self::Lowest,
            Targeting::Highest => Self::Highest,
            Targeting::Random => Self::Random,
        }
    }
}

impl UltimateTiming {
    pub const ALL: [Self; 4] = [Self::Turn1, Self::Turn2, Self::Turn3, Self::Never];

    fn is_due(self, round: u32) -> bool {
        match self {
            Self::Turn1 => true,
            Self::Turn2 => round >= 2,
            Self::Turn3 => round >= 3,
            Self::Never => false,
        }
    }
}

pub(in crate::battle) fn autoplay(
    field: Field<'_>,
    side: Side,
    settings: &Autoplay,
    dice: &mut Dice,
) -> Orders {
    let counterplay = Counterplay::against(field, side.other());
    let visible = field.visible(side.other());
    // Only a signature can put a foe beyond harm.
    let is_warded = field.state[side.other()].signature.is_some();
    let units = field.for_each_standing(side, |user| {
        let hand = field.hand(user);
        let foes = if is_warded {
            visible.such_that(|foe| can_hurt(field, user, hand, foe)).or(visible)
        } else {
            visible
        };
        let foe =
            counterplay.focus_for(user).or_else(|| field.pick_foe(foes, settings.targeting.into(), dice));
        AutoplayPicker { field, settings, counterplay, user, hand, foes, foe }.choose()
    });
    Orders { units, reaim: settings.targeting.into() }
}

fn can_hurt(field: Field<'_>, user: Seat, hand: Hand<'_>, foe: Seat) -> bool {
    match field.state.signature(foe) {
        Some(Signature::Threshold(_)) => {
            hand.iter().any(|(_, used)| field.estimate(user, used, foe, 1.0) > 0)
        }
        _ => field.unit(foe).hp > 1 || !field.cannot_fall(foe),
    }
}

struct AutoplayPicker<'a> {
    field: Field<'a>,
    settings: &'a Autoplay,
    counterplay: Counterplay,
    user: Seat,
    hand: Hand<'a>,
    /// Those worth aiming at.
    foes: Seats,
    /// The one that it would aim at.
    foe: Option<Seat>,
}

impl<'a> AutoplayPicker<'a> {
    fn choose(&self) -> Order {
        let free = !self.counterplay.strikers.contains(self.user);
        let debuffs = free && self.settings.prioritize_debuffs;
        let buffs = free && self.settings.prioritize_buffs && !self.counterplay.buffs_wasted;
        self.ultimate()
            .or_else(|| self.heal())
            .or_else(|| debuffs.then(|| self.first_lacking(is_debuff))?)
            .or_else(|| buffs.then(|| self.first_lacking(is_buff))?)
            .or_else(|| self.best_move(free))
            .unwrap_or(Order::Wait)
    }

    fn ultimate(&self) -> Option<Order> {
        let (field, user) = (self.field, self.user);
        let ultimate = field.fighter(user).ultimate.as_ref()?;
        let fires = self.settings.ultimate.is_due(field.state.round)
            && field.ultimate_state(user) == UltimateState::Ready
            && (ultimate.aim() != Aim::Foe || self.foe.is_some());
        fires.then(|| Order::new(Action::Ultimate, field.usual_target(user, ultimate, self.foe)))
    }

    fn heal(&self) -> Option<Order> {
        let (field, user) = (self.field, self.user);
        let is_low = |ally| field.unit(ally).hp_share() < field.physics().heal_below;
        let choice = self.hand.only(|kit| kit.heals).iter().find(|(_, used)| {
            used.effect.acts().filter(|act| matches!(act.verb, Verb::Heal(_))).any(|act| {
                field.recipients(user, used, act, field.usual_target(user, used, self.foe)).iter().any(is_low)
            })
        })?;
        Some(field.usual_order(user, choice, self.foe))
    }

    /// The first ready move with such a clause for somebody who lacks its status.
    fn first_lacking(&self, counts: fn(&Act) -> bool) -> Option<Order> {
        let (field, user) = (self.field, self.user);
        self.hand.iter().find_map(|(slot, used)| {
            let is_new = |target| field.applies_anew(user, used, target, counts);
            let usual = field.usual_target(user, used, self.foe);
            let target = match used.aim() {
                _ if is_new(usual) => usual,
                Aim::Foe => Some(self.foes.iter().find(|&foe| is_new(Some(foe)))?),
                Aim::Ally => Some(field.neediest(field.allies(user).such_that(|ally| is_new(Some(ally))))?),
                Aim::Nobody => return None,
            };
            Some(Order::new(Action::Move(slot), target))
        })
    }

    /// The best attack, unless that is only a filler and a Power 0 move is worth more.
    fn best_move(&self, may_support: bool) -> Option<Order> {
        let Some(attack @ (_, used)) = self.best_attack() else {
            return self.support_worth_more(f64::NEG_INFINITY);
        };
        let may_yield = used.cooldown == 0 && may_support && !self.hand.supports().is_empty();
        let support = may_yield.then(|| self.support_worth_more(self.damage(used).into()));
        support.flatten().or_else(|| Some(self.field.usual_order(self.user, attack, self.foe)))
    }

    /// By whether it hurts, its hits if they count, whether it is fresh, and its cooldown. Damage is dear to
    /// work out and seldom decides, so it only breaks ties.
    fn best_attack(&self) -> Option<Choice<'a>> {
        let attacks = self.hand.attacks();
        if !attacks.has_several() {
            return attacks.iter().next();
        }
        let mut best: Option<(u32, Choice)> = None;
        // Later slots tend to rank higher, which spares the earlier ones the look at their statuses.
        for choice @ (_, used) in attacks.iter_backwards() {
            let (hurts, hits) =
                (self.hurts(used).into(), if self.counterplay.most_hits { hits_of(used) } else { 0 });
            let merit = |is_fresh: bool| u32::from_be_bytes([hurts, hits, is_fresh.into(), used.cooldown]);
            if best.is_some_and(|(to_beat, _)| merit(true) < to_beat) {
                continue;
            }
            let merit = merit(self.is_fresh(used));
            let by_damage = |rival| self.damage(used).cmp(&self.damage(rival));
            if best.is_none_or(|(to_beat, (_, rival))| {
                merit.cmp(&to_beat).then_with(|| by_damage(rival)).is_ge()
            }) {
                best = Some((merit, choice));
            }
        }
        best.map(|(_, choice)| choice)
    }

    fn hurts(&self, attack: &Move) -> bool {
        let (field, user) = (self.field, self.user);
        match field.state[user.side().other()].signature {
            Some(Signature::Threshold(_)) => self.damage(attack) > 0,
            _ => !field.struck(user, attack, self.foe).is_empty(),
        }
    }

    /// Whether its statuses are new. An attack whose status can never land again ranks as a plain one.
    fn is_fresh(&self, used: &Move) -> bool {
        let (field, user) = (self.field, self.user);
        let (target, mut is_plain) = (field.usual_target(user, used, self.foe), true);
        for act in used.effect.acts().filter(|act| act.condition.is_none()) {
            let lands = |seat: Option<Seat>| seat.is_none_or(|seat| !field.is_proof_against(seat, &act.verb));
            if (is_debuff(act) && lands(target)) || (is_buff(act) && lands(Some(user))) {
                if field.gives_anew(user, used, act, target) {
                    return true;
                }
                is_plain = false;
            }
        }
        is_plain
    }

    fn damage(&self, used: &Move) -> u32 {
        let (field, user) = (self.field, self.user);
        let struck = field.struck(user, used, field.usual_target(user, used, self.foe)).iter();
        struck.map(|foe| field.estimate(user, used, foe, 1.0)).fold(0, u32::saturating_add)
    }

    fn support_worth_more(&self, mut to_beat: f64) -> Option<Order> {
        let (field, user) = (self.field, self.user);
        let stakes = Stakes::new(field, user, self.foe, self.counterplay.buffs_wasted);
        let mut best = None;
        for (slot, used) in self.hand.supports().iter() {
            let usual = field.usual_target(user, used, self.foe);
            let other_foes = self.foes.such_that(|foe| used.aim() == Aim::Foe && Some(foe) != usual);
            for target in [usual].into_iter().chain(other_foes.iter().map(Some)) {
                let worth = stakes.worth(used, target);
                if worth > to_beat {
                    (to_beat, best) = (worth, Some(Order::new(Action::Move(slot), target)));
                }
            }
        }
        best
    }
}
