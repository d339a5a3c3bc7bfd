//! What the forms of an account's page do.

use std::sync::Arc;

use axum::Extension;
use axum::extract::{Path, State};
use axum::response::Redirect;
use doors::DoorError;
use doors::display::format::signed;
use doors::display::looks::Looks;
use engine::account::{Account, Consumables, Creature, Egg, Gender, Item, Kind};
use engine::admin_action::AdminAction;
use engine::codex::Codex;
use engine::refusal::Refusal;
use engine::units::{Currency, Grade, Stage, Uid, word_enum};
use service::{Admin, Game};
use store::{AccountId, KeepCopy, ModerationChange, Occasion, Sanction, StoreError};

use super::forms::{Question, or_again};
use super::player::{find, show};
use super::players::account_path;
use crate::kit::{FormError, FormResult, Page, PageResult, Params, unusable};

pub const LONGEST_REASON: usize = 200;
pub const WIPE_WORD: &str = "WIPE";
const MEND_FIRST: &str = "The account is damaged. Mend it first.";

word_enum! {
    Order {
        Pay = "pay", Give = "give", Take = "take", Rename = "rename", Sanction = "sanction", Pardon = "pardon",
        Copy = "copy", Wipe = "wipe", Restore = "restore", Mend = "mend",
    }
}

word_enum! {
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
    let done = apply(&game, &admin, id, &fields).await;
    or_again(done, &fields, async |refused| show(&game, id, made, &Params::default(), refused).await).await?;
    Ok(Redirect::to(&account_path(id)))
}

async fn apply(game: &Game, admin: &Admin, id: AccountId, fields: &Params) -> FormResult<()> {
    let reason = fields.text("reason", LONGEST_REASON)?;
    let entry = |entry| game.admin_log.entry(admin, entry, Some(id), &reason);
    match fields.required("order")? {
        Order::Sanction => {
            let sanction: Sanction = fields.required("sanction")?;
            let entry = entry(match sanction {
                Sanction::Locked => "lock",
                Sanction::Banned => "ban",
                Sanction::Unranked => "unrank",
            });
            game.moderation.change(ModerationChange::Sanction(id, sanction, reason), entry).await?;
        }
        Order::Pardon => game.moderation.change(ModerationChange::Pardon(id), entry("pardon")).await?,
        Order::Copy => {
            let copy = KeepCopy { account: id, now: game.now(), occasion: Occasion::Asked(reason.clone()) };
            game.admin_log.write(entry("keep copy"), copy).await?;
        }
        Order::Wipe if fields.get("confirm") != WIPE_WORD => {
            return Err(unusable(format_args!("Type {WIPE_WORD} to wipe the account.")));
        }
        Order::Wipe => game.account_admin.wipe(id, entry("wipe")).await.map_err(explain)?,
        Order::Mend => {
            if !game.account_admin.mend(id, entry("mend")).await.map_err(explain)? {
                return Err(unusable("There is nothing to mend."));
            }
        }
        Order::Restore => restore(game, admin, id, fields.required("copy")?).await?,
        order => change_account(game, admin, id, order, fields).await?,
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
    let entry = game.admin_log.entry(admin, "restore", Some(id), format!("Copy {number}"));
    game.account_admin.restore(id, &copy.records, entry).await.map_err(explain)
}

async fn change_account(
    game: &Game,
    admin: &Admin,
    id: AccountId,
    order: Order,
    fields: &Params,
) -> FormResult<()> {
    let account = match game.store().load(id).await {
        Err(StoreError::Damaged(_)) => return Err(unusable(MEND_FIRST)),
        loaded => loaded?.account.ok_or_else(|| unusable("The account has no character."))?,
    };
    let (action, entry, what) = read_action(&game.codex(), &account, order, fields)?;
    if let AdminAction::Take(uid) = action {
        // A question about what would be refused is no use, so it is tried first.
        game.account_admin.check(id, &action).await.map_err(explain)?;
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
    match (
        game.account_admin
            .carry_out(id, &action, game.admin_log.entry(admin, entry, Some(id), detail.trim_end()))
            .await,
        &action,
    ) {
        (Err(DoorError::Refused(Refusal::TooPoor { currency })), _) => Err(unusable(format_args!(
            "The account has only {} {currency}.",
            account.wallet.balance(currency)
        ))),
        (Err(DoorError::Refused(Refusal::NameTaken)), AdminAction::Rename(name)) => {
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
fn read_action(
    codex: &Codex,
    account: &Account,
    order: Order,
    fields: &Params,
) -> FormResult<(AdminAction, &'static str, String)> {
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
            let entry = match amount {
                0 | i64::MIN => return Err(unusable("Give an amount to grant, or one below 0 to revoke.")),
                1.. => "grant",
                _ => "revoke",
            };
            (AdminAction::Pay(currency, amount), entry, format!("{currency} {}", signed(amount)))
        }
        Order::Give => {
            let gift = gift(codex, fields)?;
            (AdminAction::Give(gift.clone()), "grant", describe(&gift))
        }
        Order::Take => {
            let uid = Uid(fields.required("uid")?);
            let thing =
                account.things.get(&uid).ok_or_else(|| unusable("The account no longer has that."))?;
            (AdminAction::Take(uid), "revoke", format!("{}, uid {uid}", describe(&thing.kind)))
        }
        _ => {
            let name = fields.get("name");
            (
                AdminAction::Rename(name.to_owned()),
                "rename",
                format!("{} → {name}", account.hero.name.as_str()),
            )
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
        Gift::Egg => form.map(|form| Kind::Egg(Egg::new(form.line.form(Stage::MIN), grade))),
        Gift::Key => what.parse().ok().filter(|&floor| codex.boss(floor).is_some()).map(Kind::key_to),
        Gift::Consumable => {
            let named = what.parse().or_else(|_| format!("{grade} {what}").parse());
            named.ok().map(|of| Kind::Consumables(Consumables { of, count: 1 }))
        }
    };
    kind.ok_or_else(|| unusable(format_args!("The codex has no {gift} called \"{what}\".")))
}
