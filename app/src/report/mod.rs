//! The report form, and what the stage tells the server of itself.

mod context;

pub use context::share_context;
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::doors::{Letter, LetterKind};
use crate::state::Game;
use crate::ui::{Button, Toggle, Window, listen};

const HELP: &str = "Your report goes to whoever runs this tower, with your floor, party, gear and settings, the latest \
    notices and errors, and the game's version. No screenshot is taken.";
const ERRORS_KEPT: usize = 20;
const LONGEST_ERROR: usize = 500;

/// The report being written. It outlives its window, so closing that loses nothing.
#[derive(Clone, Copy)]
pub struct Desk {
    letter: RwSignal<Letter>,
    sending: RwSignal<bool>,
}

impl Desk {
    pub fn provide() {
        let letter = RwSignal::new(Letter::default());
        let caught = move |error: String| {
            let errors = &mut letter.write_untracked().errors;
            errors.push(error.chars().take(LONGEST_ERROR).collect());
            errors.drain(..errors.len().saturating_sub(ERRORS_KEPT));
        };
        listen(ev::error, move |event| {
            caught(format!("{} ({}:{})", event.message(), event.filename(), event.lineno()));
        });
        listen(ev::unhandledrejection, move |event| caught(format!("{:?}", event.reason())));
        provide_context(Self { letter, sending: RwSignal::new(false) });
    }

    async fn send(self, game: Game, close: Callback<()>) {
        self.sending.set(true);
        let letter = Letter { notices: game.shell.recent_notices(), ..self.letter.get_untracked() };
        match game.link.report(letter).await {
            Ok(filed) => {
                game.shell.notify(format!("Thank you. Your report is number {}.", filed.number));
                self.letter.update(|letter| (letter.title, letter.text) = Default::default());
                close.try_run(());
            }
            Err(error) => game.shell.notify(error.to_string()),
        }
        self.sending.set(false);
    }
}

#[component]
pub fn ReportWindow(close: Callback<()>) -> impl IntoView {
    let (game, desk): (_, Desk) = (Game::get(), expect_context());
    let letter = desk.letter;
    let kinds = LetterKind::ALL.map(|kind| {
        let on = Signal::derive(move || letter.read().kind == kind);
        view! { <Toggle label=kind.word() on press=move || letter.update(|letter| letter.kind = kind) /> }
    });
    let objection = Signal::derive(move || match desk.sending.get() {
        true => Some("It is on its way.".to_owned()),
        false => letter.read().check().err().map(|fault| fault.to_string()),
    });
    view! {
        <Window title="Report a bug" class="report" help=HELP close>
            <div class="report-kinds" role="group" aria-label="Kind">{kinds}</div>
            <label>
                <span class="eyebrow">"Title"</span>
                <input
                    data-anchor="report-title"
                    maxlength=Letter::LONGEST_TITLE
                    prop:value=move || letter.read().title.clone()
                    on:input=move |event| letter.update(|letter| letter.title = event_target_value(&event))
                />
            </label>
            <label>
                <span class="eyebrow">"What happened, and what you expected"</span>
                <textarea
                    data-anchor="report-text"
                    maxlength=Letter::LONGEST_TEXT
                    prop:value=move || letter.read().text.clone()
                    on:input=move |event| letter.update(|letter| letter.text = event_target_value(&event))
                ></textarea>
            </label>
            <footer>
                <small>"Your game's state, the latest notices and errors, and the version go with it."</small>
                <Button class="primary" anchor="report-send" objection on_press=move || spawn_local(desk.send(game, close))>"Send"</Button>
            </footer>
        </Window>
    }
}
