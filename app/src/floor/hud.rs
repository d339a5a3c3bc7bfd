//! The plates around the floor's edge.

use engine::account::{Account, PartySlot, Spot};
use engine::codex::Codex;
use engine::tower::Earner;
use engine::units::{Currency, Uid};
use leptos::prelude::*;

use crate::advancement::AdvanceArrow;
use crate::autoplay::{AutoplayHud, StripButton};
use crate::navigation::{Navigation, Scouting, WindowId};
use crate::odds::Odds;
use crate::session::Game;
use crate::settings::FullscreenButton;
use crate::shop::BoonTiles;
use crate::ui::art::{self, Size};
use crate::ui::{Bar, Button, Corners, Crest, Icon, Looks, Tile, format};

/// A longer streak is shown by its count alone.
const MOST_PIPS: u32 = 8;

#[component]
pub fn Hud() -> impl IntoView {
    let navigation = Navigation::get();
    let game = Game::get();
    let spot = game.select(|account| account.climb.spot);
    view! {
        <FloorPlate />
        <Streak />
        {move || view! { <Odds spot=spot.get() class="hud-odds" /> }}
        <LookAhead />
        <Purse />
        <BoonTiles />
        <PartyPlate />
        <AutoplayHud />
        <Button class="primary hud-menu" anchor="menu" on_press=move || navigation.open(WindowId::Menu)>
            <Corners size=52 />"Menu"
        </Button>
        <FullscreenButton />
        <StripButton />
    }
}

#[component]
fn FloorPlate() -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let words = game.select(move |account| {
        let floor = account.climb.spot.floor(codex);
        let row = codex.floors.row(floor);
        let (zone, name) = match account.climb.spot {
            Spot::Floor(_) => (codex.floors.zone(floor).name.as_str(), row.name.as_str()),
            Spot::Abyss => ("The Abyss", "Past the last stair"),
        };
        let roaming = account.pools.get(&floor).map(|pool| format!(" · {} roaming", pool.spawns.len()));
        (
            format!("Floor {}", account.climb.number()),
            zone,
            format!("{name}{}", roaming.unwrap_or_default()),
            row.description.as_str(),
        )
    });
    view! {
        <header class="plate hud-floor" data-tip=move || words.read().3>
            <Corners size=84 />
            <p class="eyebrow">{move || words.get().0}</p>
            <h1>{move || words.read().1}</h1>
            <p class="hud-floor-name">{move || words.get().2}</p>
        </header>
    }
}

/// On a wild floor. A den has its own.
#[component]
fn LookAhead() -> impl IntoView {
    let (game, navigation) = (Game::get(), Navigation::get());
    let spot = game.select(|account| account.climb.spot);
    move || {
        let (spot, floor) = (spot.get(), spot.get().floor(game.codex));
        let boss =
            game.codex.boss(game.codex.floors.next_boss(floor)).filter(|boss| boss.row.floor != floor)?;
        Some(view! {
            <div class="hud-ahead">
                <Button anchor="floor-advice" on_press=move || navigation.scout(Scouting::Advice(spot))><Icon name="power" />"Advice"</Button>
                <Button anchor="floor-dossier" on_press=move || navigation.scout(Scouting::Dossier(boss.row.floor))>
                    <Icon name="den" />{format!("Boss, floor {}", boss.row.floor)}
                </Button>
            </div>
        })
    }
}

#[component]
fn Streak() -> impl IntoView {
    let game = Game::get();
    let streak = game.select(move |account| (account.climb.streak(), account.climb.streak_goal(game.codex)));
    let shown = game.setting(|settings| settings.play.streak_counter);
    let tip = game.select(|account| match account.climb.spot {
        Spot::Floor(_) => "Straight wins on this floor. A defeat, or leaving, resets them.",
        Spot::Abyss => {
            "Straight wins at this depth. Leaving keeps them; a defeat loses them and the depth too."
        }
    });
    move || {
        let (wins, goal) = shown.get().then(|| streak.get())?;
        let pips = (0..goal)
            .filter(|_| goal <= MOST_PIPS)
            .map(|pip| view! { <i class="pip" class:lit=pip < wins /> });
        Some(view! {
            <div class="plate hud-streak" data-anchor="streak" data-tip=tip>
                <Crest width=240 below=true />
                <span>"Streak"</span>
                {pips.collect_view()}
                <b>{format::streak(wins, goal)}</b>
            </div>
        })
    }
}

#[component]
fn Purse() -> impl IntoView {
    let game = Game::get();
    let coin = |picture: String, name: &'static str, amount: Memo<u64>| {
        view! {
            <div class="coin" data-anchor=format!("purse-{}", name.to_lowercase())>
                <img src=picture alt="" />
                <p><b>{move || format::count(amount.get())}</b><small>{name}</small></p>
            </div>
        }
    };
    let coins = [Currency::Scrap, Currency::Ichor, Currency::Wraithgold].map(|currency| {
        coin(
            art::currency(currency),
            currency.word(),
            game.select(move |account| account.wallet.balance(currency)),
        )
    });
    let keys = game.select(move |account| {
        account.key_count(game.codex.floors.next_boss(account.climb.spot.floor(game.codex))).into()
    });
    view! { <div class="plate hud-purse"><Corners size=56 />{coins}{coin(art::token("key"), "Keys", keys)}</div> }
}

#[component]
fn PartyPlate() -> impl IntoView {
    let game = Game::get();
    let codex = game.codex;
    let hero = game.select(|account| account.hero.clone());
    let hero = move || {
        let hero = hero.get();
        let soul = hero.soul();
        let progress = codex.progress(soul.xp);
        let title = codex.class(hero.class).map(|class| class.stages[soul.stage.index()].name.as_str());
        let tip = format!(
            "Class XP {} / {}\nAccount level {}",
            format::count(progress.earned),
            format::count(progress.cost),
            codex.account_progress(hero.xp).level
        );
        view! {
            <Tile src=art::class(hero.class, soul.stage, Size::Tile) grade=Some(soul.grade)><AdvanceArrow who=Earner::Class(hero.class) /></Tile>
            <div class="hud-hero" data-tip=tip>
                <p><b>{hero.name.as_str().to_owned()}</b><span>{format!("Lv {}", progress.level)}</span></p>
                <i>{title}</i>
                <Bar kind="xp" share=progress.share() />
            </div>
        }
    };
    let creatures = PartySlot::ALL.map(|slot| {
        let member = game.select(move |account| party_looks(codex, account, slot));
        move || {
            member.get().map(|(uid, Looks { name, tile, grade }, level)| {
                view! {
                    <span data-tip=format!("{name}, level {level}")>
                        <Tile src=tile grade><b class="tile-level">{level}</b><AdvanceArrow who=Earner::Creature(uid) /></Tile>
                    </span>
                }
            })
        }
    });
    view! { <div class="plate hud-party"><Corners size=64 />{hero}{creatures}</div> }
}

fn party_looks(codex: &Codex, account: &Account, slot: PartySlot) -> Option<(Uid, Looks, u8)> {
    let (uid, creature) = account.party_member(slot)?;
    Some((uid, Looks::of_uid(codex, account, uid)?, codex.level(creature.xp).get()))
}
