//! The player's side, as it would enter a battle.
//!
//! A [`Loadout`] is a plain value, read once from an account. To ask "what if", change a field of it,
//! or take it from a [`Refit`](super::Refit), which also keeps the rules.

use std::sync::Arc;

use super::Piece;
use super::soul::{armour_passive, granted_move};
use crate::account::{
    Account, Build, ClassSoul, Creature, GearSlot, Hero, PartySlot, Place, Slot, TagSlot, Thing,
};
use crate::battle::{Fighter, Figure};
use crate::codex::{Base, Class, Codex, Form, Scope};
use crate::effect::{Move, Passive};
use crate::refusal::{GearError, Refusal};
use crate::specimen::Specimen;
use crate::stats::{Bonuses, Stats};
use crate::units::{Level, Stat, Uid};

/// One of the three who fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Member {
    Hero,
    Creature(PartySlot),
}

impl Member {
    pub const ALL: [Self; 3] =
        [Self::Hero, Self::Creature(PartySlot::First), Self::Creature(PartySlot::Second)];

    pub fn wearing(slot: Slot) -> Self {
        match slot {
            Slot::Gear(_) => Self::Hero,
            Slot::Tag(slot) => Self::Creature(slot.wearer()),
        }
    }

    /// The position in [`Self::ALL`].
    pub fn index(self) -> usize {
        match self {
            Self::Hero => 0,
            Self::Creature(slot) => 1 + slot.index(),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Companion<'a> {
    pub uid: Uid,
    pub creature: Creature,
    /// The codex may have lost it. It then has no stats and cannot fight, but can still be swapped out.
    pub form: Option<&'a Form>,
    pub level: Level,
}

#[derive(Debug, Clone)]
pub struct Loadout<'a> {
    pub codex: &'a Codex,
    pub class: &'a Class,
    pub class_soul: ClassSoul,
    pub account_level: u32,
    pub party: [Companion<'a>; PartySlot::COUNT],
    /// In the order of [`Slot::all`].
    pub pieces: [Option<Piece<'a>>; Slot::COUNT],
}

impl<'a> Loadout<'a> {
    pub fn of(codex: &'a Codex, account: &Account) -> Result<Self, Refusal> {
        Self::assemble(codex, &account.hero, &in_use(account.things.values()))
    }

    pub(super) fn assemble(codex: &'a Codex, hero: &Hero, things: &[&Thing]) -> Result<Self, Refusal> {
        let at = |place| things.iter().find(|thing| thing.place == place);
        let [first, second] = PartySlot::ALL.map(|slot| {
            let seated = at(Place::Party(slot)).and_then(|thing| Some((thing.uid, *thing.kind.creature()?)));
            let (uid, creature) = seated.ok_or(Refusal::NoCharacter)?;
            let form = codex.roster.form(creature.form);
            Ok::<_, Refusal>(Companion { uid, creature, form, level: codex.level(creature.xp) })
        });
        let mut pieces: [_; Slot::COUNT] = Default::default();
        for (piece, slot) in pieces.iter_mut().zip(Slot::all()) {
            *piece = at(slot.place()).and_then(|host| Piece::gather(codex, host, things.iter().copied()));
        }
        Ok(Self {
            codex,
            class: codex.class(hero.class).ok_or_else(|| Refusal::not_in_codex(hero.class))?,
            class_soul: hero.soul(),
            account_level: codex.account_progress(hero.xp).level,
            party: [first?, second?],
            pieces,
        })
    }

    pub fn piece(&self, slot: Slot) -> Option<&Piece<'a>> {
        self.pieces[slot.index()].as_ref()
    }

    pub fn soul(&self, slot: GearSlot) -> Option<(Uid, Creature)> {
        self.piece(Slot::Gear(slot))?.soul
    }

    pub fn build(&self) -> Build {
        Build {
            pieces: self.pieces.each_ref().map(|piece| piece.as_ref().map(|piece| piece.uid)),
            souls: GearSlot::ALL.map(|slot| self.soul(slot).map(|(uid, _)| uid)),
            party: self.party.map(|companion| companion.uid),
        }
    }

    /// The level that a member's gear is tested against: for the hero, the account's.
    pub fn gate_level(&self, member: Member) -> u32 {
        match member {
            Member::Hero => self.account_level,
            Member::Creature(slot) => self.party[slot.index()].level.get().into(),
        }
    }

    /// Why a member cannot use a piece or a stone yet.
    pub fn level_error(&self, member: Member, base: &Base) -> Option<GearError> {
        (self.gate_level(member) < base.level.into()).then_some(match member {
            Member::Hero => GearError::AccountLevel(base.level),
            Member::Creature(_) => GearError::CreatureLevel(base.level),
        })
    }

    /// Why a piece cannot be put in a slot. One that is there regardless is illegal, and gives nothing.
    pub fn wear_error(&self, slot: Slot, base: &Base) -> Option<GearError> {
        match base.class {
            _ if base.slot != Some(slot.takes()) => Some(GearError::WrongKind),
            Some(class) if class != self.class.id => Some(GearError::OtherClass(class)),
            _ => self.level_error(Member::wearing(slot), base),
        }
    }

    fn legal_piece(&self, slot: Slot) -> Option<&Piece<'a>> {
        self.piece(slot).filter(|piece| self.wear_error(slot, piece.base).is_none())
    }

    fn legal_soul(&self, slot: GearSlot) -> Option<&Creature> {
        self.legal_piece(Slot::Gear(slot))?.soul.as_ref().map(|(_, creature)| creature)
    }

    fn scoped_passive(&self, slot: GearSlot) -> Option<(Scope, Passive)> {
        armour_passive(self.codex, self.legal_soul(slot)?, slot).map(|(soul, passive)| (soul.scope, passive))
    }

    /// Every Personal and Team passive that serves a member.
    fn serving(&self, member: Member) -> impl Iterator<Item = Passive> {
        let passives = GearSlot::ALL.into_iter().filter_map(|slot| self.scoped_passive(slot));
        passives.filter_map(move |(scope, passive)| match scope {
            Scope::Local => None,
            Scope::Personal => (member == Member::Hero).then_some(passive),
            Scope::Team => Some(passive),
        })
    }

    /// The passives that a battle must play out. The others are already in the member's stats.
    pub fn passives(&self, member: Member) -> impl Iterator<Item = Passive> {
        self.serving(member).filter(|passive| passive.plain_stat().is_none())
    }

    pub(super) fn soul_bonuses(&self, member: Member) -> Bonuses {
        let mut bonuses = Bonuses::default();
        for (stat, share) in self.serving(member).filter_map(|passive| passive.plain_stat()) {
            bonuses[stat].increased += share;
        }
        bonuses
    }

    /// A worn piece's percentages are Local: they finish the piece before it joins the hero's sums.
    fn finished_piece(&self, slot: GearSlot) -> Option<Bonuses> {
        let mut own = self.legal_piece(Slot::Gear(slot))?.bonuses(self.account_level);
        let local = self.scoped_passive(slot).filter(|(scope, _)| *scope == Scope::Local);
        if let Some((stat, share)) = local.and_then(|(_, passive)| passive.plain_stat()) {
            own[stat].more += share;
        }
        let mut finished = Bonuses::default();
        for stat in Stat::ALL {
            finished[stat].flat = own[stat].flat * own[stat].multiplier();
        }
        Some(finished)
    }

    fn bonuses(&self, member: Member) -> Bonuses {
        let (souls, add) = (self.soul_bonuses(member), |sum, more| sum + more);
        match member {
            Member::Hero => {
                GearSlot::ALL.into_iter().filter_map(|slot| self.finished_piece(slot)).fold(souls, add)
            }
            Member::Creature(wearer) => {
                let tags =
                    TagSlot::of(wearer).into_iter().filter_map(|slot| self.legal_piece(Slot::Tag(slot)));
                tags.map(|tag| tag.bonuses(self.gate_level(member))).fold(souls, add)
            }
        }
    }

    pub fn stats(&self, member: Member) -> Stats {
        self.stats_with(member, &self.bonuses(member))
    }

    pub(super) fn stats_with(&self, member: Member, bonuses: &Bonuses) -> Stats {
        let rules = &self.codex.rules;
        match member {
            Member::Hero => {
                let ClassSoul { xp, stage, grade } = self.class_soul;
                rules.hero_stats(
                    (&self.class.stages[stage.index()]).into(),
                    self.codex.level(xp),
                    grade,
                    bonuses,
                )
            }
            Member::Creature(slot) => {
                let Companion { creature, form, level, .. } = self.party[slot.index()];
                let stats =
                    |form: &Form| rules.creature_stats(form.into(), level, Some(creature.grade), bonuses);
                form.map(stats).unwrap_or_default()
            }
        }
    }

    /// Those that its souls give, or else Strike.
    pub fn hero_moves(&self) -> Vec<Arc<Move>> {
        let granted = |slot| granted_move(self.codex, self.legal_soul(slot)?, slot);
        let moves: Vec<_> = GearSlot::ALL.into_iter().filter_map(granted).collect();
        if moves.is_empty() { vec![self.codex.roster.strike.clone()] } else { moves }
    }

    pub fn hero_can_attack(&self) -> bool {
        self.hero_moves().iter().any(|known| known.is_attack())
    }

    pub fn hero_fighter(&self, name: &str) -> Fighter {
        let ClassSoul { xp, stage, grade } = self.class_soul;
        let (level, ultimate) = (self.codex.level(xp), &self.class.ultimates[stage.index()]);
        let figure = Figure::Hero { class: self.class.id, stage, grade };
        Fighter {
            moves: self.hero_moves(),
            ultimate: (level >= ultimate.level).then(|| ultimate.action.clone()),
            passives: self.passives(Member::Hero).collect(),
            ..self.stats(Member::Hero).into_fighter(name, figure, level)
        }
    }

    /// The creatures go by the names of their forms.
    pub fn fighters(&self, hero_name: &str) -> Result<[Fighter; 3], Refusal> {
        let [first, second] = PartySlot::ALL.map(|slot| self.companion_fighter(slot));
        Ok([self.hero_fighter(hero_name), first?, second?])
    }

    pub fn companion_fighter(&self, slot: PartySlot) -> Result<Fighter, Refusal> {
        let member = Member::Creature(slot);
        let fighter =
            creature_fighter(self.codex, &self.party[slot.index()].creature, &self.bonuses(member))?;
        Ok(Fighter { passives: self.passives(member).collect(), ..fighter })
    }
}

/// The few things that a loadout is read from, sifted once from the many in the bags.
pub(super) fn in_use<'t>(things: impl Iterator<Item = &'t Thing>) -> Vec<&'t Thing> {
    things.filter(|thing| !thing.place.is_stored()).collect()
}

/// The hero and both creatures, with the uids of the creatures that their wins would pay: the
/// party's, and the souls of worn pieces.
pub fn party(codex: &Codex, account: &Account) -> Result<([Fighter; 3], Vec<Uid>), Refusal> {
    let loadout = Loadout::of(codex, account)?;
    let mut fighters = loadout.fighters(account.hero.name.as_str())?;
    let Build { party, souls, .. } = loadout.build();
    for (fighter, uid) in fighters[1..].iter_mut().zip(party) {
        if let Some(nickname) = account.things.get(&uid).and_then(|thing| thing.nickname.as_ref()) {
            nickname.as_str().clone_into(&mut fighter.name);
        }
    }
    Ok((fighters, party.into_iter().chain(souls.into_iter().flatten()).collect()))
}

pub fn hero_fighter(codex: &Codex, account: &Account) -> Result<Fighter, Refusal> {
    Ok(Loadout::of(codex, account)?.hero_fighter(account.hero.name.as_str()))
}

pub fn creature_fighter(codex: &Codex, creature: &Creature, tags: &Bonuses) -> Result<Fighter, Refusal> {
    let Creature { form, grade, mutant, xp, .. } = *creature;
    Specimen { form, level: codex.level(xp), quality: Some(grade), mutant }.fighter(codex, tags)
}
