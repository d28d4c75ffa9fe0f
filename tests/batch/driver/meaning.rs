//! Tests flags, fallbacks, the defaults of tuples, omitted impls and the fingerprint, with and
//! without a heap.

macro_rules! tests {
    ($module:ident, $heater:ident, $boiler:ident) => {
        mod $module {
            use std::collections::HashSet;

            use serde_json::json;
            use $heater::types::{Alarms, Cause, Channel, Code, Mode, Outputs, Wide, Window};
            use $heater::{Decode, Encode, ErrorKind, payloads};

            #[test]
            fn flags_have_the_api_of_bitflags() {
                let mut outputs = Outputs::HEAT | Outputs::FAN;
                assert_eq!((outputs.bits(), outputs), (5, Outputs::all()));
                outputs.remove(Outputs::HEAT);
                assert!(outputs.contains(Outputs::FAN) && !outputs.intersects(Outputs::HEAT));
                assert_eq!(Outputs::from_bits(8), None);
                assert_eq!(Outputs::from_name("FAN"), Some(!Outputs::HEAT));
                assert_eq!(HashSet::from([outputs, Outputs::FAN]).len(), 1);
                assert!(Outputs::HEAT < Outputs::FAN);
                assert_eq!(format!("{:?}", Outputs::from_bits_retain(13)), "Outputs(HEAT | FAN | 0x8)");
                assert_eq!(format!("{:?}", Outputs::default()), "Outputs(0x0)");
            }

            #[test]
            fn unknown_bits_are_kept_by_the_codec_and_by_serde() {
                let alarms = Alarms::from_bytes(&[0x80, 0x09]).unwrap();
                assert_eq!(alarms, Alarms::OVER_TEMP | Alarms::from_bits_retain(9));
                assert_eq!(alarms.to_bytes(), [0x80, 0x09]);
                assert_eq!(postcard::to_stdvec(&alarms).unwrap(), [0x80, 0x09]);
                assert_eq!(json!(alarms), json!(["over-temp", 9]));
                assert_eq!(serde_json::from_str::<Alarms>(r#"[9, "over-temp"]"#).unwrap(), alarms);
                assert_eq!(serde_json::from_str::<Alarms>("32777").unwrap(), alarms);
                assert_eq!(json!(Wide::TOP), json!(["Top"]));
                for text in [r#"["OVER_TEMP"]"#, "[65536]", "-1", r#""over-temp""#] {
                    assert!(serde_json::from_str::<Alarms>(text).is_err(), "{text}");
                }
            }

            #[test]
            fn flags_are_keys() {
                let map = payloads::by_outputs::decode(&[2, 0x84, 1, 9, 1, 0]).unwrap();
                assert_eq!(map[&Outputs::from_bits_retain(0x84)], [Cause::Unknown]);
                assert!(map[&Outputs::HEAT].is_empty());
            }

            #[test]
            fn an_unknown_tag_is_the_fallback_but_a_malformed_one_is_an_error() {
                for bytes in [&[3][..], &[0x7f], &[0xff, 0xff, 0xff, 0xff, 0x0f]] {
                    assert_eq!(Cause::from_bytes(bytes), Ok(Cause::Unknown));
                    assert_eq!(postcard::from_bytes(bytes), Ok(Cause::Unknown));
                    assert_eq!(Mode::from_bytes(bytes), Ok(Mode::Off));
                    assert_eq!(postcard::from_bytes(bytes), Ok(Mode::Off));
                }
                assert_eq!(Code::from_bytes(&[0xe8, 7]), Ok(Code::Busy));
                assert_eq!(Code::from_bytes(&[0xea, 7]), Ok(Code::Other));
                assert_eq!(postcard::from_bytes(&[0xea, 7]), Ok(Code::Other));
                assert!(Code::try_from(501).is_err());

                let too_wide = Cause::from_bytes(&[0xff, 0xff, 0xff, 0xff, 0x1f]).unwrap_err();
                assert!(matches!(too_wide.kind(), ErrorKind::BadVarint));
                assert!(Code::from_bytes(&[0xff, 0xff, 0x7f]).is_err());
                assert!(<Cause as Decode>::validate(&[0x80]).is_err());
            }

            #[test]
            fn an_unknown_name_is_not_the_fallback() {
                assert_eq!(serde_json::from_str::<Cause>(r#""Stall""#).unwrap(), Cause::Stall);
                assert!(serde_json::from_str::<Cause>(r#""Stal""#).is_err());
                assert!(serde_json::from_str::<Code>(r#""Bussy""#).is_err());
            }

            #[test]
            fn a_variant_that_the_format_lacks_is_the_fallback() {
                let old = payloads::settings::decode(&[1, 2, 30, 0]).unwrap();
                assert_eq!(old.mode, Mode::Off);
                let new = payloads::settings::decode(&[2, 2, 30, 0, 0, 0, 0, 0]).unwrap();
                assert_eq!(new.mode, Mode::Eco);

                // The fallback itself may be newer than the format, which then cannot hold it.
                let setup = $boiler::payloads::setup::decode(&[1, 2]).unwrap();
                assert_eq!(setup.phase, $boiler::types::Phase::Unknown);
                assert!($boiler::payloads::setup::encode_at(&setup, 1).is_err());
            }

            #[test]
            fn a_tuple_or_flags_has_the_default_that_the_contract_gives() {
                assert_eq!((Channel::default(), Alarms::default()), (Channel(1), Alarms::LOW_WATER));
                let old = payloads::settings::decode(&[1, 0, 30, 0]).unwrap();
                assert_eq!((old.window, old.alarms), (Window(1800, 2200), Alarms::LOW_WATER));
                let status = json!({ "temp": 0, "outputs": [], "cause": "Stall" });
                let status: $heater::types::Status = serde_json::from_value(status).unwrap();
                assert_eq!(status.channel, Channel(1));
            }

            #[test]
            fn generated_code_keeps_the_contracts_default_beside_the_users_own() {
                use $boiler::channels::{bus, log};
                use $boiler::types::{Channel, Level, Phase, Pumps, Setup, Wiring};

                assert_eq!(Channel::default(), Channel($boiler::own_impls::SPARE_CHANNEL));
                let wiring = Wiring { channel: Channel(1), spares: [Channel(1); 2] };
                let decoded = $boiler::payloads::setup::decode(&[1, 0]).unwrap();
                let loaded = $boiler::data::from_ron("(format: 2, phase: Idle)").unwrap();
                for setup in [decoded, loaded, Setup::new(Phase::Idle), Setup::default()] {
                    assert_eq!((setup.channel, setup.wiring), (Channel(1), wiring));
                    assert_eq!((setup.pumps.bits(), setup.level), (0x241, Level::High));
                    assert_eq!(setup.history, [Pumps::SPARE, Pumps::empty()]);
                }
                let header = bus::Frame::from(bus::Message::Setup(Setup::default())).header;
                assert_eq!((header.kind, header.channel), (7, Channel(1)));
                let tags = $boiler::payloads::tags::decode(&[10, 0, 0, 0, 0]).unwrap();
                assert_eq!(log::Frame::from(log::Message::Tags(tags)).header.channel, Channel(1));
            }

            #[test]
            fn decoding_never_uses_the_users_own_try_from() {
                use $boiler::Decode;
                use $boiler::types::Level;

                assert_eq!(Level::try_from(20), Ok(Level::Low));
                assert_eq!(Level::from_bytes(&[20]), Ok(Level::High));
                assert_eq!(postcard::from_bytes(&[20]), Ok(Level::High));
                assert!(Level::from_bytes(&[30]).is_err());
            }

            #[test]
            fn ron_takes_the_names_of_flags_and_locates_an_unknown_one() {
                use $boiler::data::from_ron;
                use $boiler::types::{Phase, Pumps};

                assert_eq!(from_ron::<Pumps>(r#"["Spare", 2]"#).unwrap().bits(), 0x202);
                let fault = from_ron::<Pumps>("[\"Main\",\n \"Spar\"]").unwrap_err().to_string();
                assert!(fault.starts_with("2:") && fault.contains("unknown flag `Spar`"), "{fault}");
                assert!(from_ron::<Phase>("Purg").is_err());
            }

            #[test]
            fn ron_refuses_a_map_with_two_spellings_of_the_same_flags() {
                let load = $boiler::data::from_ron::<$boiler::types::Rota>;
                assert!(load(r#"(hours: {["Main", "Spare"]: 1, ["Spare"]: 2})"#).is_ok());
                let repeated = load(r#"(hours: {["Main", "Spare"]: 1, ["Spare", "Main"]: 2})"#);
                assert!(repeated.unwrap_err().to_string().contains("repeated map key"));
            }

            #[test]
            fn the_root_has_the_version_and_the_fingerprint_of_the_reference_page() {
                assert_eq!($heater::VERSION, "1.2.0");
                let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../heater/REFERENCE.md");
                let fingerprint = format!("{:016x}", $heater::FINGERPRINT);
                assert!(std::fs::read_to_string(page).unwrap().contains(&fingerprint));
            }

            #[test]
            fn a_constant_called_version_keeps_its_name_under_glob_imports() {
                use $boiler::constants::*;
                use $boiler::*;

                assert_eq!((VERSION, VERSION_), (2, "2.0.0-rc.1"));
            }
        }
    };
}

tests!(with_heap, heater, boiler);
tests!(no_alloc, no_alloc_heater, no_alloc_boiler);

#[test]
fn a_view_has_the_fallback_and_the_contracts_defaults() {
    use boiler::types::{Channel, Phase, Pumps};

    let arena = boiler::Arena::new();
    let view = boiler::payloads::setup::view(&[1, 9], &arena).unwrap();
    assert_eq!((view.phase, view.channel, view.pumps.bits()), (Phase::Unknown, Channel(1), 0x241));
    assert_eq!(*view.history, [Pumps::SPARE, Pumps::empty()]);
}

#[test]
fn encode_at_gives_the_path_of_a_variant_whose_enum_has_a_fallback() {
    let settings = heater::payloads::settings::decode(&[2, 2, 30, 0, 0, 0, 0, 0]).unwrap();
    let error = heater::payloads::settings::encode_at(&settings, 1).unwrap_err();
    assert_eq!(error.path(), "mode");

    // Here the variant that format 1 lacks is the fallback itself.
    let setup = boiler::payloads::setup::decode(&[1, 2]).unwrap();
    let error = boiler::payloads::setup::encode_at(&setup, 1).unwrap_err();
    assert_eq!(error.path(), "phase");
}
