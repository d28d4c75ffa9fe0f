//! Tests the monitor by the screens that it draws.

use std::sync::Arc;

use expect_test::expect;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Modifier;

use super::history::MAX_FRAMES;
use super::keys::Action;
use super::{CallForm, Monitor, draw};
use crate::contract::{Checked, Direction, Directions};
use crate::inspect::chunk::{Chunk, Time};
use crate::inspect::splitter::Splitter;
use crate::json;
use crate::load::Loaded;
use crate::source::Source;
use crate::value::{FrameCodec, frame_from_json};

const CONTRACT: &str = r#"{
  "format": 1, "name": "oven", "version": "1.0.0", "track": { "id": "1", "status": "open" },
  "types": {
    "Header": { "struct": [{ "name": "kind", "type": "u8" }] },
    "Outputs": { "repr": "u8", "flags": [{ "name": "Heat", "bit": 0 }, { "name": "Fan", "bit": 2 }] },
    "Mode": { "enum": ["Off", { "name": "Bake", "struct": [{ "name": "minutes", "type": "option<u8>" }] }] },
    "Status": { "struct": [
      { "name": "temp", "type": "i16", "units": "°C", "scale": 0.1 },
      { "name": "outputs", "type": "Outputs" },
      { "name": "mode", "type": "Mode" },
      { "name": "zones", "type": "array<u8, 2>", "units": "%" }
    ] }
  },
  "services": { "oven": {
    "framing": "cobs", "crc": "CRC_8_SMBUS", "max_frame": 8192, "header": "Header", "select": "kind",
    "calls": [{ "name": "set-mode", "id": 1, "request": "Mode", "response": "bool", "doc": "Starts or stops." }],
    "topics": [
      { "name": "status", "id": 2, "to": "client", "shape": "Status" },
      { "name": "log", "id": 3, "to": "client", "shape": "string" },
      { "name": "blob", "id": 5, "to": "client", "shape": "bytes" },
      { "name": "level", "id": 4, "to": "client", "shape": "f64" }
    ]
  } }
}"#;

fn contract() -> Arc<Checked> {
    Loaded::from_bytes("oven".into(), CONTRACT.as_bytes()).unwrap().checked
}

struct Rig<'c> {
    contract: &'c Checked,
    monitor: Monitor<'c>,
    now: Time,
}

impl<'c> Rig<'c> {
    fn new(contract: &'c Checked, is_live: bool) -> Self {
        let service = &contract.services[0];
        let splitter =
            Splitter::new(contract, Directions::from_fn(|to| Some(&service.channels[to])));
        let calls = CallForm::new(contract, service, false).filter(|_| is_live);
        Self {
            contract,
            monitor: Monitor::new("oven".into(), splitter, is_live, calls),
            now: Time(0),
        }
    }

    /// A live monitor that has had three statuses, a line of log and a bad frame, 100 ms apart.
    fn with_traffic(contract: &'c Checked) -> Self {
        let mut rig = Self::new(contract, true);
        rig.monitor.advance(rig.now);
        [1800, 2150].into_iter().for_each(|temp| rig.receive_status(temp));
        rig.receive("log", r#""door open""#);
        rig.receive_bytes(vec![3, 2, 1, 0]);
        rig.receive_status(1950);
        rig
    }

    fn frame(&self, message: &str, value: &str) -> Vec<u8> {
        let text = format!(r#"{{"message": "{message}", "value": {value}}}"#);
        let json = json::parse(&Source::decode("frame", text.as_bytes())).unwrap();
        let codec = FrameCodec::new(self.contract, &self.contract.services[0].channels.to_client);
        frame_from_json(&codec, &json).unwrap()
    }

    fn receive_bytes(&mut self, bytes: Vec<u8>) {
        self.now.0 += 100_000;
        self.monitor.receive(&Chunk {
            time: Some(self.now),
            to: Direction::ToClient,
            bytes,
            ends_packet: false,
        });
    }

    fn receive(&mut self, message: &str, value: &str) {
        self.receive_bytes(self.frame(message, value));
    }

    fn receive_status(&mut self, temp: i16) {
        let rest =
            r#""outputs": ["Heat", "Fan"], "mode": {"Bake": {"minutes": 20}}, "zones": [40, 60]"#;
        self.receive("status", &format!(r#"{{"temp": {temp}, {rest}}}"#));
    }

    /// Presses a key for each character, and returns what the last one asks for.
    fn press(&mut self, keys: &str) -> Option<Action> {
        let codes = keys.chars().map(|key| match key {
            '\n' => KeyCode::Enter,
            '\t' => KeyCode::Tab,
            '⎋' => KeyCode::Esc,
            '⌫' => KeyCode::Backspace,
            '←' => KeyCode::Left,
            '→' => KeyCode::Right,
            other => KeyCode::Char(other),
        });
        codes.fold(None, |_, code| self.monitor.press(code.into(), self.now))
    }

    fn draw(&mut self, width: u16, height: u16) -> TestBackend {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| draw::screen(&mut self.monitor, frame, false)).unwrap();
        terminal.backend().clone()
    }

    /// The text of the screen, at 80 by 24.
    fn screen(&mut self) -> String {
        let backend = self.draw(80, 24);
        let rows = backend.buffer().content.chunks(80);
        rows.map(|row| {
            String::from_iter(row.iter().map(|it| it.symbol())).trim_end().to_owned() + "\n"
        })
        .collect()
    }

    /// Presses `keys`, and asserts that the screen has each of `shown` and none of `hidden`.
    #[track_caller]
    fn expect(&mut self, keys: &str, shown: &[&str], hidden: &[&str]) {
        self.press(keys);
        let screen = self.screen();
        shown.iter().for_each(|text| assert!(screen.contains(text), "no `{text}` in:\n{screen}"));
        hidden.iter().for_each(|text| assert!(!screen.contains(text), "`{text}` in:\n{screen}"));
    }
}

#[test]
fn the_first_screen_has_frames_rates_fields_bytes_and_keys() {
    let contract = contract();
    expect![[r#"
         oven                                                     5 frames  1 bad  live
        ┏ Frames ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┓┌ Counts and rates ───────────┐
        ┃   0.000 ← status {"temp":1800,"outputs":["Hea…┃│! bad CRC           1   2.0/s│
        ┃   0.100 ← status {"temp":2150,"outputs":["Hea…┃│← status            3   6.0/s│
        ┃   0.200 ← log "door open"                     ┃│← log               1   2.0/s│
        ┃   0.300 ← ! bad CRC                           ┃│                             │
        ┃>  0.400 ← status {"temp":1950,"outputs":["Hea…┃│                             │
        ┃                                               ┃│                             │
        ┃                                               ┃│                             │
        ┃                                               ┃│                             │
        ┃                                               ┃│                             │
        ┗━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┛└─────────────────────────────┘
        ┌ Frame 5: status ──────────────────────────────┐┌ 10 bytes ───────────────────┐
        │ ▾ header                                      ││   0 02 bc 1e 05 01 01 14 28 │
        │     kind  2                                   ││   8 3c 77                   │
        │ ▾ value                                       ││                             │
        │     temp  1950 = 195 °C                       ││                             │
        │     outputs  5 = ["Heat","Fan"]               ││                             │
        │   ▾ mode  Bake                                ││                             │
        │       minutes  20                             ││                             │
        │   ▸ zones  [40,60] in %                       ││                             │
        │   crc  correct                                ││                             │
        └───────────────────────────────────────────────┘└─────────────────────────────┘
        Space pause  Tab fields  f filter  / search  c call  v view  ? help  q quit
    "#]]
    .assert_eq(&Rig::with_traffic(&contract).screen());
}

#[test]
fn choosing_a_field_lights_its_bytes() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.expect("\tjjj", &[">    temp  1950 = 195 °C", " 02[bc 1e]05 "], &[]);
    let backend = rig.draw(80, 24);
    let right = backend.buffer().content.chunks(80).skip(1).flat_map(|row| &row[49..]);
    let lit = right.filter(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert_eq!(String::from_iter(lit.map(|cell| cell.symbol())), "bc1e");
    rig.expect("jj", &[">  ▾ mode  Bake", "05[01 01 14]28"], &[]);
    rig.expect("←", &[">  ▸ mode  Bake"], &["minutes  20"]);
    rig.expect("j→jj", &[">      [1]  60 %", "   8[3c]"], &[]);
}

#[test]
fn a_bad_frame_shows_why_and_its_bytes() {
    let contract = contract();
    Rig::with_traffic(&contract).expect(
        "k",
        &["Frame 4: bad", "STOPPED: bad CRC", "crc  should be 0e", "0 02 01"],
        &[],
    );
}

#[test]
fn a_pause_holds_the_list_while_the_counts_go_on() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.press(" ");
    rig.receive("log", r#""later""#);
    rig.expect("", &["PAUSED", "6 frames", "Frame 5: status"], &["later"]);
    rig.expect(" ", &["live", r#">  0.500 ← log "later""#], &[]);
}

#[test]
fn a_filter_applies_to_old_and_new_frames() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.expect("fSTATUS !1800\n", &["`STATUS !1800`: 2", "2150"], &["door", ":1800", "← !"]);
    rig.receive("log", r#""later""#);
    rig.receive_status(7);
    rig.expect("", &["`STATUS !1800`: 3"], &["later"]);
    rig.receive("log", r#""badge""#);
    rig.expect("f⌫⌫⌫⌫⌫⌫⌫⌫⌫⌫⌫⌫bad\n", &["`bad`: 1", "← ! bad CRC"], &["temp"]);
    rig.expect("f⌫⌫⌫\n", &["door", "later"], &["Frames with"]);
}

#[test]
fn a_search_goes_from_match_to_match_and_round_the_end() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.expect("/temp\n", &["PAUSED", "Frame 1: status"], &[]);
    rig.expect("nn", &["Frame 5: status"], &[]);
    rig.expect("N", &["Frame 2: status"], &[]);
    rig.expect("/absent\n", &["No frame in the list has `absent`", "Frame 2"], &[]);
}

#[test]
fn plots_start_from_the_frames_that_are_kept_and_stay_live() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.expect("\tp", &["Only a number can be plotted"], &[]);
    rig.press("jjjpjjjj→jjp");
    rig.receive_status(2000);
    expect![[r#"
         oven                                                   6 frames  1 bad  PAUSED
        ┌ Frames ───────────────────────────────────────┐┌ Counts and rates ───────────┐
        │   0.000 ← status {"temp":1800,"outputs":["Hea…││! bad CRC           1   1.7/s│
        │   0.100 ← status {"temp":2150,"outputs":["Hea…││← status            4   6.7/s│
        │   0.200 ← log "door open"                     ││← log               1   1.7/s│
        │   0.300 ← ! bad CRC                           ││                             │
        │>  0.400 ← status {"temp":1950,"outputs":["Hea…││                             │
        └───────────────────────────────────────────────┘└─────────────────────────────┘
        ┏ Frame 5: status ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┓┌ 10 bytes ───────────────────┐
        ┃   ▾ mode  Bake                                ┃│   0 02 bc 1e 05 01 01 14 28 │
        ┃       minutes  20                             ┃│   8[3c]77                   │
        ┃   ▾ zones  [40,60] in %                       ┃│                             │
        ┃       [0]  40 %                               ┃│                             │
        ┃>      [1]  60 %  (plotted)                    ┃│                             │
        ┃   crc  correct                                ┃│                             │
        ┗━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┛└─────────────────────────────┘
        ┌ status.temp = 200 °C ────────────────┐┌ status.zones[1] = 60 % ──────────────┐
        │215      ⢀⠎⠑⠒⠢⠤⢄⣀⡀                    ││60                                    │
        │        ⡠⠃       ⠈⠉⠒⠒⠤⠤⣀⡀             ││                                      │
        │      ⢀⠔⠁               ⠈⠉⠑⠒⠢⠤⢄⣀⡠⠤⠔⠒⠊⠉││   ⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤⠤│
        │     ⢠⠊                               ││                                      │
        │180 ⡰⠁                                ││60                                    │
        └──────────────────────── 0.0 to 0.5 s ┘└──────────────────────── 0.0 to 0.5 s ┘
        ←→ fold  Enter show all  p plot  Tab frames  Space resume  ? help  q quit
    "#]]
    .assert_eq(&rig.screen());
    rig.expect("v", &["status.temp = 200 °C", "status.zones[1] = 60 %"], &["Frames"]);
    rig.expect("⎋x", &["Frames"], &["status.temp"]);
}

#[test]
fn a_plot_of_a_long_recording_keeps_a_single_spike_in_bounded_memory() {
    let contract = contract();
    let mut rig = Rig::new(&contract, false);
    rig.receive("level", "1");
    rig.press("\tjjp ");
    let (usual, spike) = (rig.frame("level", "1"), rig.frame("level", "-1.5e300"));
    (0..10_000).for_each(|index| {
        rig.receive_bytes(if index == 77 { spike.clone() } else { usual.clone() })
    });
    ["1.7e308", r#""NaN""#, r#""Infinity""#]
        .into_iter()
        .for_each(|value| rig.receive("level", value));
    rig.expect("", &["-1.5e300", "1.7e308", "level = inf"], &[]);
    assert!(rig.monitor.frames.series[0].buckets.len() < 3000);
}

#[test]
fn a_call_is_edited_from_an_example_and_its_reply_has_its_delay() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.expect("c", &[">set-mode  call   Starts or stops."], &[]);
    rig.press("\n");
    *rig.monitor.frames.calls.as_mut().unwrap().request() = r#"{"Bake": {"minutes": 300}}"#.into();
    assert_eq!(rig.press("\n"), None);
    rig.expect("", &["not sent: column 22: $.Bake.minutes: expected"], &[]);
    // The cursor is now at the fault.
    let Some(Action::Send(bytes)) = rig.press("→⌫4→⌫\n") else {
        panic!("{}", rig.screen())
    };
    assert_eq!(bytes[..6], [0, 6, 1, 1, 1, 40]);
    rig.expect("", &["waiting for the reply"], &[]);
    rig.receive("log", r#""between""#);
    rig.receive("set-mode", "true");
    expect![[r#"
         oven                                                     7 frames  1 bad  live
        ┌ Frames ───────────────────────────────────────┐┌ Counts and rates ───────────┐
        │   0.000 ← status {"temp":1800,"outputs":["Hea…││! bad CRC           1   1.4/s│
        │   0.100 ← status {"temp":2150,"outputs":["Hea…││← status            3   4.3/s│
        │   0.200 ← log "door open"                     ││← log               2   2.9/s│
        │   0.300 ← ! bad CRC                           ││← set-mode          1   1.4/s│
        │   0.400 ← status {"temp":1950,"outputs":["Hea…││                             │
        │   0.500 ← log "between"                       ││                             │
        │>  0.600 ← set-mode true                       ││                             │
        │                                               ││                             │
        │                                               ││                             │
        └───────────────────────────────────────────────┘└─────────────────────────────┘
        ┏ set-mode ━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┓
        ┃Request: {"Bake": {"minutes": 40}}                                            ┃
        ┃                                                                              ┃
        ┃set-mode, after 200.00 ms: true                                               ┃
        ┃                                                                              ┃
        ┃                                                                              ┃
        ┃                                                                              ┃
        ┃                                                                              ┃
        ┃                                                                              ┃
        ┃                                                                              ┃
        ┗━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━━┛
        Enter send  ←→ move  Ctrl-U clear  Esc back  Ctrl-C quit
    "#]]
    .assert_eq(&rig.screen());
}

#[test]
fn with_no_sequence_numbers_a_retry_waits_for_the_late_reply() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    assert!(rig.press("c\n\n").is_some());
    rig.now.0 += 5_000_000;
    rig.monitor.advance(rig.now);
    rig.expect("", &["no reply within 5 s", "0.0/s"], &[]);
    assert_eq!(rig.press("\n"), None);
    rig.expect("", &["one call runs at a time"], &[]);
    rig.receive("set-mode", "false");
    rig.expect("", &["after 5100.00 ms: false"], &[]);
    assert!(rig.press("\n").is_some());
}

#[test]
fn a_port_keeps_only_the_latest_frames_and_a_paused_list_keeps_its_own() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.press(" ");
    rig.receive_bytes(rig.frame("log", r#""""#).repeat(MAX_FRAMES + 10));
    rig.expect("fdoor\n", &["`door`: 1"], &[]);
    assert_eq!(rig.monitor.frames.history.kept().count(), MAX_FRAMES + 5);
    let long = rig.frame("log", &format!("\"{}\"", "a".repeat(2000)));
    rig.receive_bytes(long.repeat(9000));
    assert!(rig.monitor.frames.history.kept().count() < 8400);
}

#[test]
fn a_long_file_is_read_a_list_at_a_time_and_no_frame_is_passed_over() {
    let contract = contract();
    let mut rig = Rig::new(&contract, false);
    rig.receive_bytes(rig.frame("log", r#""""#).repeat(MAX_FRAMES + 2));
    assert!(!rig.monitor.takes_chunks());
    rig.expect("", &["Frame 1: log", "The list is full", "more to read"], &[]);
    rig.expect("G", &["Frame 100000: log"], &[]);
    rig.press(" ");
    assert!(rig.monitor.takes_chunks());
    rig.monitor.end("end of the file".into(), true);
    rig.expect("", &["Frames from number 3", "Frame 100001: log", "end of the file"], &["c call"]);
}

#[test]
fn any_keys_and_bytes_are_drawn_at_any_size_with_no_control_character() {
    let contract = contract();
    let mut rng = fastrand::Rng::with_seed(1);
    let keys = Vec::from_iter("jjjkgG \t\t\n⎋⎋⌫←→→ppxvcfn/N?é漢\u{1b}".chars());
    for is_live in [true, false] {
        let mut rig = Rig::new(&contract, is_live);
        for _ in 0..600 {
            match rng.u8(..12) {
                0 => rig.receive_status(rng.i16(..)),
                1 => rig.receive("log", r#""\u001b[2J\u009b\u007f漢\n""#),
                2 => rig.receive_bytes(Vec::from_iter((0..6).map(|_| rng.u8(..5)))),
                _ => _ = rig.press(&rng.choice(&keys).unwrap().to_string()),
            }
            let backend = rig.draw(rng.u16(..100), rng.u16(..30));
            assert!(
                backend.buffer().content.iter().all(|it| !it.symbol().contains(char::is_control))
            );
        }
    }
}

#[test]
fn the_help_fits_the_screen() {
    let contract = contract();
    let meanings = super::keys::HELP.map(|(_, meaning)| meaning);
    Rig::new(&contract, true).expect("?", &meanings, &[]);
}

#[test]
fn a_plot_has_the_frames_of_a_paused_list_after_newer_ones_have_replaced_them() {
    let contract = contract();
    let mut rig = Rig::new(&contract, true);
    rig.receive("level", "250");
    rig.press("\tjjp");
    rig.press("p");
    rig.receive_bytes(rig.frame("log", &format!("\"{}\"", "a".repeat(8000))).repeat(2200));
    rig.receive("level", "1");
    rig.expect("p", &["level = 1", "│250"], &[]);
}

#[test]
fn a_long_value_is_marked_as_cut_and_can_be_read_whole() {
    let contract = contract();
    let mut rig = Rig::new(&contract, true);
    rig.receive("log", &format!("\"start {} end\"", "漢 ".repeat(900)));
    rig.expect("\tjj", &["…┃"], &["end"]);
    rig.expect("\n", &["start"], &["end", "Frames"]);
    rig.expect("G", &["end\""], &["start"]);
    rig.expect("⎋", &[">  value  \"start"], &[]);
}

#[test]
fn opening_a_field_of_one_message_leaves_the_others_as_they_are() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.receive("blob", "[7]");
    rig.expect("\tjj→", &["[0]  7"], &[]);
    rig.expect("\tk", &["Frame 5: status", "▾ value"], &[]);
}

#[test]
fn a_large_frame_gets_its_tree_once_the_list_is_paused() {
    let contract = contract();
    let mut rig = Rig::new(&contract, true);
    rig.receive("blob", &format!("{:?}", [9; 5000]));
    rig.expect("", &["← blob [9,9,", "(Tab shows it)"], &["header"]);
    rig.expect("\t", &["header", "▸ value"], &[]);
}

#[test]
fn rates_and_plots_that_do_not_fit_are_counted_and_can_be_reached() {
    let contract = contract();
    let mut rig = Rig::with_traffic(&contract);
    rig.expect("\tjpjjpjp", &[" 1 more "], &["status.header.kind"]);
    rig.expect("v", &["status.header.kind"], &["more"]);
    let mut last_rate = |keys| {
        rig.press(keys);
        let backend = rig.draw(80, 5);
        String::from_iter(backend.buffer().content[160..172].iter().map(|cell| cell.symbol()))
    };
    assert_eq!([last_rate("v"), last_rate("G")], ["┃! bad CRC  ", "┃← log      "]);
}

#[test]
fn a_plot_has_enough_digits_for_a_clock_and_an_exponent_for_a_huge_number() {
    let contract = contract();
    let mut rig = Rig::new(&contract, true);
    ["1798803750", "1798803771"].into_iter().for_each(|value| rig.receive("level", value));
    rig.expect("\tjjp", &["level = 1798803771 ", "│1798803771", "│1798803750"], &[]);
    rig.receive("level", "1e300");
    rig.expect("", &["level = 1e300 ", "│     1e300"], &[]);
}

#[test]
fn a_long_request_is_wrapped_and_scrolls_with_the_cursor() {
    let contract = contract();
    let mut rig = Rig::new(&contract, true);
    rig.press("c\n");
    *rig.monitor.frames.calls.as_mut().unwrap().request() = "start".into();
    rig.expect(&format!("{}middle", "漢".repeat(40)), &["Request: start", "middle"], &[]);
    rig.expect(&format!("{}end", "_".repeat(69 * 4)), &["middle", "end"], &["start"]);
    rig.expect("\n", &["Request: start", "not sent: column 1"], &["_end"]);
}

#[test]
fn a_call_that_waits_fails_at_once_when_the_port_closes() {
    let contract = contract();
    let mut rig = Rig::new(&contract, true);
    rig.expect("c\n\n", &["waiting for the reply"], &[]);
    rig.monitor.end("unplugged".into(), false);
    rig.expect("", &["no reply: unplugged"], &["waiting"]);
}
