//! Captures one door's telemetry. This runs inside the door, so it only copies and counts.

use std::collections::BTreeMap;
use std::sync::Arc;

use engine::account::{Account, Book, Entry, Fight, Kind, PlayedRound, Purpose, Spot};
use engine::bags::{Source, mutant_chance};
use engine::battle::{Figure, Lineup, Side};
use engine::breeding::{Laid, Pair, is_open};
use engine::codex::{Bag, Codex};
use engine::conclusion::Conclusion;
use engine::door::{Intent, Report, UpgradeAll};
use engine::draft::Draft;
use engine::gear::Gradable;
use engine::pvp::{self, Match};
use engine::situation::Situation;
use engine::tower::{Milestone, Victory};
use engine::units::{Currency, Grade, PenNumber, System};

use crate::event::{
    BagFill, Battle, Dropped, Duel, Ending, Event, Fact, Faucet, Hatch, Lay, Mode, Roll, RunFight, Step,
};
use crate::runs;

/// What a door is about to take out of the account.
#[derive(Default)]
pub struct Before(Option<Box<Underway>>);

struct Underway {
    fight: Fight,
    rounds: Vec<PlayedRound>,
    streak: u32,
    /// Its record so far, if it is a run's.
    in_run: Option<RunFight>,
}

impl Before {
    pub fn of(intent: &Intent, account: Option<&Account>) -> Self {
        let may_end_a_fight = matches!(intent, Intent::Round(_) | Intent::Forfeit(_));
        Self(account.filter(|account| may_end_a_fight && account.settings.privacy.analytics).and_then(
            |account| {
                let (fight, rounds) = (account.fight.clone()?, account.rounds.clone());
                Some(Box::new(Underway {
                    fight,
                    rounds,
                    streak: account.climb.streak(),
                    in_run: runs::begun(account),
                }))
            },
        ))
    }
}

#[derive(Default)]
pub struct Capture {
    pub(super) facts: Vec<Fact>,
    pub(super) fought: Option<Box<FinishedBattle>>,
    pub(super) flows: Vec<CurrencyFlow>,
}

/// A currency, the door that moved it, and the amount.
pub(super) type CurrencyFlow = (Currency, &'static str, i64);

/// A battle's record, and what to replay for its `snap` and `acts`.
pub(super) struct FinishedBattle {
    pub record: Battle,
    pub lineup: Arc<Lineup>,
    pub rounds: Vec<PlayedRound>,
}

impl Capture {
    /// `after` is the account as the door left it.
    pub fn of(before: Before, intent: &Intent, after: Situation, ledger: &[Entry], report: &Report) -> Self {
        if !after.account.settings.privacy.analytics {
            return Self::default();
        }
        let flows = ledger.iter().filter_map(|entry| match entry.book {
            Book::Currency(currency) => Some((currency, intent.route(), entry.amount)),
            _ => None,
        });
        let flows: Vec<_> = flows.collect();
        let mut facts = facts(intent, after, report, &flows);
        // A run's fights would spoil the figures of the floor on which the player stands.
        let fought = before.0.and_then(|mut underway| match underway.in_run.take() {
            Some(begun) => {
                facts.extend(runs::ended(begun, report).map(Fact::from));
                None
            }
            None => fought(*underway, after, report),
        });
        Self { facts, fought, flows }
    }
}

fn facts(
    intent: &Intent,
    Situation { codex, account, .. }: Situation,
    report: &Report,
    flows: &[CurrencyFlow],
) -> Vec<Fact> {
    match (intent, report) {
        (
            Intent::Upgrade(upgrade) | Intent::UpgradeAll(UpgradeAll { attempt: upgrade, .. }),
            &Report::Graded { attempts, succeeded },
        ) => {
            let step = upgrade.into.index().checked_sub(1).map(|from| Grade::ALL[from]);
            let mut spent = BTreeMap::new();
            for &(currency, _, amount) in flows {
                *spent.entry(currency).or_default() += amount.unsigned_abs();
            }
            let roll = step.and_then(|from| codex.grading.step_from(from)).map(|step| Roll {
                soul: matches!(upgrade.subject, Gradable::Class(_)),
                gate: step.into,
                chance: step.chance,
                attempts: attempts.into(),
                succeeded,
                spent: Some(spent),
            });
            roll.into_iter().map(Fact::from).collect()
        }
        (_, Report::Hatched(hatchlings)) => {
            let hatches = hatchlings.iter().map(|hatchling| Hatch {
                egg: hatchling.egg,
                grade: hatchling.creature.grade,
                form: hatchling.creature.form,
                mutant: hatchling.creature.mutant,
                mutant_chance: if hatchling.from_mutant_egg {
                    1.0
                } else {
                    mutant_chance(codex, account, hatchling.egg)
                },
            });
            hatches.map(Fact::from).collect()
        }
        (_, Report::Laid(eggs)) => {
            let lay = |laid: &Laid| {
                Some(Lay { pair: Pair::in_pen(codex, account, laid.pen)?.grade, egg: laid.egg.grade }.into())
            };
            eggs.iter().filter_map(lay).collect()
        }
        (Intent::Create(_) | Intent::Advance(_) | Intent::Devour(_), _) => {
            vec![Step { door: intent.route().to_owned() }.into()]
        }
        _ => Vec::new(),
    }
}

fn fought(
    underway: Underway,
    Situation { codex, account, now }: Situation,
    report: &Report,
) -> Option<Box<FinishedBattle>> {
    let Underway { fight, mut rounds, streak, .. } = underway;
    let (result, victory) = match report {
        Report::Round { played, conclusion: Some(conclusion) } => {
            rounds.push(played.clone());
            match conclusion {
                Conclusion::Victory(victory) => (Ending::Win, Some(victory)),
                Conclusion::Defeat(_) => (Ending::Loss, None),
                Conclusion::Run(_) => return None,
            }
        }
        Report::Forfeited(_) => (Ending::Forfeit, None),
        _ => return None,
    };
    let (climb, earned) = (&account.climb, victory.map_or(0, |victory| victory.account_xp));
    let floor = climb.spot.floor(codex);
    let record = Battle {
        battle_id: fight.number,
        floor,
        abyss: climb.spot == Spot::Abyss,
        boss: fight.purpose == Purpose::Boss,
        // The browser's word replaces this, where there is a browser.
        mode: Mode::Auto,
        result,
        turns: rounds.len() as u32,
        duration_s: now.millis_since(climb.pace.began()) as f64 / 1000.0,
        streak_before: streak,
        streak_after: victory.map_or(0, |victory| victory.streak),
        streak_goal: climb.streak_goal(codex),
        first_clear: victory.is_some_and(|victory| victory.milestone == Some(Milestone::FloorCleared)),
        level_before: codex.account_progress(account.hero.xp.saturating_sub(earned.into())).level,
        level_after: codex.account_progress(account.hero.xp).level,
        class_xp: victory
            .and_then(|victory| victory.gains.first())
            .map_or(0, |gain| gain.after - gain.before),
        keys_left: if fight.purpose == Purpose::Boss { account.key_count(floor) } else { 0 },
        codex: fight.codex,
        drops: victory.map_or_else(Vec::new, |victory| drops(codex, victory)),
        snap: Vec::new(),
        acts: Vec::new(),
    };
    Some(Box::new(FinishedBattle { record, lineup: without_nicknames(codex, fight.lineup), rounds }))
}

/// Telemetry keeps nothing that a player has typed.
fn without_nicknames(codex: &Codex, mut lineup: Arc<Lineup>) -> Arc<Lineup> {
    for position in 0..lineup.teams[0].len() {
        let fighter = &lineup.teams[0][position];
        let Figure::Creature { form, .. } = fighter.figure else { continue };
        let name = codex.roster.form(form).map_or("", |form| &form.name);
        if fighter.name != name {
            name.clone_into(&mut Arc::make_mut(&mut lineup).teams[0][position].name);
        }
    }
    lineup
}

fn drops(codex: &Codex, victory: &Victory) -> Vec<Dropped> {
    let by_chance = victory.spoils.iter().filter(|spoil| spoil.source == Source::Drop);
    let dropped = by_chance.filter_map(|spoil| {
        let faucet = match &spoil.loot {
            Kind::Item(item) if codex.catalog.base(item.base)?.category.is_stone() => Faucet::Enhancement,
            Kind::Item(_) => Faucet::Gear,
            Kind::Egg(_) => Faucet::Egg,
            Kind::Keys(_) => Faucet::Key,
            Kind::Creature(_) | Kind::Consumables(_) => return None,
        };
        Some(Dropped(faucet, spoil.loot.grade()))
    });
    dropped.collect()
}

pub(super) fn bag_fill(Situation { codex, account, .. }: Situation) -> BagFill {
    let open = || PenNumber::all().filter(|&pen| is_open(codex, account, pen));
    let is_running = |&pen: &PenNumber| account.pens[pen].on && Pair::in_pen(codex, account, pen).is_some();
    let may_breed = account.climb.best >= codex.opens_at(System::Breeding);
    BagFill {
        inventory: account.used_slots(Bag::Inventory) as u32,
        inventory_slots: account.bags.slots(Bag::Inventory).into(),
        souls: account.used_slots(Bag::Souls) as u32,
        soul_slots: account.bags.slots(Bag::Souls).into(),
        held: account.held().count() as u32,
        pens: if may_breed { open().count() as u32 } else { 0 },
        pens_running: open().filter(is_running).count() as u32,
        wallet: Currency::ALL.map(|currency| (currency, account.wallet.balance(currency))).into(),
    }
}

/// One player's side of a PvP match, as it is about to be settled.
pub fn duel(draft: &Draft, state: &Match, side: Side, won: bool) -> Option<Event> {
    let (account, at, mode) = (draft.account(), draft.now(), state.mode());
    let team = |side: Side| &state.lineup.teams[side.index()];
    let fact = if state.is_drafted {
        runs::draft_duel(team(side), state.games.iter().map(Vec::len).sum(), won).into()
    } else {
        Fact::from(Duel {
            live: mode == pvp::Mode::Live,
            rating: account.career.skill(&draft.codex.rules, mode, at).rating,
            won,
            class: account.hero.class,
            party: runs::forms(team(side)),
            foes: runs::forms(team(side.other())),
        })
    };
    (account.settings.privacy.analytics && state.has_its_teams()).then_some(Event {
        at,
        best: account.climb.best,
        fact,
    })
}
