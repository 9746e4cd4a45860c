//! What stands in for a player's family on systems other than Linux. It measures nothing.

use std::time::Duration;

use tokio::process::ChildStdin;

use super::Usage;

#[derive(Debug, Default)]
pub struct Family {
    #[cfg_attr(windows, expect(dead_code, reason = "Windows can't suspend a job"))]
    process_group: Option<u32>,
    samples: u64,
}

impl Family {
    pub fn of_bot(process_group: u32, _cores: usize) -> Family {
        Family { process_group: Some(process_group), samples: 0 }
    }

    pub fn of_thread() -> Family {
        Family::default()
    }

    pub fn of_function() -> Family {
        Family::default()
    }

    pub fn resume(&mut self) {
        #[cfg(unix)]
        self.signal(rustix::process::Signal::CONT);
    }

    pub fn suspend(&mut self) {
        #[cfg(unix)]
        self.signal(rustix::process::Signal::STOP);
    }

    #[cfg(unix)]
    fn signal(&self, signal: rustix::process::Signal) {
        use rustix::process::{Pid, kill_process_group};

        let group = self.process_group.and_then(|id| Pid::from_raw(id.cast_signed()));
        let _ = group.map(|group| kill_process_group(group, signal));
    }

    pub fn usage(&mut self) -> Usage {
        self.samples += 1;
        Usage { is_asleep: true, gaps: self.samples, ..Usage::default() }
    }

    pub fn with_current_cpu(&mut self, _earlier: Usage) -> Usage {
        self.usage()
    }

    pub fn keep_to_cores(&mut self, _wall: Duration, _cpu: Duration) {}

    pub fn awaits_input(&self, _pipe: &ChildStdin) -> Option<bool> {
        None
    }
}
