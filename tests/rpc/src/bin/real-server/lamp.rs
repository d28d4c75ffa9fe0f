//! The handlers. `blink` has none, so the dispatcher answers it with `UnknownKey`.

use std::time::Duration;

use postcard_rpc::header::{VarHeader, VarSeq};
use postcard_rpc::server::{Sender, SpawnContext};
use rpc_tests::icd::{
    BurstEndpoint, Bytes, Delay, DelayEndpoint, Info, LedError, LedResult, MaybeRgb, Rgb, Sample,
    SampleTopic, SetLed,
};

use crate::wire::Tx;

const LED_COUNT: u8 = 4;

#[derive(Default)]
pub struct Lamp {
    leds: [Rgb; LED_COUNT as usize],
    brightness: u8,
}

impl SpawnContext for Lamp {
    type SpawnCtxt = ();

    fn spawn_ctxt(&mut self) {}
}

pub fn set_led(lamp: &mut Lamp, _: VarHeader, SetLed { index, rgb }: SetLed) -> LedResult {
    *lamp.leds.get_mut(usize::from(index)).ok_or(LedError::NoSuchLed(index))? = rgb;
    Ok(())
}

pub fn get_led(lamp: &mut Lamp, _: VarHeader, index: u8) -> MaybeRgb {
    lamp.leds.get(usize::from(index)).copied()
}

pub fn info(_: &mut Lamp, _: VarHeader, (): ()) -> Info {
    Info { label: "lamp".into(), led_count: LED_COUNT }
}

pub fn echo(_: &mut Lamp, _: VarHeader, bytes: Bytes) -> Bytes {
    bytes
}

pub fn get_brightness(lamp: &mut Lamp, _: VarHeader, (): ()) -> u8 {
    lamp.brightness
}

pub fn set_brightness(lamp: &mut Lamp, _: VarHeader, brightness: u8, _: &Sender<Tx>) {
    lamp.brightness = brightness;
}

// The handlers below are tasks. A task's send fails only once the client has gone.

pub async fn delay((): (), header: VarHeader, delay: Delay, sender: Sender<Tx>) {
    tokio::time::sleep(Duration::from_millis(delay.millis.into())).await;
    let _ = sender.reply::<DelayEndpoint>(header.seq_no, &delay.token).await;
}

pub async fn burst((): (), header: VarHeader, count: u16, sender: Sender<Tx>) {
    for number in 0..count {
        let sample = Sample { number: number.into(), temp: 2150 };
        let _ = sender.publish::<SampleTopic>(VarSeq::Seq2(number), &sample).await;
    }
    let _ = sender.log_str("burst").await;
    let _ = sender.reply::<BurstEndpoint>(header.seq_no, &()).await;
}
