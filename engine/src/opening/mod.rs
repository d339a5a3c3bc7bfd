//! Teaching the game: which lessons are due.

mod ready;

use ready::{Readiness, reading};

use crate::account::{Account, LessonState};
use crate::codex::{Codex, Lesson, Opens};
use crate::lessons::require_open;
use crate::situation::Situation;
use crate::units::{Floor, Time, Uid};

/// A lesson that can be followed to its end right now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct DueLesson<'a> {
    pub lesson: &'a Lesson,
    /// The thing to practise on, where it matters which.
    pub subject: Option<Uid>,
}

/// The lessons that want the arrow, foremost first. One asked for again goes before the rest.
pub fn due<'a>(codex: &'a Codex, account: &Account, now: Time) -> Vec<DueLesson<'a>> {
    let situation = Situation { codex, account, now };
    let waiting = codex.lessons().iter().filter(|lesson| is_waiting(situation, lesson));
    let cues = waiting.filter_map(|lesson| match lesson.ready.map(|ready| reading(situation, ready)) {
        Some(Readiness::NotYet) => None,
        Some(Readiness::Met) | None => Some(DueLesson { lesson, subject: None }),
        Some(Readiness::MetBy(uid)) => Some(DueLesson { lesson, subject: Some(uid) }),
    });
    let mut cues: Vec<_> = cues.collect();
    cues.sort_by_key(|cue| account.lessons.get(&cue.lesson.name) != Some(&LessonState::Replaying));
    cues
}

/// The lessons of the systems that open above floor `from`, up to floor `to`.
pub fn unlocks_between(codex: &Codex, from: Floor, to: Floor) -> impl Iterator<Item = &Lesson> {
    codex.lessons().iter().filter(move |lesson| match lesson.opens {
        Opens::WithSystem { system, .. } => from < codex.opens_at(system) && codex.opens_at(system) <= to,
        _ => false,
    })
}

fn is_waiting(situation: Situation, lesson: &Lesson) -> bool {
    let Situation { account, now, .. } = situation;
    let in_turn = lesson.after.as_ref().is_none_or(|(first, seconds)| match account.lessons.get(first) {
        Some(&LessonState::Learnt(at)) => now.millis_since(at) >= u64::from(*seconds) * 1000,
        _ => false,
    });
    match account.lessons.get(&lesson.name) {
        Some(LessonState::Learnt(_)) => false,
        Some(LessonState::Replaying) => true,
        None => {
            let lapsed = lesson.lapses.is_some_and(|floor| account.climb.best >= floor);
            in_turn && !lapsed && require_open(situation, lesson).is_ok()
        }
    }
}
