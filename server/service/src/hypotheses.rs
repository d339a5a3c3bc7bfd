//! Runs the hypothesis report on the game's telemetry.

use std::collections::HashMap;

use engine::codex::{CellChange, Codex, derive};
use engine::pvp::Board;
use engine::units::Time;
use store::{Publication, StoreError};
use telemetry::report::{Finding, LOOK_BACK_DAYS, LadderTier, Report, ReportContext, Segment};

use crate::analytics::Analytics;
use crate::editions::Edition;

/// Past this many events the report stops at a sample of players, which their hashed order makes random.
const MOST_EVENTS: usize = 3_000_000;
const LADDERS: [Board; 3] = [Board::Auto, Board::Competitive, Board::Climb];

pub struct Hypotheses {
    pub findings: Vec<Finding>,
    pub players: usize,
    pub battles: usize,
    /// The players whom the sample leaves out.
    pub unread: usize,
    /// The editions published in the window, newest first.
    pub levers: Vec<Publication>,
}

impl Analytics {
    /// Covers the last so many days.
    pub async fn hypotheses(&self, days: u64, segment: Segment) -> anyhow::Result<Hypotheses> {
        let (live, now, since) = (self.core.editions.live(), self.core.now(), self.core.days_ago(days));
        let mut levers = self.core.store.publications().await?;
        let moved_odds = |published: &&Publication| published.levers.iter().any(moves_odds);
        let odds_since = levers.iter().find(moved_odds).map_or(Time(0), |published| published.at);
        levers.retain(|published| published.at >= since);
        let ratings = self.ratings_by_player().await?.into_iter();
        let ratings: Vec<_> = ratings.filter_map(|(player, rating)| Some((player?, rating))).collect();
        let ladder_tiers = self.ladder_tiers().await?;

        self.survey(self.core.days_ago(days.max(LOOK_BACK_DAYS)), move |histories| {
            let authored = authored(&live);
            let mut report = Report::new(ReportContext {
                codex: &live.codex,
                authored: authored.as_ref().unwrap_or(&live.codex),
                now,
                since,
                odds_since,
                ratings: &ratings,
                ladder_tiers: &ladder_tiers,
                segment,
            });
            let mut unread = histories.iter();
            while report.events < MOST_EVENTS
                && let Some(history) = unread.next()
            {
                report.read_player(|| history.pages())?;
            }
            let (players, battles, unread) = (report.players, report.battles, unread.len());
            Ok(Hypotheses { findings: report.findings(), players, battles, unread, levers })
        })
        .await
    }

    async fn ladder_tiers(&self) -> Result<HashMap<String, LadderTier>, StoreError> {
        let mut tiers = HashMap::new();
        for board in LADDERS {
            let accounts = self.core.store.ranked_accounts(board).await?;
            let ranked =
                (1..).zip(&accounts).map(|(rank, &account)| (account, LadderTier::of(rank, accounts.len())));
            for (account, tier) in ranked.take_while(|&(_, tier)| tier != LadderTier::Rest) {
                let best = tiers.entry(self.player_id(account).0).or_insert(tier);
                *best = tier.min(*best);
            }
        }
        Ok(tiers)
    }
}

/// Whether drops or hatching are rolled from the cell.
fn moves_odds(lever: &CellChange) -> bool {
    match lever.file.as_str() {
        "drop_chances_by_floor.csv"
        | "key_drop_rates.csv"
        | "drop_grade_weights.csv"
        | "hatch_matrix.csv" => true,
        "rules.csv" => lever.column == "Value" && ["drop_scale", "key_scale"].contains(&lever.row.as_str()),
        _ => false,
    }
}

/// The live codex, with its derived tables as its formulas would have them.
fn authored(live: &Edition) -> Option<Codex> {
    let mut sources = live.sources.clone();
    for (name, text) in derive::tables(&live.sources).ok()? {
        sources.insert(name, &text);
    }
    Codex::load(&sources).ok()
}
