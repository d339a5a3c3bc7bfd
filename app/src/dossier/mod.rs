//! A boss's dossier: all that can be known of a den before a key is spent on it.

mod rewards;

use engine::account::Spot;
use engine::codex::Boss;
use engine::gear::party;
use engine::tower::boss_team;
use engine::units::Floor;
use leptos::prelude::*;
use rewards::{Keys, loot};

use crate::navigation::{Navigation, Scouting};
use crate::odds::Odds;
use crate::recap::PracticeButton;
use crate::session::Game;
use crate::ui::{Button, Icon, Pager, Pages, Window, fighter_card, weaknesses};

const HELP: &str =
    "Every boss that you have reached is here, and the next. Practice costs no key and pays nothing.";

#[component]
pub fn Dossier(floor: Floor, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let known = game.select(move |account| {
        let next = codex.floors.next_boss(account.climb.open.floor(codex)).max(floor);
        codex.bosses.iter().filter(|boss| boss.row.floor <= next).count()
    });
    let pages = Pages::new(known.into(), 1, 1);
    pages.turn_to(codex.bosses.iter().position(|boss| boss.row.floor == floor).unwrap_or(0));
    let page = move || pages.of(&codex.bosses).first().and_then(|boss| page(game, boss, pages));
    view! { <Window title="Dossier" class="dossier" help=HELP panes=&["Tactics and loot", "The foes"] close>{page}</Window> }
}

fn page(game: Game, boss: &'static Boss, pages: Pages) -> Option<AnyView> {
    let (navigation, row) = (Navigation::get(), &boss.row);
    let enemies = boss_team(game.codex, boss).ok()?;
    let party = party(game.codex, &game.account.read_untracked())
        .map(|(party, _)| party.to_vec())
        .unwrap_or_default();
    let signature = row.signature_name.as_ref().zip(row.signature).map(|(name, signature)| {
        view! { <p class="den-signature"><Icon name="signature" /><b>{name.as_str()}</b>{signature.describe()}</p> }
    });
    let note = |class: &'static str, line: String| view! { <p class=class><Icon name="anti" />" "{line}</p> };
    let dangers =
        enemies.fighters.iter().flat_map(|foe| weaknesses(foe, &party)).map(|line| note("loss", line));
    let openings =
        party.iter().flat_map(|own| weaknesses(own, &enemies.fighters)).map(|line| note("gain", line));
    let advise = move || navigation.scout(Scouting::Advice(Spot::Floor(row.floor)));
    let page = view! {
        <div class="dossier-team" data-anchor="dossier-team" data-pane="0 1">{enemies.fighters.each_ref().map(fighter_card)}</div>
        <aside class="dossier-side" data-pane="0">
            <header>
                <p class="eyebrow">{format!("Floor {}", row.floor)}</p>
                <h3>{format!("{}, {}", row.name, row.title)}</h3>
                <Odds spot=Spot::Floor(row.floor) class="dossier-odds" />
            </header>
            <div class="dossier-facts" tabindex="0" role="group" aria-label="Tactics, loot and keys">
                <h4 class="eyebrow">"Tactics"</h4>
                {signature}
                <p>{enemies.tactics.describe()}</p>
                {dangers.chain(openings).collect_view()}
                <h4 class="eyebrow">"Loot"</h4>
                {loot(game.codex, boss, &enemies.foes)}
                <h4 class="eyebrow">"The key"</h4>
                <Keys den=row.floor />
            </div>
            <footer>
                <PracticeButton floor=row.floor anchor="dossier-practice" />
                <Button anchor="dossier-advice" on_press=advise>"Advice"</Button>
            </footer>
            <Pager pages />
        </aside>
    };
    Some(page.into_any())
}
