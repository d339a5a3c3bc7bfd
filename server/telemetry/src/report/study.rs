//! How a hypothesis gathers its evidence.

use super::{Page, Player, Reading, ReportContext, Trend};

/// One whose sums do not depend on whose events they are.
pub(super) trait Study {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend);

    /// Follows a player's last page.
    fn end_player(&mut self, _: &Player, _: &ReportContext, _: &mut Trend) {}

    fn readings(&self, context: &ReportContext) -> Vec<Reading>;
}

/// One that judges each player as a whole.
pub(super) trait PlayerStudy {
    /// What it keeps from page to page. It may grow with the days or the codex, but not with the events.
    type Notes: Default;

    fn see(&mut self, notes: &mut Self::Notes, page: &Page, context: &ReportContext, trend: &mut Trend);

    /// It is not called for a player who has no part in the report.
    fn conclude(&mut self, _: Self::Notes, _: &Player, _: &ReportContext, _: &mut Trend) {}

    fn readings(&self, context: &ReportContext) -> Vec<Reading>;
}

pub(super) fn study<S: Study + Default + 'static>() -> Box<dyn Study> {
    Box::<S>::default()
}

pub(super) fn player_study<S: PlayerStudy + Default + 'static>() -> Box<dyn Study> {
    Box::new(WithNotes { study: S::default(), notes: S::Notes::default() })
}

struct WithNotes<S: PlayerStudy> {
    study: S,
    notes: S::Notes,
}

impl<S: PlayerStudy> Study for WithNotes<S> {
    fn see(&mut self, page: &Page, context: &ReportContext, trend: &mut Trend) {
        self.study.see(&mut self.notes, page, context, trend);
    }

    fn end_player(&mut self, player: &Player, context: &ReportContext, trend: &mut Trend) {
        let notes = std::mem::take(&mut self.notes);
        if player.is_studied() {
            self.study.conclude(notes, player, context, trend);
        }
    }

    fn readings(&self, context: &ReportContext) -> Vec<Reading> {
        self.study.readings(context)
    }
}
