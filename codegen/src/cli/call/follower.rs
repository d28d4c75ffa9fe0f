//! Following a topic.

use std::collections::HashSet;
use std::io::{self, Write};

use crate::cli::outcome::note;
use crate::inspect::control_codes::write_json_line;
use crate::inspect::splitter::Found;
use crate::runtime::frames::error::FrameError;
use crate::value::FrameFault;

/// Prints the messages of one topic, and warns once of each kind of bad frame.
pub struct Follower<'c> {
    topic: &'c str,
    pub printed: u64,
    /// The bad frames that are the topic's, or that are too damaged to tell.
    pub lost: u64,
    warned_of: HashSet<&'static str>,
}

impl<'c> Follower<'c> {
    pub fn new(topic: &'c str) -> Self {
        Self { topic, printed: 0, lost: 0, warned_of: HashSet::new() }
    }

    pub fn print(
        &mut self,
        Found { frame, offset, .. }: &Found<'_, '_>,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let is_ours = frame.message == Some(self.topic);
        match &frame.payload {
            Ok(message) if is_ours => {
                self.printed += 1;
                write_json_line(out, message)?;
                out.flush()?;
            }
            // A port may be opened in the middle of a frame, so a bad first frame shows no fault.
            Err(fault) if is_ours || frame.message.is_none() && *offset > 0 => {
                let is_another_message = matches!(
                    fault,
                    FrameFault::UnknownKey(_) | FrameFault::Frame(FrameError::UnknownId(_))
                );
                self.lost += u64::from(!is_another_message);
                if self.warned_of.insert(fault.kind()) {
                    note(format_args!("warning: a bad frame came: {fault}"));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
