//! A player's family, which is all the processes and threads that work for it, as Linux shows them.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use nix::time::ClockId;
use procfs::process::{Process, Stat, Task};
use rustix::process::{Pid, Signal, kill_process};
use rustix::thread::{CpuSet, gettid, sched_setaffinity};
use tokio::process::ChildStdin;

use super::{REFEREE_THREAD, Usage};
use crate::linux::processes::{children_of, latest_id, nearby_cores, threads_of, with_descendants};
use crate::linux::waiting::await_input;

/// After this much of a bot's time, it moves to another core if it got little of its own.
const BALANCING_PERIOD: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub struct Family {
    root: Root,
    /// A parent comes before its children, so a child that is reaped meanwhile can't count twice.
    members: Vec<Member>,
    /// The CPU time of the members that have ended, as it was last seen.
    ended_cpu: Duration,
    /// The same, as their parents report it. It is rounded down, but has those that no sample saw.
    reaped_cpu: Duration,
    /// The page faults of reaped children. Unlike their time, these grow with each child.
    reaped_faults: u64,
    queued_by_thread: HashMap<i32, u64>,
    usage: Usage,
    /// The system's latest id at the last two searches for members. An id is given out before its
    /// process can be found, so only the second search is sure to find it.
    searched_at: [Option<i32>; 2],
}

#[derive(Debug)]
enum Root {
    Bot {
        supervisor: i32,
        cores: Cores,
    },
    /// The first member alone.
    Thread,
    /// The first member, and what begins during its calls. The `strangers` began at other times.
    Function {
        strangers: HashSet<i32>,
    },
}

#[derive(Debug)]
struct Cores {
    count: usize,
    /// Until it first moves, a bot is on the cores that it started on.
    chosen: Option<CpuSet>,
    period_wall: Duration,
    period_cpu: Duration,
}

/// A process, or a thread of the referee's own process.
#[derive(Debug)]
struct Member {
    id: i32,
    is_thread: bool,
    /// It tells the member from a later process with the same id.
    start_time: Option<u64>,
    cpu: Duration,
    clock_reading: Duration,
}

impl Family {
    pub fn of_bot(supervisor: u32, cores: usize) -> Family {
        let (period_wall, period_cpu) = Default::default();
        let cores = Cores { count: cores, chosen: None, period_wall, period_cpu };
        Family::new(Root::Bot { supervisor: supervisor.cast_signed(), cores }, Vec::new())
    }

    pub fn of_thread() -> Family {
        Family::new(Root::Thread, vec![Member::new(gettid().as_raw_pid(), true)])
    }

    pub fn of_function() -> Family {
        Family { root: Root::Function { strangers: HashSet::new() }, ..Family::of_thread() }
    }

    fn new(root: Root, members: Vec<Member>) -> Family {
        Family {
            root,
            members,
            ended_cpu: Duration::ZERO,
            reaped_cpu: Duration::ZERO,
            reaped_faults: 0,
            queued_by_thread: HashMap::new(),
            usage: Usage::default(),
            searched_at: [None; 2],
        }
    }

    /// Lets a bot run. For another player, it leaves out what its thread has done since its last turn.
    pub fn resume(&mut self) {
        if let Root::Bot { .. } = self.root {
            return self.signal(Signal::CONT);
        }
        if self.may_have_grown() {
            let strangers = Vec::from_iter(self.newcomers().into_iter().map(|it| it.id));
            if let Root::Function { strangers: known } = &mut self.root {
                known.extend(strangers);
            }
        }
        if let Some(caller) = self.members.first_mut() {
            caller.clock_reading = caller.read_clock().unwrap_or_default();
        }
    }

    /// Suspends a bot. Whatever escapes that is charged in its next turn.
    pub fn suspend(&mut self) {
        if self.may_have_grown() {
            self.update_members();
        }
        if let Root::Bot { .. } = self.root {
            self.signal(Signal::STOP);
        }
    }

    fn signal(&self, signal: Signal) {
        for pid in self.members.iter().filter_map(|member| Pid::from_raw(member.id)) {
            let _ = kill_process(pid, signal);
        }
    }

    pub fn usage(&mut self) -> Usage {
        self.look_at_threads();
        // The work may have passed to a new child between the search and the look.
        if self.usage.is_asleep && self.searched_at[0] != latest_id() {
            self.look_at_threads();
        }
        if let Root::Bot { .. } = self.root {
            let referee = Member::new(gettid().as_raw_pid(), true).threads().pop();
            let queued = referee.and_then(|it| it.schedstat().ok()).map(|it| it.run_delay);
            self.usage.referee_queued = Duration::from_nanos(queued.unwrap_or(0));
        }
        self.with_current_cpu(self.usage)
    }

    pub fn with_current_cpu(&mut self, earlier: Usage) -> Usage {
        for member in &mut self.members {
            let reading = member.read_clock().unwrap_or(member.clock_reading);
            member.cpu += reading.saturating_sub(member.clock_reading);
            member.clock_reading = reading;
        }
        let living: Duration = self.members.iter().map(|member| member.cpu).sum();
        self.usage.cpu = self.usage.cpu.max(living + self.ended_cpu.max(self.reaped_cpu));
        Usage { cpu: self.usage.cpu, gaps: self.usage.gaps, ..earlier }
    }

    fn look_at_threads(&mut self) {
        self.update_members();
        let earlier = std::mem::take(&mut self.queued_by_thread);
        self.usage.is_asleep = true;
        for thread in self.members.iter().flat_map(Member::threads) {
            self.usage.is_asleep &= !thread.stat().is_ok_and(|stat| stat.state == 'R');
            if let Ok(times) = thread.schedstat() {
                let more = times.run_delay.saturating_sub(*earlier.get(&thread.tid).unwrap_or(&0));
                self.usage.queued += Duration::from_nanos(more);
                self.queued_by_thread.insert(thread.tid, times.run_delay);
            }
        }
    }

    fn may_have_grown(&self) -> bool {
        let is_unchanged = || latest_id().is_some_and(|id| self.searched_at == [Some(id); 2]);
        !matches!(self.root, Root::Thread) && !is_unchanged()
    }

    /// The members that are not yet known as such.
    fn newcomers(&mut self) -> Vec<Member> {
        self.searched_at = [latest_id(), self.searched_at[0]];
        let known = HashSet::<i32>::from_iter(self.members.iter().map(|member| member.id));
        let (mut newcomers, mut children) = (Vec::new(), Vec::new());
        match &self.root {
            Root::Thread => {}
            Root::Bot { supervisor, .. } => children = children_of(&threads_of(*supervisor)),
            Root::Function { strangers } => {
                let mut threads = threads_of(std::process::id().cast_signed());
                threads.retain(|thread| !strangers.contains(&thread.tid));
                threads.retain(|it| it.stat().is_ok_and(|stat| stat.comm != REFEREE_THREAD));
                newcomers.extend(threads.iter().map(|thread| Member::new(thread.tid, true)));
                children = children_of(&threads);
                children.retain(|child| !strangers.contains(child));
            }
        }
        newcomers.extend(with_descendants(children).into_iter().map(|id| Member::new(id, false)));
        newcomers.retain(|member| !known.contains(&member.id));
        newcomers
    }

    fn update_members(&mut self) {
        let newcomers = self.newcomers();
        self.members.extend(newcomers);
        let (mut parents, mut has_one_ended) = (Vec::new(), false);
        if let Root::Bot { supervisor, .. } = self.root {
            parents.extend(Member::new(supervisor, false).stat());
        }
        self.members.retain_mut(|member| {
            let stat = member.stat();
            let stat =
                stat.filter(|it| *member.start_time.get_or_insert(it.starttime) == it.starttime);
            let lives = stat.is_some();
            if !lives {
                (self.ended_cpu, has_one_ended) = (self.ended_cpu + member.cpu, true);
            }
            // A thread's figures are the whole referee's.
            parents.extend(stat.filter(|_| !member.is_thread));
            lives
        });
        let ticks: i64 = parents.iter().map(|stat| stat.cutime + stat.cstime).sum();
        self.reaped_cpu = Duration::from_secs(ticks as u64) / procfs::ticks_per_second() as u32;
        let reaped_faults = parents.iter().map(|stat| stat.cminflt).sum();
        self.usage.gaps += u64::from(has_one_ended && reaped_faults <= self.reaped_faults);
        self.reaped_faults = reaped_faults;
    }

    /// Counts an interval of a bot's turn. A bot that gets little of its core moves to the one that
    /// the referee woke on, which is idle if any is.
    pub fn keep_to_cores(&mut self, wall: Duration, cpu: Duration) {
        let Root::Bot { cores, .. } = &mut self.root else { return };
        cores.period_wall += wall;
        cores.period_cpu += cpu;
        if cores.period_wall < BALANCING_PERIOD {
            return;
        }
        if cores.period_cpu < cores.period_wall * 2 / 3 * cores.count as u32 {
            cores.chosen = nearby_cores(cores.count);
        }
        (cores.period_wall, cores.period_cpu) = Default::default();
        // This is repeated for the threads that began during the last move.
        let Some(chosen) = &cores.chosen else { return };
        for thread in self.members.iter().flat_map(Member::threads) {
            let _ = sched_setaffinity(Pid::from_raw(thread.tid), chosen);
        }
    }

    /// Whether a bot will say nothing until it is sent more, or `None` if that is unclear.
    pub fn awaits_input(&self, pipe: &ChildStdin) -> Option<bool> {
        await_input(&Vec::from_iter(self.members.iter().flat_map(Member::threads)), pipe)
    }
}

impl Member {
    fn new(id: i32, is_thread: bool) -> Member {
        let (cpu, clock_reading) = Default::default();
        Member { id, is_thread, start_time: None, cpu, clock_reading }
    }

    /// Its CPU time. A process's includes that of its threads that have ended.
    fn read_clock(&self) -> Option<Duration> {
        // Linux's ids of CPU clocks, as in `clock_getcpuclockid` and `pthread_getcpuclockid`.
        let kind = if self.is_thread { 6 } else { 2 };
        ClockId::from_raw(!self.id << 3 | kind).now().ok().map(Duration::from)
    }

    fn stat(&self) -> Option<Stat> {
        match self.is_thread {
            true => self.threads().pop()?.stat().ok(),
            false => Process::new(self.id).ok()?.stat().ok(),
        }
    }

    fn threads(&self) -> Vec<Task> {
        match self.is_thread {
            true => Vec::from_iter(Process::myself().and_then(|it| it.task_from_tid(self.id))),
            false => threads_of(self.id),
        }
    }
}
