//! An egg: what is in it, and its odds.

use engine::account::{Egg, Kind};
use engine::bags::mutant_chance;
use engine::door::Hatch;
use engine::units::{Grade, Uid};
use leptos::prelude::*;

use super::dismantle::DismantleButton;
use super::parts::{Heading, LockButton};
use crate::session::Game;
use crate::ui::format::percent;
use crate::ui::{Bar, Button, Looks, grade_class};

pub fn sheet(game: Game, uid: Uid, egg: Egg, hatch: Callback<Hatch>) -> Option<AnyView> {
    let codex = game.codex;
    let form = codex.roster.form(egg.hatches)?;
    let Looks { name, tile, grade } = Looks::of(codex, &Kind::Egg(egg));
    let odds = codex.hatch_odds(egg.grade);
    let rows = Grade::ALL.into_iter().filter(|&grade| odds[grade].0 > 0.0).map(|grade| {
        let chance = odds[grade].0 / 100.0;
        view! { <li class=grade_class(grade)><b>{grade.word()}</b><Bar kind="xp" share=chance />{percent(chance)}</li> }
    });
    let mutant = game.select(move |account| {
        percent(if egg.mutant { 1.0 } else { mutant_chance(codex, account, egg.grade) })
    });
    let objection = Signal::derive(move || game.objection(&Hatch { uid }));
    let types = form.type_list().map(|kind| kind.word()).collect::<Vec<_>>().join(", ");
    let sheet = view! {
        <Heading picture=tile name grade facts=types />
        <div class="sheet-body" tabindex="0">
            <h4>{format!("Hatches a level 1 {}", form.name)}</h4>
            <ul class="sheet-odds">{rows.collect_view()}</ul>
            <p class="sheet-flavor">"Male or female at even odds. Chance of a Mutant: "{mutant}</p>
        </div>
        <footer>
            <Button class="primary" anchor="hatch-yes" objection on_press=move || hatch.run(Hatch { uid })>"Hatch"</Button>
            <LockButton uid />
            <DismantleButton uid />
        </footer>
    };
    Some(sheet.into_any())
}
