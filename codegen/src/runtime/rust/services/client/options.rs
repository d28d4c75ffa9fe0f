//! The settings of a client.

use std::time::{Duration, Instant};

use super::service_limits::Limits;

/// The settings of a client. Start from [`ClientOptions::new`].
#[derive(Clone, Debug)]
#[must_use]
pub struct ClientOptions {
    pub(super) timeout: Duration,
    pub(super) late_reply_window: Option<Duration>,
    pub(super) queue_len: usize,
    pub(crate) limits: Limits,
}

impl ClientOptions {
    /// Returns the default settings.
    pub const fn new() -> Self {
        Self {
            timeout: Duration::from_secs(5),
            late_reply_window: None,
            queue_len: 256,
            limits: Limits::DEFAULT,
        }
    }

    /// Sets how long a call may take, including any wait for a sequence number and for writing. The
    /// default is 5 seconds.
    pub const fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// Sets how long to expect a late reply to a call that timed out or was cancelled. During that
    /// time, the client holds back any call that could be matched with the late reply.
    ///
    /// The default is 60 seconds, or 3 seconds for a service with no sequence numbers.
    pub const fn late_reply_window(mut self, window: Duration) -> Self {
        self.late_reply_window = Some(window);
        self
    }

    /// Sets how many messages a subscription holds before it drops the oldest. The default is 256,
    /// and the minimum is 1.
    pub const fn queue_len(mut self, messages: usize) -> Self {
        self.queue_len = messages;
        self
    }
}

impl Default for ClientOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// Adds `wait` to `now`. A wait such as `Duration::MAX`, which would overflow, becomes 30 years.
pub(super) fn after(now: Instant, wait: Duration) -> Instant {
    const LONGEST: Duration = Duration::from_secs(30 * 365 * 24 * 60 * 60);
    now + wait.min(LONGEST)
}
