//! A draft duel: finding a rival, and the draft on stage.

use doors::pvp::MatchView;
use engine::battle::Fighter;
use engine::codex::DUEL;
use engine::pvp::{Code, Command, DraftView, judges};
use engine::runs::PARTY_SIZE;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::draft;
use crate::navigation::{Navigation, duel_link};
use crate::pvp::{PvpState, copy};
use crate::session::Game;
use crate::ui::art::{self, Size};
use crate::ui::{Backdrop, Button, Corners, Icon, Objection, Question, Tile, Window, format, seconds_tick};

const HELP: &str = "Both of you pick a hero and two creatures from the same offers, against a clock, and neither sees \
the other's picks. Then you fight one game under Competitive's clocks. It is unrated and pays nothing.";

#[component]
pub(super) fn DuelWindow(close: Callback<()>) -> impl IntoView {
    let (game, pvp, navigation) = (Game::get(), PvpState::get(), Navigation::get());
    let mode = game.codex.run_mode(DUEL)?;
    spawn_local(pvp.look());
    let objection = Memo::new(move |_| {
        judges::draft_duel(game.situation(&game.account.read())).err().map(Objection::from)
    });
    let own = Memo::new(move |_| {
        pvp.lobby.read().code.clone().filter(|code| code.drafted && code.waiting).map(|held| held.code)
    });
    let inviting = move || {
        match own.get() {
        None => view! {
            <p>"Make a code, and give it or its link to a friend. The draft begins when they enter it."</p>
            <Button class="primary" anchor="duel-code" objection on_press=move || pvp.command(Command::DraftCode {})>"Make a code"</Button>
        }
        .into_any(),
        Some(code) => {
            let (link, copied) = (duel_link(&code), duel_link(&code));
            view! {
                <output data-anchor="duel-own-code">{code}</output>
                <p><small data-anchor="duel-link">{link}</small></p>
                <Button class="primary" on_press=move || copy(game, "link", &copied)>"Copy link"</Button>
                <Button anchor="duel-leave" on_press=move || pvp.command(Command::Leave {})>"Stop waiting"</Button>
            }
            .into_any()
        }
    }
    };
    let typed = RwSignal::new(navigation.invitation.write().take().unwrap_or_default());
    let unjoinable = Memo::new(move |_| {
        objection.get().or_else(|| typed.read().parse::<Code>().err().map(|error| error.to_string().into()))
    });
    let join = move || pvp.command(Command::DraftDuel { code: Some(typed.get_untracked()) });
    let panel = |icon: &'static str, title: &'static str, body: AnyView| {
        view! { <section class="run-card"><span class="run-emblem"><Icon name=icon /></span><h4>{title}</h4>{body}</section> }
    };
    let joining = view! {
        <input
            data-anchor="duel-code-input" aria-label="A friend's code" placeholder="Their code" maxlength="16" autocomplete="off"
            value=typed.get_untracked()
            on:input=move |event| typed.set(event_target_value(&event))
            on:keydown=move |event| if event.key() == "Enter" { join() }
        />
        <Button class="primary" anchor="duel-join" objection=unjoinable on_press=join>"Join"</Button>
    };
    let planner = view! {
        <p>"It drafts from the same offers by trying them in battle, and is always at hand."</p>
        <Button class="primary" anchor="duel-planner" objection on_press=move || pvp.command(Command::DraftDuel { code: None })>"Draft now"</Button>
    };
    Some(view! {
        <Window title=mode.row.name.clone() class="duel-entrance" help=HELP close>
            <p>{mode.row.description.as_str()}</p>
            <div class="run-cards">
                {panel("party", "Invite a friend", inviting.into_any())}
                {panel("counter", "Join a friend", joining.into_any())}
                {panel("autoplay", "Fight the planner", planner.into_any())}
            </div>
        </Window>
    })
}

#[component]
pub fn DraftScene() -> impl IntoView {
    let (game, pvp, tick) = (Game::get(), PvpState::get(), seconds_tick());
    let MatchView { id, side, lineup, backdrop, .. } = pvp.lobby.read_untracked().current_match.clone()?;
    let rival = lineup.fighter(side.other().leader()).name.clone();
    let told = Memo::new(move |_| pvp.lobby.read().current_match.as_ref()?.draft.clone());
    // The cards stay as they are while only the clock or the rival moves.
    let table = Memo::new(move |_| {
        told.get().map(|DraftView { party, offer, .. }| (party, offer)).unwrap_or_default()
    });
    let cards = move || {
        let (party, offer) = table.get();
        let pick = party.len() as u8;
        let button = |option| {
            let take = move || pvp.command(Command::DraftPick { id, pick, option });
            view! { <Button class="primary" anchor="run-pick" spends="the pick" on_press=take>"Draft"</Button> }.into_any()
        };
        if offer.is_empty() { draft::whole_party(&party) } else { draft::cards(&party, &offer, button) }
    };
    let prompt = move || {
        tick.track();
        let told = told.get()?;
        Some(match told.party.len() {
            PARTY_SIZE => view! { "Your rival is still drafting" }.into_any(),
            picks => view! { {draft::prompt(picks)}<small data-anchor="draft-clock">{format::countdown(told.millis.saturating_sub(pvp.elapsed()))}</small> }.into_any(),
        })
    };
    let party = move || {
        let tile = |member: &Fighter| view! { <Tile src=art::figure(&member.figure, Size::Tile) attr:data-tip=member.name.clone() /> };
        table.read().0.iter().map(tile).collect_view()
    };
    let progress = move || {
        told.read()
            .as_ref()
            .map(|told| format!("{rival} has made {} of {PARTY_SIZE} picks", told.rival_picks))
    };
    let agree = Callback::new(move |()| pvp.command(Command::Concede { id }));
    let concede = move || {
        let body = ViewFn::from(|| "Your rival wins. No rating moves.");
        game.shell.ask(Question { title: "Concede this duel?".into(), body, verb: "Concede", agree });
    };
    Some(view! {
        <div class="scene duel-draft">
            <Backdrop src=art::scene(game.codex, backdrop) />
            <section class="plate run" aria-label="The draft">
                <Corners size=150 />
                <h3 class="run-prompt" data-anchor="run-prompt">{prompt}</h3>
                <div class="run-cards">{cards}</div>
                <footer class="run-footer">
                    <span class="team">{party}</span>
                    <output data-anchor="draft-rival">{progress}</output>
                    <Button anchor="bt-forfeit" on_press=concede><Icon name="forfeit" />"Concede"</Button>
                </footer>
            </section>
        </div>
    })
}
