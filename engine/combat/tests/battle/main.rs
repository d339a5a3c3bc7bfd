//! The battle rules, one file to a mechanic.

mod choices;
mod driver;
mod lineups;
#[path = "../support/seeded.rs"]
mod seeded;
mod shipped;

mod allocation;
mod answers;
mod autoplay;
mod conditions;
mod damage;
mod echo;
mod ending;
mod events;
mod every_move;
mod kinship;
mod orders;
mod passives;
mod properties;
mod removal;
mod signatures;
mod statuses;
mod survive;
mod tactics;
mod turns;
mod ultimates;
