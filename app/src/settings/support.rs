//! The analytics switch, and the ways to reach the admins.

use leptos::prelude::*;

use super::Row;
use super::options::{self, Options};
use crate::navigation::{Navigation, WindowId};
use crate::ui::Button;

#[component]
pub fn Support() -> impl IntoView {
    let navigation = Navigation::get();
    view! {
        <Options of=options::PRIVACY />
        <Row name="Report" note="A bug, a suggestion or anything else.">
            <Button anchor="settings-report" on_press=move || navigation.open(WindowId::Report)>"Write"</Button>
        </Row>
        <Row name="Codex Site" note="Every creature, floor and table. You can rate creatures there.">
            <a class="plate button" href="/codex" target="_blank">"Open"</a>
        </Row>
    }
}
