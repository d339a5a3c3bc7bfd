//! How the class or a creature looks.

use engine::account::Account;
use engine::codex::Codex;
use engine::tower::Earner;

use super::Looks;
use super::art::{self, Size};

pub fn earner_looks(codex: &Codex, account: &Account, earner: Earner) -> Option<Looks> {
    match earner {
        Earner::Creature(uid) => Looks::of_uid(codex, account, uid),
        Earner::Class(class) => {
            let soul = account.hero.classes.get(&class)?;
            let name = codex.class(class)?.stages[soul.stage.index()].name.clone();
            Some(Looks { name, tile: art::class(class, soul.stage, Size::Tile), grade: Some(soul.grade) })
        }
    }
}
