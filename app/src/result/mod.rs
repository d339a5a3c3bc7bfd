//! Victory and defeat, over the dimmed battle.

mod gains;
mod run;
mod spoils;
mod unseen;

use std::sync::Arc;

use doors::pvp::BattleRef;
use engine::account::Spot;
use engine::bags::Source;
use engine::battle::Side;
use engine::conclusion::Conclusion;
use engine::recap::Recap;
use engine::tower::{Defeat, Earner, Milestone, Victory};
use gains::Gains;
use leptos::prelude::*;
use run::RunOutcome;
use spoils::Spoils;
pub use unseen::{send_round, unseen_ending};

use crate::advancement::MoveGains;
use crate::autoplay::AutoplayState;
use crate::ceremony::Ceremony;
use crate::presentation::PresentationState;
use crate::pvp::share;
use crate::recap::{DefeatCause, RecapButton, Review};
use crate::session::Game;
use crate::sound::{self, Cue, Music};
use crate::ui::{ResultFrame, format, losses};

/// A fight that has ended, as its result screen needs it.
#[derive(Clone, PartialEq)]
pub struct Ending {
    pub conclusion: Conclusion,
    pub recap: Arc<Recap>,
}

/// A boss falls before its result, and the zone behind it is shown after, unless the player is `hurried`.
#[component]
pub fn ResultScreen(
    ending: Ending,
    battle: u64,
    hurried: Signal<bool>,
    #[prop(into)] leave: Callback<()>,
) -> impl IntoView {
    let (game, presentation) = (Game::get(), PresentationState::get());
    unseen::mark_seen(game);
    game.shell.cover();
    AutoplayState::get().count(&ending.conclusion);
    let (codex, won) = (game.codex, ending.conclusion.is_won());
    sound::theme(move || (won && !hurried.get()).then_some(Music::Victory));

    let leader = ending.recap.lineup.fighter(Side::Away.leader());
    let Some(boss) = codex.boss_drawn_as(&leader.figure).filter(|_| won) else {
        return view! { <Outcome ending battle hoard=false leave /> }.into_any();
    };
    let is_first_win = matches!(
        ending.conclusion,
        Conclusion::Victory(Victory { milestone: Some(Milestone::FloorCleared), .. })
    );
    let zone = |floor| codex.floors.row(floor).zone;
    let opens_a_zone =
        is_first_win && boss.row.floor.next().is_some_and(|above| zone(above) != zone(boss.row.floor));
    let ceremony = RwSignal::new((!hurried.get_untracked()).then_some(Ceremony::Fall));
    let (show_result, go_on) = (Callback::new(move |()| ceremony.set(None)), leave);
    let leave = Callback::new(move |()| {
        if opens_a_zone && !hurried.get_untracked() {
            ceremony.set(Some(Ceremony::NextZone));
        } else {
            go_on.run(());
        }
    });
    (move || match ceremony.get() {
        Some(Ceremony::NextZone) => presentation.ceremony(Ceremony::NextZone, codex, boss, go_on),
        Some(other) => presentation.ceremony(other, codex, boss, show_result),
        None => view! { <Outcome ending=ending.clone() battle hoard=true leave /> }.into_any(),
    })
    .into_any()
}

#[component]
fn Outcome(ending: Ending, battle: u64, hoard: bool, leave: Callback<()>) -> impl IntoView {
    let (game, Ending { conclusion, recap }) = (Game::get(), ending);
    let replay = move || share(game, BattleRef::Battle(battle));
    let (won, spot) = (conclusion.is_won(), game.account.read_untracked().climb.spot);
    let tower = (!matches!(conclusion, Conclusion::Run(_))).then_some((spot, leave));
    let review = Review { recap, side: Side::Home, game: None, won, tower };
    let summary = summary(&conclusion, &review.recap);
    let (title, body) = match conclusion {
        Conclusion::Victory(victory) => ("Victory", view! { <Won victory /> }.into_any()),
        Conclusion::Run(result) => (
            if won { "Victory" } else { "Defeat" },
            view! { <RunOutcome result review=review.clone() /> }.into_any(),
        ),
        Conclusion::Defeat(defeat) => (
            "Defeat",
            view! { <DefeatCause review=review.clone() anchors="result" /><Lost defeat /> }.into_any(),
        ),
    };
    view! { <ResultFrame title won summary hoard leave replay>{body}<RecapButton review /></ResultFrame> }
}

fn summary(conclusion: &Conclusion, recap: &Recap) -> String {
    match conclusion {
        Conclusion::Victory(Victory { streak, milestone, account_xp, spoils, .. }) => format!(
            "Streak {streak}, {account_xp} XP and {}.{}",
            format::plural(spoils.len(), "drop"),
            if milestone.is_some() { " The way on is open." } else { "" }
        ),
        _ if conclusion.is_won() => {
            format!("{} of your HP is left.", format::share(recap.hp_left(Side::Home)))
        }
        _ => format!("{}.", recap.explain(Side::Home).0),
    }
}

#[component]
fn Won(victory: Victory) -> impl IntoView {
    let game = Game::get();
    let Victory { streak, milestone, account_xp, gains, ichor, scrap, spoils } = victory;
    sound::play(Cue::Victory);
    let is_a_hoard = spoils.iter().any(|spoil| spoil.source == Source::Boss);
    let risen: Vec<_> =
        gains.iter().filter(|gain| game.codex.level(gain.after) > game.codex.level(gain.before)).collect();
    if !risen.is_empty() {
        sound::play(Cue::LevelUp);
    }
    if let Some(class) = risen.iter().find(|gain| matches!(gain.earner, Earner::Class(_))) {
        game.shell.notify(format!("▲ LEVEL UP · CLASS LV {}", game.codex.level(class.after)));
    }
    let account = game.account.read_untracked();
    let (climb, level) = (&account.climb, game.codex.account_progress(account.hero.xp).level);
    let goal = climb.streak_goal(game.codex);
    let milestone = milestone.map(|milestone| match (milestone, climb.open) {
        (Milestone::AbyssDeepened, _) => format!("The Abyss deepens to {}", climb.number()),
        (Milestone::FloorCleared, Spot::Abyss) => "The tower is yours. The Abyss opens".to_owned(),
        (Milestone::FloorCleared, Spot::Floor(_)) => format!("Floor {} cleared", climb.number()),
    });
    view! {
        <p class="result-streak">"Streak "<b>{streak}</b>{(streak <= goal).then(|| format!(" / {goal}"))}</p>
        {milestone.map(|line| view! { <p class="result-milestone">{line}</p> })}
        <div class="result-columns">
            <div>
                <h3 class="eyebrow">"Experience"</h3>
                <Gains gains=gains.clone() />
                <p class="result-account">{format!("Account level {level} · +{} XP", format::count(account_xp))}</p>
            </div>
            <div>
                <h3 class="eyebrow">{if is_a_hoard { "The hoard" } else { "Spoils" }}</h3>
                <Spoils ichor scrap scrap_source=Source::Opening spoils />
            </div>
        </div>
        <MoveGains gains />
    }
}

#[component]
fn Lost(defeat: Defeat) -> impl IntoView {
    sound::play(Cue::Defeat);
    let broken_streak = defeat.broken_streak;
    view! {
        <p class="result-streak">
            "Streak "
            {(broken_streak > 0).then(|| view! { <span class="cracked" aria-hidden="true"><s>{broken_streak}</s><s>{broken_streak}</s></span> })}
            <b>"0"</b>
        </p>
        <p class="result-advice">{losses(defeat)}</p>
    }
}
