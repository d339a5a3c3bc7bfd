//! The report, under bot players, with and without planted faults.

use engine::account::{Account, Spot};
use engine::codex::{Codex, derive};
use engine::dice::Seed;
use engine::door::{Intent, Outcome};
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::{Floor, Rarity, Time};
use serde_json::json;
use service::Game;
use sim::bot::{Backend, Bot, Plan, Sandbox};
use store::AccountId;
use telemetry::{Before, Capture};

use super::{Browser, assert_says, edit, edited};
use crate::driver::{Options, Tower};

const BOTS: u32 = 60;
const BATTLES_EACH: u64 = 40;
const REGISTER: &str = "D1 D2 D3 D4 D5 D6 C1 C2 C3 C4 C5 C6 C7 E1 E2 E3 E4 E5 E6 B1 B2 B3 S1 S2 S3 S4 S5";

/// Plays in memory, which spares thousands of requests, and shows telemetry each door as the server does.
struct Watched<'a> {
    game: &'a Game,
    id: AccountId,
    sandbox: Sandbox,
}

impl Backend for Watched<'_> {
    fn account(&self) -> Option<&Account> {
        self.sandbox.account()
    }

    fn open(&mut self, codex: &Codex, intent: &Intent, now: Time) -> Result<Outcome, Refusal> {
        if self
            .account()
            .is_some_and(|account| account.climb.battles >= BATTLES_EACH && account.fight.is_none())
        {
            return Err(Refusal::NoBattle);
        }
        let before = Before::of(intent, self.account());
        let outcome = self.sandbox.open(codex, intent, now)?;
        let after = Situation { codex, account: self.account().unwrap(), now };
        let capture = Capture::of(before, intent, after, &outcome.ledger, &outcome.report);
        self.game.analytics.collector.note(self.id, after, capture);
        Ok(outcome)
    }
}

/// The bots stay on the first floor, so that few battles give each of its lines enough of them.
fn one_long_floor() -> Options {
    let mut options = Options::default();
    edit(&mut options.codex, "floors.csv", "1", &[("Wins_To_Clear", "50")]);
    for (file, text) in derive::tables(&options.codex).unwrap() {
        options.codex.insert(file, &text);
    }
    options
}

async fn after_bots(options: Options) -> Browser {
    let tower = Tower::with(options).await;
    let (game, codex) = (tower.game(), tower.game().codex());
    let starters = codex.classes.iter().filter(|class| class.starters.is_some());
    for (number, class) in (1..=BOTS).zip(starters.cycle()) {
        tower.guest().await;
        let (id, seed) = (AccountId(number.into()), Seed(number.into()));
        let plan = Plan { start: Time(1_800_000_000_000), ..Plan::new(class.id, seed, Spot::Abyss) };
        let mut bot =
            Bot::new(&codex, Watched { game: &game, id, sandbox: Sandbox::new(seed) }, plan).unwrap();
        assert_eq!(bot.climb(|_, _| ()), Err(Refusal::NoBattle));
    }
    tower.pass_seconds(86_400);
    Browser::admin(&tower).await
}

#[tokio::test]
async fn c1_and_e1_stay_quiet_in_a_sound_game_and_segments_narrow_it() {
    let admin = after_bots(one_long_floor()).await;
    let report = admin.read("/admin/telemetry").await;
    for expected in [
        "60 players and 2,400 battles",
        "C1 quiet",
        "E1 quiet",
        "C7 too little data",
        "S5 firing",
        "E5 quiet",
        "E6 quiet",
        "Damage of Thornback",
    ] {
        assert_says(&report, expected);
    }
    for segment in ["band=2", "playstyle=Manual"] {
        assert_says(&admin.read(&format!("/admin/telemetry?{segment}")).await, "0 players and 0 battles");
    }
}

#[tokio::test]
async fn c1_and_e1_fire_on_a_line_that_is_too_strong_and_a_wrong_drop_rate() {
    let mut options = one_long_floor();
    let codex = Codex::load(&options.codex).unwrap();
    let odds = codex.odds(Floor::MIN);
    // Bots soon hatch the commonest lines, and would turn one of those on its wild kin.
    let uncommon = odds.wild_forms[Rarity::Uc].iter().map(|form| codex.roster.line(form.line).unwrap());
    let line = uncommon.max_by_key(|line| line.forms[0].speed).unwrap();
    let opener = line.kit.iter().find(|slot| slot.levels[0].get() == 1).unwrap();
    let powers = [("Power_S1", "5000"), ("Power_S2", "5000"), ("Power_S3", "5000"), ("Effect_S1", "area")];
    edit(&mut options.codex, "moves.csv", &opener.versions[0].id, &powers);
    edit(
        &mut options.codex,
        "drop_chances_by_floor.csv",
        "1",
        &[("Chance_C", &(3.0 * odds.drop[Rarity::C]).to_string())],
    );

    let report = after_bots(options).await.read("/admin/telemetry").await;
    assert_says(
        &report,
        &format!(
            "C1 firing Lines of one rarity and stage win about as often in one zone. {}, wild",
            line.name()
        ),
    );
    assert_says(
        &report,
        "E1 firing What drops is what the rules promise. Gear drops; Enhancement drops; Egg drops",
    );
}

#[tokio::test]
async fn e6_fires_when_a_low_grade_costs_over_an_hour_of_battles() {
    let admin = after_bots(one_long_floor()).await;
    let poorer = edited(&one_long_floor().codex, "rules.csv", "drop_scale", &[("Value", "0.001")]);
    admin.publish(&[("rules.csv", &poorer)]).await;
    assert_says(&admin.read("/admin/telemetry").await, "E6 firing");
}

#[tokio::test]
async fn the_ladder_tiers_follow_the_boards() {
    let tower = Tower::open().await;
    for name in ["Aldric", "Brenna", "Corwin"] {
        let mut player = tower.warrior(name).await;
        player.win_a_battle().await;
        player.send("travel", json!({"floor": 2})).await;
    }
    tower.pass_days(1).await;
    let admin = Browser::admin(&tower).await;
    for (tier, expected) in
        [("Top+1%25", "1 player and"), ("Top+10%25", "1 player and"), ("The+rest", "2 players and")]
    {
        assert_says(&admin.read(&format!("/admin/telemetry?ladder={tier}")).await, expected);
    }
}

#[tokio::test]
async fn e1_forgets_its_rolls_when_the_odds_are_edited_and_not_for_other_edits() {
    let (admin, sources) = (after_bots(one_long_floor()).await, one_long_floor().codex);
    let described = edited(&sources, "floors.csv", "1", &[("Description", "A field.")]);
    admin.publish(&[("floors.csv", &described)]).await;
    assert_says(&admin.read("/admin/telemetry").await, "E1 quiet");

    let richer = edited(&sources, "rules.csv", "drop_chance", &[("Value", "0.2")]);
    admin.publish(&[("rules.csv", &richer)]).await;
    assert_says(&admin.read("/admin/telemetry").await, "E1 too little data");
}

#[tokio::test]
async fn a_young_game_has_too_little_data_and_its_charts_mark_lever_changes() {
    let tower = Tower::open().await;
    let admin = Browser::admin(&tower).await;
    tower.warrior("Aldric").await.win_a_battle().await;
    let bosses = edited(&tower.game().core.editions.live().sources, "bosses.csv", "10", &[("HP", "777")]);
    admin.publish(&[("bosses.csv", &bosses)]).await;

    let report = admin.read("/admin/telemetry").await;
    for id in REGISTER.split(' ') {
        assert_says(&report, &format!("{id} too little data"));
    }
    assert!(admin.get("/admin/telemetry").await.text().contains(">#1</text>"));
}
