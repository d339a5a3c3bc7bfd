//! Which lessons are open to a player, and which are learnt.

use crate::account::{LessonState, Record};
use crate::codex::{Deed, Lesson, Opens};
use crate::draft::Draft;
use crate::refusal::Refusal;
use crate::situation::Situation;

pub(crate) fn require_open(situation: Situation, lesson: &Lesson) -> Result<(), Refusal> {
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
        if !matches!(draft.account().lessons.get(&lesson.name), Some(LessonState::Learnt(_))) {
            set_state(draft, &lesson.name, LessonState::Learnt(draft.now()));
        }
    }
}

pub(crate) fn set_state(draft: &mut Draft, lesson: &str, standing: LessonState) {
    let mut lessons = draft.account().lessons.clone();
    lessons.insert(lesson.to_owned(), standing);
    draft.put(Record::Lessons(lessons));
}
