//! One pen's card.

use engine::account::Gender;
use engine::breeding::{Activity, Pair, Tending, best_pair, candidates, is_open};
use engine::codex::BreedingRate;
use engine::door::{Breed, BuyPen, Intent, SwitchPen, Unpen};
use engine::units::{PenNumber, Uid};
use leptos::prelude::*;

use super::heartbeat::announce;
use crate::session::Game;
use crate::ui::{Amount, Bar, Button, Corners, Hold, Icon, Looks, Question, Tile, art, format, grade_class};

/// What lies over the pens.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opened {
    Parents(PenNumber),
    Sheet(Uid),
}

#[component]
pub(super) fn PenCard(
    pen: PenNumber,
    tending: Memo<Tending>,
    opened: RwSignal<Option<Opened>>,
) -> impl IntoView {
    let game = Game::get();
    let open = game.select(move |account| is_open(game.codex, account, pen));
    let activity = Memo::new(move |_| tending.read().activities[pen.index()]);
    let status = move || match activity.get() {
        _ if !open.get() => "Sealed",
        Activity::NoPair => "Needs a pair",
        Activity::Off => "Paused",
        Activity::Breeding => "Breeding",
        Activity::WantsIchor => "Paused: out of Ichor",
        Activity::WantsRoom => "Waiting: soul bag full",
    };
    let body = move || {
        if open.get() {
            view! { <OpenPen pen tending opened /> }.into_any()
        } else {
            view! { <SealedPen pen /> }.into_any()
        }
    };
    view! {
        <section
            class="plate pen"
            class:busy=move || activity.get() == Activity::Breeding
            class:stalled=move || matches!(activity.get(), Activity::WantsIchor | Activity::WantsRoom)
            data-anchor=format!("pen-{pen}")
        >
            <Corners size=48 />
            <header><h3>{format!("Pen {pen}")}</h3><span>{status}</span></header>
            {body}
        </section>
    }
}

#[component]
fn SealedPen(pen: PenNumber) -> impl IntoView {
    let game = Game::get();
    let (currency, price) = game.codex.pen_price(pen)?;
    let buy = move || {
        game.shell.ask(Question {
            title: format!("Open pen {pen}?"),
            body: (move || format!("It costs {} {currency}, and is yours for good.", format::count(price)))
                .into(),
            verb: "Open",
            agree: Callback::new(move |()| game.act(BuyPen { pen })),
        });
    };
    let objection = Signal::derive(move || game.objection(&BuyPen { pen }));
    Some(view! {
        <div class="pen-seal"><Icon name="lock" /><Amount currency amount=price.into() /></div>
        <footer><Button anchor="pen-buy" objection on_press=buy>"Open this pen"</Button></footer>
    })
}

#[component]
fn OpenPen(pen: PenNumber, tending: Memo<Tending>, opened: RwSignal<Option<Opened>>) -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let pair = game.select(move |account| Pair::in_pen(codex, account, pen));
    let on = game.select(move |account| account.pens[pen].on);
    let rate = move || pair.get().map(|pair| codex.breeding_rate(pair.grade));
    let millis = move || tending.read().pens[pen].meter.millis;
    let share = Signal::derive(move || rate().map_or(0.0, |rate| millis() as f64 / rate.millis() as f64));
    let left = move || rate().map(|rate| format::countdown(rate.millis().saturating_sub(millis())));
    let egg = move || {
        let pair = pair.get()?;
        let picture = art::egg(codex.roster.form(pair.hatches[1])?.primary);
        Some(
            view! { <span class=grade_class(pair.grade)><img src=picture alt="" /><b>{format!("{} pair", pair.grade)}</b></span> },
        )
    };

    // Weighing every couple is too slow to do again at each round that autoplay fights behind the window.
    let parents = game.select(move |account| {
        Gender::ALL
            .map(|seat| (account.parent(pen, seat).map(|(uid, _)| uid), candidates(account, pen, seat)))
    });
    let best = Memo::new(move |_| {
        parents.track();
        best_pair(codex, &game.account.read_untracked(), pen).map(|[male, female]| Breed {
            pen,
            male,
            female,
        })
    });
    let no_better =
        Signal::derive(move || best.get().map_or(Some(NO_PAIR.into()), |door| game.objection(&door)));
    let seat_best = move || {
        if let Some(door) = best.get_untracked() {
            reseat(game, pen, door.into(), || ());
        }
    };
    let switch = move || SwitchPen { pen, on: !on.get() };
    let no_pair = Signal::derive(move || game.objection(&switch()));
    let flip = move || game.act_then(untrack(switch), move |report| announce(game, report));
    let drain = Signal::derive(move || rate().filter(|_| !on.get()).map(terms).unwrap_or_default());
    let couple = Signal::derive(move || {
        best.get().map(|door| format!("{} {}", door.male, door.female)).unwrap_or_default()
    });
    view! {
        <div class="pen-seats">
            <Seat pen seat=Gender::Male opened />
            <div class="pen-egg">{egg}</div>
            <Seat pen seat=Gender::Female opened />
        </div>
        <Bar kind="egg" share>{left}</Bar>
        <p class="pen-terms">{move || rate().map_or("Seat a male and a female that share a type.".to_owned(), terms)}</p>
        <footer>
            <Button anchor="pen-parents" on_press=move || opened.set(Some(Opened::Parents(pen)))>"Parents"</Button>
            <Button anchor="pen-best" objection=no_better spends=couple on_press=seat_best>"Best pair"</Button>
            <Button anchor="pen-switch" objection=no_pair spends=drain on_press=flip>{move || if on.get() { "Pause" } else { "Run" }}</Button>
        </footer>
    }
}

pub(super) const NO_PAIR: &str = "Your soul bag holds no male and female that share a type.";

pub(super) fn terms(rate: &BreedingRate) -> String {
    format!(
        "{} Ichor a minute · {} min and {} Ichor an egg",
        rate.ichor_per_minute,
        rate.minutes,
        format::count(rate.ichor_per_egg())
    )
}

#[component]
fn Seat(pen: PenNumber, seat: Gender, opened: RwSignal<Option<Opened>>) -> impl IntoView {
    let game = Game::get();
    let parent = game.select(move |account| {
        let (uid, &creature) = account.parent(pen, seat)?;
        Some((uid, creature, Looks::of_uid(game.codex, account, uid)?))
    });
    let hold = Hold::new();
    let show = move |uid| opened.set(Some(Opened::Sheet(uid)));
    move || {
        match parent.get() {
            Some((uid, creature, Looks { name, tile, grade })) => {
            let objection = Signal::derive(move || game.objection(&Unpen { uid }));
            view! {
                <div class="pen-seat">
                    <button
                        type="button"
                        data-anchor="pen-parent"
                        aria-label=format!("{name}'s sheet")
                        on:click=move |_| show(uid)
                        on:pointerdown=move |_| hold.press(move || show(uid))
                        on:contextmenu=move |event| {
                            event.prevent_default();
                            show(uid);
                        }
                        on:pointerup=move |_| hold.release()
                        on:pointerleave=move |_| hold.release()
                    >
                        <Tile src=tile grade><b class="tile-level">{game.codex.level(creature.xp).get()}</b></Tile>
                    </button>
                    <p><Icon name=seat.word() />{name.clone()}</p>
                    <Button class="pen-out" anchor="pen-take-out" label="Take out" objection on_press=move || reseat(game, pen, Unpen { uid }.into(), || ())>"×"</Button>
                </div>
            }
            .into_any()
        }
        None => view! {
            <div class="pen-seat">
                <button type="button" class="tile pen-vacant" aria-label=format!("Choose a {seat}") on:click=move |_| opened.set(Some(Opened::Parents(pen)))>
                    <Icon name=seat.word() />
                </button>
                <p>"Empty"</p>
            </div>
        }
        .into_any(),
    }
    }
}

/// Changes a pen's parents, asking first if that would empty a bar.
pub(super) fn reseat(
    game: Game,
    pen: PenNumber,
    intent: Intent,
    done: impl Fn() + Copy + Send + Sync + 'static,
) {
    let agree = Callback::new(move |()| {
        game.act_then(intent.clone(), move |report| {
            announce(game, report);
            done();
        });
    });
    let paid =
        Tending::at(game.codex, &game.account.read_untracked(), game.connection.now()).pens[pen].meter.paid;
    if paid == 0 {
        return agree.run(());
    }
    game.shell.ask(Question {
        title: format!("Empty pen {pen}'s bar?"),
        body: (move || {
            format!("The egg under way is lost, with the {} Ichor that went into it.", format::count(paid))
        })
        .into(),
        verb: "Empty it",
        agree,
    });
}
