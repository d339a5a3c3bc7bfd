//! A member's stats, and where each comes from.

use engine::account::{Kind, Slot};
use engine::gear::{Loadout, Member, Source};
use engine::units::Stat;
use leptos::prelude::*;

use crate::ui::{Icon, Looks, format};

/// The hero goes by its class.
pub fn name(loadout: &Loadout<'static>, member: Member) -> &'static str {
    match member {
        Member::Hero => &loadout.class.stages[loadout.class_soul.stage.index()].name,
        Member::Creature(slot) => {
            loadout.party[slot.index()].form.map_or("Unknown creature", |form| &form.name)
        }
    }
}

pub fn figures(loadout: &Loadout<'static>, member: Member) -> AnyView {
    let stats = loadout.stats(member);
    let graded = Stat::ALL.map(|stat| (stat.word(), stats[stat], breakdown(loadout, member, stat)));
    let speed = ("Speed", stats.speed, "Speed is a natural grade. No level or gear changes it.".to_owned());
    let rows = graded.into_iter().chain([speed]).map(|(label, value, tip)| {
        let icon = label.to_lowercase();
        view! {
            <li tabindex="0" data-anchor=format!("eq-{icon}") data-tip=tip>
                <Icon name=icon.clone() />{label}<b>{format::count(value)}</b>
            </li>
        }
    });
    view! { <ul class="eq-stats">{rows.collect_view()}</ul> }.into_any()
}

fn breakdown(loadout: &Loadout<'static>, member: Member, stat: Stat) -> String {
    let (level, grade) = match member {
        Member::Hero => {
            (loadout.codex.level(loadout.class_soul.xp), format!("{} class soul", loadout.class_soul.grade))
        }
        Member::Creature(slot) => {
            let companion = loadout.party[slot.index()];
            (companion.level, format!("{} grade", companion.creature.grade))
        }
    };
    let piece = |slot: Slot| loadout.piece(slot).map_or("", |piece| &piece.base.name);
    let lines = loadout.sources(member, stat).into_iter().map(|(source, points)| {
        let source = match source {
            Source::Level => format!("Level {level} {}", name(loadout, member)),
            Source::Implicit(slot) => piece(slot).to_owned(),
            Source::Sockets(slot) => format!("Sockets of {}", piece(slot)),
            Source::Soul(slot) => {
                let soul =
                    loadout.soul(slot).map(|(_, soul)| Looks::of(loadout.codex, &Kind::Creature(soul)).name);
                format!("Soul of {}", soul.unwrap_or_default())
            }
            Source::Grade => grade.clone(),
        };
        format!("{source}: {}", format::signed(points))
    });
    lines.collect::<Vec<_>>().join("\n")
}
