//! The kinds of change: what each is called, what it does to messages, and how to make it legally.

use serde::{Serialize, Serializer};

/// What a reader makes of the other contract's messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// Every message arrives with its values intact.
    Safe,
    /// Some messages get an error, and the rest arrive intact.
    Refused,
    /// Some messages may be read as other values, in silence.
    Misread,
}

/// Findings at one place are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    TrackReopened,
    PayloadRemoved,
    SiteRemoved,
    ChannelRemoved,
    FramingChanged,
    CrcChanged,
    HeaderChanged,
    MaxFrameLowered,
    MessageRemoved,
    IdChanged,
    ClassChanged,
    VersioningChanged,
    FormatDropped,
    FieldAdded,
    FieldRemoved,
    FieldMoved,
    /// The same bytes go to one field in some formats and to another in the rest, on one side only.
    FieldSplit,
    VariantRemoved,
    VariantMoved,
    /// The same, where the wire carries a variant's value.
    ValueMoved,
    ShapeChanged,
    BoundLowered,
    /// Bytes after a message were ignored, and are now an error.
    TrailingRefused,
    /// A default that a released format is read with.
    FillChanged,
    Deepened,
    VariantAdded,
    BoundRaised,
    TrailingIgnored,
    PayloadAdded,
    SiteAdded,
    ChannelAdded,
    MessageAdded,
    MaxFrameRaised,
    FormatAdded,
    PendingDescribed,
    Renamed,
    Reshaped,
    /// A discriminant, a `repr` or a constant, where no bytes depend on it.
    ValueChanged,
    DefaultChanged,
    TextChanged,
    DepthShifted,
}

/// What holds for every finding of a rule, unless the finding knows better.
pub struct Terms {
    /// It is public, and never changes.
    pub name: &'static str,
    pub old_to_new: Verdict,
    pub new_to_old: Verdict,
    pub breaks_rust: bool,
}

impl Rule {
    pub fn terms(self) -> Terms {
        use Verdict::{Misread, Refused, Safe};
        let (name, old_to_new, new_to_old, breaks_rust) = match self {
            Self::TrackReopened => ("track-reopened", Safe, Safe, false),
            Self::PayloadRemoved => ("payload-removed", Refused, Safe, true),
            Self::SiteRemoved => ("site-removed", Refused, Safe, false),
            Self::ChannelRemoved => ("channel-removed", Refused, Safe, true),
            Self::FramingChanged => ("framing-changed", Misread, Misread, false),
            Self::CrcChanged => ("crc-changed", Misread, Misread, false),
            Self::HeaderChanged => ("header-changed", Misread, Misread, true),
            Self::MaxFrameLowered => ("max-frame-lowered", Refused, Safe, false),
            Self::MessageRemoved => ("message-removed", Refused, Safe, true),
            Self::IdChanged => ("id-changed", Misread, Misread, false),
            Self::ChannelAdded => ("channel-added", Safe, Refused, false),
            Self::MessageAdded => ("message-added", Safe, Refused, true),
            Self::MaxFrameRaised => ("max-frame-raised", Safe, Refused, false),
            Self::ClassChanged => ("class-changed", Misread, Misread, true),
            Self::VersioningChanged => ("versioning-changed", Misread, Misread, true),
            Self::FormatDropped => ("format-dropped", Refused, Safe, false),
            Self::FieldAdded => ("field-added", Misread, Misread, true),
            Self::FieldRemoved => ("field-removed", Misread, Misread, true),
            Self::FieldMoved | Self::FieldSplit => ("field-moved", Misread, Misread, false),
            Self::VariantRemoved => ("variant-removed", Refused, Safe, true),
            Self::VariantMoved | Self::ValueMoved => ("variant-moved", Misread, Misread, true),
            Self::ShapeChanged => ("shape-changed", Misread, Misread, true),
            Self::BoundLowered => ("bound-lowered", Refused, Safe, true),
            Self::BoundRaised => ("bound-raised", Safe, Refused, true),
            Self::TrailingRefused => ("trailing-changed", Refused, Safe, false),
            Self::TrailingIgnored => ("trailing-changed", Safe, Safe, false),
            Self::ValueChanged => ("value-changed", Safe, Safe, true),
            Self::FillChanged => ("default-changed", Misread, Misread, false),
            Self::Deepened | Self::DepthShifted => ("depth-changed", Refused, Safe, true),
            Self::VariantAdded => ("variant-added", Safe, Refused, true),
            Self::PayloadAdded => ("payload-added", Safe, Refused, false),
            Self::SiteAdded => ("site-added", Safe, Refused, false),
            Self::FormatAdded => ("format-added", Safe, Refused, true),
            Self::PendingDescribed => ("pending-described", Safe, Refused, false),
            Self::Renamed => ("renamed", Safe, Safe, true),
            Self::Reshaped => ("reshaped", Safe, Safe, true),
            Self::DefaultChanged => ("default-changed", Safe, Safe, false),
            Self::TextChanged => ("text-changed", Safe, Safe, false),
        };
        Terms { name, old_to_new, new_to_old, breaks_rust }
    }

    /// How to make the change legally. `None` if it is legal as it is.
    pub fn fix(self, in_envelope: bool) -> Option<&'static str> {
        Some(match self {
            Self::TrackReopened => "keep the track released, or open a new track id",
            Self::PayloadRemoved
            | Self::SiteRemoved
            | Self::ChannelRemoved
            | Self::MessageRemoved => "keep it until the next track",
            Self::FramingChanged | Self::CrcChanged | Self::HeaderChanged => {
                "add a new channel beside this one, or move to a new track"
            }
            Self::MaxFrameLowered => "keep `max_frame`, and have writers stay below it",
            Self::IdChanged => {
                "restore the id and its payload, and give new messages ids that were never used"
            }
            Self::ClassChanged | Self::VersioningChanged => {
                "add a new payload beside this one, or move to a new track"
            }
            Self::FormatDropped => {
                "keep every released format between `oldest` and `current` until the next track"
            }
            Self::FieldMoved => "restore the order; fields are known by position alone",
            Self::FieldSplit => {
                "restore the marks; raise `envelope.current`, and mark only the new format"
            }
            Self::VariantMoved => "restore the order, and add new variants at the end",
            Self::ValueMoved => {
                "restore the value, and give new variants values that were never used"
            }
            Self::BoundLowered => "keep the bound, and have writers stay below it",
            Self::TrailingRefused => {
                "keep ignoring them until the next track, since senders may pad"
            }
            Self::FillChanged => {
                "restore the default, and have writers set the field to the new value"
            }
            Self::Deepened => {
                "keep the recursive types grouped as they were, or move to a new track"
            }
            Self::VariantRemoved => {
                "keep the variant, and say in its doc that it is no longer sent"
            }
            Self::FieldAdded | Self::VariantAdded if in_envelope => {
                "raise `envelope.current`, state `oldest`, and mark it `added_in` the new format"
            }
            Self::FieldRemoved if in_envelope => {
                "keep the field, raise `envelope.current`, state `oldest`, and mark it `removed_in` the new format"
            }
            Self::ShapeChanged | Self::BoundRaised if in_envelope => {
                "raise `envelope.current`, mark the old field `removed_in` it, and add another with `added_in`; under the same name, old values are carried into it"
            }
            Self::FieldAdded | Self::FieldRemoved | Self::ShapeChanged => {
                "leave this as it is and put the new layout in an appended variant or a new payload, or move to a new track"
            }
            Self::VariantAdded
            | Self::BoundRaised
            | Self::TrailingIgnored
            | Self::ValueChanged
            | Self::PayloadAdded
            | Self::SiteAdded
            | Self::ChannelAdded
            | Self::MessageAdded
            | Self::MaxFrameRaised
            | Self::FormatAdded
            | Self::PendingDescribed
            | Self::Renamed
            | Self::Reshaped
            | Self::DefaultChanged
            | Self::TextChanged
            | Self::DepthShifted => return None,
        })
    }

    /// How to make the change in a type that an envelope shares, if its usual fix takes format marks.
    pub fn fix_in_shared_type(self) -> Option<&'static str> {
        (self.fix(true) != self.fix(false)).then_some(
            "a shared type takes no format marks, so leave it as it is; give the envelope its own \
             copy, and of each shared type that holds it, under new names; then raise \
             `envelope.current`, state `oldest`, and mark the change in the copy",
        )
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.terms().name)
    }
}
