//! The server as players and operators meet it, linked as one binary.

#![cfg(test)]

mod arena;
mod audit;
mod backups;
mod cli;
mod climb;
mod demo;
mod driver;
mod endings;
mod every_door;
mod file_safety;
mod files;
mod fixtures;
mod front;
mod guards;
mod keeping;
mod keys;
mod limits;
mod open_pages;
mod origins;
mod receipts;
mod retention;
mod servers;
mod sessions;
mod shop;
mod signing_in;
mod sim;
mod site;
mod windows;
