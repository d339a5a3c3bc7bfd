//! Choosing a pen's parents, with the odds of what they would lay.

use engine::account::{Creature, Gender, Kind};
use engine::breeding::{Pair, Unfit, best_pair, candidates, egg_odds, hatchling_odds};
use engine::codex::Codex;
use engine::door::Breed;
use engine::units::{Grade, PenNumber, Uid};
use leptos::prelude::*;

use super::pen::{NO_PAIR, reseat, terms};
use crate::state::Game;
use crate::ui::{Button, Icon, Looks, Pager, Pages, Tile, TypeBadges, Window, format, grade_class};

const HELP: &str = "Pick one parent, and those that cannot breed with it turn grey. An egg takes either parent's \
    line. Its grade is rolled from the pair's, and the hatchling's is rolled again from the egg's. Creatures in \
    your party, a socket or another pen are not listed.";
const ROWS: usize = 8;

#[derive(Clone, Copy)]
struct Courtship {
    game: Game,
    pen: PenNumber,
    /// The male and the female.
    chosen: RwSignal<[Option<Uid>; Gender::COUNT]>,
}

impl Courtship {
    fn creature(self, seat: Gender) -> Option<Creature> {
        self.game.account.read().creature(self.chosen.get()[seat.index()]?).copied()
    }

    /// Why a creature cannot breed with the one chosen for the other seat.
    fn unfit(self, suitor: Creature) -> Option<Unfit> {
        let [male, female] =
            Gender::ALL.map(|seat| if seat == suitor.gender { Some(suitor) } else { self.creature(seat) });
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
    let courtship = Courtship { game, pen, chosen: RwSignal::new(seated) };
    let pair = Memo::new(move |_| {
        Pair::of(game.codex, &courtship.creature(Gender::Male)?, &courtship.creature(Gender::Female)?).ok()
    });
    let best = game.select(move |account| best_pair(game.codex, account, pen));
    let no_best = Signal::derive(move || best.read().is_none().then(|| NO_PAIR.to_owned()));
    let choose_best =
        move || courtship.chosen.set(best.get_untracked().map_or([None; 2], |uids| uids.map(Some)));
    let objection = Signal::derive(move || {
        courtship.door().map_or(Some("Choose a male and a female.".to_owned()), |door| game.objection(&door))
    });
    let breed = move || {
        if let Some(door) = untrack(|| courtship.door()) {
            reseat(game, pen, door.into(), move || _ = close.try_run(()));
        }
    };
    let forecast = move || match pair.get() {
        Some(pair) => forecast(game.codex, pair),
        None => {
            view! { <p class="parents-hint">"Choose a male and a female to see what they would lay."</p> }
                .into_any()
        }
    };
    view! {
        <Window title=format!("Parents for pen {pen}") class="parents" help=HELP close>
            <Suitors courtship seat=Gender::Male />
            <Suitors courtship seat=Gender::Female />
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
fn Suitors(courtship: Courtship, seat: Gender) -> impl IntoView {
    let Courtship { game, pen, chosen } = courtship;
    let list = game.select(move |account| {
        let mut list: Vec<_> = candidates(account, pen, seat)
            .into_iter()
            .map(|(uid, suitor)| (uid, suitor, courtship.unfit(suitor)))
            .collect();
        list.sort_by_key(|&(.., unfit)| unfit.is_some());
        list
    });
    let pages = Pages::new(Signal::derive(move || list.read().len()), ROWS);
    Effect::new(move || {
        let uid = chosen.get()[seat.index()];
        pages.turn_to(list.read_untracked().iter().position(|row| Some(row.0) == uid).unwrap_or(0));
    });
    let rows = move || {
        pages
            .of(&list.read())
            .iter()
            .map(|&(uid, suitor, unfit)| row(courtship, uid, suitor, unfit))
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

fn row(courtship: Courtship, uid: Uid, suitor: Creature, unfit: Option<Unfit>) -> AnyView {
    let (codex, seat) = (courtship.game.codex, suitor.gender.index());
    let Looks { name, tile, grade } = Looks::of(codex, &Kind::Creature(suitor));
    let types: Vec<_> = codex
        .roster
        .form(suitor.form)
        .into_iter()
        .flat_map(|form| form.type_list())
        .map(|kind| kind.word())
        .collect();
    let press = move |_| match unfit {
        Some(reason) => courtship.game.shell.notify(reason.to_string()),
        None => {
            courtship.chosen.update(|chosen| chosen[seat] = Some(uid).filter(|_| chosen[seat] != Some(uid)));
        }
    };
    view! {
        <button
            type="button"
            class="suitor"
            data-anchor="suitor"
            data-tip=unfit.map(|reason| reason.to_string())
            aria-disabled=unfit.map(|_| "true")
            aria-pressed=move || (courtship.chosen.get()[seat] == Some(uid)).to_string()
            on:click=press
        >
            <Tile src=tile grade><b class="tile-level">{codex.level(suitor.xp).get()}</b></Tile>
            <span><b>{name}</b><small>{format!("{} · {}", suitor.grade, types.join(", "))}</small></span>
        </button>
    }
    .into_any()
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
