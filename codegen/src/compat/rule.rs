//! The kinds of change: what each is called, what it does to messages, and how to make it safely.

use serde::Serialize;

/// What a reader makes of the other contract's messages. The worst is last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every message arrives with its values intact.
    Safe,
    /// Some messages get an error, and the rest arrive intact.
    Refused,
    /// Every message gets an error. The JSON report has one word for both kinds of refusal.
    #[serde(rename = "refused")]
    AllRefused,
    /// Some messages hold a variant that the reader takes for its enum's fallback, and the rest
    /// arrive intact.
    Fallback,
    /// Some messages may be read as other values, with no error.
    Misread,
}

/// What holds for a rule's findings, unless a finding says otherwise.
pub struct Terms {
    /// The rule's name in reports and in accepted.json. It never changes.
    pub name: &'static str,
    pub old_to_new: Verdict,
    pub new_to_old: Verdict,
    /// How to make the change without breaking a release. It is `None` if the change is allowed.
    pub fix: Option<&'static str>,
}

macro_rules! rules {
    ($($rule:ident: $name:literal, $old_to_new:ident, $new_to_old:ident, $fix:expr;)*) => {
        /// Findings at the same position in the contract are listed in this order.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub enum Rule { $(#[serde(rename = $name)] $rule),* }

        impl Rule {
            pub fn terms(self) -> Terms {
                use Verdict::*;
                match self {
                    $(Self::$rule => Terms {
                        name: $name, old_to_new: $old_to_new, new_to_old: $new_to_old, fix: $fix,
                    }),*
                }
            }
        }
    };
}

rules! {
    TrackReopened: "track-reopened", Safe, Safe, Some(KEEP_TRACK);
    PayloadRemoved: "payload-removed", AllRefused, Safe, Some(KEEP);
    SiteRemoved: "site-removed", Refused, Safe, Some(KEEP);
    ChannelRemoved: "channel-removed", AllRefused, Safe, Some(KEEP);
    ServiceRemoved: "service-removed", AllRefused, Safe, Some(KEEP);
    RegistryRemoved: "registry-removed", AllRefused, Safe, Some(KEEP);
    ProtocolChanged: "protocol-changed", Misread, Misread, Some(NEW_SERVICE);
    FramingChanged: "framing-changed", Misread, Misread, Some(NEW_CHANNEL);
    CrcChanged: "crc-changed", Misread, Misread, Some(NEW_CHANNEL);
    HeaderChanged: "header-changed", Misread, Misread, Some(NEW_CHANNEL);
    SequenceChanged: "sequence-changed", Misread, Misread, Some(NEW_SERVICE);
    MaxFrameLowered: "max-frame-lowered", Refused, Safe, Some(KEEP_LIMIT);
    MessageRemoved: "message-removed", Refused, Safe, Some(KEEP);
    CallRemoved: "call-removed", Refused, Safe, Some(KEEP);
    TopicRemoved: "topic-removed", Refused, Safe, Some(KEEP);
    PathChanged: "path-changed", AllRefused, AllRefused, Some(NEW_ENDPOINT);
    KeyChanged: "key-changed", AllRefused, AllRefused, Some(NEW_ENDPOINT);
    KeyCollides: "key-collides", Safe, Misread, Some(OTHER_PATH);
    PinnedShapeChanged: "pinned-shape-changed", Safe, Safe, None;
    IdChanged: "id-changed", Misread, Misread, Some(KEEP_ID);
    ClassChanged: "class-changed", Misread, Misread, Some(NEW_PAYLOAD);
    VersioningChanged: "versioning-changed", Misread, Misread, Some(NEW_PAYLOAD);
    FormatDropped: "format-dropped", Refused, Safe, Some(KEEP_FORMATS);
    FieldAdded: "field-added", Misread, Misread, Some(NEW_LAYOUT);
    FieldRemoved: "field-removed", Misread, Misread, Some(NEW_LAYOUT);
    FieldMoved: "field-moved", Misread, Misread, Some(KEEP_FIELD_ORDER);
    VariantRemoved: "variant-removed", Refused, Safe, Some(KEEP_VARIANT);
    VariantMoved: "variant-moved", Misread, Misread, Some(KEEP_VARIANT_ORDER);
    ShapeChanged: "shape-changed", Misread, Misread, Some(NEW_LAYOUT);
    FlagMoved: "flag-moved", Misread, Misread, Some(KEEP_BITS);
    UnitsChanged: "units-changed", Misread, Misread, Some(KEEP_UNITS);
    FallbackChanged: "fallback-changed", Misread, Misread, Some(KEEP_FALLBACK);
    FallbackRemoved: "fallback-removed", Refused, Safe, Some(KEEP_FALLBACK);
    BoundLowered: "bound-lowered", Refused, Safe, Some(KEEP_LIMIT);
    TrailingChanged: "trailing-changed", Safe, Safe, None;
    VariantAdded: "variant-added", Safe, Refused, None;
    BoundRaised: "bound-raised", Safe, Refused, None;
    PayloadAdded: "payload-added", Safe, AllRefused, None;
    SiteAdded: "site-added", Safe, Refused, None;
    ChannelAdded: "channel-added", Safe, AllRefused, None;
    MessageAdded: "message-added", Safe, Refused, None;
    ServiceAdded: "service-added", Safe, AllRefused, None;
    CallAdded: "call-added", Safe, Refused, None;
    TopicAdded: "topic-added", Safe, Refused, None;
    RegistryAdded: "registry-added", Safe, AllRefused, None;
    RegistryChanged: "registry-changed", Safe, Safe, None;
    MaxFrameRaised: "max-frame-raised", Safe, Refused, None;
    FormatAdded: "format-added", Safe, AllRefused, None;
    PendingDescribed: "pending-described", Safe, Refused, None;
    FlagAdded: "flag-added", Safe, Safe, None;
    FlagRemoved: "flag-removed", Safe, Safe, None;
    UnitsAdded: "units-added", Safe, Safe, None;
    UnitsRemoved: "units-removed", Safe, Safe, None;
    FallbackAdded: "fallback-added", Safe, Safe, None;
    Renamed: "renamed", Safe, Safe, None;
    Reshaped: "reshaped", Safe, Safe, None;
    ValueChanged: "value-changed", Safe, Safe, None;
    DefaultChanged: "default-changed", Safe, Safe, None;
    TextChanged: "text-changed", Safe, Safe, None;
    DepthChanged: "depth-changed", Refused, Safe, None;
    Deprecated: "deprecated", Safe, Safe, None;
}

pub const KEEP_NAMES: &str = "restore the names, so that each value keeps its own";
const KEEP: &str = "keep it until the next track";
const NEW_CHANNEL: &str = "add a new channel beside this one, or move to a new track";
pub const NEW_SERVICE: &str = "add a new service beside this one, or move to a new track";
const OTHER_PATH: &str = "choose another path, which gives other keys";
pub const NEW_ENDPOINT: &str = "undo this change, and add a new call or topic with a new path";
const NEW_PAYLOAD: &str = "add a new payload beside this one, or move to a new track";
pub const NEW_LAYOUT: &str = "undo this change, and put the new layout in a new last variant or a \
                              new payload; or move to a new track";
const KEEP_TRACK: &str = "keep the track released, or open a new track id";
const KEEP_LIMIT: &str =
    "restore the old limit, and enforce the lower one in the code that writes messages";
const KEEP_ID: &str =
    "restore the id and its payload, and give new messages ids that were never used";
const KEEP_FORMATS: &str =
    "keep every released format between `oldest` and `current` until the next track";
const KEEP_VARIANT: &str = "keep the variant, and say in its doc that it is no longer sent";
const KEEP_FIELD_ORDER: &str = "restore the order; fields are known by position alone";
const KEEP_VARIANT_ORDER: &str = "put the variants back in their old order, and add new ones at \
                                  the end; with `\"tag\": \"value\"`, restore their old values";
const KEEP_BITS: &str = "restore each flag's bit, and give new flags bits that were never used";
const KEEP_UNITS: &str = "restore `units` and `scale`, and send the new quantity under a new name";
const KEEP_FALLBACK: &str =
    "keep the fallback until the next track, since senders may rely on it for newer variants";

/// How to change a type that an envelope shares with another payload.
pub const COPY_SHARED_TYPE: &str = "other payloads use this type, so undo this change. Give the \
                                    envelope its own copy of the type, and of each shared type \
                                    that holds it, and accept their new names. Then raise \
                                    `envelope.current`, set `envelope.oldest`, and mark the change \
                                    in the copy with `added_in` or `removed_in`";

impl Rule {
    /// How to make this change with a new format, if it breaks an envelope's released format.
    pub fn fix_in_envelope(self) -> Option<&'static str> {
        Some(match self {
            Self::FieldAdded | Self::VariantAdded => {
                "raise `envelope.current`, set `envelope.oldest`, and set the item's `added_in` to \
                 the new format"
            }
            Self::FieldRemoved => {
                "keep the field, raise `envelope.current`, set `envelope.oldest`, and set the \
                 field's `removed_in` to the new format"
            }
            Self::ShapeChanged | Self::BoundRaised => {
                "raise `envelope.current`, set the old field's `removed_in` to the new format, and \
                 add a new field with that format as its `added_in`; if the two have the same \
                 name, old values are converted to the new shape"
            }
            _ => return None,
        })
    }
}
