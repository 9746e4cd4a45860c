//! Sharing tasks among threads, for searches and for the games of a match.

use std::sync::Mutex;
use std::thread;

/// The number of cores that this process may use.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, Into::into)
}

/// Does the tasks with a thread for each worker, the first on this thread. Each worker takes the
/// next task until none is left or its `work` fails. If the system has no thread for a worker, the
/// others do its share.
///
/// # Errors
/// The error of the first worker that failed.
pub fn for_each_parallel<W: Send, T, E: Send>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let Some((first, others)) = workers.split_first_mut() else { return Ok(()) };
    let tasks = Mutex::new(tasks);
    let next_task = || tasks.lock().expect("no worker panics").next();
    let run =
        |worker: &mut W| std::iter::from_fn(next_task).try_for_each(|task| work(worker, task));
    thread::scope(|scope| {
        let spawn = |worker| thread::Builder::new().spawn_scoped(scope, || run(worker)).ok();
        let threads = Vec::from_iter(others.iter_mut().map_while(spawn));
        run(first)?;
        threads.into_iter().try_for_each(|thread| thread.join().expect("no worker panics"))
    })
}

/// The results of the tasks `0..count` in order, up to the first that gives `None`. A worker stops
/// when its task gives `None`.
pub fn map_parallel<W: Send, R: Send>(
    workers: &mut [W],
    count: usize,
    task: impl Fn(&mut W, usize) -> Option<R> + Sync,
) -> Vec<R> {
    let mut results = Vec::from_iter((0..count).map(|_| None));
    let _ =
        for_each_parallel(workers, results.iter_mut().enumerate(), |worker, (index, result)| {
            *result = task(worker, index);
            if result.is_some() { Ok(()) } else { Err(()) }
        });
    results.into_iter().map_while(|result| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_up_to_the_first_missing_one() {
        for threads in 1..5 {
            let square = |_: &mut (), index| (index != 60).then_some(index * index);
            let squares = map_parallel(&mut vec![(); threads], 100, square);
            assert_eq!(squares, Vec::from_iter((0..60).map(|index| index * index)));
        }
    }

    #[test]
    fn a_failure_on_any_thread_is_reported() {
        for failing in 0..20 {
            let work = |_: &mut (), task| if task == failing { Err(task) } else { Ok(()) };
            assert_eq!(for_each_parallel(&mut [(); 3], 0..20, work), Err(failing));
        }
    }
}
