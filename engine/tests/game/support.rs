//! The shipped codex, ways to edit it, and a player to drive.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use engine::account::{Account, Book, Spawn, Spot};
use engine::battle::{Autoplay, Side};
use engine::codex::{Codex, Sources};
use engine::conclusion::Conclusion;
use engine::dice::{Dice, Seed};
use engine::door::{Create, Engage, Intent, Look, Report, Round, Travel};
use engine::draft::Moment;
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::tower::{Victory, current_battle};
use engine::units::{Floor, Time};

pub static FILES: LazyLock<BTreeMap<String, String>> = LazyLock::new(|| {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../codex")).unwrap();
    let read = |entry: std::fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), std::fs::read_to_string(entry.path()).unwrap())
    };
    folder.map(Result::unwrap).map(read).collect()
});

pub static CODEX: LazyLock<Arc<Codex>> = LazyLock::new(|| Tables::shipped().load());

pub fn floor(number: i64) -> Floor {
    Floor::new(number).unwrap()
}

pub fn parse_csv(text: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
    reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
}

pub fn write_csv(rows: &[Vec<String>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.iter().try_for_each(|row| writer.write_record(row)).unwrap();
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

/// The codex's files, to be edited before loading.
pub struct Tables(pub Sources);

impl Tables {
    pub fn shipped() -> Self {
        let mut sources = Sources::default();
        FILES.iter().for_each(|(name, text)| sources.insert(name, text));
        Self(sources)
    }

    /// Edits a file as rows of cells, the header first.
    pub fn edit(mut self, file: &str, edit: impl FnOnce(&mut Vec<Vec<String>>)) -> Self {
        let mut rows = parse_csv(self.0.text(file).unwrap());
        edit(&mut rows);
        self.0.insert(file, &write_csv(&rows, b','));
        self
    }

    /// Sets one column in the rows whose first cell is `key`, or in every row for `*`.
    pub fn set(self, file: &str, key: &str, column: &str, value: &str) -> Self {
        self.edit(file, |rows| {
            let column = rows[0].iter().position(|name| name == column).unwrap();
            let mut chosen = rows[1..].iter_mut().filter(|row| key == "*" || row[0] == key).peekable();
            assert!(chosen.peek().is_some(), "{file} has no row {key}");
            chosen.for_each(|row| row[column] = value.to_owned());
        })
    }

    pub fn rule(self, key: &str, value: &str) -> Self {
        self.set("rules.csv", key, "Value", value)
    }

    /// Every system is open from the first floor.
    pub fn unlocked(self) -> Self {
        self.set("unlocks.csv", "*", "Floor", "1")
    }

    /// One win clears a floor, the hero wins every fight, and battles take no time.
    pub fn pushover(self) -> Self {
        self.set("floors.csv", "*", "Wins_To_Clear", "1")
            .rule("hero_stat_floor", "500000")
            .rule("hero_hp_factor", "1000")
            .set("bosses.csv", "*", "HP", "100")
            .rule("pace_battle_millis", "0")
            .rule("pace_round_millis", "0")
    }

    pub fn load(&self) -> Arc<Codex> {
        Arc::new(Codex::load(&self.0).unwrap_or_else(|faults| panic!("{faults}")))
    }
}

/// One account on a clock of its own. Every door it opens is checked against the ledger and against
/// a second copy that, like the browser's, sees only the changes.
pub struct Player {
    pub codex: Arc<Codex>,
    pub now: Time,
    account: Option<Account>,
    copy: Option<Account>,
    books: BTreeMap<Book, i64>,
    key: [u8; 32],
    revision: u64,
    dice: Dice,
}

impl Player {
    pub fn guest(codex: &Arc<Codex>, seed: u8) -> Self {
        Self {
            codex: codex.clone(),
            now: Time(1_000_000_000),
            account: None,
            copy: None,
            books: BTreeMap::new(),
            key: [seed; 32],
            revision: 0,
            dice: Dice::new(Seed(seed.into())),
        }
    }

    pub fn of_class(codex: &Arc<Codex>, class: &str, seed: u8) -> Self {
        let mut player = Self::guest(codex, seed);
        player.must(Create { class: class.parse().unwrap(), name: "Aldric".into() });
        player
    }

    pub fn new(codex: &Arc<Codex>) -> Self {
        Self::of_class(codex, "warrior", 1)
    }

    pub fn account(&self) -> &Account {
        self.account.as_ref().unwrap()
    }

    pub fn situation(&self) -> Situation<'_> {
        Situation { codex: &self.codex, account: self.account(), now: self.now }
    }

    /// Puts the account in a state that would be slow to play to. The books start again from there.
    pub fn arrange(&mut self, edit: impl FnOnce(&mut Account)) {
        edit(self.account.as_mut().unwrap());
        self.copy = self.account.clone();
        self.books = self.account().balances();
    }

    pub fn send(&mut self, intent: impl Into<Intent>) -> Result<Report, Refusal> {
        let moment = Moment { now: self.now, key: self.key, runs_key: [0; 32], revision: self.revision };
        let result = intent.into().open(&self.codex, &mut self.account, moment).map(|outcome| {
            self.revision += 1;
            Account::apply_all(&mut self.copy, outcome.changes);
            outcome
                .ledger
                .iter()
                .for_each(|entry| *self.books.entry(entry.book).or_default() += entry.amount);
            self.books.retain(|_, balance| *balance != 0);
            outcome.report
        });
        assert!(self.copy == self.account, "the account changed in a way that its changes do not show");
        assert_eq!(self.books, self.account.as_ref().map(Account::balances).unwrap_or_default());
        result
    }

    #[track_caller]
    pub fn must(&mut self, intent: impl Into<Intent>) -> Report {
        self.send(intent).unwrap()
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now = self.now.plus_millis(seconds * 1000);
    }

    pub fn spawns(&self) -> &[Spawn] {
        &self.account().pools[&self.account().climb.spot.floor(&self.codex)].spawns
    }

    /// Starts a wild fight, waiting for the pace, and for a creature if the floor is empty.
    pub fn engage(&mut self) {
        if let Err(Refusal::TooSoon { millis }) = self.situation().require_rest() {
            self.now = self.now.plus_millis(millis);
        }
        if self.spawns().is_empty() {
            self.wait(self.codex.rules.respawn_seconds.into());
            self.must(Look {});
        }
        self.must(Engage { spawn: self.spawns()[0].id });
    }

    /// The orders that autoplay would give now.
    pub fn orders(&mut self) -> Round {
        self.orders_by(&Autoplay::default())
    }

    fn orders_by(&mut self, settings: &Autoplay) -> Round {
        let battle = current_battle(self.account()).unwrap();
        Round { round: battle.round(), orders: battle.autoplay(Side::Home, settings, &mut self.dice) }
    }

    pub fn finish_battle(&mut self) -> Conclusion {
        self.finish_battle_by(&Autoplay::default())
    }

    pub fn finish_battle_by(&mut self, settings: &Autoplay) -> Conclusion {
        loop {
            let round = self.orders_by(settings);
            if let Report::Round { conclusion: Some(conclusion), .. } = self.must(round) {
                return conclusion;
            }
        }
    }

    #[track_caller]
    pub fn finish_with_a_win(&mut self) -> Victory {
        match self.finish_battle() {
            Conclusion::Victory(victory) => victory,
            defeat => panic!("{defeat:?} on floor {}", self.account().climb.number()),
        }
    }

    #[track_caller]
    pub fn win(&mut self) -> Victory {
        self.engage();
        self.finish_with_a_win()
    }

    /// Stands on a floor as if every one below it had been cleared.
    pub fn skip_to(&mut self, number: i64) {
        let spot = Spot::try_from(number).unwrap();
        self.arrange(|account| account.climb.open = spot);
        self.must(Travel { floor: spot });
    }
}
