//! A scene in which one clause of a move has something to work on.

use combat::battle::{Event, Fighter, Loss, MoveRef, Seat, Status};
use combat::effect::{Act, Clause, Condition, Count, Move, MoveDraft, Verb, Who};
use combat::units::Types;

use crate::driver::*;

/// Does nothing, and stands in for the clause that a control lacks.
const NOTHING: &str = "foes steal if foe has Nothing";
pub const STAGED_DEBUFFS: usize = 3;
pub const STAGED_BUFFS: usize = 2;

/// The hero uses a move on the first pet or the second foe.
///
/// Beforehand, unless the clause's condition says otherwise, everyone is wounded, the hero's side
/// has a Defense buff and three debuffs, and each foe has two buffs and two damage-over-time debuffs.
#[derive(Clone)]
pub struct Scene {
    pub caster: Unit,
    pub clause: Option<Clause>,
    pub pet_types: Types,
    pub foe_types: Types,
}

impl Scene {
    pub fn new(caster: &Unit, clause: Option<Clause>) -> Self {
        let mut scene =
            Self { caster: caster.clone(), clause, pet_types: Types::NONE, foe_types: Types::NONE };
        match (clause, scene.condition()) {
            (_, Some(Condition::SelfIs(types))) => scene.caster.0.types = types,
            (_, Some(Condition::FoeIs(types))) => scene.foe_types = types,
            (_, Some(Condition::AllyIs(types)))
            | (Some(Clause::BonusPer { count: Count::Ally(types), .. }), _) => {
                scene.pet_types = types;
            }
            (_, Some(Condition::FoeFirst)) => scene.caster.0.speed = 1,
            _ => {}
        }
        scene
    }

    fn condition(&self) -> Option<Condition> {
        self.clause?.condition()
    }

    /// Each unit knows the move that sets the scene, or for the hero the one under test, then `probe`.
    fn staged(&self, used: &MoveDraft, probe: &Draft) -> Fight {
        let condition = self.condition();
        let name = match (self.clause, condition) {
            (Some(Clause::Act(Act { verb: Verb::Extend(name, _), .. })), _)
            | (_, Some(Condition::FoeHas(name))) => name,
            _ => cell("Staged"),
        };
        let slow = if condition == Some(Condition::FoeSlowed) { "speed -1" } else { "" };
        let healthy = matches!(condition, Some(Condition::SelfFull | Condition::SelfAbove(_)));
        let wound = if healthy { NOTHING } else { "foes Wound: wither 80% for 1" };
        let buff = if condition == Some(Condition::FoeUnbuffed) { NOTHING } else { "team: attack +1% for 9" };
        let unit = |setup: Draft| knows([setup, probe.clone()]);

        let debuffs =
            format!("foes {name}: attack -1% {slow} wither 0.1% for 6; foes Other: wither 0.1% for 6");
        let home = [
            Unit(Fighter { moves: unit(Draft(used.clone())).0.moves, ..self.caster.0.clone() }),
            unit(support(&debuffs)).typed(&self.pet_types.to_string()),
            unit(support(&format!("team: defense +1% for 9; {wound}")).named("Guard")),
        ];
        let hexes = ["A", "B", "C"].map(|name| format!("foes {name}: defense -1% for 9")).join(";");
        let away = [
            unit(support(&format!("{hexes}; {wound}"))),
            unit(support(buff).named("First")).typed(&self.foe_types.to_string()),
            unit(support(buff).named("Second")),
        ];
        Fight::between(home, away)
    }

    fn set(&self, fight: &mut Fight) {
        let round = if let Some(Condition::Round(round)) = self.condition() { round.into() } else { 2 };
        if round > 1 {
            fight.round([PET, PET_2, FOE, FOE_2, FOE_3].map(|seat| seat.uses(0))).idle(round - 2);
        }
    }

    /// The round in which the move is used, and nobody else acts.
    pub fn play(&self, used: &MoveDraft) -> Fight {
        let mut fight = self.staged(used, &attack(""));
        self.set(&mut fight);
        fight.round([HERO.uses(0).on(PET)]);
        fight
    }

    /// Who acts, and what HP changes, when everyone brawls at equal Speed during and after the move.
    pub fn brawl(&self, used: &MoveDraft, power_of_blows: u16, seed: u64) -> Vec<Event> {
        let mut fight =
            self.staged(used, &power(power_of_blows, "area; lifesteal 10%")).seeded(seed).with(|lineup| {
                lineup.teams.as_flattened_mut().iter_mut().for_each(|fighter| fighter.speed = 5);
                lineup.teams[0][0].speed += u32::from(self.condition() == Some(Condition::SelfFaster));
            });
        self.set(&mut fight);
        let mut felt = Vec::new();
        for opening in [true, false] {
            let command =
                |seat: Seat| if opening && seat == HERO { HERO.uses(0).on(PET) } else { seat.uses(1) };
            let commands: Vec<_> =
                Seat::ALL.into_iter().filter(|&seat| fight.hp(seat) > 0).map(command).collect();
            if fight.try_round(&commands).is_ok() {
                felt.append(&mut fight.events);
            }
        }
        felt.retain(|event| {
            matches!(
                event,
                Event::Acted { target: None, used: MoveRef::Kit(_, 1), .. }
                    | Event::Damaged { .. }
                    | Event::Healed { .. }
            )
        });
        felt
    }
}

/// The move without its Synergy and Anti, which are tried by themselves.
pub fn bare(used: &Move) -> MoveDraft {
    MoveDraft { synergy: None, anti: None, ..used.clone().into() }
}

/// The bare move without one clause, nor any that is meaningless without it.
pub fn without(used: &Move, position: usize) -> MoveDraft {
    let clauses = used.effect.clauses();
    let needs_it = |clause: &Clause| {
        matches!((clauses[position], clause), (Clause::Hits(_), Clause::BonusPer { count: Count::Hit, .. }))
    };
    let nothing = support(NOTHING).0.effect.clauses()[0];
    let kept = clauses
        .iter()
        .enumerate()
        .map(|(at, clause)| if at == position || needs_it(clause) { nothing } else { *clause });
    MoveDraft { effect: kept.collect(), ..bare(used) }
}

pub fn reached(used: &Move, who: Who) -> Vec<Seat> {
    match who {
        Who::Foe if !used.shape().area => vec![FOE_2],
        Who::Foe | Who::Foes => vec![FOE, FOE_2, FOE_3],
        Who::User => vec![HERO],
        Who::Ally => vec![PET],
        Who::Team => vec![HERO, PET, PET_2],
    }
}

impl Fight {
    pub fn gained(&self, bearer: Seat) -> Vec<Status> {
        let statuses = self.events.iter().filter_map(|event| match *event {
            Event::StatusGained { seat, status } if seat == bearer => Some(status),
            _ => None,
        });
        statuses.collect()
    }

    pub fn lost(&self, bearer: Seat, how: Loss) -> usize {
        let is_loss = |event: &&Event| matches!(**event, Event::StatusLost { seat, cause, .. } if (seat, cause) == (bearer, how));
        self.events.iter().filter(is_loss).count()
    }

    pub fn dealt(&self, seat: Seat) -> f64 {
        self.hits_on(seat).into_iter().map(f64::from).sum()
    }

    pub fn healed(&self, seat: Seat) -> f64 {
        self.heals_on(seat).into_iter().map(f64::from).sum()
    }
}
