//! The account as these windows read it.

use std::sync::Arc;

use engine::account::{Account, Kind};
use engine::door::Door;
use engine::gear::{Loadout, Member, Piece};
use engine::refusal::Refusal;
use engine::situation::Situation;
use engine::units::{System, Uid};
use leptos::prelude::*;
use leptos::reactive::owner::WeakOwner;

use crate::session::Game;
use crate::ui::{Looks, Objection, Question};

/// A picker asks a judge about every candidate, so it must not wake for each round that autoplay
/// fights behind it. This copy follows only what gear can depend on.
#[derive(Clone, Copy)]
pub struct GearView {
    pub game: Game,
    pub account: Memo<Arc<Account>>,
    window: StoredValue<Option<WeakOwner>>,
}

fn same_for_gear(old: &Account, new: &Account) -> bool {
    (&old.hero, &old.wallet, &old.bags, &old.builds, old.climb.best, &old.things)
        == (&new.hero, &new.wallet, &new.bags, &new.builds, new.climb.best, &new.things)
}

impl GearView {
    pub fn new() -> Self {
        let game = Game::get();
        let account = Memo::new_owning(move |old: Option<Arc<Account>>| {
            game.account.with(|new| match old {
                Some(old) if same_for_gear(&old, new) => (old, false),
                _ => (Arc::new(new.clone()), true),
            })
        });
        Self { game, account, window: StoredValue::new(Owner::current().as_ref().map(Owner::downgrade)) }
    }

    /// Asks first. The answer belongs to the window, since a drop that lands while the player reads
    /// redraws the button that asked.
    pub fn confirm(
        self,
        title: String,
        body: impl Into<ViewFn>,
        verb: &'static str,
        agree: impl Fn() + Send + Sync + 'static,
    ) {
        if let Some(window) = self.window.get_value().and_then(|window| window.upgrade()) {
            let agree = window.with(|| Callback::new(move |()| agree()));
            self.game.shell.ask(Question { title, body: body.into(), verb, agree });
        }
    }

    pub fn ask<T>(self, question: impl FnOnce(Situation) -> T) -> T {
        question(Situation {
            codex: self.game.codex,
            account: &self.account.get(),
            now: self.game.connection.now(),
        })
    }

    pub fn preview<D: Door>(self, door: &D) -> Result<D::Verdict, Refusal> {
        self.ask(|situation| door.preview(situation))
    }

    /// Why a door would refuse, for a button that is drawn afresh whenever that can change.
    pub fn objection(self, door: &impl Door) -> Signal<Option<Objection>> {
        Signal::stored(self.preview(door).err().map(Objection::from))
    }

    pub fn lock(self, system: System) -> Option<Objection> {
        self.ask(|situation| situation.require_open(system)).err().map(Objection::from)
    }

    pub fn loadout(self) -> Option<Loadout<'static>> {
        Loadout::of(self.game.codex, &self.account.get()).ok()
    }

    pub fn piece(self, uid: Uid) -> Option<Piece<'static>> {
        let account = self.account.get();
        Piece::gather(self.game.codex, account.things.get(&uid)?, account.things.values())
    }

    pub fn kind(self, uid: Uid) -> Option<Kind> {
        self.account.get().things.get(&uid).map(|thing| thing.kind.clone())
    }

    /// The hero's own name, or a creature's nickname if it has one.
    pub fn member_name(self, member: Member) -> String {
        let account = self.account.get();
        match member {
            Member::Hero => account.hero.name.as_str().to_owned(),
            Member::Creature(slot) => account
                .party_member(slot)
                .and_then(|(uid, _)| self.looks(uid))
                .map(|looks| looks.name)
                .unwrap_or_default(),
        }
    }

    pub fn looks(self, uid: Uid) -> Option<Looks> {
        Looks::of_uid(self.game.codex, &self.account.get(), uid)
    }
}
