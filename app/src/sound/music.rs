//! Renders the theme that is wanted, between frames, and has the mixer fade to it.

use std::cell::RefCell;
use std::time::Duration;

use engine::codex::{Music, Presentation, Score};
use futures::StreamExt;
use futures::channel::mpsc::{self, Sender};
use leptos::task::spawn_local;
use synth::{Loop, RATE};
use web_sys::AudioBuffer;

use super::{SPEAKER, with_speaker};
use crate::browser::{sleep, steady_millis};

/// One scene leaves before the next has asked for its theme.
const SETTLING: Duration = Duration::from_millis(120);
/// Of rendering, before the page gets its turn.
const SLICE_MILLIS: f64 = 5.0;
/// A zone's, the battle's, the boss's and the victory's. Each is up to 12 MB.
const MOST_KEPT: usize = 4;

thread_local! {
    static CHANGED: RefCell<Option<Sender<()>>> = const { RefCell::new(None) };
}

struct Rendered {
    track: Music,
    buffer: AudioBuffer,
    /// In seconds. It goes on from here, so that a player who fights often still hears all of it.
    left_at: f64,
}

pub fn start(tables: &'static Presentation) {
    let (changed, mut changes) = mpsc::channel(0);
    CHANGED.set(Some(changed));
    with_speaker(|speaker| {
        speaker.follow_music = || _ = CHANGED.with_borrow_mut(|changed| Some(changed.as_mut()?.try_send(())));
        (speaker.follow_music)();
        Ok(())
    });
    spawn_local(async move {
        let mut jukebox = Jukebox { tables, kept: Vec::new(), playing: None };
        while changes.next().await.is_some() {
            sleep(SETTLING).await;
            jukebox.follow().await;
        }
    });
}

struct Jukebox {
    tables: &'static Presentation,
    /// The latest to be played is last.
    kept: Vec<Rendered>,
    /// With the page's clock, in seconds, at which its loop would have begun.
    playing: Option<(Music, f64)>,
}

impl Jukebox {
    async fn follow(&mut self) {
        let track = wanted();
        if track == self.playing.map(|(track, _)| track) {
            return;
        }
        if let Some((track, score)) = track.and_then(|track| Some((track, self.tables.score(track)?))) {
            self.keep(track, score).await;
        }
        // If another is wanted by now, its change is waiting.
        if track == wanted() {
            self.fade_to(track);
        }
    }

    async fn keep(&mut self, track: Music, score: &Score) {
        let rendered = match self.kept.iter().position(|kept| kept.track == track) {
            Some(place) => Some(self.kept.remove(place)),
            None => render(score).await.map(|buffer| Rendered { track, buffer, left_at: 0.0 }),
        };
        self.kept.extend(rendered);
        self.kept.drain(..self.kept.len().saturating_sub(MOST_KEPT));
    }

    fn fade_to(&mut self, track: Option<Music>) {
        let now = steady_millis() / 1000.0;
        if let Some((old @ (Music::Zone(_) | Music::Battle), began)) = self.playing
            && let Some(kept) = self.kept.iter_mut().find(|kept| kept.track == old)
        {
            kept.left_at = (now - began) % kept.buffer.duration();
        }
        let next = self.kept.iter().find(|kept| Some(kept.track) == track);
        self.playing = track.map(|track| (track, now - next.map_or(0.0, |next| next.left_at)));
        with_speaker(|speaker| {
            speaker
                .mixer
                .as_mut()
                .map_or(Ok(()), |mixer| mixer.set_theme(next.map(|next| (&next.buffer, next.left_at))))
        });
    }
}

fn wanted() -> Option<Music> {
    SPEAKER.with_borrow(|speaker| speaker.as_ref()?.wanted_theme())
}

async fn render(score: &Score) -> Option<AudioBuffer> {
    let mut samples = Loop::silent(score);
    let mut rested = steady_millis();
    for () in samples.render(score) {
        if steady_millis() - rested > SLICE_MILLIS {
            sleep(Duration::ZERO).await;
            rested = steady_millis();
        }
    }
    SPEAKER.with_borrow(|speaker| speaker.as_ref()?.mixer.as_ref()?.buffer(&samples.0, RATE).ok())
}
