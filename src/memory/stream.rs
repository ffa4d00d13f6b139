//! The table of streams. A stream runs one call at a time.

use super::{Call, Table};
use crate::backend::{self, Engine, Queue, QueueKind};
use crate::error::{Error, Result};
use parking_lot::Mutex;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamId(pub u64);

struct Stream {
    queue: Arc<Queue>,
    kind: QueueKind,
    /// `None` once the stream has been closed.
    engine: Mutex<Option<Engine>>,
}

static STREAMS: Table<Stream> = Table::new("stream");

fn is_any_busy() -> bool {
    STREAMS.may_have(|stream| stream.engine.is_locked())
}

impl StreamId {
    pub fn open(ordinal: usize) -> Result<Self> {
        Self::create(ordinal, QueueKind::Detached)
    }

    /// A stream that takes turns with the default one, as CUDA's own do. Each launch on it costs more.
    pub fn open_blocking(ordinal: usize) -> Result<Self> {
        Self::create(ordinal, QueueKind::Ordinary)
    }

    /// CUDA's null stream. Each device has one, and it is never closed.
    pub fn default_of(ordinal: usize) -> Result<Self> {
        static DEFAULTS: Mutex<Vec<(usize, StreamId)>> = Mutex::new(Vec::new());
        let mut defaults = DEFAULTS.lock();
        if let Some(&(_, stream)) = defaults.iter().find(|entry| entry.0 == ordinal) {
            return Ok(stream);
        }
        let stream = Self::create(ordinal, QueueKind::Default)?;
        defaults.push((ordinal, stream));
        Ok(stream)
    }

    fn create(ordinal: usize, kind: QueueKind) -> Result<Self> {
        backend::exit::IS_CALL_IN_FLIGHT.get_or_init(|| is_any_busy);
        let queue = Queue::new(backend::device(ordinal)?, kind)?;
        let engine = Mutex::new(Some(Engine::new(Arc::clone(&queue))));
        Ok(Self(STREAMS.insert(Stream { queue, kind, engine })))
    }

    /// Waits for the stream's work. Closing again does nothing.
    pub fn close(self) -> Result<()> {
        let Some(stream) = self.find().ok().filter(|stream| stream.kind != QueueKind::Default) else { return Ok(()) };
        // Another thread may be closing it too.
        STREAMS.remove(self.0).ok();
        stream.queue.device.hardware.bind()?;
        let _engine = stream.engine.lock().take();
        stream.queue.retire()
    }

    /// Runs `body` with the stream to itself, and its device bound on this thread.
    pub fn run<R>(self, body: impl FnOnce(&mut Call) -> Result<R>) -> Result<R> {
        let stream = self.find()?;
        let mut engine = stream.engine.lock();
        let engine = engine.as_mut().ok_or_else(|| self.closed())?;
        stream.queue.device.hardware.bind()?;
        let outcome = body(&mut Call::new(&stream.queue, engine));
        outcome.map_err(|error| stream.queue.device.explain(error))
    }

    fn find(self) -> Result<Arc<Stream>> {
        STREAMS.get(self.0).map_err(|_| self.closed())
    }

    #[cold]
    fn closed(self) -> Error {
        Error::Closed(format!("the device (stream {}) has been closed", self.0))
    }
}
