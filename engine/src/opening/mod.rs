//! Teaching the game: which lessons are due, and the gifts that let the first ones be followed.

mod gifts;
mod ready;

pub(crate) use gifts::{Gifts, gifts_for_clearing};
use ready::{Reading, reading};

use crate::account::{Account, Record, Standing};
use crate::codex::{Codex, Deed, Lesson, Opens};
use crate::door::Situation;
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::units::{Floor, Time, Uid};

/// A lesson that can be followed to its end right now.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cue<'a> {
    pub lesson: &'a Lesson,
    /// The thing to practise on, where it matters which.
    pub subject: Option<Uid>,
}

/// The lessons that want the arrow, foremost first. One asked for again goes before the rest.
pub fn due<'a>(codex: &'a Codex, account: &Account, now: Time) -> Vec<Cue<'a>> {
    let situation = Situation { codex, account, now };
    let waiting = codex.lessons().iter().filter(|lesson| is_waiting(situation, lesson));
    let cues = waiting.filter_map(|lesson| match lesson.ready.map(|ready| reading(situation, ready)) {
        Some(Reading::NotYet) => None,
        Some(Reading::Met) | None => Some(Cue { lesson, subject: None }),
        Some(Reading::MetBy(uid)) => Some(Cue { lesson, subject: Some(uid) }),
    });
    let mut cues: Vec<_> = cues.collect();
    cues.sort_by_key(|cue| account.lessons.get(&cue.lesson.name) != Some(&Standing::Replaying));
    cues
}

/// The lessons of the systems that open above floor `from`, up to floor `to`.
pub fn rungs_between(codex: &Codex, from: Floor, to: Floor) -> impl Iterator<Item = &Lesson> {
    codex.lessons().iter().filter(move |lesson| match lesson.opens {
        Opens::WithSystem { system, .. } => from < codex.opens_at(system) && codex.opens_at(system) <= to,
        _ => false,
    })
}

fn is_waiting(situation: Situation, lesson: &Lesson) -> bool {
    let Situation { account, now, .. } = situation;
    let in_turn = lesson.after.as_ref().is_none_or(|(first, seconds)| match account.lessons.get(first) {
        Some(&Standing::Learnt(at)) => now.millis_since(at) >= u64::from(*seconds) * 1000,
        _ => false,
    });
    match account.lessons.get(&lesson.name) {
        Some(Standing::Learnt(_)) => false,
        Some(Standing::Replaying) => true,
        None => {
            let lapsed = lesson.lapses.is_some_and(|floor| account.climb.best >= floor);
            in_turn && !lapsed && require_open(situation, lesson).is_ok()
        }
    }
}

fn require_open(situation: Situation, lesson: &Lesson) -> Result<(), Refusal> {
    match lesson.opens {
        Opens::OnClearing { floor, .. } if !situation.account.climb.has_cleared(floor) => {
            Err(Refusal::LessonAhead { floor })
        }
        Opens::WithSystem { system, .. } => situation.require_open(system),
        _ => Ok(()),
    }
}

/// The lesson of that name, if the player has come far enough for it.
pub(crate) fn require_lesson<'a>(situation: Situation<'a>, name: &str) -> Result<&'a Lesson, Refusal> {
    let lesson = situation.codex.lesson(name).ok_or(Refusal::NoSuchLesson)?;
    require_open(situation, lesson).map(|()| lesson)
}

/// Ends the lessons that teach `deed`, even those still to come: the player knows how already.
pub(crate) fn credit(draft: &mut Draft, deed: Deed) {
    for lesson in draft.codex.lessons().iter().filter(|lesson| lesson.deed == Some(deed)) {
        if !matches!(draft.account().lessons.get(&lesson.name), Some(Standing::Learnt(_))) {
            set_standing(draft, &lesson.name, Standing::Learnt(draft.now()));
        }
    }
}

pub(crate) fn set_standing(draft: &mut Draft, lesson: &str, standing: Standing) {
    let mut lessons = draft.account().lessons.clone();
    lessons.insert(lesson.to_owned(), standing);
    draft.put(Record::Lessons(lessons));
}
