//! The animation of a finished Devour: XP, then grade, then mutation. It decides nothing.

use std::time::Duration;

use engine::account::Kind;
use engine::devour::Meal;
use engine::tower::{Earner, XpGain};
use engine::units::Uid;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{portrait, words};
use crate::advancement::MoveGains;
use crate::browser::sleep;
use crate::session::Game;
use crate::ui::{Aura, Bar, Button, Looks, grade_class};

const FRAME: Duration = Duration::from_millis(50);
const FRAMES_A_BEAT: u32 = 24;
const MOTES: usize = 14;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Beat {
    Swallow,
    Xp,
    Grade,
    Mutant,
    End,
}

impl Beat {
    fn of(&Meal { before, after, .. }: &Meal) -> impl Iterator<Item = Self> + use<> {
        let paid = [
            (Self::Swallow, true),
            (Self::Xp, after.xp > before.xp),
            (Self::Grade, after.grade > before.grade),
            (Self::Mutant, after.mutant != before.mutant),
        ];
        paid.into_iter().filter_map(|(beat, paid)| paid.then_some(beat))
    }

    fn word(self) -> &'static str {
        match self {
            Self::Swallow => "swallow",
            Self::Xp => "xp",
            Self::Grade => "grade",
            Self::Mutant => "mutant",
            Self::End => "end",
        }
    }
}

/// Answers `None` when it is skipped or its window closes.
async fn play(meal: Meal, beat: RwSignal<Beat>, counted: RwSignal<u32>) -> Option<()> {
    for next in Beat::of(&meal) {
        beat.try_set(next);
        for frame in 1..=FRAMES_A_BEAT {
            sleep(FRAME).await;
            beat.try_get_untracked().filter(|&playing| playing == next)?;
            if next == Beat::Xp {
                let share = f64::from(frame) / f64::from(FRAMES_A_BEAT);
                counted.set(meal.before.xp + (f64::from(meal.after.xp - meal.before.xp) * share) as u32);
            }
        }
    }
    beat.set(Beat::End);
    Some(())
}

#[component]
pub(super) fn MealAnimation(consumer: Uid, meal: Meal, food: Kind, back: Callback<()>) -> impl IntoView {
    let codex = Game::get().codex;
    let Meal { before, after, .. } = meal;
    let (beat, counted) = (RwSignal::new(Beat::Swallow), RwSignal::new(before.xp));
    spawn_local(async move { _ = play(meal, beat, counted).await });

    let progress =
        Memo::new(move |_| codex.progress(if beat.get() > Beat::Xp { after.xp } else { counted.get() }));
    let grade = move || if beat.get() >= Beat::Grade { after.grade } else { before.grade };
    let mutated = move || after.mutant != before.mutant && beat.get() >= Beat::Mutant;
    let levelled = move || beat.get() > Beat::Xp && codex.level(after.xp) > codex.level(before.xp);
    let ended = Memo::new(move |_| beat.get() == Beat::End);
    let motes = (0..MOTES)
        .map(|mote| view! { <i class="mote" style=format!("--turn:{:.3}", mote as f64 / MOTES as f64) /> });
    let ending = move || {
        let gains = vec![XpGain { earner: Earner::Creature(consumer), before: before.xp, after: after.xp }];
        let paid = words::gains(codex, &meal).into_iter().map(|line| view! { <li>{line}</li> });
        view! {
            <div class="devour-preview"><ul>{paid.collect_view()}</ul></div>
            <MoveGains gains />
            <Button class="primary devour-go" anchor="devour-continue" on_press=back>"Continue"</Button>
        }
    };
    view! {
        <div class=move || format!("theatre {}", grade_class(grade())) data-anchor="devour-theatre" data-beat=move || beat.get().word()>
            <div class="theatre-frame" class:mutated=mutated>
                {move || view! { <Aura grade=Some(grade()) /> }}
                <img class="theatre-before" src=portrait(&before) alt="" />
                <img class="theatre-after" src=portrait(&after) alt="" />
                <img class="theatre-food" src=Looks::of(codex, &food).tile alt="" />
                {motes.collect_view()}
            </div>
            <div class="theatre-words">
                <h3>{Looks::of(codex, &Kind::Creature(after)).name}</h3>
                <p class="theatre-level" class:levelled=levelled>{move || format!("Level {}", progress.get().level)}</p>
                <Bar kind="xp" share=Signal::derive(move || progress.get().share()) />
                <p class="theatre-grade">{move || grade().word()}</p>
                <p class="theatre-mutant">{move || (before.mutant || mutated()).then_some("Mutant")}</p>
            </div>
        </div>
        {move || if ended.get() {
            ending().into_any()
        } else {
            view! { <button type="button" class="theatre-skip" data-anchor="devour-skip" on:click=move |_| beat.set(Beat::End)>"Tap to skip"</button> }.into_any()
        }}
    }
}
