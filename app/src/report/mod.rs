//! The bug report form, and the screen context for telemetry.

mod context;

pub use context::share_context;
use doors::{BugReport, ReportKind};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::fresh_id;
use crate::session::Game;
use crate::ui::{Button, Toggle, Window, listen};

const HELP: &str = "Your report goes to whoever runs this tower, with your floor, party, gear and settings, the latest \
    notices and errors, and the game's version. No screenshot is taken.";
const ERRORS_KEPT: usize = 20;
const LONGEST_ERROR: usize = 500;

/// The report being written. It outlives its window, so closing that loses nothing.
#[derive(Clone, Copy)]
pub struct ReportDraft {
    report: RwSignal<BugReport>,
    sending: RwSignal<bool>,
}

impl ReportDraft {
    pub fn provide() {
        let report = RwSignal::new(BugReport::default());
        let caught = move |error: String| {
            let errors = &mut report.write_untracked().errors;
            errors.push(error.chars().take(LONGEST_ERROR).collect());
            errors.drain(..errors.len().saturating_sub(ERRORS_KEPT));
        };
        listen(ev::error, move |event| {
            caught(format!("{} ({}:{})", event.message(), event.filename(), event.lineno()));
        });
        listen(ev::unhandledrejection, move |event| caught(format!("{:?}", event.reason())));
        provide_context(Self { report, sending: RwSignal::new(false) });
    }

    async fn send(self, game: Game, close: Callback<()>) {
        self.sending.set(true);
        let browser = window().navigator().user_agent().unwrap_or_default();
        let (build, notices) =
            (format!("{} {browser}", game.connection.build()), game.shell.recent_notices());
        let report = BugReport { build, notices, ..self.report.get_untracked() };
        match doors::game::report(fresh_id(), report).await {
            Ok(filed) => {
                game.shell.notify(format!("Thank you. Your report is number {}.", filed.number));
                self.report.update(|report| (report.title, report.text) = Default::default());
                close.try_run(());
            }
            Err(error) => game.shell.notify(error.to_string()),
        }
        self.sending.set(false);
    }
}

#[component]
pub fn ReportWindow(close: Callback<()>) -> impl IntoView {
    let (game, draft): (_, ReportDraft) = (Game::get(), expect_context());
    let report = draft.report;
    let kinds = ReportKind::ALL.map(|kind| {
        let on = Signal::derive(move || report.read().kind == kind);
        view! { <Toggle label=kind.word() on press=move || report.update(|report| report.kind = kind) /> }
    });
    let objection = Signal::derive(move || match draft.sending.get() {
        true => Some("It is on its way.".to_owned()),
        false => report.read().check().err().map(|fault| fault.to_string()),
    });
    view! {
        <Window title="Report a bug" class="report" help=HELP close>
            <div class="report-kinds" role="group" aria-label="Kind">{kinds}</div>
            <label>
                <span class="eyebrow">"Title"</span>
                <input
                    data-anchor="report-title"
                    maxlength=BugReport::LONGEST_TITLE
                    prop:value=move || report.read().title.clone()
                    on:input=move |event| report.update(|report| report.title = event_target_value(&event))
                />
            </label>
            <label>
                <span class="eyebrow">"What happened, and what you expected"</span>
                <textarea
                    data-anchor="report-text"
                    maxlength=BugReport::LONGEST_TEXT
                    prop:value=move || report.read().text.clone()
                    on:input=move |event| report.update(|report| report.text = event_target_value(&event))
                ></textarea>
            </label>
            <footer>
                <small>"Your game's state, the latest notices and errors, and the version go with it."</small>
                <Button class="primary" anchor="report-send" objection on_press=move || spawn_local(draft.send(game, close))>"Send"</Button>
            </footer>
        </Window>
    }
}
