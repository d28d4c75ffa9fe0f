//! Selects the guest's codec: the generated one, or serde with postcard. No other code differs
//! between the guests whose sizes are compared.

#[cfg(not(feature = "postcard"))]
pub use generated::{decode, encode};
#[cfg(feature = "postcard")]
pub use with_serde::{decode, encode};

#[cfg(not(feature = "postcard"))]
mod generated {
    use manifold_contract::{Decode, Encode};

    pub fn encode(value: &impl Encode) -> Vec<u8> {
        value.to_bytes()
    }

    pub fn decode<T: Decode>(bytes: &[u8]) -> Result<T, String> {
        T::from_bytes(bytes).map_err(|error| error.to_string())
    }
}

#[cfg(feature = "postcard")]
mod with_serde {
    use serde::{Serialize, de::DeserializeOwned};

    pub fn encode(value: &impl Serialize) -> Vec<u8> {
        // Abort instead of calling `expect`, which would link the error's `Debug` impl and make the
        // size comparison unfair.
        postcard::to_allocvec(value).unwrap_or_else(|_| std::process::abort())
    }

    pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
        postcard::from_bytes(bytes).map_err(|error| error.to_string())
    }
}
