//! postcard-rpc's `HostClient` against the generated server.

use postcard_rpc::header::{VarHeader, VarKey, VarKeyKind, VarSeq};
use postcard_rpc::host_client::{HostErr, RpcFrame};
use postcard_rpc::standard_icd::{GetAllSchemasEndpoint, LoggingTopic, PingEndpoint, WireError};
use postcard_rpc::{Endpoint, endpoint};
use rpc_tests::host_client::{self, HostClient};
use rpc_tests::icd::*;
use rpc_tests::process::connect_async;

use crate::{PATIENCE, our_server};

/// Runs `check` with a client of a new server. `HostClient` has no timeout, so this gives it one.
async fn with_client(check: impl AsyncFnOnce(HostClient)) {
    let client = host_client::direct(connect_async(our_server::start()).unwrap());
    tokio::time::timeout(PATIENCE, check(client)).await.expect("the server does not answer");
}

/// Calls `E` with any `body`, and a key that is folded to `key_kind`.
async fn call_raw<E: Endpoint>(
    client: &HostClient,
    key_kind: VarKeyKind,
    body: &[u8],
) -> Result<RpcFrame, HostErr<WireError>> {
    let mut key = VarKey::Key8(E::REQ_KEY);
    key.shrink_to(key_kind);
    let header = VarHeader { key, seq_no: VarSeq::Seq4(1 << 30) };
    client.send_resp_raw(RpcFrame { header, body: body.into() }, E::RESP_KEY).await
}

async fn check_each_call(client: &HostClient) {
    assert_eq!(client.send_resp::<PingEndpoint>(&42).await, Ok(42));
    let info = Info { label: "lamp".into(), led_count: 4 };
    assert_eq!(client.send_resp::<InfoEndpoint>(&()).await, Ok(info));

    let rgb = [255, 0, 9];
    assert_eq!(client.send_resp::<SetLedEndpoint>(&SetLed { index: 3, rgb }).await, Ok(Ok(())));
    assert_eq!(client.send_resp::<GetLedEndpoint>(&3).await, Ok(Some(rgb)));
    let refused = client.send_resp::<SetLedEndpoint>(&SetLed { index: 4, rgb }).await;
    assert_eq!(refused, Ok(Err(LedError::NoSuchLed(4))));
    assert_eq!(client.send_resp::<GetLedEndpoint>(&4).await, Ok(None));

    for length in [0, 1].into_iter().chain(235..260).chain([MAX_FRAME - 13 - 2]) {
        for bytes in [vec![0; length], vec![0xff; length]] {
            assert_eq!(client.send_resp::<EchoEndpoint>(&bytes).await, Ok(bytes));
        }
    }
    assert_eq!(client.send_resp::<DelayEndpoint>(&Delay { millis: 1, token: 7 }).await, Ok(7));
    assert_eq!(client.send_resp::<BlinkEndpoint>(&()).await, Ok(()));
}

async fn check_each_topic(client: &HostClient) {
    client.publish::<BrightnessTopic>(VarSeq::Seq1(0), &200).await.unwrap();
    assert_eq!(client.send_resp::<GetBrightnessEndpoint>(&()).await, Ok(200));

    let mut samples = client.subscribe_multi::<SampleTopic>(64).await.unwrap();
    let mut log = client.subscribe_multi::<LoggingTopic>(1).await.unwrap();
    assert_eq!(client.send_resp::<BurstEndpoint>(&50).await, Ok(()));
    for number in 0..50 {
        assert_eq!(samples.recv().await, Ok(Sample { number, temp: 2150 }));
    }
    assert_eq!(log.recv().await.unwrap(), "burst");
}

#[tokio::test]
async fn each_call_and_topic_is_served_with_each_length_of_key() {
    for key_kind in [VarKeyKind::Key2, VarKeyKind::Key4, VarKeyKind::Key8] {
        with_client(async |client| {
            // From here on `HostClient` folds its keys to the length of this reply's.
            let reply = call_raw::<PingEndpoint>(&client, key_kind, &[5]).await.unwrap();
            assert_eq!((reply.header.key.kind(), reply.body), (key_kind, vec![5]));
            check_each_call(&client).await;
            check_each_topic(&client).await;
        })
        .await;
    }
}

#[tokio::test]
async fn calls_in_flight_get_their_own_replies() {
    with_client(async |client| {
        let calls = Vec::from_iter((0..64).map(|number| {
            let client = client.clone();
            tokio::spawn(async move { client.send_resp::<PingEndpoint>(&number).await })
        }));
        for (number, call) in (0..).zip(calls) {
            assert_eq!(call.await.unwrap(), Ok(number));
        }
    })
    .await;
}

#[tokio::test]
async fn each_fault_is_postcard_rpcs_error_and_the_server_goes_on() {
    endpoint!(WithOtherTypes, u16, MaybeRgb, "led/get");

    with_client(async |client| {
        let unknown = Some(HostErr::Wire(WireError::UnknownKey));
        assert_eq!(client.send_resp::<WithOtherTypes>(&1).await.err(), unknown);
        assert_eq!(client.send_resp::<GetAllSchemasEndpoint>(&()).await.err(), unknown);

        let cut = call_raw::<SetLedEndpoint>(&client, VarKeyKind::Key8, &[0, 1]).await;
        assert_eq!(cut.err(), Some(HostErr::Wire(WireError::DeserFailed)));
        let too_long = client.send_resp::<EchoEndpoint>(&our_server::UNANSWERABLE.into()).await;
        assert_eq!(too_long, Err(HostErr::Wire(WireError::SerFailed)));
        // In one byte, the key of `echo` is also that of `brightness`.
        let too_short = call_raw::<EchoEndpoint>(&client, VarKeyKind::Key1, &[0]).await;
        assert_eq!(too_short.err(), Some(HostErr::Wire(WireError::KeyTooSmall)));

        assert_eq!(client.send_resp::<PingEndpoint>(&1).await, Ok(1));
    })
    .await;
}
