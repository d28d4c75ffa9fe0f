//! The monitor's loop, which reads chunks and keys, sends requests, and draws on the terminal.

use std::io;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEvent, KeyEventKind};

use super::draw;
use super::keys::Action;
use super::state::Monitor;
use crate::contract::Direction;
use crate::device::feed::{Feed, Next};
use crate::device::interrupt;
use crate::device::port::Port;
use crate::inspect::chunk::{Chunk, ReadError, Time};
use crate::inspect::recording::Recorder;

/// The time between two drawings of the screen, unless a key is pressed.
const DRAW_PERIOD: Duration = Duration::from_millis(50);
/// The longest time between two looks for keys.
const KEY_PERIOD: Duration = Duration::from_millis(10);
const SEND_TIMEOUT: Duration = Duration::from_secs(2);

pub enum Source {
    Port(Port),
    File(Feed),
}

#[derive(Debug, thiserror::Error)]
pub enum MonitorError {
    #[error("cannot use the terminal: {0}")]
    Terminal(io::Error),
    #[error("cannot record: {0}")]
    Record(io::Error),
    /// The monitor showed this error, and went on until the user left it.
    #[error(transparent)]
    Read(ReadError),
}

/// Restores the terminal when it is dropped.
struct Screen(DefaultTerminal);

impl Drop for Screen {
    fn drop(&mut self) {
        // These fail if the terminal is gone.
        _ = self.0.show_cursor();
        _ = ratatui::try_restore();
    }
}

/// Runs until the user quits, or a signal asks the process to stop.
pub fn run(
    monitor: Monitor<'_>,
    source: Source,
    recorder: Option<Recorder>,
) -> Result<(), MonitorError> {
    interrupt::catch_signals();
    let mut screen = Screen(ratatui::try_init().map_err(MonitorError::Terminal)?);
    let keys = read_keys().map_err(MonitorError::Terminal)?;
    let has_colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut session = Session { monitor, source, recorder, failure: None };
    let mut next_drawing = Instant::now();
    while !interrupt::is_requested() {
        match keys.try_recv() {
            Ok(key) => {
                let now = Time::now();
                match session.monitor.press(key, now) {
                    Some(Action::Quit) => break,
                    Some(Action::Send(bytes)) => session.send(bytes, now)?,
                    None => {}
                }
                // Handle all the keys of a paste before drawing.
                next_drawing = Instant::now();
                continue;
            }
            Err(TryRecvError::Disconnected) => break,
            Err(TryRecvError::Empty) => {}
        }
        if Instant::now() >= next_drawing {
            let drawn =
                screen.0.draw(|frame| draw::screen(&mut session.monitor, frame, has_colour));
            drawn.map_err(MonitorError::Terminal)?;
            next_drawing = Instant::now() + DRAW_PERIOD;
        }
        session.receive(KEY_PERIOD)?;
    }
    session.record_the_rest()?;
    session.failure.map_or(Ok(()), |error| Err(MonitorError::Read(error)))
}

/// Reads keys on a thread that is never joined, because crossterm's read does not return once the
/// terminal has hung up.
fn read_keys() -> io::Result<Receiver<KeyEvent>> {
    let (sender, keys) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        while let Ok(event) = event::read() {
            if let Event::Key(key) = event
                && key.kind != KeyEventKind::Release
                && sender.send(key).is_err()
            {
                break;
            }
        }
    })?;
    Ok(keys)
}

struct Session<'c> {
    monitor: Monitor<'c>,
    source: Source,
    recorder: Option<Recorder>,
    failure: Option<ReadError>,
}

impl Session<'_> {
    fn next(&self, wait: Duration) -> Result<Next, ReadError> {
        match &self.source {
            Source::Port(port) => port.receive(wait),
            Source::File(feed) => feed.next(wait),
        }
    }

    /// Handles the chunks that come in the next `period`.
    fn receive(&mut self, period: Duration) -> Result<(), MonitorError> {
        let deadline = Instant::now() + period;
        let is_live = matches!(self.source, Source::Port(_));
        while let Some(wait) = deadline.checked_duration_since(Instant::now()) {
            if !self.monitor.takes_chunks() {
                thread::sleep(wait);
                // A port that is gone has rates that fall to zero, and calls that time out.
                if is_live {
                    self.monitor.advance(Time::now());
                }
                break;
            }
            match self.next(wait) {
                Ok(Next::Chunk(chunk)) => self.handle(&chunk)?,
                Ok(Next::Idle) if is_live => self.monitor.advance(Time::now()),
                Ok(Next::Idle) => {}
                Ok(Next::End) if is_live => {
                    self.monitor.end("the device closed the connection".into(), true)
                }
                Ok(Next::End) => self.monitor.end("end of the file".into(), true),
                Err(error) if error.is_refusal() => self
                    .monitor
                    .frames
                    .calls
                    .iter_mut()
                    .for_each(|it| it.give_up(&error.to_string())),
                Err(error) => {
                    self.monitor.end(error.to_string(), false);
                    self.failure = Some(error);
                }
            }
        }
        Ok(())
    }

    fn handle(&mut self, chunk: &Chunk) -> Result<(), MonitorError> {
        self.record(chunk)?;
        self.monitor.receive(chunk);
        Ok(())
    }

    fn record(&mut self, chunk: &Chunk) -> Result<(), MonitorError> {
        self.recorder.iter_mut().try_for_each(|it| it.write(chunk)).map_err(MonitorError::Record)
    }

    /// Records the chunks that the port had received when the user quit.
    fn record_the_rest(&mut self) -> Result<(), MonitorError> {
        let now = Some(Time::now());
        while self.recorder.is_some()
            && let Ok(Next::Chunk(chunk)) = self.next(Duration::ZERO)
            && chunk.time <= now
        {
            self.record(&chunk)?;
        }
        Ok(())
    }

    fn send(&mut self, bytes: Vec<u8>, now: Time) -> Result<(), MonitorError> {
        let Source::Port(port) = &self.source else { return Ok(()) };
        if let Err(error) = port.send(&bytes, Some(Instant::now() + SEND_TIMEOUT)) {
            self.monitor.frames.calls.iter_mut().for_each(|calls| calls.fail(&error.to_string()));
            return Ok(());
        }
        let ends_packet = port.has_packets();
        self.handle(&Chunk { time: Some(now), to: Direction::ToServer, bytes, ends_packet })
    }
}
