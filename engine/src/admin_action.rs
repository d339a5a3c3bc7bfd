//! What an admin may do to an account. Each action is ledgered like any door.

use crate::account::{
    Account, Billing, Book, Change, Entry, Kind, Name, Place, Record, ResetCarryover, Runs, Wallet,
};
use crate::bags::grant;
use crate::codex::Codex;
use crate::draft::Draft;
use crate::gear::Loadout;
use crate::refusal::Refusal;
use crate::units::{Currency, Uid};

#[derive(Debug, Clone, PartialEq)]
pub enum AdminAction {
    /// A negative amount revokes.
    Pay(Currency, i64),
    /// It waits for room if the bag is full, and is never dismantled unasked.
    Give(Kind),
    /// Whatever is set into it or attached to it goes back to its bag.
    Take(Uid),
    Rename(String),
}

impl AdminAction {
    pub fn revokes(&self) -> bool {
        matches!(self, Self::Take(_) | Self::Pay(_, ..0))
    }

    pub fn carry_out(&self, draft: &mut Draft) -> Result<(), Refusal> {
        match self {
            &Self::Pay(currency, amount) => draft.pay(currency, amount),
            Self::Give(kind) => {
                known(draft.codex, kind)?;
                grant(draft, kind.clone());
                Ok(())
            }
            &Self::Take(uid) => take(draft, uid),
            Self::Rename(typed) => {
                let name = Name::judge(draft.codex, typed).map_err(|reason| Refusal::BadName { reason })?;
                draft.edit_hero(|hero| hero.name = name);
                Ok(())
            }
        }
    }
}

fn take(draft: &mut Draft, uid: Uid) -> Result<(), Refusal> {
    let things = &draft.account().things;
    if matches!(things.get(&uid).ok_or(Refusal::NoSuchThing { uid })?.place, Place::Party(_)) {
        return Err(Refusal::PartyMember);
    }
    let guests =
        things.values().filter(|thing| [Place::Socket(uid), Place::Soul(uid)].contains(&thing.place));
    for guest in guests.map(|thing| thing.uid).collect::<Vec<_>>() {
        draft.edit_thing(guest, |thing| {
            thing.place = Place::Held { kept: true };
            if let Kind::Item(stone) = &mut thing.kind {
                stone.enchantment = None;
            }
        });
    }
    draft.burn(uid);
    Ok(())
}

/// Refuses a thing that the codex has no row for.
pub fn known(codex: &Codex, kind: &Kind) -> Result<(), Refusal> {
    let missing = match kind {
        Kind::Creature(creature) => {
            codex.roster.form(creature.form).is_none().then(|| creature.form.to_string())
        }
        Kind::Egg(egg) => codex.roster.form(egg.hatches).is_none().then(|| egg.hatches.to_string()),
        Kind::Item(item) => codex.catalog.base(item.base).is_none().then(|| item.base.to_string()),
        Kind::Keys(keys) => codex.boss(keys.boss).is_none().then(|| format!("a boss on floor {}", keys.boss)),
        Kind::Consumables(_) => None,
    };
    missing.map_or(Ok(()), |id| Err(Refusal::NotInCodex { id }))
}

/// What the account holds under the `live` codex, and would lose the use of under the `next`.
pub fn orphans(live: &Codex, next: &Codex, account: &Account) -> Vec<String> {
    let things = account.things.values().filter(|thing| known(live, &thing.kind).is_ok());
    let things = things.filter_map(|thing| match (known(next, &thing.kind), thing.kind.item()) {
        (Err(Refusal::NotInCodex { id }), _) => Some(id),
        (_, Some(item)) if !thing.place.is_stored() => {
            let fit = |codex: &Codex| {
                codex.catalog.base(item.base).map(|base| (base.category, base.slot, base.class))
            };
            (fit(live) != fit(next)).then(|| format!("{} in the slot that it fills", item.base))
        }
        _ => None,
    });
    let classes =
        account.hero.classes.keys().filter(|&&id| live.class(id).is_some() && next.class(id).is_none());
    let spawns = account.pools.values().flat_map(|pool| &pool.spawns).map(|spawn| spawn.form);
    let spawns = spawns.filter(|&form| live.roster.form(form).is_some() && next.roster.form(form).is_none());

    let mut orphans: Vec<_> = things
        .chain(classes.map(|id| format!("the class {id}")))
        .chain(spawns.map(|form| form.to_string()))
        .collect();
    if orphans.is_empty() && Loadout::of(live, account).is_ok() && Loadout::of(next, account).is_err() {
        orphans.push("a party that can fight".to_owned());
    }
    orphans.sort();
    orphans.dedup();
    orphans
}

/// A copy of an account, made fit to be played again after its ledger balances were zeroed.
pub struct Restoration {
    pub name: Name,
    pub records: Vec<Record>,
    /// The entries that bring its balances back.
    pub ledger: Vec<Entry>,
}

impl Restoration {
    /// Uids, battle seeds and paid runs are not used twice, paid Wraithgold and settings stay as they are, and no
    /// fight resumes.
    pub fn of(copy: &[Record], carryover: &ResetCarryover) -> Option<Self> {
        let paid = |billing: &Billing| billing.paid_wraithgold.cast_signed();
        let paid_then = copy.iter().find_map(|record| match record {
            Record::Billing(billing) => Some(paid(billing)),
            _ => None,
        });
        let mut records = vec![Record::Billing(carryover.billing), Record::Settings(carryover.settings)];
        let (mut wallet, mut runs) = (Wallet::default(), Runs::default());
        for mut record in copy.iter().cloned() {
            match &mut record {
                Record::Fight(_) | Record::Rounds(_) | Record::Billing(_) | Record::Settings(_) => continue,
                Record::Wallet(then) => {
                    wallet = then.clone();
                    continue;
                }
                Record::Runs(then) => {
                    runs = Runs::clone(then);
                    continue;
                }
                Record::Bags(bags) => bags.last_uid = bags.last_uid.max(carryover.last_uid),
                Record::Climb(climb) => climb.battles = climb.battles.max(carryover.battles),
                Record::Career(career) => career.engaged = None,
                _ => {}
            }
            records.push(record);
        }
        for (mode, &began) in &carryover.paid_runs {
            runs.paid.entry(mode.clone()).and_modify(|then| *then = began.max(*then)).or_insert(began);
        }
        // It may have been played on since, so it goes on as practice.
        runs.latest.iter_mut().filter(|run| run.ending().is_none()).for_each(|run| run.is_paid = false);
        records.extend((runs != Runs::default()).then(|| Record::Runs(runs.into())));
        let paid_since = paid(&carryover.billing) - paid_then.unwrap_or(0);
        if paid_since != 0 {
            wallet = wallet.moved(Currency::Wraithgold, paid_since)?;
        }
        records.push(Record::Wallet(wallet));

        let mut account = None;
        Account::apply_all(&mut account, records.iter().cloned().map(Change::Put));
        let account = account?;
        let opened = account.balances().into_iter().filter(|&(book, _)| book != Book::PaidWraithgold);
        let ledger = opened.map(|(book, amount)| Entry { book, amount }).collect();
        Some(Self { name: account.hero.name, records, ledger })
    }
}
