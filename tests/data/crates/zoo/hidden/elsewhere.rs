use serde::{Deserialize, Serialize};

/// It is public by another name.
#[derive(Serialize, Deserialize)]
pub struct Secret(Private);

#[derive(Serialize, Deserialize)]
enum Private {
    Minus = -2,
    Next,
}
