//! Choosing a pen's parents, with the odds of what they would lay.

use engine::account::{Creature, Gender};
use engine::breeding::{Pair, best_pair, candidates, egg_odds, hatchling_odds};
use engine::codex::Codex;
use engine::door::Breed;
use engine::refusal::BreedError;
use engine::units::{Grade, PenNumber, Uid};
use leptos::prelude::*;

use super::goal::Goal;
use super::pen::{NO_PAIR, reseat, terms};
use crate::session::Game;
use crate::ui::{Button, Icon, Looks, Pager, Pages, Tile, TypeBadges, Window, format, grade_class};

const HELP: &str = "Pick one parent, and those that cannot breed with it turn grey. An egg takes either parent's \
    line. Its grade is rolled from the pair's, and the hatchling's is rolled again from the egg's. Creatures in \
    your party, a socket or another pen are not listed.";
const ROWS: usize = 8;
const COMPACT_ROWS: usize = 5;

#[derive(Clone, Copy)]
struct PairChoice {
    game: Game,
    pen: PenNumber,
    /// The male and the female.
    chosen: RwSignal<[Option<Uid>; Gender::COUNT]>,
}

impl PairChoice {
    fn creature(self, seat: Gender) -> Option<Creature> {
        self.game.account.read().creature(self.chosen.get()[seat.index()]?).copied()
    }

    /// Why a creature cannot breed with the one chosen for the other seat.
    fn objection(self, candidate: Creature) -> Option<BreedError> {
        let [male, female] = Gender::ALL
            .map(|seat| if seat == candidate.gender { Some(candidate) } else { self.creature(seat) });
        Pair::of(self.game.codex, &male?, &female?).err()
    }

    fn door(self) -> Option<Breed> {
        let [male, female] = self.chosen.get();
        Some(Breed { pen: self.pen, male: male?, female: female? })
    }
}

#[component]
pub(super) fn Parents(pen: PenNumber, close: Callback<()>) -> impl IntoView {
    let game = Game::get();
    let seated = Gender::ALL.map(|seat| game.account.read_untracked().parent(pen, seat).map(|(uid, _)| uid));
    let choice = PairChoice { game, pen, chosen: RwSignal::new(seated) };
    let pair = Memo::new(move |_| {
        let (male, female) = (choice.creature(Gender::Male)?, choice.creature(Gender::Female)?);
        Some((Pair::of(game.codex, &male, &female).ok()?, [male.grade, female.grade]))
    });
    let goal = RwSignal::new(None);
    let best = game.select(move |account| best_pair(game.codex, account, pen));
    let no_best = Signal::derive(move || best.read().is_none().then(|| NO_PAIR.to_owned()));
    let choose_best =
        move || choice.chosen.set(best.get_untracked().map_or([None; 2], |uids| uids.map(Some)));
    let objection = Signal::derive(move || {
        choice.door().map_or(Some("Choose a male and a female.".into()), |door| game.objection(&door))
    });
    let breed = move || {
        if let Some(door) = untrack(|| choice.door()) {
            reseat(game, pen, door.into(), move || _ = close.try_run(()));
        }
    };
    let forecast = move || match pair.get() {
        Some((pair, parents)) => {
            view! { {forecast(game.codex, pair)}<Goal parents pair=pair.grade chosen=goal /> }.into_any()
        }
        None => {
            view! { <p class="parents-hint">"Choose a male and a female to see what they would lay."</p> }
                .into_any()
        }
    };
    view! {
        <Window title=format!("Parents for pen {pen}") class="parents" help=HELP close>
            <Suitors choice seat=Gender::Male />
            <Suitors choice seat=Gender::Female />
            <aside class="parents-forecast">
                {forecast}
                <footer>
                    <Button anchor="parents-best" objection=no_best on_press=choose_best>"Best pair"</Button>
                    <Button class="primary" anchor="parents-breed" spends="Ichor" objection on_press=breed>"Breed"</Button>
                </footer>
            </aside>
        </Window>
    }
}

#[component]
fn Suitors(choice: PairChoice, seat: Gender) -> impl IntoView {
    let PairChoice { game, pen, chosen } = choice;
    let list = game.select(move |account| {
        let mut list: Vec<_> = candidates(account, pen, seat)
            .into_iter()
            .map(|(uid, candidate)| (uid, candidate, choice.objection(candidate)))
            .collect();
        list.sort_by_key(|&(.., objection)| objection.is_some());
        list
    });
    let pages = Pages::new(Signal::derive(move || list.read().len()), ROWS, COMPACT_ROWS);
    Effect::new(move || {
        let uid = chosen.get()[seat.index()];
        pages.turn_to(list.read_untracked().iter().position(|row| Some(row.0) == uid).unwrap_or(0));
    });
    let rows = move || {
        pages
            .of(&list.read())
            .iter()
            .map(|&(uid, candidate, objection)| row(choice, uid, candidate, objection))
            .collect_view()
    };
    let none = move || {
        list.read()
            .is_empty()
            .then(|| view! { <p class="parents-hint">{format!("Your soul bag holds no {seat}.")}</p> })
    };
    view! {
        <div class="suitors" data-anchor=format!("suitors-{seat}")>
            <h3 class="eyebrow"><Icon name=seat.word() />{format!(" {seat}s")}</h3>
            <div>{rows}{none}</div>
            <Pager pages />
        </div>
    }
}

fn row(choice: PairChoice, uid: Uid, candidate: Creature, objection: Option<BreedError>) -> Option<AnyView> {
    let (codex, seat) = (choice.game.codex, candidate.gender.index());
    let Looks { name, tile, grade } = choice.game.looks(uid)?;
    let types: Vec<_> = codex
        .roster
        .form(candidate.form)
        .into_iter()
        .flat_map(|form| form.type_list())
        .map(|kind| kind.word())
        .collect();
    let press = move |_| match objection {
        Some(reason) => choice.game.shell.notify(reason.to_string()),
        None => {
            choice.chosen.update(|chosen| chosen[seat] = Some(uid).filter(|_| chosen[seat] != Some(uid)));
        }
    };
    let row = view! {
        <button
            type="button"
            class="suitor"
            data-anchor="suitor"
            data-tip=objection.map(|reason| reason.to_string())
            aria-disabled=objection.map(|_| "true")
            aria-pressed=move || (choice.chosen.get()[seat] == Some(uid)).to_string()
            on:click=press
        >
            <Tile src=tile grade><b class="tile-level">{codex.level(candidate.xp).get()}</b></Tile>
            <span><b>{name}</b><small>{format!("{} · {}", candidate.grade, types.join(", "))}</small></span>
        </button>
    };
    Some(row.into_any())
}

fn forecast(codex: &Codex, pair: Pair) -> AnyView {
    let (eggs, hatchlings) = (egg_odds(codex, pair.grade), hatchling_odds(codex, pair.grade));
    let cell =
        |chance: f64| view! { <td style=format!("--share:{chance:.3}")>{format::percent(chance)}</td> };
    let rows = Grade::ALL.map(|grade| view! { <tr class=grade_class(grade)><th>{grade.word()}</th>{cell(eggs[grade])}{cell(hatchlings[grade])}</tr> });
    let mut lines: Vec<_> =
        pair.hatches.iter().filter_map(|&id| Some(codex.roster.form(id)?.name.as_str())).collect();
    lines.dedup();
    view! {
        <h3 class=grade_class(pair.grade)>{format!("{} pair", pair.grade)}</h3>
        <TypeBadges types=pair.shared.iter().collect() />
        <p>{format!("Lays {} eggs", lines.join(" or "))}</p>
        <p class="pen-terms">{terms(codex.breeding_rate(pair.grade))}</p>
        <table class="laying-odds" data-anchor="breeding-odds">
            <thead><tr><th>"Grade"</th><th>"Egg"</th><th>"Hatchling"</th></tr></thead>
            <tbody>{rows}</tbody>
        </table>
    }
    .into_any()
}
