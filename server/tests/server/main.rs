//! The server as players and operators meet it, linked as one binary.

#![cfg(test)]

mod archive;
mod arena;
mod audit;
mod backups;
mod cli;
mod climb;
mod demo;
mod driver;
mod durability;
mod every_door;
mod file_safety;
mod files;
mod fixtures;
mod guards;
mod keys;
mod limits;
mod open_pages;
mod origins;
#[cfg(unix)]
mod outage;
mod proxy;
mod receipts;
mod removal;
mod retention;
mod servers;
mod sessions;
mod shop;
mod signing_in;
mod sim;
mod site;
mod windows;
