//! Help, privacy and terms: what the Legal & Support section of Settings leads to.

use leptos::prelude::*;

use crate::kit::Page;
use crate::kit::parts::{columns, panel};

/// Headings, each with its paragraph.
type Document = [(&'static str, &'static str)];

const HELP: &Document = &[
    (
        "Climbing",
        "Click a creature to fight it. Enough wins in a row open the way up. A defeat costs your streak, and at a boss the key that you spent.",
    ),
    (
        "Battles",
        "Give each of your three a move and a target, then lock them in. Hold a unit to read its sheet.",
    ),
    (
        "When you are stuck",
        "Upgrade your gear, hatch your eggs and let your party devour the spares. Farm a floor below until you are stronger.",
    ),
    ("Windows", "Each has an (i) that explains it. Settings replays any lesson, under Tutorials."),
    (
        "Keeping your climb",
        "A guest's account is held by this browser's cookie. Make a recovery code or link a login, in Settings under Account & Data, before you clear your cookies or change device.",
    ),
    ("Something is broken", "Use Report a Bug, in the menu. It goes to whoever runs this server."),
];

const PRIVACY: &Document = &[
    (
        "Who holds it",
        "Whoever runs this server. A game on your own machine sends nothing anywhere. The page loads nothing from any other site.",
    ),
    (
        "What is kept",
        "Your character, everything that it owns and the ledger of how it came by them; your matches, ratings of creatures and bug reports; and your age band, if you were asked. One cookie signs you in.",
    ),
    (
        "Logins",
        "Of a Steam, Google or Discord login, only the provider's id for you is kept: no name, picture or email address.",
    ),
    (
        "Your network address",
        "It is used to limit how fast requests may come, and is not stored with your account.",
    ),
    (
        "What others see",
        "Your character's name, party, best floor, power, ratings and badges. What you write about a creature is for admins alone.",
    ),
    (
        "Analytics",
        "Battles and progress are recorded under a salted hash, to balance the game. Switch Analytics off in Settings and nothing more is recorded.",
    ),
    ("Taking it with you", "Export My Data and Download My History, in Settings, give you what is kept."),
    (
        "Erasing it",
        "Delete Account erases it after 7 days. Bug reports and purchase receipts stay without your account. Your character's name is taken out of your rivals' matches and replays, and the admins' log. Backups keep a copy until they are replaced.",
    ),
];

const TERMS: &Document = &[
    (
        "Who may play",
        "Anyone aged 13 or over. Keep your recovery code to yourself: whoever has it has your account.",
    ),
    (
        "Conduct",
        "Do not harass other players, pose as staff, exploit faults or attack the server. Its admins may rename, lock or ban an account that does.",
    ),
    (
        "Your things",
        "Creatures, gear and Wraithgold exist only in this game, have no cash value, and may be rebalanced.",
    ),
    ("No warranty", "The game is offered as it is. Whoever runs this server may change or close it."),
];

pub async fn help() -> Page {
    page("Help", HELP)
}

pub async fn privacy() -> Page {
    page("Privacy", PRIVACY)
}

pub async fn terms() -> Page {
    page("Terms", TERMS)
}

fn page(title: &str, paper: &'static Document) -> Page {
    let panels = paper.iter().map(|&(heading, words)| panel(heading, view! { <p>{words}</p> }.into_any()));
    Page::new(title, columns(panels.collect()))
}
