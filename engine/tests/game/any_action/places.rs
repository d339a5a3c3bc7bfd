//! What must be true of where things lie, after any door.

use std::collections::BTreeSet;

use engine::account::{Account, PartySlot, Place, Slot, Thing};
use engine::codex::{Bag, Base, Codex};

pub fn assert_sound(codex: &Codex, before: &Account, after: &Account) {
    let mut seats = BTreeSet::new();
    for (&uid, thing) in &after.things {
        assert_eq!(uid, thing.uid);
        assert!(uid.0 <= after.bags.last_uid);
        assert!(
            before.things.contains_key(&uid) || uid.0 > before.bags.last_uid,
            "{uid} came back from its end"
        );
        assert!(suits_its_place(codex, after, thing), "{thing:?} cannot lie there");
        if !matches!(thing.place, Place::Bag | Place::Held { .. } | Place::Socket(_)) {
            assert!(seats.insert(format!("{:?}", thing.place)), "{:?} holds two things", thing.place);
        }
    }
    let [first, second] =
        PartySlot::ALL.map(|slot| after.party_member(slot).expect("a party slot is empty").1);
    assert_ne!(first.form.line, second.form.line);
    for bag in Bag::ALL {
        assert!(after.used_slots(bag) <= after.bags.slots(bag).into(), "the {bag} bag is overfull");
        assert!(
            after.free_slots(bag) == 0 || after.held_for(bag).count() == 0,
            "things wait beside free slots"
        );
    }
}

fn suits_its_place(codex: &Codex, account: &Account, thing: &Thing) -> bool {
    let base = |thing: &Thing| -> Option<&Base> { codex.catalog.base(thing.kind.item()?.base) };
    let piece =
        |uid| account.things.get(&uid).filter(|host| base(host).is_some_and(|base| base.slot.is_some()));
    match thing.place {
        Place::Bag | Place::Held { .. } => true,
        Place::Party(_) => thing.kind.creature().is_some(),
        Place::Pen(_, seat) => thing.kind.creature().is_some_and(|parent| parent.gender == seat),
        Place::Soul(host) => thing.kind.creature().is_some() && piece(host).is_some(),
        Place::Worn(_) | Place::Tag(_) => base(thing).is_some_and(|base| {
            let wieldable = base.class.is_none_or(|class| class == account.hero.class);
            wieldable && base.slot == Slot::at(thing.place).map(Slot::takes)
        }),
        Place::Socket(host) => base(thing).zip(piece(host)).is_some_and(|(stone, host)| {
            let kin =
                account.stones_in(host.uid).filter(|other| base(other).unwrap().category == stone.category);
            let sockets = codex.grade(host.kind.grade().unwrap()).sockets(stone.category);
            kin.count() <= sockets && stone.tier <= base(host).unwrap().tier
        }),
    }
}
