//! Runs the engines off the server's thread: a few at once, and only while a client waits.

use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use sg_core::{Cancel, Stop};
use tokio::sync::Semaphore;

use crate::refusal::{Refusal, Result};

/// As much as a main thread has, which is where the command runs the engines.
pub(super) const STACK_BYTES: usize = 8 << 20;
const MAX_JOBS: usize = 4;
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// Past every query's own deadline. This bounds the wait for work that never looks at the clock.
const LONGEST_JOB: Duration = Duration::from_secs(12);

/// The places for running jobs. Clones share them.
#[derive(Clone)]
pub(super) struct Workers(Arc<Semaphore>);

impl Workers {
    pub(super) fn new() -> Self {
        Self(Arc::new(Semaphore::new(MAX_JOBS)))
    }

    /// Runs `job` once a place is free. The server drops this future when its client leaves,
    /// which sets the job's switch.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let place = tokio::time::timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await;
        let Ok(Ok(place)) = place else {
            let message = format!("the server is busy with {MAX_JOBS} other searches");
            return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, message));
        };
        let switch = CancelOnDrop(Cancel::new());
        let cancel = switch.0.clone();
        let running = tokio::task::spawn_blocking(move || {
            // The place stays taken until the job ends, even if its client has gone.
            let _place = place;
            job(cancel)
        });
        let failed = |_| Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "the engine failed"));
        let late = |_| Refusal::from(sg_query::Error::from(Stop::Time));
        tokio::time::timeout(LONGEST_JOB, running).await.map_err(late)?.unwrap_or_else(failed)
    }
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
