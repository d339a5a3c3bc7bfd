//! Moderation state: game-wide switches, accounts' sanctions and blocked addresses.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;

use engine::units::word_enum;

use crate::{AccountId, Connection, Result, Store, Write};

word_enum! {
    Mode { Open = "open", Slow = "slow", ReadOnly = "read-only", Closed = "closed" }
}

word_enum! {
    /// Each keeps an account off the boards. A locked one can only be read, and a banned one not even that.
    Sanction { Locked = "locked", Banned = "banned", Unranked = "unranked" }
}

pub struct ModerationState {
    pub version: String,
    pub mode: Mode,
    /// 0 keeps no telemetry.
    pub telemetry_days: u16,
    /// Whether the codex site shows everyone what players make of each creature.
    pub public_ratings: bool,
    /// Each with the reason that its player is shown.
    pub sanctions: HashMap<AccountId, (Sanction, String)>,
    /// For IPv6, whole /64s.
    pub blocks: BTreeSet<IpAddr>,
}

impl ModerationState {
    pub const USUAL_TELEMETRY_DAYS: u16 = 90;

    pub fn is_closed(&self) -> bool {
        self.mode == Mode::Closed
    }

    pub fn is_banned(&self, account: AccountId) -> bool {
        matches!(self.sanctions.get(&account), Some((Sanction::Banned, _)))
    }
}

impl Store {
    /// Changes with every change, so that servers need ask for nothing else.
    pub async fn moderation_version(&self) -> Result<String> {
        let read = sqlx::query_scalar("SELECT value FROM settings WHERE name = 'edicts'");
        Ok(read.fetch_optional(&self.readers).await?.unwrap_or_default())
    }

    pub async fn moderation_state(&self) -> Result<ModerationState> {
        const SETTINGS: &str = "SELECT name, value FROM settings WHERE name IN ('edicts', 'mode', 'telemetry_days', 'public_ratings') OR name LIKE 'block/%'";
        const SANCTIONS: &str = "SELECT account_id, sanction, reason FROM sanctions";
        let read = self.readers.at_one_instant(|instant| {
            Box::pin(async move {
                let settings: Vec<(String, String)> =
                    sqlx::query_as(SETTINGS).fetch_all(&mut *instant).await?;
                let sanctions: Vec<(i64, String, String)> =
                    sqlx::query_as(SANCTIONS).fetch_all(instant).await?;
                Ok((settings, sanctions))
            })
        });
        let (settings, sanctions) = read.await?;

        let setting =
            |name: &str| settings.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value);
        let sanctions = sanctions
            .into_iter()
            .filter_map(|(id, word, reason)| Some((AccountId(id), (word.parse().ok()?, reason))));
        Ok(ModerationState {
            version: setting("edicts").to_owned(),
            mode: setting("mode").parse().unwrap_or(Mode::Open),
            telemetry_days: setting("telemetry_days")
                .parse()
                .unwrap_or(ModerationState::USUAL_TELEMETRY_DAYS),
            public_ratings: setting("public_ratings").parse().unwrap_or(false),
            sanctions: sanctions.collect(),
            blocks: settings
                .iter()
                .filter_map(|(name, _)| name.strip_prefix("block/")?.parse().ok())
                .collect(),
        })
    }
}

pub enum ModerationChange {
    Mode(Mode),
    TelemetryDays(u16),
    PublicRatings(bool),
    Sanction(AccountId, Sanction, String),
    Pardon(AccountId),
    Block(IpAddr),
    Unblock(IpAddr),
}

impl Write for ModerationChange {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const SET: &str = "INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = excluded.value";
        const SANCTION: &str = "INSERT INTO sanctions (account_id, sanction, reason) VALUES ($1, $2, $3) \
            ON CONFLICT (account_id) DO UPDATE SET sanction = excluded.sanction, reason = excluded.reason";
        const RAISE: &str = "INSERT INTO settings (name, value) VALUES ('edicts', '1') \
            ON CONFLICT (name) DO UPDATE SET value = CAST(CAST(settings.value AS BIGINT) + 1 AS TEXT)";
        if let Self::Sanction(account, ..) = self {
            let unrank = sqlx::query("DELETE FROM board_rows WHERE account_id = $1");
            unrank.bind(account.0).execute(&mut *transaction).await?;
        }
        let order = match self {
            Self::Block(address) => sqlx::query(SET).bind(format!("block/{address}")).bind(""),
            Self::Unblock(address) => {
                sqlx::query("DELETE FROM settings WHERE name = $1").bind(format!("block/{address}"))
            }
            Self::Mode(mode) => sqlx::query(SET).bind("mode").bind(mode.word()),
            Self::TelemetryDays(days) => sqlx::query(SET).bind("telemetry_days").bind(days.to_string()),
            Self::PublicRatings(shown) => sqlx::query(SET).bind("public_ratings").bind(shown.to_string()),
            Self::Sanction(account, sanction, reason) => {
                sqlx::query(SANCTION).bind(account.0).bind(sanction.word()).bind(reason)
            }
            Self::Pardon(account) => {
                sqlx::query("DELETE FROM sanctions WHERE account_id = $1").bind(account.0)
            }
        };
        order.execute(&mut *transaction).await?;
        sqlx::query(RAISE).execute(transaction).await?;
        Ok(())
    }
}
