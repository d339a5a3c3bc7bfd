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

use super::player::{LONGEST_REASON, find};
use crate::game::{Admin, Game, Sanction};
use crate::site::{Page, PageResult, Params, unusable};
use crate::store::{AccountId, Edict, KeepCopy};
use crate::words::worded;

pub const WIPE_WORD: &str = "WIPE";

worded! {
    Order {
        Pay = "pay", Give = "give", Take = "take", Rename = "rename", Sanction = "sanction", Pardon = "pardon",
        Copy = "copy", Wipe = "wipe", Restore = "restore",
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
    let ((id, _), reason) = (find(&game, &id).await?, fields.text("reason", LONGEST_REASON)?);
    match fields.required("order")? {
        Order::Sanction => {
            let sanction: Sanction = fields.required("sanction")?;
            let deed = match sanction {
                Sanction::Locked => "lock",
                Sanction::Banned => "ban",
                Sanction::Unranked => "unrank",
            };
            let deed = game.deed(&admin, deed, Some(id), &reason);
            game.proclaim(Edict::Sanction(id, sanction, reason), deed).await?;
        }
        Order::Pardon => {
            game.proclaim(Edict::Pardon(id), game.deed(&admin, "pardon", Some(id), reason)).await?;
        }
        Order::Copy => {
            let deed = game.deed(&admin, "keep copy", Some(id), &reason);
            game.log(deed, KeepCopy { account: id, now: game.now(), reason }).await?;
        }
        Order::Wipe if fields.get("confirm") != WIPE_WORD => {
            return Err(unusable(format_args!("Type {WIPE_WORD} to wipe the account.")));
        }
        Order::Wipe => game.wipe(id, game.deed(&admin, "wipe", Some(id), reason)).await.map_err(explain)?,
        Order::Restore => {
            let number: i64 = fields.required("copy")?;
            let copy = game.store().copy(id, number).await?.ok_or_else(|| Page::not_found("copy"))?;
            let deed = game.deed(&admin, "restore", Some(id), format!("Copy {number}"));
            game.put_back(id, &copy, deed).await.map_err(explain)?;
        }
        order => amend(&game, &admin, id, order, &fields).await?,
    }
    Ok(Redirect::to(&format!("{}/{id}", super::players::PATH)))
}

async fn amend(game: &Game, admin: &Admin, id: AccountId, order: Order, fields: &Params) -> PageResult<()> {
    let account =
        game.store().load(id).await?.account.ok_or_else(|| unusable("The account has no character."))?;
    let (decree, deed, what) = decree(&game.codex(), &account, order, fields)?;
    let detail = [what.as_str(), fields.get("reason")].join(". ");
    match game.decree(id, &decree, game.deed(admin, deed, Some(id), detail.trim_end())).await {
        Err(DoorError::Refused(Refusal::TooPoor { currency })) => Err(unusable(format_args!(
            "The account has only {} {currency}.",
            account.wallet.balance(currency)
        ))),
        done => done.map_err(explain),
    }
}

fn explain(error: DoorError) -> Page {
    match error {
        DoorError::Refused(refusal) => unusable(refusal),
        error => Page::failure(error),
    }
}

/// With the log's word for it, and its details.
fn decree(
    codex: &Codex,
    account: &Account,
    order: Order,
    fields: &Params,
) -> PageResult<(Decree, &'static str, String)> {
    let describe = |kind: &Kind| {
        let Looks { name, grade, .. } = Looks::of(codex, kind);
        format!("{} × {name}{}", kind.count(), grade.map(|grade| format!(" ({grade})")).unwrap_or_default())
    };
    Ok(match order {
        Order::Pay => {
            let (currency, amount): (Currency, i64) =
                (fields.required("currency")?, fields.required("amount")?);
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

fn gift(codex: &Codex, fields: &Params) -> PageResult<Kind> {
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
