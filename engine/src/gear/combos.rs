//! Which of a party's conditions and Synergies work, and who in the soul bag would switch on the rest.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::soul::{armour_passive, granted_move};
use super::{Loadout, Member};
use crate::account::{Account, Creature, GearSlot, PartySlot, Place, Slot};
use crate::codex::{Codex, Scope};
use crate::effect::{Move, Need, Supplier};
use crate::refusal::Refusal;
use crate::units::{System, Types, Uid};

/// One need of one move or passive.
#[derive(Debug, Clone, PartialEq)]
pub struct Combo {
    /// The name of the move or of the soul's passive.
    pub name: String,
    /// What that does.
    pub text: String,
    /// `None` for a passive that serves all three.
    pub user: Option<Member>,
    pub need: Need,
    pub state: ComboState,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ComboState {
    /// By this member, through this move unless its type is enough.
    Met(Member, Option<String>),
    /// With those who would meet it, the highest level first and one of each line.
    Idle(Vec<Helper>),
}

/// A creature in the soul bag, and where it would have to be.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Helper {
    InParty(Uid),
    AsSoul(Uid, GearSlot),
}

/// All that a need can ask about one member.
#[derive(Clone)]
struct Kit {
    types: Types,
    moves: Vec<Arc<Move>>,
    ultimate: Option<Arc<Move>>,
}

/// In the order of [`Member::ALL`].
type Kits = [Kit; 3];

pub fn combos(codex: &Codex, account: &Account) -> Result<Vec<Combo>, Refusal> {
    let loadout = Loadout::of(codex, account)?;
    let fighters = loadout.fighters("")?;
    let kits = fighters.each_ref().map(|fighter| Kit {
        types: fighter.types,
        moves: fighter.moves.clone(),
        ultimate: fighter.ultimate.clone(),
    });
    let bench = Bench::of(&loadout, account);
    let mut combos = Vec::new();
    let mut add = |name: &str, text: String, user, needs: Vec<(Need, Supplier)>| {
        for (need, supplier) in needs {
            let asking = Asking { user, need, supplier };
            let state = asking.met(&kits).unwrap_or_else(|| ComboState::Idle(bench.helpers(asking, &kits)));
            combos.push(Combo { name: name.to_owned(), text: text.clone(), user, need, state });
        }
    };
    for (member, fighter) in Member::ALL.into_iter().zip(&fighters) {
        for known in fighter.moves.iter().chain(&fighter.ultimate) {
            let text = [Some(known.describe(fighter.potency)), known.describe_synergy(fighter.potency)];
            add(
                &known.name,
                text.into_iter().flatten().collect::<Vec<_>>().join(" "),
                Some(member),
                known.needs(),
            );
        }
    }
    for slot in GearSlot::ALL {
        if let Some((soul, passive)) =
            loadout.soul(slot).and_then(|(_, soul)| armour_passive(codex, &soul, slot))
        {
            add(
                &soul.name,
                passive.describe(),
                (soul.scope != Scope::Team).then_some(Member::Hero),
                passive.needs(),
            );
        }
    }
    Ok(combos)
}

#[derive(Clone, Copy)]
struct Asking {
    user: Option<Member>,
    need: Need,
    supplier: Supplier,
}

impl Asking {
    fn met(self, kits: &Kits) -> Option<ComboState> {
        let party: Types = kits.iter().flat_map(|kit| kit.types.iter()).collect();
        Member::ALL.into_iter().find_map(|member| {
            let (kit, is_user) = (&kits[member.index()], self.user.is_none_or(|user| user == member));
            let by_type = match self.need {
                Need::Member(types) => kit.types.overlaps(types),
                Need::Ally(types) => kit.types.overlaps(types) && self.user != Some(member),
                Need::OwnType(types) => kit.types.overlaps(types) && is_user,
                _ if self.supplier == Supplier::User && !is_user => false,
                need => {
                    // No soul lengthens an ultimate's buff, and no echo casts an ultimate.
                    let ultimate =
                        kit.ultimate.as_ref().filter(|_| !matches!(need, Need::Buff | Need::Support));
                    let known = kit
                        .moves
                        .iter()
                        .chain(ultimate)
                        .find(|known| need.is_met_by(known, is_user, party))?;
                    return Some(ComboState::Met(member, Some(known.name.clone())));
                }
            };
            by_type.then_some(ComboState::Met(member, None))
        })
    }
}

/// The creatures in the soul bag, the highest level first.
struct Bench<'a> {
    loadout: &'a Loadout<'a>,
    creatures: Vec<(Uid, Creature)>,
    souls_are_open: bool,
}

impl<'a> Bench<'a> {
    fn of(loadout: &'a Loadout<'a>, account: &Account) -> Self {
        let bagged = account.things_at(Place::Bag);
        let mut creatures: Vec<_> =
            bagged.filter_map(|thing| Some((thing.uid, *thing.kind.creature()?))).collect();
        creatures.sort_by_key(|(_, creature)| Reverse((creature.xp, creature.grade)));
        let mut lines = BTreeSet::new();
        creatures.retain(|(_, creature)| lines.insert(creature.form.line));
        Self {
            loadout,
            creatures,
            souls_are_open: loadout.codex.opens_at(System::Souls) <= account.climb.best,
        }
    }

    fn helpers(&self, asking: Asking, kits: &Kits) -> Vec<Helper> {
        let helper = |&(uid, ref creature): &(Uid, Creature)| {
            let in_party = self.helps_in_party(asking, kits, creature).then_some(Helper::InParty(uid));
            in_party.or_else(|| Some(Helper::AsSoul(uid, self.helps_as_soul(asking, kits, creature)?)))
        };
        self.creatures.iter().filter_map(helper).collect()
    }

    /// It takes the place of a creature other than the one in need, and never joins its own line.
    fn helps_in_party(&self, asking: Asking, kits: &Kits, creature: &Creature) -> bool {
        let codex = self.loadout.codex;
        let Some(line) = codex.roster.line(creature.form.line) else { return false };
        let stage = creature.form.stage;
        let kit = Kit {
            types: line.forms[stage.index()].types(),
            moves: line.moves_at(codex.level(creature.xp), stage),
            ultimate: None,
        };
        PartySlot::ALL.into_iter().any(|slot| {
            let (leaver, stayer) = (Member::Creature(slot), &self.loadout.party[1 - slot.index()]);
            let mut kits = kits.clone();
            kits[leaver.index()] = kit.clone();
            asking.user != Some(leaver) && stayer.creature.form.line != line.id && asking.met(&kits).is_some()
        })
    }

    fn helps_as_soul(&self, asking: Asking, kits: &Kits, creature: &Creature) -> Option<GearSlot> {
        let is_worn =
            |&slot: &GearSlot| self.souls_are_open && self.loadout.piece(Slot::Gear(slot)).is_some();
        GearSlot::ALL.into_iter().filter(is_worn).find(|&slot| {
            let mut kits = kits.clone();
            kits[Member::Hero.index()].moves.extend(granted_move(self.loadout.codex, creature, slot));
            asking.met(&kits).is_some()
        })
    }
}
