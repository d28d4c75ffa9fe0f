//! Types for `sender`, in another local crate. None has `Deserialize`, apart from `Unit`.

#![no_std]
#![forbid(unsafe_code)]

#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub enum Unit {
    Volts,
    Amps,
}

/// One measurement.
#[cfg_attr(all(), derive(Clone, serde::Serialize))]
pub struct Reading<'a> {
    unit: Unit,
    label: Option<&'a str>,
}

pub type Readings<'a> = &'a [Reading<'a>];
