//! Tests of README.md and the pages under docs/.

mod examples;
mod links;
mod pages;
