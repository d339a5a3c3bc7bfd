//! The bot's rule of thumb for which of two loadouts climbs faster.
//!
//! POWER leaves out moves and counts Defense like Attack, so it builds walls. This is the share of a
//! typical wild team that the party fells in a round, times how safe it is while it does.

use engine::account::Slot;
use engine::battle::Fighter;
use engine::codex::Codex;
use engine::dice::{Dice, Seed};
use engine::effect::Signature;
use engine::gear::{Loadout, Member, Piece};
use engine::refusal::Refusal;
use engine::tower::{roll_spawn, wild_team};
use engine::units::Floor;

use super::kit::Output;

/// The wild teams that are averaged into a typical foe.
const TEAMS_SEEN: u32 = 20;
/// The share that a point of Speed is taken to add to damage.
const SPEED_WORTH: f64 = 0.02;
/// What a party is worth, at best, if it cannot break a boss's layers.
const UNBROKEN_SHARE: f64 = 0.6;
/// What a party is worth while its hero's ultimate has nothing to echo.
const NO_ECHO_SHARE: f64 = 0.85;
/// The blows that the party takes in a round, as its foes fall one by one.
const BLOWS_A_ROUND: f64 = 2.0;
/// A party that could fell this many wild teams before it falls is half as safe as can be. A boss's
/// team is worth about as many.
const EVEN_MARGIN: f64 = 1.5;
/// A member who can bear only this many blows is counted on for half of them, since a few heavy ones
/// may come first.
const LUCKY_BLOWS: f64 = 6.0;

/// What the party is up against: the mean wild creature of its floor, and the next boss's signature.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Opposition {
    floor: Option<Floor>,
    level: f64,
    hp: f64,
    attack: f64,
    defense: f64,
    power: f64,
    signature: Option<Signature>,
}

impl Opposition {
    pub fn on_reaching(self, codex: &Codex, floor: Floor) -> Result<Self, Refusal> {
        if self.floor == Some(floor) {
            return Ok(self);
        }
        let (wild, mut dice) = (codex.floors.nearest_wild(floor), Dice::new(Seed(0)));
        let mut foes = Vec::new();
        for _ in 0..TEAMS_SEEN {
            foes.extend(wild_team(codex, wild, 0, roll_spawn(codex, wild, &mut dice), &mut dice)?.fighters);
        }
        let mean = |figure: fn(&Fighter) -> f64| foes.iter().map(figure).sum::<f64>() / foes.len() as f64;
        Ok(Self {
            floor: Some(floor),
            level: mean(|foe| foe.level.as_f64()),
            hp: mean(|foe| foe.max_hp.into()),
            attack: mean(|foe| foe.attack.into()),
            defense: mean(|foe| foe.defense.into()),
            power: mean(|foe| Output::of_kit(&foe.moves, None, foe.potency).power),
            signature: codex.boss(codex.floors.next_boss(floor)).and_then(|boss| boss.row.signature),
        })
    }

    pub fn strength(self, loadout: &Loadout) -> f64 {
        Kits::of(loadout, self).strength(loadout)
    }
}

/// What each member's moves do. It is dear to work out, and gear does not change it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Kits {
    outputs: [Output; 3],
    /// The share of them that counts, given the next boss's signature and the hero's ultimate.
    share: f64,
    foe: Opposition,
}

impl Kits {
    pub fn of(loadout: &Loadout, foe: Opposition) -> Self {
        let fighters = Member::ALL.map(|member| match member {
            Member::Hero => Some(loadout.hero_fighter("")),
            Member::Creature(slot) => loadout.companion_fighter(slot).ok(),
        });
        let most_hits = |fighter: &Fighter| {
            fighter.moves.iter().filter(|known| known.is_attack()).map(|known| known.shape().hits).max()
        };
        let landed: u8 = fighters.iter().flatten().filter_map(most_hits).sum();
        let share = match foe.signature {
            // Each hit nearer the count is worth having.
            Some(Signature::Layers { hits, .. }) if landed < hits => {
                UNBROKEN_SHARE * f64::from(landed) / f64::from(hits)
            }
            _ => 1.0,
        };
        let lacks_an_echo = fighters.iter().flatten().any(|fighter| {
            fighter.ultimate.as_ref().is_some_and(|ultimate| ultimate.echoes())
                && !fighter.moves.iter().any(|known| known.is_support())
        });
        let share = if lacks_an_echo { share * NO_ECHO_SHARE } else { share };
        let output =
            |fighter: Fighter| Output::of_kit(&fighter.moves, fighter.ultimate.as_deref(), fighter.potency);
        Self { outputs: fighters.map(|fighter| fighter.map(output).unwrap_or_default()), share, foe }
    }

    pub fn strength(self, loadout: &Loadout) -> f64 {
        let (codex, foe, rating) = (loadout.codex, self.foe, loadout.rating());
        let (mut damage, mut endurance, mut stat_power) = ([0.0; 3], [0.0; 3], 0.0);
        for (member, stats) in Member::ALL.into_iter().zip(rating.stats) {
            let level = match member {
                Member::Hero => codex.level(loadout.class_soul.xp),
                Member::Creature(slot) => loadout.party[slot.index()].level,
            };
            let [hp, attack, defense, speed] =
                [stats.hp, stats.attack, stats.defense, stats.speed].map(f64::from);
            let Output { power, dot, .. } = self.outputs[member.index()];
            let hit = codex.physics.raw_damage(level.as_f64(), power, attack, foe.defense);
            damage[member.index()] = hit * (1.0 + SPEED_WORTH * speed) + dot * foe.hp;
            let blows = hp / codex.physics.raw_damage(foe.level, foe.power, foe.attack, defense);
            endurance[member.index()] = blows * blows / (blows + LUCKY_BLOWS);
            stat_power += attack + defense + hp * codex.rules.power_per_hp;
        }
        // What POWER counts beyond the stats is the souls' passives.
        let passives = f64::from(rating.power) / stat_power.round();
        let support: f64 = self.outputs.iter().map(|output| output.support).sum();
        let teams_felled = |damage: f64| damage * (1.0 + support) * passives * self.share / (3.0 * foe.hp);

        // Before one falls, each of the others takes as many blows as it did, or all that it can.
        let lifetimes = endurance.map(|own| endurance.iter().map(|&other| f64::min(own, other)).sum::<f64>());
        let dealt: f64 = damage.iter().zip(lifetimes).map(|(damage, lifetime)| damage * lifetime).sum();
        let margin = teams_felled(dealt / BLOWS_A_ROUND) / EVEN_MARGIN;
        teams_felled(damage.iter().sum()) / (1.0 + (margin * margin * margin).recip())
    }

    /// The strength with another piece in one slot.
    pub fn strength_with<'a>(self, loadout: &Loadout<'a>, slot: Slot, piece: Piece<'a>) -> f64 {
        let mut trial = loadout.clone();
        trial.pieces[slot.index()] = Some(piece);
        self.strength(&trial)
    }
}
