//! Every sound, synthesised from the codex's descriptions.
//!
//! There is no audio context until the first click or key. Where a browser has none to give, or
//! refuses a node, the game goes on in silence.

mod mixer;
mod music;
mod tones;

use std::cell::RefCell;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use doors::DoorError;
use engine::account::Audio;
use engine::battle::Figure;
use engine::codex::{Codex, MoveSound, Sound};
pub use engine::codex::{Cue, Music};
use engine::door::Report;
use engine::units::{FormId, Grade, Stage};
use leptos::ev;
use leptos::prelude::*;
use mixer::{Bus, Levels, Mixer};
pub use music::start as start_music;
use wasm_bindgen::{JsCast, JsValue};

use crate::browser::random;
use crate::ui::listen;

/// A move's sound deepens with its version.
const VERSION_PITCH: [f64; 3] = [1.15, 1.0, 0.84];
/// How far a sound of battle strays from its pitch, so that no two blows sound alike.
const STRAY: f64 = 0.1;

/// What should be heard and, after the first click or key, what plays it.
struct Speaker {
    codex: &'static Codex,
    levels: Levels,
    zone: Option<u8>,
    /// What each scene on stage asks for, under its number, innermost last. `None` is the zone's theme.
    themes: Vec<(u32, Option<Music>)>,
    /// Makes the music follow the fields above, once its code has arrived.
    follow_music: fn(),
    mixer: Option<Mixer>,
}

thread_local! {
    // A page has one pair of speakers, and a sound may outlive the component that began it.
    static SPEAKER: RefCell<Option<Speaker>> = const { RefCell::new(None) };
}

fn with_speaker(act: impl FnOnce(&mut Speaker) -> Result<(), JsValue>) {
    if let Some(Err(error)) = SPEAKER.with_borrow_mut(|speaker| speaker.as_mut().map(act)) {
        leptos::logging::warn!("a sound could not be played: {error:?}");
    }
}

fn with_mixer(act: impl FnOnce(&Mixer, &Codex) -> Result<(), JsValue>) {
    with_speaker(|speaker| speaker.mixer.as_ref().map_or(Ok(()), |mixer| act(mixer, speaker.codex)));
}

impl Speaker {
    fn wake(&mut self) -> Result<(), JsValue> {
        if let Some(mixer) = &self.mixer {
            return mixer.resume();
        }
        self.mixer = Some(Mixer::new(self.levels)?);
        self.lay_bed()
    }

    /// Nothing, while it could not be heard.
    fn wanted_theme(&self) -> Option<Music> {
        let track = self.themes.last().and_then(|&(_, track)| track).or(self.zone.map(Music::Zone));
        track.filter(|_| self.mixer.is_some() && self.levels.music > 0.0)
    }

    fn lay_bed(&mut self) -> Result<(), JsValue> {
        (self.follow_music)();
        let tones = self.zone.map_or(&[][..], |zone| self.codex.sound(Sound::Bed(zone)));
        self.mixer.as_mut().map_or(Ok(()), |mixer| mixer.set_bed(tones))
    }
}

/// Readies the speakers, and gives every button its sound. The page calls it once.
pub fn install(codex: &'static Codex) {
    let levels = levels(Audio::default(), false);
    SPEAKER.set(Some(Speaker {
        codex,
        levels,
        zone: None,
        themes: Vec::new(),
        follow_music: || (),
        mixer: None,
    }));
    // These listeners last as long as the page.
    window_event_listener(ev::keydown, |event| {
        // Browsers do not count Escape as a gesture that allows sound.
        if event.key() != "Escape" {
            with_speaker(Speaker::wake);
        }
    });
    window_event_listener(ev::click, |event| {
        with_speaker(Speaker::wake);
        let button = event
            .target()
            .and_then(|target| target.dyn_into::<web_sys::Element>().ok()?.closest("button").ok()?);
        if let Some(button) = button {
            play(if button.has_attribute("aria-disabled") { Cue::Refusal } else { Cue::Press });
        }
    });
}

/// Keeps the volumes and the ambient bed in step with the settings and the zone.
pub fn follow(audio: Memo<Audio>, zone: Memo<u8>) {
    let hidden = RwSignal::new(document().hidden());
    listen(ev::visibilitychange, move |_| hidden.set(document().hidden()));
    Effect::new(move || {
        let levels = levels(audio.get(), hidden.get());
        with_speaker(|speaker| {
            speaker.levels = levels;
            (speaker.follow_music)();
            speaker.mixer.as_mut().map_or(Ok(()), |mixer| mixer.set_levels(levels))
        });
    });

    Effect::new(move || {
        let zone = zone.get();
        with_speaker(|speaker| {
            speaker.zone = Some(zone);
            speaker.lay_bed()
        });
    });
}

/// Asks for a theme for as long as the calling component lives.
pub fn theme(track: impl Fn() -> Option<Music> + 'static) {
    static ASKED: AtomicU32 = AtomicU32::new(0);
    let number = ASKED.fetch_add(1, Ordering::Relaxed);
    let ask = move |track: Option<Option<Music>>| {
        with_speaker(|speaker| {
            speaker.themes.retain(|&(asker, _)| asker != number);
            speaker.themes.extend(track.map(|track| (number, track)));
            speaker.themes.sort_unstable();
            (speaker.follow_music)();
            Ok(())
        });
    };
    Effect::new(move || ask(Some(track())));
    on_cleanup(move || ask(None));
}

fn levels(audio: Audio, hidden: bool) -> Levels {
    let share = |volume: u8| f32::from(volume) / f32::from(Audio::LOUDEST);
    let muted = audio.mute_all || (audio.mute_in_background && hidden);
    let level = |volume| if muted { 0.0 } else { share(audio.master) * share(volume) };
    Levels { music: level(audio.music), effects: level(audio.effects), interface: level(audio.ui) }
}

/// A sound of the interface.
pub fn play(cue: Cue) {
    with_mixer(|mixer, codex| mixer.play(Bus::Interface, codex.sound(Sound::Cue(cue)), 1.0));
}

/// The sound of a door's answer, whichever window asked.
pub fn answer(answer: &Result<Report, DoorError>) {
    match answer {
        Err(_) => play(Cue::Refusal),
        Ok(Report::Graded { succeeded: true, .. } | Report::Enchanted(_)) => play(Cue::Success),
        Ok(Report::Graded { succeeded: false, .. }) => play(Cue::Failure),
        Ok(Report::Hatched(_)) => play(Cue::Hatch),
        Ok(Report::Dismantled(_)) => play(Cue::Dismantle),
        Ok(Report::Devoured(_)) => play(Cue::Devour),
        Ok(_) => {}
    }
}

/// A sound of battle.
pub fn effect(cue: Cue) {
    with_mixer(|mixer, codex| mixer.play(Bus::Effects, codex.sound(Sound::Cue(cue)), stray()));
}

/// The sound of a move as it lands.
pub fn land(sound: MoveSound, version: Stage) {
    with_mixer(|mixer, codex| {
        mixer.play(Bus::Effects, codex.sound(Sound::Move(sound)), VERSION_PITCH[version.index()] * stray())
    });
}

pub fn cry(form: FormId) {
    cry_of(&Figure::Creature { form, grade: Grade::Worn, mutant: false });
}

/// The cry of a creature or a boss; a hero has none. Answers for how long it will be heard.
pub fn cry_of(figure: &Figure) -> Duration {
    let mut millis = 0;
    with_speaker(|Speaker { codex, levels, mixer, .. }| {
        let tones = match figure {
            Figure::Creature { form, .. } => codex.roster.form(*form).map(|form| codex.cry(form)),
            Figure::Boss { .. } => codex.boss_drawn_as(figure).map(|boss| codex.boss_cry(&boss.row)),
            Figure::Hero { .. } => None,
        };
        let Some((mixer, tones)) = mixer.as_ref().zip(tones).filter(|_| levels.effects > 0.0) else {
            return Ok(());
        };
        mixer.play(Bus::Cries, &tones, 1.0)?;
        millis = tones.iter().filter_map(|tone| Some(tone.start + tone.length?)).max().unwrap_or(0);
        Ok(())
    });
    Duration::from_millis(millis.into())
}

fn stray() -> f64 {
    1.0 + STRAY * (random() - 0.5)
}
