//! The arena's window: a card for each mode, over the latest matches and the challenge code.

use doors::pvp::Score;
use engine::calendar;
use engine::pvp::{self, Command, Mode, Portrait, Prize, Team};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::challenge::Challenge;
use super::history::History;
use super::queue::setback_words;
use super::{PvpState, team_figures};
use crate::session::Game;
use crate::ui::{Button, Corners, Icon, Objection, Window, art, format, grade_class};

const HELP: &str = "Auto PvP is one game against another climber's daily snapshot, while yours defends you. \
    The week closes on Sunday at 00:00 UTC, and pays its best attackers. Competitive is live, best of three. \
    In both, every unit has extra health, by a factor that evens the classes, and a match gives no XP, drops or streak.";

#[component]
pub fn ArenaWindow(close: Callback<()>) -> impl IntoView {
    let pvp = PvpState::get();
    spawn_local(pvp.look());
    view! {
        <Window title="PvP arena" class="arena" help=HELP panes=&["Modes", "Matches and codes"] close>
            {Mode::ALL.map(|mode| card(pvp, mode))}
            <History pvp />
            <Challenge pvp />
        </Window>
    }
}

/// Why a match of this mode could not begin now.
pub(super) fn objection(game: Game, mode: Mode) -> Option<Objection> {
    mode.judge(game.situation(&game.account.read())).err().map(Objection::from)
}

/// A tier's medallion over its rating and record.
pub(super) fn standing(game: Game, score: Option<Score>) -> AnyView {
    let tier = score.map(|score| pvp::tier(&game.codex.rules, score.rating));
    let Score { wins, losses, .. } = score.unwrap_or(Score { rating: 0, wins: 0, losses: 0 });
    view! {
        <div class=format!("standing {}", tier.map(grade_class).unwrap_or_default())>
            <span class="medallion"><Icon name="medal" /></span>
            <b class="graded">{tier.map_or("Unrated", |tier| tier.word())}</b>
            <strong data-anchor="pvp-rating">{score.map_or_else(|| "—".to_owned(), |score| format::count(score.rating))}</strong>
            <small>{format!("{} won · {} lost", format::count(wins), format::count(losses))}</small>
        </div>
    }
    .into_any()
}

fn card(pvp: PvpState, mode: Mode) -> AnyView {
    let game = pvp.game;
    let (codex, now) = (game.codex, game.connection.now());
    let score = move || standing(game, Score::of(game.situation(&game.account.read()), mode));
    let team =
        game.select(move |account| Team::of(codex, account).ok().map(|team| Portrait::of(&team.fighters)));
    let team = move || team.read().as_ref().map(team_figures);
    let class = game.select(|account| account.hero.class);
    let health = move || codex.class(class.get()).map(|class| format::arena_health(codex, class));
    let scene = art::scene(codex, codex.floors.next_boss(codex.opens_at(mode.system())));
    let queued = move || mode == Mode::Live && pvp.lobby.read().queue.is_some();
    let setback = move || pvp.lobby.read().setback;
    let terms = move || match mode {
        Mode::Auto => format!(
            "{} left · refills in {} · week closes in {}",
            format::plural(game.account.read().career.attacks_left(&codex.rules, now), "attack"),
            format::span(calendar::next_day(now).millis_since(now)),
            format::span(calendar::week_ends(calendar::week(now)).millis_since(now)),
        ),
        Mode::Live if setback().is_some() => setback().map(setback_words).unwrap_or_default().to_owned(),
        Mode::Live if queued() => "You are in the queue. Climb on; the arena will call you.".to_owned(),
        Mode::Live => format!(
            "Live, best of three · {} s a round, and a {} s bank",
            codex.rules.duel_round_seconds, codex.rules.duel_bank_seconds
        ),
    };
    let lock = Memo::new(move |_| game.lock_on(mode.system()));
    let (anchor, command, objection) = match mode {
        Mode::Auto => ("pvp-attack", Command::Attack {}, Signal::derive(move || objection(game, mode))),
        Mode::Live => ("pvp-find-match", Command::Queue {}, lock.into()),
    };
    let press = move || pvp.command(if untrack(queued) { Command::Leave {} } else { command.clone() });
    let prize = move || {
        game.account
            .read()
            .career
            .prize
            .as_ref()
            .filter(|_| mode == Mode::Auto)
            .and_then(|prize| prize_words(game, prize))
    };
    view! {
        <section class="plate arena-card" data-pane="0" aria-label=mode.name()>
            <div class="arena-scene" style=format!("background-image:url({scene})")>{team}</div>
            <Corners size=70 />
            <h3>{mode.name()}</h3>
            {score}
            <p class="arena-health" data-anchor="arena-health">{health}</p>
            <p class="arena-prize">{prize}</p>
            <p class="arena-terms" data-anchor=format!("{anchor}-terms")>{terms}</p>
            <Button class="primary" anchor spends=mode.name() objection on_press=press>
                {move || if queued() { "Leave the queue" } else { "Matchmaking" }}
            </Button>
        </section>
    }
    .into_any()
}

/// What last week's close paid, until the next.
fn prize_words(game: Game, prize: &Prize) -> Option<String> {
    let boons = prize.boons.iter().map(|&boon| format!("{} d of {}", prize.days, game.codex.boon(boon).name));
    let rank = prize.rank.map(|rank| format!("rank {rank}"));
    let gold = (prize.wraithgold > 0).then(|| format!("{} Wraithgold", prize.wraithgold));
    let parts: Vec<_> =
        rank.into_iter().chain(prize.medal.then(|| "a medal".to_owned())).chain(boons).chain(gold).collect();
    (prize.week + 1 == calendar::week(game.connection.now()) && !parts.is_empty())
        .then(|| format!("Last week: {}", parts.join(", ")))
}
