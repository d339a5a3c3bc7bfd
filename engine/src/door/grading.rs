//! Sockets, enchanting and grading.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::{Door, Rearrangement, Report};
use crate::account::{Item, Kind, Place};
use crate::codex::Category;
use crate::draft::Draft;
use crate::gear::{Fitting, Gradable, Price, Quote, Refit, reroll_price, roll_enchantment};
use crate::refusal::{GearError, Refusal};
use crate::situation::Situation;
use crate::units::{Grade, Stat, System, Tier, Uid};

/// Sets a gem or a rune.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Socket {
    pub host: Uid,
    pub stone: Uid,
    /// The stone to destroy for it. It is named, so that a late request can destroy no other.
    pub replacing: Option<Uid>,
}

impl Rearrangement for Socket {
    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        let (_, base, _) = refit.item(self.stone)?;
        GearError::WrongKind.unless(base.category != Category::Scroll)?;
        refit.set_stone(self.host, self.stone, self.replacing)
    }
}

/// Frees a socket by destroying its gem or rune.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unsocket {
    pub stone: Uid,
}

impl Rearrangement for Unsocket {
    fn arrange(&self, refit: &mut Refit) -> Result<(), Refusal> {
        let (_, base, place) = refit.item(self.stone)?;
        GearError::NotThere.unless(matches!(place, Place::Socket(_)))?;
        GearError::ScrollApplied.unless(base.category != Category::Scroll)?;
        refit.destroy(self.stone);
        Ok(())
    }
}

/// A scroll that is about to be rolled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct PendingEnchant {
    scroll: Uid,
    item: Item,
    tier: Tier,
    host_stat: Stat,
}

impl PendingEnchant {
    fn judge(refit: &Refit, scroll: Uid) -> Result<Self, Refusal> {
        let (item, base, place) = refit.item(scroll)?;
        GearError::WrongKind.unless(base.category == Category::Scroll)?;
        let Place::Socket(host) = place else { return Err(GearError::NotThere.into()) };
        Ok(Self { scroll, item, tier: base.tier, host_stat: refit.piece(host)?.implicit.stat })
    }

    fn roll(self, draft: &mut Draft) -> Report {
        let rolled =
            roll_enchantment(draft.codex, self.tier, self.item.grade, self.host_stat, &mut draft.dice);
        draft.edit_thing(self.scroll, |scroll| {
            scroll.kind = Kind::Item(Item { enchantment: Some(rolled), ..self.item });
        });
        Report::Enchanted(rolled)
    }
}

/// Applies a scroll for good, and rolls its enchantment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Enchant {
    pub host: Uid,
    pub scroll: Uid,
    /// The applied scroll to write over.
    pub replacing: Option<Uid>,
}

impl Door for Enchant {
    const SYSTEM: Option<System> = Some(System::Scrolls);
    const PRICED: bool = true;

    type Verdict = (Fitting, PendingEnchant);

    fn judge(&self, situation: Situation) -> Result<Self::Verdict, Refusal> {
        let mut refit = Refit::new(situation.codex, situation.account);
        refit.set_stone(self.host, self.scroll, self.replacing)?;
        let inscription = PendingEnchant::judge(&refit, self.scroll)?;
        Ok((refit.judge()?, inscription))
    }

    fn commit(&self, (fitting, inscription): Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        fitting.carry_out(draft);
        Ok(inscription.roll(draft))
    }
}

/// Pays Ink to draw an applied scroll's band, stat and value again.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reroll {
    pub scroll: Uid,
}

impl Door for Reroll {
    const SYSTEM: Option<System> = Some(System::Scrolls);
    const PRICED: bool = true;

    type Verdict = (Price, PendingEnchant);

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Self::Verdict, Refusal> {
        let inscription = PendingEnchant::judge(&Refit::new(codex, account), self.scroll)?;
        let price = reroll_price(codex, inscription.tier);
        price.require(&account.wallet)?;
        Ok((price, inscription))
    }

    fn commit(&self, (price, inscription): Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        price.charge(draft, 1)?;
        Ok(inscription.roll(draft))
    }
}

/// One attempt at the next grade. Naming that grade keeps a late request from paying for a dearer one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Upgrade {
    #[serde(flatten)]
    pub subject: Gradable,
    pub into: Grade,
}

impl Door for Upgrade {
    const PRICED: bool = true;

    type Verdict = Quote;

    fn judge(&self, situation: Situation) -> Result<Quote, Refusal> {
        let quote = self.subject.quote(situation)?;
        GearError::GradeMoved.unless(quote.into == self.into)?;
        quote.price.require(&situation.account.wallet)?;
        Ok(quote)
    }

    fn commit(&self, quote: Quote, draft: &mut Draft) -> Result<Report, Refusal> {
        attempt(quote, 1, draft)
    }
}

/// Repeats one attempt until it succeeds, cannot be paid for or reaches the limit.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct UpgradeAll {
    #[serde(flatten)]
    pub attempt: Upgrade,
    /// The most attempts that were agreed to, however much richer the player is by now.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most: Option<NonZeroU16>,
}

impl Door for UpgradeAll {
    const SYSTEM: Option<System> = Some(System::UpgradeAll);
    const PRICED: bool = true;

    /// The terms, and the most attempts that would be made.
    type Verdict = (Quote, u16);

    fn judge(&self, situation: Situation) -> Result<Self::Verdict, Refusal> {
        let quote = self.attempt.judge(situation)?;
        let affordable =
            u16::try_from(quote.price.times_within(&situation.account.wallet)).unwrap_or(u16::MAX);
        let agreed = self.most.map_or(u16::MAX, NonZeroU16::get);
        Ok((quote, affordable.min(agreed).min(situation.codex.rules.upgrade_all_attempts)))
    }

    fn commit(&self, (quote, most): Self::Verdict, draft: &mut Draft) -> Result<Report, Refusal> {
        attempt(quote, most, draft)
    }
}

fn attempt(quote: Quote, most: u16, draft: &mut Draft) -> Result<Report, Refusal> {
    let success = (1..=most).find(|_| draft.dice.chance(quote.chance));
    let attempts = success.unwrap_or(most);
    quote.price.charge(draft, attempts)?;
    if success.is_some() {
        quote.fitting.carry_out(draft);
    }
    Ok(Report::Graded { attempts, succeeded: success.is_some() })
}
