#[path = "elsewhere.rs"]
mod deep;

pub use self::deep::Secret as Shown;
