//! What a win offers: rewards for the party, and prizes for the account.

use engine::account::{Kind, Relic, Reward, Run};
use engine::battle::Fighter;
use engine::effect::{Move, Need, Passive, Supplier};
use engine::runs::{Choice, unmet_needs};
use leptos::prelude::*;

use super::draft::combo_notes;
use super::run::Picker;
use crate::ui::{Icon, Looks, Tile, art, fighter_card, format, move_card};

pub(super) fn cards(picker: Picker, run: &Run, rewards: &[Reward]) -> AnyView {
    let party = run.fighters();
    let card = |(option, reward): (u8, &Reward)| {
        let label = |target: u8| match reward {
            Reward::Move(_) => format!("Forget {}", party[0].moves[usize::from(target)].name),
            Reward::Recruit(_) => format!("Replace {}", party[usize::from(target)].name),
            _ => party[usize::from(target)].name.clone(),
        };
        let choices = run.choices().into_iter().filter(|choice| choice.option == option);
        let buttons = choices
            .map(|choice| picker.button(choice, choice.target.map_or_else(|| "Take".to_owned(), label)));
        let buttons = buttons.collect_view();
        let face = face(picker, run, &party, reward, option);
        view! { <div class="run-card run-reward" data-anchor="run-card">{face}<footer>{buttons}</footer></div> }
    };
    (0..).zip(rewards).map(card).collect_view().into_any()
}

fn face(picker: Picker, run: &Run, party: &[Fighter], reward: &Reward, option: u8) -> AnyView {
    let words = |text: String| view! { <p>{text}</p> }.into_any();
    match *reward {
        Reward::Relic(ref relic) => {
            emblem("Relic", &relic.icon, &relic.name, relic_body(picker, party, relic))
        }
        Reward::Recruit(ref recruit) => view! {
            {fighter_card(&recruit.fighter)}
            {combo_notes(party, &recruit.fighter)}
            <p>{format!("It arrives with {} of its HP.", format::share(recruit.health))}</p>
        }
        .into_any(),
        Reward::Move(ref known) => {
            emblem("A move for the hero", known.vfx.word(), &known.name, move_body(party, known))
        }
        Reward::Grade(share) => {
            let text = format!("One unit gains {} HP, Attack and Defense.", format::share(share));
            emblem("For one unit", "advance", "A grade", words(text))
        }
        Reward::Heal(share) => {
            let text = format!("Those who stand regain {} of their max HP.", format::share(share));
            emblem(
                "For the party",
                "healing",
                "Healing",
                view! { {words(text)}{health_changes(run, option)} }.into_any(),
            )
        }
        Reward::Raise(share) => {
            let text =
                format!("Everyone below {} HP rises to that, even from the dead.", format::share(share));
            emblem(
                "For the party",
                "survive",
                "Raise the fallen",
                view! { {words(text)}{health_changes(run, option)} }.into_any(),
            )
        }
    }
}

fn emblem(kind: &'static str, icon: &str, name: &str, body: AnyView) -> AnyView {
    view! {
        <p class="eyebrow">{kind}</p>
        <span class="run-emblem"><Icon name=icon.to_owned() /></span>
        <h4>{name.to_owned()}</h4>
        <div class="run-reward-body" tabindex="0">{body}</div>
    }
    .into_any()
}

fn relic_body(picker: Picker, party: &[Fighter], relic: &Relic) -> AnyView {
    let line = |class: &'static str, passive: &Passive| view! { <p class=class>{passive.describe()}</p> };
    let row = picker.game.codex.runs.relics.iter().find(|row| row.id == relic.id);
    view! {
        {relic.effects.iter().map(|effect| line("gain", effect)).collect_view()}
        {relic.drawback.as_ref().map(|drawback| line("loss", drawback))}
        {lacking(party, relic.effects.iter().flat_map(Passive::needs).collect())}
        <em>{row.map(|row| row.description.as_str())}</em>
    }
    .into_any()
}

fn move_body(party: &[Fighter], known: &Move) -> AnyView {
    view! { {move_card(known, party[0].potency)}{lacking(party, known.needs())} }.into_any()
}

fn lacking(party: &[Fighter], needs: Vec<(Need, Supplier)>) -> Option<AnyView> {
    let unmet: Vec<_> = unmet_needs(party, needs).into_iter().map(Need::describe).collect();
    (!unmet.is_empty()).then(|| {
        view! { <small class="loss">{format!("Your party lacks {}.", format::list(unmet))}</small> }
            .into_any()
    })
}

fn health_changes(run: &Run, option: u8) -> AnyView {
    let mut after = run.clone();
    after.take(Choice { option, target: None }).ok();
    let changed = run.party.iter().zip(&after.party).filter(|(before, after)| before.health != after.health);
    let lines: Vec<_> = changed
        .map(|(before, after)| {
            format!(
                "{}: {} → {}",
                before.fighter.name,
                format::share(before.health),
                format::share(after.health)
            )
        })
        .collect();
    if lines.is_empty() {
        return view! { <small class="loss">"Nobody would gain from it now."</small> }.into_any();
    }
    lines.into_iter().map(|line| view! { <p class="gain">{line}</p> }).collect_view().into_any()
}

pub(super) fn prizes(picker: Picker, prizes: &[Kind]) -> AnyView {
    let prize = |(option, kind)| {
        let Looks { name, tile, grade } = Looks::of(picker.game.codex, kind);
        // Eggs of one type look alike.
        let hatchling = match *kind {
            Kind::Egg(egg) => Some(art::creature(egg.hatches, egg.mutant, art::Size::Tile)),
            _ => None,
        };
        view! {
            <li data-anchor="run-card">
                <Tile src=tile grade />
                {hatchling.map(|src| view! { <img class="run-hatchling" src=src alt="" /> })}
                <p><b>{name}</b><small>{grade.map(|grade| grade.word())}</small></p>
                {picker.button(Choice { option, target: None }, "Take".to_owned())}
            </li>
        }
    };
    view! { <ul class="run-prizes">{(0..).zip(prizes).map(prize).collect_view()}</ul> }.into_any()
}
