//! The threads that copy the pieces of a large transfer.
//!
//! Waking a thread takes as long as moving megabytes does. So the caller works too and never waits for one that has
//! not started, and in a run of transfers the threads stay awake between them. A general pool does neither. A transfer
//! that comes alone wakes few, and they sleep again at once. Where every core is busy, the caller works alone: a
//! worker that lost its core with a piece in hand would hold the transfer up for a time slice.

use super::Admission;
use crate::error::{Error, Result};
use parking_lot::{Condvar, Mutex};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

/// More than this gain nothing: the bus or the memory is full.
const MOST_WORKERS: usize = 15;
/// A worker takes part for so many pieces: in a run of transfers, and in one that comes alone.
const PIECES_FOR_A_WORKER: [usize; 2] = [2, 16];
/// From so many pieces on, a transfer outlasts a time slice, and gains from workers even on a crowded machine.
const PIECES_OF_A_LONG_JOB: usize = 256;

/// Whether cores are idle, judged by how soon the first worker answers a call.
struct Crowding {
    unanswered_since: Option<Instant>,
    /// Rises with each late answer, and falls more slowly with each prompt one.
    level: u32,
}

impl Crowding {
    const LATE: Duration = Duration::from_micros(500);

    fn note_answer(&mut self, delay: Duration) {
        self.level = if delay > Self::LATE { (self.level + 4).min(24) } else { self.level.saturating_sub(1) };
    }

    fn is_high(&self) -> bool {
        self.level > 4
    }
}

struct Board {
    job: Option<Arc<Job>>,
    /// Only workers with a lower number take part in the job.
    wanted: usize,
    started: usize,
    /// Workers of an earlier shift go home.
    shift: usize,
    /// A job that comes before this time continues a run.
    run_ends: Option<Instant>,
    crowding: Crowding,
}

static BOARD: Mutex<Board> = Mutex::new(Board {
    job: None,
    wanted: 0,
    started: 0,
    shift: 0,
    run_ends: None,
    crowding: Crowding { unanswered_since: None, level: 0 },
});
/// Counts the jobs that have been posted.
static POSTED: AtomicUsize = AtomicUsize::new(0);
static BELLS: [Condvar; MOST_WORKERS] = [const { Condvar::new() }; MOST_WORKERS];

type Work<'a> = dyn Fn(usize) -> Result<()> + Sync + 'a;

/// Numbered pieces of work, which are taken in order.
pub struct Job {
    /// Really lives only as long as `with_job` runs. It is called for claimed pieces alone, and that waits for them.
    work: &'static Work<'static>,
    admission: Admission,
    /// If not, the first worker is called only to see how soon it answers.
    is_shared: bool,
    /// How long its workers look out for the next.
    linger: Duration,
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

/// A wait for other threads. Where every core is busy, giving way costs a whole time slice, so that comes late.
#[derive(Default)]
pub struct Pause(Option<Instant>);

impl Pause {
    pub fn once(&mut self) {
        const LONGEST_SPIN: Duration = Duration::from_millis(1);
        match self.0.get_or_insert_with(Instant::now).elapsed() < LONGEST_SPIN {
            true => (0..8).for_each(|_| std::hint::spin_loop()),
            false => std::thread::sleep(Duration::from_micros(50)),
        }
    }
}

/// Whether the caller will do all of so many pieces itself.
pub fn is_alone(pieces: usize) -> bool {
    crate::threads::most() == 1 || pieces < PIECES_OF_A_LONG_JOB && BOARD.lock().crowding.is_high()
}

/// Runs `lead` on this thread, while workers do the pieces that it allows.
pub fn with_job(pieces: usize, admission: Admission, work: &Work, lead: impl FnOnce(&Job) -> Result<()>) -> Result<()> {
    struct Closing(Arc<Job>);
    impl Drop for Closing {
        fn drop(&mut self) {
            self.0.close();
        }
    }
    // Waiting for the next job costs about as much as this one at most.
    let longest_gap = Duration::from_micros((6 * pieces as u64).clamp(100, 400));
    let is_shared = !is_alone(pieces);
    let is_in_run = is_shared && BOARD.lock().run_ends.is_some_and(|end| Instant::now() < end);
    let job = Closing(Arc::new(Job {
        // SAFETY: see the field. The job is closed when this function ends, by a panic too.
        work: unsafe { std::mem::transmute::<&Work, &'static Work<'static>>(work) },
        admission,
        is_shared,
        linger: if is_in_run { longest_gap } else { Duration::ZERO },
        allowed: AtomicUsize::new(0),
        claimed: AtomicUsize::new(0),
        is_done: (0..pieces).map(|_| AtomicBool::new(false)).collect(),
        failure: Mutex::new(None),
    }));
    let helpers = pieces / PIECES_FOR_A_WORKER[usize::from(!is_in_run)];
    post(&job.0, helpers.min(if is_shared { MOST_WORKERS } else { 1 }).min(crate::threads::most() - 1));
    lead(&job.0)?;
    let ended = Arc::clone(&job.0);
    drop(job);
    BOARD.lock().run_ends = Some(Instant::now() + longest_gap);
    ended.failure.lock().take().map_or(Ok(()), Err)
}

fn post(job: &Arc<Job>, wanted: usize) {
    let mut board = BOARD.lock();
    (board.job, board.wanted) = (Some(Arc::clone(job)), wanted);
    POSTED.fetch_add(1, Release);
    while board.started < wanted {
        let (number, shift) = (board.started, board.shift);
        match std::thread::Builder::new().name(format!("ferrule-copy-{number}")).spawn(move || serve(number, shift)) {
            Ok(_) => board.started += 1,
            Err(error) => return log::warn!("going on with {number} copying threads: {error}"),
        }
    }
    if wanted > 0 {
        board.crowding.unanswered_since.get_or_insert_with(Instant::now);
    }
    drop(board);
    // Ringing costs time too, so the first worker wakes the rest.
    BELLS[..wanted.min(1)].iter().for_each(|bell| _ = bell.notify_one());
}

/// Ends the workers, each once it has done the job in hand.
pub fn dismiss() {
    let mut board = BOARD.lock();
    (board.job, board.wanted, board.started, board.shift) = (None, 0, 0, board.shift + 1);
    board.crowding.unanswered_since = None;
    BELLS.iter().for_each(|bell| _ = bell.notify_all());
}

fn serve(number: usize, shift: usize) {
    // In this class, waking takes a core from no other thread, least of all from the caller.
    // SAFETY: the parameters are all zero, as this class needs. If it is refused, the thread stays as it is.
    unsafe { libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed()) };
    let mut seen = 0;
    loop {
        let mut board = BOARD.lock();
        loop {
            if let Some(called) = board.crowding.unanswered_since.take_if(|_| number == 0) {
                board.crowding.note_answer(called.elapsed());
            }
            let is_new = std::mem::replace(&mut seen, POSTED.load(Acquire)) != seen;
            if board.shift != shift || is_new && number < board.wanted {
                break;
            }
            BELLS[number].wait(&mut board);
        }
        let (Some(job), wanted) = (board.job.clone().filter(|_| board.shift == shift), board.wanted) else { return };
        drop(board);
        if number == 0 {
            BELLS[1..wanted].iter().for_each(|bell| _ = bell.notify_one());
        }
        let (is_admitted, mut pause) = (job.is_shared && (job.admission)(), Pause::default());
        while is_admitted && job.claimed.load(Acquire) < job.is_done.len() {
            if job.help() { pause = Pause::default() } else { pause.once() }
        }
        let end = Instant::now() + job.linger;
        while POSTED.load(Acquire) == seen && Instant::now() < end {
            (0..64).for_each(|_| std::hint::spin_loop());
            std::thread::yield_now();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_answer_does_not_change_the_verdict_on_the_machine() {
        let mut crowding = Crowding { unanswered_since: None, level: 0 };
        let verdicts = [0, 3, 0, 0, 0, 0, 3, 0, 3, 0, 0, 0, 0].map(|milliseconds| {
            crowding.note_answer(Duration::from_millis(milliseconds));
            u8::from(crowding.is_high())
        });
        assert_eq!(verdicts, [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0]);
    }
}
