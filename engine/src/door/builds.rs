//! Whole loadouts at once: auto-optimise, Advice, and the builds that each class keeps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Door, Report};
use crate::account::{Account, Build, Goal, Place, Record};
use crate::draft::Draft;
use crate::gear::{Fitting, Loadout, Refit, optimise};
use crate::refusal::{GearError, Refusal};
use crate::situation::Situation;
use crate::units::System;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Optimise {
    pub goal: Goal,
    /// What the preview proposed. The search is run again, and must arrive at the same.
    pub previewed: Build,
}

impl Door for Optimise {
    const SYSTEM: Option<System> = Some(System::AutoOptimise);

    type Verdict = Fitting;

    fn judge(&self, situation: Situation) -> Result<Fitting, Refusal> {
        let fitting = optimise(situation.codex, situation.account, self.goal)?;
        GearError::PreviewStale.unless(fitting.build == self.previewed)?;
        Ok(fitting)
    }

    fn commit(&self, fitting: Fitting, draft: &mut Draft) -> Result<Report, Refusal> {
        Ok(put_on(fitting, draft))
    }
}

/// Puts on a whole build, or else none of it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Arrange {
    pub build: Build,
}

impl Door for Arrange {
    type Verdict = Fitting;

    fn judge(&self, situation: Situation) -> Result<Fitting, Refusal> {
        let mut refit = Refit::new(situation.codex, situation.account);
        refit.follow(&self.build);
        if let Some(skipped) = refit.skipped.first() {
            return Err(skipped.reason.clone());
        }
        GearError::BuildWorn.unless(!refit.is_idle())?;
        let fitting = refit.judge()?;
        GearError::Unwearable.unless(fitting.build == self.build)?;
        if fitting.changed().any(|thing| matches!(thing.place, Place::Soul(_))) {
            situation.require_open(System::Souls)?;
        }
        Ok(fitting)
    }

    fn commit(&self, fitting: Fitting, draft: &mut Draft) -> Result<Report, Refusal> {
        Ok(put_on(fitting, draft))
    }
}

/// Remembers what is worn now as one of the current class's builds, which are numbered from 1.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SaveBuild {
    pub number: u8,
}

impl Door for SaveBuild {
    type Verdict = Build;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Build, Refusal> {
        GearError::NoBuild.unless((1..=codex.rules.saved_builds).contains(&self.number))?;
        Ok(Loadout::of(codex, account)?.build())
    }

    fn commit(&self, build: Build, draft: &mut Draft) -> Result<Report, Refusal> {
        Ok(edit_builds(draft, |builds| builds.insert(self.number, build)))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WearBuild {
    pub number: u8,
}

impl Door for WearBuild {
    type Verdict = Fitting;

    fn judge(&self, Situation { codex, account, .. }: Situation) -> Result<Fitting, Refusal> {
        let mut refit = Refit::new(codex, account);
        refit.follow(saved(account, self.number)?);
        GearError::BuildWorn.unless(!refit.is_idle())?;
        refit.judge()
    }

    fn commit(&self, fitting: Fitting, draft: &mut Draft) -> Result<Report, Refusal> {
        Ok(put_on(fitting, draft))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ForgetBuild {
    pub number: u8,
}

impl Door for ForgetBuild {
    type Verdict = ();

    fn judge(&self, situation: Situation) -> Result<(), Refusal> {
        saved(situation.account, self.number).map(drop)
    }

    fn commit(&self, (): (), draft: &mut Draft) -> Result<Report, Refusal> {
        Ok(edit_builds(draft, |builds| builds.remove(&self.number)))
    }
}

fn put_on(fitting: Fitting, draft: &mut Draft) -> Report {
    let skipped = fitting.skipped.clone();
    fitting.carry_out(draft);
    if skipped.is_empty() { Report::Done } else { Report::Skipped(skipped) }
}

fn saved(account: &Account, number: u8) -> Result<&Build, Refusal> {
    Ok(account.saved_build(number).ok_or(GearError::NoBuild)?)
}

fn edit_builds(draft: &mut Draft, edit: impl FnOnce(&mut BTreeMap<u8, Build>) -> Option<Build>) -> Report {
    let class = draft.account().hero.class;
    let mut builds = draft.account().builds.get(&class).cloned().unwrap_or_default();
    edit(&mut builds);
    draft.put(Record::Builds(class, builds));
    Report::Done
}
