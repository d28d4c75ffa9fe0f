//! What the TypeScript and Python backends share. Nothing here is specific to either's syntax.
//!
//! These languages cannot find a codec by a value's type, so their backends generate one function
//! for each type and collection. The functions encode values as `codec_plan` describes. Readers
//! count the values that they build against the memory limit, using the estimates in
//! [`Footprints`].

mod error_path;
mod footprints;
mod functions;
mod json_shapes;
mod json_syntax;
mod json_text_forms;
mod nested_keys;
mod operands;
mod package;
mod same_type;
mod text;
mod unrolling;

pub use self::error_path::ErrorPath;
pub use self::footprints::{BaseSizes, Footprints, explain_charge};
pub use self::functions::{FunctionTarget, Functions};
pub use self::json_shapes::{describe_channel, describe_shape};
pub use self::json_syntax::JsonSyntax;
pub use self::json_text_forms::describe_form;
pub use self::nested_keys::NestedKeys;
pub use self::operands::{Operand, Variables};
pub use self::package::{PAYLOAD_CONSTANTS, Package};
pub use self::same_type::is_same_type;
pub use self::text::{CodeLayout, Imports, bound, quoted};
pub use self::unrolling::{elements, is_short_array, uses_value_repeatedly};
