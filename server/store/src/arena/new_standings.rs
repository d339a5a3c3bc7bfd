//! Writes where accounts stand: their defence snapshots, board rows and badges.

use engine::pvp::{Board, Glicko, Standing};

use crate::value::Value;
use crate::{AccountId, Connection, Result, Write, rows};

/// Takes four statements, however many accounts it holds.
#[derive(Default)]
pub struct NewStandings {
    snapshots: Vec<[Value<'static>; 6]>,
    marked: Vec<[Value<'static>; 5]>,
    unmarked: Vec<[Value<'static>; 2]>,
    badges: Vec<[Value<'static>; 2]>,
}

impl NewStandings {
    /// The hidden rating begins at `unrated`, and later cuts leave it. An unchanged score keeps its age.
    pub fn add<'a>(
        &mut self,
        account: AccountId,
        Standing { team, defends, marks }: &Standing,
        unrated: Glicko,
        badges: impl Iterator<Item = &'a str>,
    ) -> Result<()> {
        let (snapshot, skill) =
            (serde_json::to_string(team)?.into(), serde_json::to_string(&unrated)?.into());
        self.snapshots.push([
            account.into(),
            (*defends).into(),
            team.power.into(),
            snapshot,
            unrated.rating.into(),
            skill,
        ]);
        for board in Board::ALL {
            let (account, name) = (account.into(), board.word().into());
            match marks.iter().find(|mark| mark.board == board) {
                Some(mark) => {
                    let team = serde_json::to_string(&mark.team)?.into();
                    self.marked.push([account, name, mark.value.into(), mark.since.into(), team]);
                }
                None => self.unmarked.push([account, name]),
            }
        }
        self.badges.extend(badges.map(|badge| [account.into(), badge.to_owned().into()]));
        Ok(())
    }
}

impl Write for NewStandings {
    type Output = ();

    async fn execute(&self, transaction: &mut Connection) -> Result<()> {
        const STAND: &str = "INSERT INTO standings (account_id, defends, power, team, defence_rating, defence_skill) \
            VALUES .. ON CONFLICT (account_id) \
            DO UPDATE SET defends = excluded.defends, power = excluded.power, team = excluded.team";
        const MARK: &str = "INSERT INTO board_rows (account_id, board, score, since, team) VALUES .. \
            ON CONFLICT (account_id, board) DO UPDATE SET team = excluded.team, score = excluded.score, \
            since = CASE WHEN board_rows.score = excluded.score THEN board_rows.since ELSE excluded.since END";
        const UNMARK: &str = "DELETE FROM board_rows WHERE (account_id, board) IN (VALUES ..)";
        const BADGE: &str = "INSERT INTO badges (account_id, badge) VALUES .. ON CONFLICT DO NOTHING";

        rows::execute(transaction, STAND, &self.snapshots).await?;
        rows::execute(transaction, MARK, &self.marked).await?;
        rows::execute(transaction, UNMARK, &self.unmarked).await?;
        rows::execute(transaction, BADGE, &self.badges).await?;
        Ok(())
    }
}
