//! Types of which `import` must say that it cannot.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Untagged {
    Number(u8),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(all(), serde(tag = "kind"))]
pub enum Tagged {
    Only { number: u8 },
}

#[derive(Serialize, Deserialize)]
pub struct Flat {
    #[serde(flatten)]
    pub rest: BTreeMap<String, u8>,
}

#[derive(Serialize, Deserialize)]
pub struct Sparse {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<u8>,
    #[serde(skip_serializing)]
    pub old: u8,
}

#[derive(Serialize, Deserialize)]
pub enum Shifted {
    #[serde(skip)]
    First,
    Second,
}

#[derive(Serialize, Deserialize)]
pub struct Unreadable {
    pub untagged: Untagged,
    pub tagged: Tagged,
    pub flat: Option<Flat>,
    pub sparse: Vec<Sparse>,
    pub shifted: Shifted,
}

macro_rules! by_hand {
    ($name:ident, |$this:ident| $written:expr, |$input:ident| $read:expr) => {
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let $this = self;
                $written.serialize(out)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>($input: D) -> Result<Self, D::Error> {
                $read
            }
        }
    };
}

pub struct Anything;
by_hand!(Anything, |_this| 0_u8, |input| input.deserialize_any(IgnoredAny).map(|_| Self));

pub struct Lopsided(u16);
by_hand!(Lopsided, |this| u32::from(this.0), |input| u16::deserialize(input).map(Self));

pub struct Password(String);
by_hand!(Password, |this| this.0, |input| match String::deserialize(input)? {
    text if text == "sesame" => Ok(Self(text)),
    _ => panic!("wrong"),
});

/// After the byte 77 comes a string, and after any other a number.
pub struct Moody(u8);
by_hand!(Moody, |this| (this.0, 0_u16), |input| input.deserialize_tuple(2, Self(0)));

impl<'de> Visitor<'de> for Moody {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a mood")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut members: A) -> Result<Self, A::Error> {
        match members.next_element()?.ok_or(A::Error::custom("no mood"))? {
            77 => members.next_element::<String>().map(|_| Self(77)),
            other => members.next_element::<u16>().map(|_| Self(other)),
        }
    }
}

macro_rules! hiding {
    ($attribute:meta) => {
        #[derive(Serialize, Deserialize)]
        pub struct Hidden {
            #[$attribute]
            pub notes: Vec<u8>,
        }
    };
}

hiding!(serde(skip_serializing_if = "Vec::is_empty"));

#[derive(Serialize, Deserialize)]
pub enum Unknown {
    Fine(u16),
    Anything(Anything),
    Lopsided(Option<Lopsided>),
    Moody(Moody),
    Hidden(Hidden),
    Named { key: Password, after: Vec<i8> },
    Unnamed(Password, bool),
    Nothings(Vec<()>),
}

pub struct Fatal;
by_hand!(Fatal, |_this| 0_u8, |_input| {
    eprintln!("giving up");
    std::process::exit(7)
});
