//! The lamp of `tests/data/cases/services/lamp.json`, as a postcard-rpc user would declare it.
//! Nothing here comes from the generator.

use postcard_rpc::{TopicDirection, endpoints, topics};
use postcard_schema::Schema;
use serde::{Deserialize, Serialize};

/// The most bytes in a frame, before COBS.
pub const MAX_FRAME: usize = 1024;

pub type Rgb = [u8; 3];
pub type MaybeRgb = Option<Rgb>;
pub type LedResult = Result<(), LedError>;
pub type Bytes = Vec<u8>;

#[derive(Debug, PartialEq, Serialize, Deserialize, Schema)]
pub struct SetLed {
    pub index: u8,
    pub rgb: Rgb,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, Schema)]
pub enum LedError {
    Busy,
    NoSuchLed(u8),
}

#[derive(Debug, PartialEq, Serialize, Deserialize, Schema)]
pub struct Info {
    pub label: String,
    pub led_count: u8,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, Schema)]
pub struct Delay {
    pub millis: u16,
    pub token: u32,
}

#[derive(Debug, PartialEq, Serialize, Deserialize, Schema)]
pub struct Sample {
    pub number: u32,
    pub temp: i16,
}

endpoints! {
    list = ENDPOINTS;
    | EndpointTy            | RequestTy | ResponseTy | Path             |
    | ----------            | --------- | ---------- | ----             |
    | SetLedEndpoint        | SetLed    | LedResult  | "led/set"        |
    | GetLedEndpoint        | u8        | MaybeRgb   | "led/get"        |
    | InfoEndpoint          | ()        | Info       | "info"           |
    | EchoEndpoint          | Bytes     | Bytes      | "echo"           |
    | DelayEndpoint         | Delay     | u32        | "delay"          |
    | BurstEndpoint         | u16       | ()         | "temp/burst"     |
    | GetBrightnessEndpoint | ()        | u8         | "brightness/get" |
    | BlinkEndpoint         | ()        | ()         | "led/blink"      |
}

topics! {
    list = TOPICS_IN;
    direction = TopicDirection::ToServer;
    | TopicTy         | MessageTy | Path             |
    | -------         | --------- | ----             |
    | BrightnessTopic | u8        | "brightness/set" |
}

topics! {
    list = TOPICS_OUT;
    direction = TopicDirection::ToClient;
    | TopicTy     | MessageTy | Path          |
    | -------     | --------- | ----          |
    | SampleTopic | Sample    | "temp/sample" |
}
