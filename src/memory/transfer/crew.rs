//! The threads that copy the pieces of a large transfer.
//!
//! Waking a thread takes as long as moving megabytes does. So the caller works too and never waits for one that has
//! not started, and the threads stay awake for a moment after a transfer. A general pool does neither.

use super::Admission;
use crate::error::{Error, Result};
use parking_lot::{Condvar, Mutex};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

/// More than this gain nothing: the bus or the memory is full.
const MOST_WORKERS: usize = 15;
const LINGER: Duration = Duration::from_micros(400);

static CORES: LazyLock<usize> = LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));

struct Board {
    job: Option<Arc<Job>>,
    /// Only workers with a lower number take part in the job.
    wanted: usize,
    started: usize,
}

static BOARD: Mutex<Board> = Mutex::new(Board { job: None, wanted: 0, started: 0 });
/// Counts the jobs that have been posted.
static POSTED: AtomicUsize = AtomicUsize::new(0);
static BELLS: [Condvar; MOST_WORKERS] = [const { Condvar::new() }; MOST_WORKERS];

type Work<'a> = dyn Fn(usize) -> Result<()> + Sync + 'a;

/// Numbered pieces of work, which are taken in order.
pub struct Job {
    /// Really lives only as long as `with_job` runs. It is called for claimed pieces alone, and that waits for them.
    work: &'static Work<'static>,
    admission: Admission,
    /// The pieces before this one may be claimed.
    allowed: AtomicUsize,
    claimed: AtomicUsize,
    is_done: Box<[AtomicBool]>,
    failure: Mutex<Option<Error>>,
}

impl Job {
    pub fn allow(&self, pieces: usize) {
        self.allowed.store(pieces.min(self.is_done.len()), Release);
    }

    /// Does the next piece on this thread, if one may be claimed.
    pub fn help(&self) -> bool {
        let next = |piece| (piece < self.allowed.load(Acquire)).then_some(piece + 1);
        let Ok(piece) = self.claimed.fetch_update(AcqRel, Acquire, next) else { return false };
        let outcome = catch_unwind(AssertUnwindSafe(|| (self.work)(piece)));
        if let Err(error) = outcome.unwrap_or_else(|_| Err(Error::Internal("a copying thread panicked".into()))) {
            self.failure.lock().get_or_insert(error);
        }
        self.is_done[piece].store(true, Release);
        true
    }

    /// The first piece from `start` on that is not done.
    pub fn first_undone(&self, start: usize) -> usize {
        start + self.is_done[start..].iter().take_while(|is_done| is_done.load(Acquire)).count()
    }

    /// Lets no more pieces be claimed, and waits for those that have been.
    fn close(&self) {
        let (claimed, mut pause) = (self.claimed.swap(self.is_done.len(), AcqRel), Pause::default());
        while self.first_undone(0) < claimed {
            pause.once();
        }
    }
}

/// A busy wait that lets other threads run now and then.
#[derive(Default)]
pub struct Pause(u32);

impl Pause {
    pub fn once(&mut self) {
        self.0 = self.0.wrapping_add(1);
        if self.0.is_multiple_of(64) { std::thread::yield_now() } else { std::hint::spin_loop() }
    }
}

/// Runs `lead` on this thread, while up to `helpers` workers do the pieces that it allows.
pub fn with_job(
    pieces: usize,
    helpers: usize,
    admission: Admission,
    work: &Work,
    lead: impl FnOnce(&Job) -> Result<()>,
) -> Result<()> {
    struct Closing(Arc<Job>);
    impl Drop for Closing {
        fn drop(&mut self) {
            self.0.close();
        }
    }
    let job = Closing(Arc::new(Job {
        // SAFETY: see the field. The job is closed when this function ends, by a panic too.
        work: unsafe { std::mem::transmute::<&Work, &'static Work<'static>>(work) },
        admission,
        allowed: AtomicUsize::new(0),
        claimed: AtomicUsize::new(0),
        is_done: (0..pieces).map(|_| AtomicBool::new(false)).collect(),
        failure: Mutex::new(None),
    }));
    post(&job.0, helpers.min(MOST_WORKERS).min(*CORES - 1));
    lead(&job.0)?;
    let ended = Arc::clone(&job.0);
    drop(job);
    ended.failure.lock().take().map_or(Ok(()), Err)
}

fn post(job: &Arc<Job>, wanted: usize) {
    let mut board = BOARD.lock();
    (board.job, board.wanted) = (Some(Arc::clone(job)), wanted);
    POSTED.fetch_add(1, Release);
    while board.started < wanted {
        let number = board.started;
        match std::thread::Builder::new().name(format!("ferrule-copy-{number}")).spawn(move || serve(number)) {
            Ok(_) => board.started += 1,
            Err(error) => return log::warn!("going on with {number} copying threads: {error}"),
        }
    }
    drop(board);
    // Ringing costs time too, so the first worker wakes the rest.
    BELLS[..wanted.min(1)].iter().for_each(|bell| _ = bell.notify_one());
}

fn serve(number: usize) {
    let (mut seen, mut idle_since, mut pause) = (0, Instant::now(), Pause::default());
    loop {
        while POSTED.load(Acquire) == seen && idle_since.elapsed() < LINGER {
            pause.once();
        }
        let mut board = BOARD.lock();
        while POSTED.load(Acquire) == seen || number >= board.wanted {
            seen = POSTED.load(Acquire);
            BELLS[number].wait(&mut board);
        }
        seen = POSTED.load(Acquire);
        let (job, wanted) = (board.job.clone(), board.wanted);
        drop(board);
        if number == 0 {
            BELLS[1..wanted].iter().for_each(|bell| _ = bell.notify_one());
        }
        let job = job.filter(|job| (job.admission)());
        while let Some(job) = job.as_ref().filter(|job| job.claimed.load(Acquire) < job.is_done.len()) {
            if !job.help() {
                pause.once();
            }
        }
        idle_since = Instant::now();
    }
}
