//! Badges and achievements. Every change to an account ends by awarding those that it has earned.

use crate::account::{Account, Feats, Knowledge, Mode};
use crate::codex::{Achievement, Codex, Feat};
use crate::draft::Draft;
use crate::units::{Floor, Level, Stage};

impl Achievement {
    /// How far the account has come, and how far it must.
    pub fn progress(&self, codex: &Codex, account: &Account) -> (u32, u32) {
        let (feats, lines) = (&account.feats, codex.roster.lines().len());
        let known = |least| {
            account
                .collection
                .values()
                .flat_map(|collection| collection.forms)
                .filter(|&form| form >= least)
                .count()
        };
        let matches =
            |mode| account.career.ladder(mode).map_or(0, |ladder| ladder.wins.saturating_add(ladder.losses));
        let out_of = |count: usize, all: usize| (count as u32, self.goal.unwrap_or(all as u32));
        let (count, goal) = match self.feat {
            Feat::Floor => out_of(account.climb.best.get().into(), Floor::COUNT),
            Feat::Boss => {
                let floor = self.goal.and_then(|floor| Floor::new(floor.into()));
                (floor.is_some_and(|floor| account.climb.has_cleared(floor)).into(), 1)
            }
            Feat::Class => {
                let soul = self.class.and_then(|class| account.hero.classes.get(&class));
                out_of(soul.map_or(0, |soul| codex.level(soul.xp).get().into()), Level::COUNT)
            }
            Feat::VoidLines => out_of(feats.void_lines.len(), lines),
            Feat::Acquired => out_of(known(Knowledge::Acquired), lines * Stage::COUNT),
            Feat::Mutants => out_of(
                account
                    .collection
                    .values()
                    .filter(|collection| collection.forms.contains(&Knowledge::Mutant))
                    .count(),
                lines,
            ),
            Feat::Grade => (self.grade.is_some_and(|grade| feats.grades.contains(&grade)).into(), 1),
            Feat::Hatched => out_of(feats.hatched as usize, 1),
            Feat::Bred => out_of(feats.bred as usize, 1),
            Feat::Devoured => out_of(feats.devoured as usize, 1),
            Feat::Dismantled => out_of(feats.dismantled as usize, 1),
            Feat::Trials => out_of(feats.trials as usize, 1),
            Feat::Gauntlets => out_of(feats.gauntlets as usize, 1),
            Feat::DraftDuels => out_of(feats.draft_duels as usize, 1),
            Feat::AutoMatches => out_of(matches(Mode::Auto) as usize, 1),
            Feat::LiveMatches => out_of(matches(Mode::Live) as usize, 1),
        };
        (count.min(goal), goal)
    }
}

impl Account {
    pub fn badges<'a>(&self, codex: &'a Codex) -> impl Iterator<Item = &'a Achievement> {
        codex.achievements.iter().filter(|row| row.badge && self.feats.earned.contains_key(&row.id))
    }
}

pub(crate) fn award(draft: &mut Draft) {
    let (codex, account, now) = (draft.codex, draft.account(), draft.now());
    let is_met = |row: &&Achievement| matches!(row.progress(codex, account), (count, goal) if count >= goal);
    let unearned = codex.achievements.iter().filter(|row| !account.feats.earned.contains_key(&row.id));
    let earned: Vec<_> = unearned.filter(is_met).map(|row| (row.id.clone(), now)).collect();
    if !earned.is_empty() {
        draft.edit_feats(|feats| feats.earned.extend(earned));
    }
}

pub(crate) fn tally(draft: &mut Draft, count: fn(&mut Feats) -> &mut u32, more: usize) {
    draft.edit_feats(|feats| *count(feats) = count(feats).saturating_add(more as u32));
}
