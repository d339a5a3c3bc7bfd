//! The arena in the browser: the latest lobby from the server, and the windows that show it.

mod arena;
mod challenge;
mod history;
mod profile;
mod queue;
mod rankings;
mod share;
mod socket;
mod trophies;

pub use arena::ArenaWindow;
use doors::DoorError;
use doors::pvp::{ClientFrame, Lobby, MatchView};
use engine::pvp::{Command, MatchOrders, Mode, Portrait};
use engine::units::{System, Time};
use leptos::prelude::*;
use leptos::task::spawn_local;
pub use queue::QueuePlate;
pub use rankings::RankingsWindow;
pub use share::{copy, offer_replay, share};
pub use trophies::{TrophyToast, TrophyWall};

use crate::autoplay::AutoplayState;
use crate::browser::{LastingMemo, LastingSignal, fresh_id};
use crate::navigation::Navigation;
use crate::session::{Game, Socket};
use crate::ui::art::{self, Size};
use crate::ui::{Shell, Tile, format};

/// The lobby, and the commands on their way to the arena.
#[derive(Clone, Copy)]
pub struct PvpState {
    game: Game,
    pub lobby: LastingSignal<Lobby>,
    /// When the lobby arrived, since its times are those that remained then.
    heard: StoredValue<Time>,
    /// The match on stage. An attack waits for the fight under way to end.
    pub staged: LastingMemo<Option<i64>>,
    /// The orders last sent, unless they were refused.
    pub given: LastingSignal<Option<MatchOrders>>,
    /// Those orders, if they went by the socket, which retries nothing by itself.
    called: StoredValue<Option<MatchOrders>>,
    /// Whether a command is on its way, so that a second click does nothing.
    busy: StoredValue<bool>,
    socket: StoredValue<Option<Socket>, LocalStorage>,
}

impl PvpState {
    pub fn provide(game: Game) -> Self {
        let navigation = Navigation::get();
        let lobby = LastingSignal::new(Lobby::default());
        let staged = Memo::new(move |_| {
            let (id, mode) = lobby.read().current_match.as_ref().map(|view| (view.id, view.mode))?;
            (mode == Mode::Live || game.shown_fight.read().is_none()).then_some(id)
        });
        let pvp = Self {
            game,
            lobby,
            heard: StoredValue::default(),
            staged: staged.into(),
            given: LastingSignal::new(None),
            called: StoredValue::new(None),
            busy: StoredValue::new(false),
            socket: StoredValue::new_local(None),
        };
        provide_context(pvp);
        socket::keep_open(pvp);

        // The lobby is asked for when the arena opens, and when a match or a defence begins or ends unasked.
        let is_open = Memo::new(move |_| game.lock_on(System::AutoPvp).is_none());
        let engaged = game.select(|account| account.career.engaged);
        Effect::new(move || {
            // A draft duel can be had before the arena opens.
            let is_engaged = engaged.read().is_some();
            if is_open.get() || is_engaged {
                spawn_local(pvp.look());
            }
        });
        Effect::new(move || {
            if game.connection.version.get().defences != lobby.read_untracked().defences.0 {
                spawn_local(pvp.look());
            }
        });
        // An attack whose clock runs does not wait behind a result that nobody is there to put away.
        let autoplay = AutoplayState::get().engaged;
        Effect::new(move || {
            let is_running =
                |view: &MatchView| view.mode == Mode::Auto && !view.clock_held && view.ending.is_none();
            let is_hidden =
                lobby.read().current_match.as_ref().is_some_and(is_running) && staged.read().is_none();
            if is_hidden && !autoplay.get() && game.account.read().fight.is_none() {
                game.show_current_fight();
            }
        });
        Effect::new(move || {
            navigation.in_match.set(staged.get().is_some());
            if staged.get().is_some() {
                navigation.close_all();
            }
        });
        pvp
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Since the lobby was heard.
    pub fn elapsed(self) -> u64 {
        self.game.connection.now().millis_since(self.heard.get_value())
    }

    pub async fn look(self) {
        if let Ok(lobby) = doors::pvp::pvp().await {
            self.hear(lobby);
        }
    }

    pub fn command(self, command: Command) {
        if !self.busy.get_value() {
            self.busy.set_value(true);
            spawn_local(async move {
                self.send(command).await;
                self.busy.set_value(false);
            });
        }
    }

    /// A match's orders go by its socket while that is open.
    pub fn give(self, orders: MatchOrders) {
        self.given.set(Some(orders));
        let called = socket::send(self, ClientFrame::Order(orders));
        self.called.set_value(called.then_some(orders));
        if !called {
            spawn_local(self.send(Command::Order(orders)));
        }
    }

    /// For a command that no click asks for, and that must not be dropped for another on its way.
    pub async fn send(self, command: Command) {
        match Box::pin(doors::pvp::command(fresh_id(), command)).await {
            Ok(lobby) => self.hear(lobby),
            Err(error) => self.refused(error).await,
        }
    }

    async fn refused(self, error: DoorError) {
        self.game.shell.notify(error.to_string());
        self.look().await;
        self.given.set(None);
    }

    /// Answers and frames can overtake one another, so an older lobby is dropped.
    fn hear(self, lobby: Lobby) {
        let age = |lobby: &Lobby| {
            (lobby.revision, lobby.current_match.as_ref().map_or(u64::MAX, |view| view.version))
        };
        if age(&lobby) < self.lobby.with_untracked(age) {
            return;
        }
        self.announce(&lobby);
        self.heard.set_value(self.game.connection.now());
        self.game.catch_up(lobby.revision);
        self.lobby.set(lobby);
    }

    /// Says what has happened to the player, unasked, since the last lobby.
    fn announce(self, lobby: &Lobby) {
        let (game, known) = (self.game, self.lobby.read_untracked());
        if lobby.defences.0 > known.defences.0 && game.settings.read_untracked().guidance.defence_notice {
            game.shell.notify(defence_report(lobby.defences));
        }
        // The queue's own plate says it, unless a window hides that.
        let setback =
            lobby.setback.filter(|_| lobby.setback != known.setback && untrack(|| game.shell.is_covered()));
        setback.into_iter().for_each(|setback| game.shell.notify(queue::setback_words(setback)));
        if lobby.code.is_none()
            && lobby.current_match.is_none()
            && known.code.as_ref().is_some_and(|code| code.waiting)
        {
            game.shell.notify("Your challenge code has expired, and you are no longer waiting.");
        }
    }
}

/// A signal that a door's answer will fill.
pub fn fetch<T: Send + Sync + 'static>(
    door: impl Future<Output = Result<T, DoorError>> + 'static,
) -> RwSignal<Option<T>> {
    let answer = RwSignal::new(None);
    fetch_into(answer, door);
    answer
}

/// Nothing is filled if the signal's window has closed by then.
fn fetch_into<T: Send + Sync + 'static>(
    answer: RwSignal<Option<T>>,
    door: impl Future<Output = Result<T, DoorError>> + 'static,
) {
    let shell = Shell::get();
    spawn_local(async move {
        match door.await {
            Ok(answered) => drop(answer.try_set(Some(answered))),
            Err(error) => shell.notify(error.to_string()),
        }
    });
}

fn defence_report((fought, held): (u32, u32)) -> String {
    format!("Your team has fought {} and held {held}.", format::plural(fought, "defence"))
}

pub fn team_tiles(team: &[Portrait; 3]) -> AnyView {
    let tiles = team.iter().map(|member| {
        let tip = format!("{}, level {}", member.name, member.level);
        view! { <Tile src=art::figure(&member.figure, Size::Tile) grade=Some(member.figure.grade()) attr:data-tip=tip /> }
    });
    view! { <span class="team">{tiles.collect_view()}</span> }.into_any()
}

/// A team drawn at full length, the hero in front.
pub fn team_figures(team: &[Portrait; 3]) -> AnyView {
    let figures =
        team.iter().map(|member| view! { <img src=art::figure(&member.figure, Size::Full) alt="" /> });
    view! { <span class="team-figures">{figures.collect_view()}</span> }.into_any()
}

/// A rating's move, such as `1,016 (+16)`.
pub fn rating_change([before, after]: [u32; 2]) -> AnyView {
    let change = format::signed(i64::from(after) - i64::from(before));
    view! { <span class="rating-change">{format::count(after)}<b class={if after < before { "loss" } else { "gain" }}>{change}</b></span> }
        .into_any()
}
