//! What a number measures, where the Rust code says so only through a type or a serde adapter, such
//! as `I16F16` or `ts_seconds`. Each such number becomes an alias with `units` or a `scale`.

use super::type_name::TypeName;

#[derive(Clone)]
pub struct Measure {
    /// The start of the alias's name, such as `UnixSeconds`.
    pub name: String,
    pub units: Option<&'static str>,
    pub scale: Option<f64>,
}

/// Each unit of time: its prefix in a name, and its symbol.
const TIME_UNITS: [(&str, &str); 4] = [("Milli", "ms"), ("Micro", "µs"), ("Nano", "ns"), ("", "s")];

impl Measure {
    /// The measure of the serde adapter or visitor at `path`, if it is one of the timestamps or
    /// durations of `chrono`, `time`, `jiff` or `serde_with`.
    pub fn of_adapter(path: &[&str]) -> Option<Self> {
        // A path with no crate in front comes from a glob import.
        let (kind, unit) = match path.strip_prefix(&["time", "serde"]).unwrap_or(path) {
            ["timestamp"] | ["timestamp", "option"] => ("Unix", "second"),
            ["timestamp", unit, ..] => ("Unix", *unit),
            ["jiff", "fmt", "serde", "timestamp", unit, ..] => ("Unix", *unit),
            ["chrono", .., visitor] if visitor.ends_with("TimestampVisitor") => ("Unix", *visitor),
            ["chrono", .., name] | [name] if let Some(unit) = name.strip_prefix("ts_") => {
                ("Unix", unit)
            }
            ["serde_with", name] | [name] => match name.strip_prefix("Timestamp") {
                Some(unit) => ("Unix", unit),
                None => ("Duration", name.strip_prefix("Duration")?),
            },
            _ => return None,
        };
        let unit = unit.to_lowercase();
        let is_it = |prefix: &str| unit.starts_with(&format!("{}second", prefix.to_lowercase()));
        let (prefix, symbol) = TIME_UNITS.into_iter().find(|(prefix, _)| is_it(prefix))?;
        let seconds = if prefix.is_empty() { "Seconds" } else { "seconds" };
        Some(Self { name: format!("{kind}{prefix}{seconds}"), units: Some(symbol), scale: None })
    }

    /// The measure of a fixed-point number of `fixed`, or of a duration, instant or rate of
    /// `fugit`.
    pub fn of_type(rust: TypeName<'_>) -> Option<Self> {
        match (rust.library(), &rust.arguments()[..]) {
            ("fixed", [fraction]) if rust.ident().starts_with("Fixed") => {
                Self::of_fixed(rust.ident(), whole_number(*fraction)?)
            }
            // A wrapper such as `Wrapping` or `Saturating`.
            ("fixed", [number]) => Self::of_type(*number),
            ("fugit", [_, numerator, denominator]) => {
                let numerator = whole_number(*numerator)?;
                let denominator = whole_number(*denominator)?;
                Some(Self {
                    name: format!("Fugit{}{numerator}Over{denominator}", rust.ident()),
                    units: Some(if rust.ident() == "Rate" { "Hz" } else { "s" }),
                    scale: Some(numerator as f64 / denominator as f64).filter(|it| it.is_normal()),
                })
            }
            _ => None,
        }
    }

    /// The measure of the type `ident`, such as `FixedI32`, with this many bits of `fraction`.
    pub fn of_fixed(ident: &str, fraction: i64) -> Option<Self> {
        let (sign, bits) = ident.strip_prefix("Fixed")?.split_at_checked(1)?;
        let whole = bits.parse::<i64>().ok()?.checked_sub(fraction)?;
        let scale = Some(0.5_f64.powi(fraction.try_into().ok()?)).filter(|it| it.is_normal())?;
        let name = format!("Fixed{sign}{whole}F{fraction}").replace('-', "Minus");
        Some(Self { name, units: None, scale: Some(scale) })
    }

    /// The name of the alias for a `number`, such as `UnixSecondsI64` for `I64`.
    pub fn alias_name(&self, number: &str) -> String {
        // The name of a fixed-point number already gives its width.
        if self.units.is_none() { self.name.clone() } else { format!("{}{number}", self.name) }
    }
}

/// Whether `name` is one that [`Measure::alias_name`] gives. Such an alias says what the crate's
/// code does, so unlike a person's alias it goes when that code does.
pub fn is_alias_name(name: &str) -> bool {
    let outline: String = name.split(|c: char| c.is_ascii_digit()).collect();
    let outline = outline.replace("Minus", "");
    let Some(stem) = outline.strip_suffix(['I', 'U', 'F']).or(outline.strip_suffix("String"))
    else {
        return false;
    };
    let unit = stem.strip_prefix("Unix").or(stem.strip_prefix("Duration"));
    let units = ["Seconds", "Milliseconds", "Microseconds", "Nanoseconds"];
    unit.is_some_and(|unit| units.contains(&unit))
        || ["FixedI", "FixedU", "FugitDurationOver", "FugitInstantOver", "FugitRateOver"]
            .contains(&stem)
}

/// The value of a const argument, or of an unsigned integer of `typenum`. The latter lists its bits
/// from the highest, as in `UInt<UInt<UTerm, B1>, B0>` for 2.
fn whole_number(argument: TypeName<'_>) -> Option<i64> {
    match (argument.ident(), &argument.arguments()[..]) {
        ("UTerm", []) => Some(0),
        ("UInt", [high, low]) => {
            whole_number(*high)?.checked_mul(2)?.checked_add((low.ident() == "B1").into())
        }
        _ => argument.0.parse().ok(),
    }
}
