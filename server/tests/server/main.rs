//! The server as players and operators meet it, linked as one binary.

#![cfg(test)]

mod audit;
mod cli;
mod climb;
mod demo;
mod driver;
mod files;
mod guards;
mod keeping;
mod receipts;
mod sessions;
mod windows;
