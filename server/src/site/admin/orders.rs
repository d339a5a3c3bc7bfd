//! What the forms of an account's page do.

use std::sync::Arc;

use app::doors::DoorError;
use app::format::signed;
use app::looks::Looks;
use axum::Extension;
use axum::extract::{Path, State};
use axum::response::Redirect;
use engine::account::{Account, Consumables, Creature, Egg, Gender, Item, Kind};
use engine::codex::Codex;
use engine::decree::Decree;
use engine::refusal::Refusal;
use engine::units::{Currency, Grade, Stage, Uid};

use super::forms::{Question, or_again};
use super::player::{find, show};
use super::players::account_path;
use crate::game::{Admin, Game, Sanction};
use crate::site::{FormError, FormResult, Page, PageResult, Params, unusable};
use crate::store::{AccountId, Edict, KeepCopy, Occasion, StoreError};
use crate::words::worded;

pub const LONGEST_REASON: usize = 200;
pub const WIPE_WORD: &str = "WIPE";
const MEND_FIRST: &str = "The account is damaged. Mend it first.";

worded! {
    Order {
        Pay = "pay", Give = "give", Take = "take", Rename = "rename", Sanction = "sanction", Pardon = "pardon",
        Copy = "copy", Wipe = "wipe", Restore = "restore", Mend = "mend",
    }
}

worded! {
    Gift {
        Item = "item", Male = "male creature", Female = "female creature", Egg = "egg", Key = "key",
        Consumable = "consumable",
    }
}

pub async fn carry_out(
    State(game): State<Arc<Game>>,
    Extension(admin): Extension<Admin>,
    Path(id): Path<String>,
    fields: Params,
) -> PageResult<Redirect> {
    let (id, made) = find(&game, &id).await?;
    let done = obey(&game, &admin, id, &fields).await;
    or_again(done, &fields, async |refused| show(&game, id, made, &Params::default(), refused).await).await?;
    Ok(Redirect::to(&account_path(id)))
}

async fn obey(game: &Game, admin: &Admin, id: AccountId, fields: &Params) -> FormResult<()> {
    let reason = fields.text("reason", LONGEST_REASON)?;
    let deed = |deed| game.deed(admin, deed, Some(id), &reason);
    match fields.required("order")? {
        Order::Sanction => {
            let sanction: Sanction = fields.required("sanction")?;
            let deed = deed(match sanction {
                Sanction::Locked => "lock",
                Sanction::Banned => "ban",
                Sanction::Unranked => "unrank",
            });
            game.proclaim(Edict::Sanction(id, sanction, reason), deed).await?;
        }
        Order::Pardon => game.proclaim(Edict::Pardon(id), deed("pardon")).await?,
        Order::Copy => {
            let copy = KeepCopy { account: id, now: game.now(), occasion: Occasion::Asked(reason.clone()) };
            game.log(deed("keep copy"), copy).await?;
        }
        Order::Wipe if fields.get("confirm") != WIPE_WORD => {
            return Err(unusable(format_args!("Type {WIPE_WORD} to wipe the account.")));
        }
        Order::Wipe => game.wipe(id, deed("wipe")).await.map_err(explain)?,
        Order::Mend => {
            if !game.mend(id, deed("mend")).await.map_err(explain)? {
                return Err(unusable("There is nothing to mend."));
            }
        }
        Order::Restore => restore(game, admin, id, fields.required("copy")?).await?,
        order => amend(game, admin, id, order, fields).await?,
    }
    Ok(())
}

async fn restore(game: &Game, admin: &Admin, id: AccountId, number: i64) -> FormResult<()> {
    let copy = game.store().copies(id).await?.into_iter().find(|copy| copy.number == number);
    let copy = copy.ok_or_else(|| unusable(format_args!("Copy {number} is no longer kept.")))?;
    let name = copy.name().filter(|_| !copy.is_damaged);
    let name = name
        .ok_or_else(|| unusable(format_args!("Copy {number} is damaged, and cannot be restored.")))?
        .as_str();
    if let Some(holder) = game.store().holder_of_name(name).await?.filter(|&holder| holder != id) {
        return Err(unusable(format_args!(
            "Copy {number} is of {name}, and account #{holder} has that name now. Rename that account first."
        )));
    }
    let deed = game.deed(admin, "restore", Some(id), format!("Copy {number}"));
    game.put_back(id, &copy.records, deed).await.map_err(explain)
}

async fn amend(game: &Game, admin: &Admin, id: AccountId, order: Order, fields: &Params) -> FormResult<()> {
    let account = match game.store().load(id).await {
        Err(StoreError::Damaged(_)) => return Err(unusable(MEND_FIRST)),
        loaded => loaded?.account.ok_or_else(|| unusable("The account has no character."))?,
    };
    let (decree, deed, what) = decree(&game.codex(), &account, order, fields)?;
    if let Decree::Take(uid) = decree {
        // A question about what would be refused is no use, so it is tried first.
        game.amendment(id, Admin::LEDGER_REASON, |draft| decree.carry_out(draft)).await.map_err(explain)?;
        let has_guests = account.stones_in(uid).next().is_some() || account.soul_in(uid).is_some();
        let guests = if has_guests {
            " Its stones and soul go back to the bags, and its scrolls lose their rolls."
        } else {
            ""
        };
        let words = format!(
            "{} loses {what}.{guests} A copy of the account is kept first.",
            account.hero.name.as_str()
        );
        Question { title: "Revoke it?".into(), words, verb: "Revoke it", path: &account_path(id) }
            .ask(fields)?;
    }
    let detail = [what.as_str(), fields.get("reason")].join(". ");
    match (game.decree(id, &decree, game.deed(admin, deed, Some(id), detail.trim_end())).await, &decree) {
        (Err(DoorError::Refused(Refusal::TooPoor { currency })), _) => Err(unusable(format_args!(
            "The account has only {} {currency}.",
            account.wallet.balance(currency)
        ))),
        (Err(DoorError::Refused(Refusal::NameTaken)), Decree::Rename(name)) => {
            let holder = game.store().holder_of_name(name).await?;
            let holder = holder.map(|holder| format!(" by account #{holder}")).unwrap_or_default();
            Err(unusable(format_args!("The name {name} is taken{holder}.")))
        }
        (done, _) => done.map_err(explain),
    }
}

fn explain(error: DoorError) -> FormError {
    match error {
        DoorError::Refused(Refusal::NoCharacter) => unusable("The account has no character."),
        DoorError::Refused(refusal) => unusable(refusal),
        DoorError::AccountDamaged { .. } => unusable(MEND_FIRST),
        error => Page::failure(error).into(),
    }
}

/// With the log's word for it, and its details.
fn decree(
    codex: &Codex,
    account: &Account,
    order: Order,
    fields: &Params,
) -> FormResult<(Decree, &'static str, String)> {
    let describe = |kind: &Kind| {
        let Looks { name, grade, .. } = Looks::of(codex, kind);
        format!("{} × {name}{}", kind.count(), grade.map(|grade| format!(" ({grade})")).unwrap_or_default())
    };
    Ok(match order {
        Order::Pay => {
            let (currency, amount): (Currency, i64) = (
                fields.required("currency")?,
                fields
                    .typed("amount", "Write the amount in digits alone, such as 1000, or -50 to revoke.")?,
            );
            let deed = match amount {
                0 | i64::MIN => return Err(unusable("Give an amount to grant, or one below 0 to revoke.")),
                1.. => "grant",
                _ => "revoke",
            };
            (Decree::Pay(currency, amount), deed, format!("{currency} {}", signed(amount)))
        }
        Order::Give => {
            let gift = gift(codex, fields)?;
            (Decree::Give(gift.clone()), "grant", describe(&gift))
        }
        Order::Take => {
            let uid = Uid(fields.required("uid")?);
            let thing =
                account.things.get(&uid).ok_or_else(|| unusable("The account no longer has that."))?;
            (Decree::Take(uid), "revoke", format!("{}, uid {uid}", describe(&thing.kind)))
        }
        _ => {
            let name = fields.get("name");
            (Decree::Rename(name.to_owned()), "rename", format!("{} → {name}", account.hero.name.as_str()))
        }
    })
}

fn gift(codex: &Codex, fields: &Params) -> FormResult<Kind> {
    let (gift, grade, what): (Gift, Grade, _) =
        (fields.required("kind")?, fields.required("grade")?, fields.get("what"));
    let mut forms = codex.roster.lines().iter().flat_map(|line| &line.forms);
    let form = forms
        .find(|form| what.parse() == Ok(form.id) || form.name.eq_ignore_ascii_case(what))
        .map(|form| form.id);
    let creature =
        |gender| form.map(|form| Kind::Creature(Creature { form, grade, gender, mutant: false, xp: 0 }));
    let kind = match gift {
        Gift::Item => {
            let mut bases = codex.catalog.bases().iter();
            let base = bases.find(|base| what.parse() == Ok(base.id) || base.name.eq_ignore_ascii_case(what));
            base.map(|base| Kind::Item(Item::new(base.id, grade)))
        }
        Gift::Male => creature(Gender::Male),
        Gift::Female => creature(Gender::Female),
        Gift::Egg => form.map(|form| Kind::Egg(Egg { hatches: form.line.form(Stage::MIN), grade })),
        Gift::Key => what.parse().ok().filter(|&floor| codex.boss(floor).is_some()).map(Kind::key_to),
        Gift::Consumable => {
            let named = what.parse().or_else(|_| format!("{grade} {what}").parse());
            named.ok().map(|of| Kind::Consumables(Consumables { of, count: 1 }))
        }
    };
    kind.ok_or_else(|| unusable(format_args!("The codex has no {gift} called \"{what}\".")))
}
