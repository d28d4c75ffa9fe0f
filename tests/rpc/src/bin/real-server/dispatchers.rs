//! A dispatcher for each length of key.
//!
//! `define_dispatch!` takes the shortest length at which the keys in its tables differ. The lamp's
//! tables need 2 bytes, because `echo` and `brightness` fold to the same byte. Without `brightness`
//! they need 1. For 4 and 8 they get two spare topics, which are never sent, and whose keys are
//! equal at the next shorter length.

use std::mem;

use postcard_rpc::Topic;
use postcard_rpc::header::{VarHeader, VarKey, VarKeyKind};
use postcard_rpc::server::{Dispatch, Sender, WireTxErrorKind};
use rpc_tests::icd::BrightnessTopic;

use crate::wire::Tx;

macro_rules! dispatcher {
    (
        $module:ident, key_bytes: $key_bytes:literal,
        topics_in: $topics_in:path [$($topic:ident => $handler:ident)?],
        spare_topics: [$($spare:ident = $path:literal),*]
    ) => {
        pub mod $module {
            use postcard_rpc::{TopicDirection, define_dispatch, topics};
            use rpc_tests::icd::*;

            use crate::lamp::*;
            use crate::wire::{Tx, spawn};

            topics! {
                list = ALL_TOPICS_OUT;
                direction = TopicDirection::ToClient;
                  | TopicTy | MessageTy | Path          |
                  | ------- | --------- | ----          |
                  | Samples | Sample    | "temp/sample" |
                $(| $spare  | ()        | $path         |)*
            }

            define_dispatch! {
                app: Dispatcher;
                spawn_fn: spawn;
                tx_impl: Tx;
                spawn_impl: ();
                context: Lamp;

                endpoints: {
                    list: ENDPOINTS;
                    | EndpointTy            | kind     | handler        |
                    | ----------            | ----     | -------        |
                    | SetLedEndpoint        | blocking | set_led        |
                    | GetLedEndpoint        | blocking | get_led        |
                    | InfoEndpoint          | blocking | info           |
                    | EchoEndpoint          | blocking | echo           |
                    | DelayEndpoint         | spawn    | delay          |
                    | BurstEndpoint         | spawn    | burst          |
                    | GetBrightnessEndpoint | blocking | get_brightness |
                };
                topics_in: {
                    list: $topics_in;
                      | TopicTy | kind     | handler  |
                      | ------- | ----     | -------  |
                    $(| $topic  | blocking | $handler |)?
                };
                topics_out: {
                    list: ALL_TOPICS_OUT;
                };
            }

            const _: () = assert!(sizer::NEEDED_SZ == $key_bytes);
        }
    };
}

dispatcher! {
    calls_only, key_bytes: 1,
    topics_in: postcard_rpc::standard_icd::STANDARD_ICD_TOPICS_IN [],
    spare_topics: []
}
dispatcher! {
    two_bytes, key_bytes: 2,
    topics_in: TOPICS_IN [BrightnessTopic => set_brightness],
    spare_topics: []
}
dispatcher! {
    four_bytes, key_bytes: 4,
    topics_in: TOPICS_IN [BrightnessTopic => set_brightness],
    spare_topics: [Spare = "spare/268", Twin = "spare/300"]
}
dispatcher! {
    eight_bytes, key_bytes: 8,
    topics_in: TOPICS_IN [BrightnessTopic => set_brightness],
    spare_topics: [Spare = "spare/192851", Twin = "spare/221518"]
}

/// Serves the whole lamp and writes 1-byte keys. A frame that has the full key of `brightness` goes
/// to the dispatcher that knows that topic, and every other frame to the 1-byte dispatcher.
pub struct OneByte(pub calls_only::Dispatcher);

impl Dispatch for OneByte {
    type Tx = Tx;

    fn min_key_len(&self) -> VarKeyKind {
        self.0.min_key_len()
    }

    async fn handle(
        &mut self,
        sender: &Sender<Tx>,
        header: &VarHeader,
        body: &[u8],
    ) -> Result<(), WireTxErrorKind> {
        if !matches!(header.key, VarKey::Key8(key) if key == BrightnessTopic::TOPIC_KEY) {
            return self.0.handle(sender, header, body).await;
        }
        let mut with_topic = two_bytes::Dispatcher::new(mem::take(&mut self.0.context), ());
        let result = with_topic.handle(sender, header, body).await;
        self.0.context = with_topic.context;
        result
    }
}
