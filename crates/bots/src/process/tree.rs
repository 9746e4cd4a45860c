//! A bot's process with all that it starts, on each kind of system.

pub use platform::ProcessTree;

#[cfg(unix)]
mod platform {
    use std::io;

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    use tokio::process::{Child, Command};

    /// A process group.
    #[derive(Debug)]
    pub struct ProcessTree(Option<Pid>);

    impl ProcessTree {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, ProcessTree)> {
            // A group of its own keeps Ctrl-C from it, which would look like a crash.
            let child = command.process_group(0).spawn()?;
            let leader = child.id().and_then(|id| Pid::from_raw(id.cast_signed()));
            Ok((child, ProcessTree(leader)))
        }

        /// Asks the first process to end.
        pub fn terminate(&mut self) {
            if let Some(leader) = self.0 {
                let _ = kill_process(leader, Signal::TERM);
            }
        }

        pub fn kill(&mut self) {
            if let Some(group) = self.0.take() {
                let _ = kill_process_group(group, Signal::KILL);
            }
        }
    }

    impl Drop for ProcessTree {
        fn drop(&mut self) {
            // A supervisor needs time to end the descendants that have left the group.
            if cfg!(target_os = "linux") { self.terminate() } else { self.kill() }
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::io;

    use tokio::process::{Child, Command};
    use win32job::{ExtendedLimitInfo, Job};

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object, whose processes end when it is closed, even by the referee's death.
    #[derive(Debug)]
    pub struct ProcessTree(Option<Job>);

    impl ProcessTree {
        pub fn spawn(command: &mut Command) -> io::Result<(Child, ProcessTree)> {
            let mut limits = ExtendedLimitInfo::new();
            let job = Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
            // A group of its own keeps Ctrl-C from it, which would look like a crash.
            let child =
                command.creation_flags(CREATE_NEW_PROCESS_GROUP).kill_on_drop(true).spawn()?;
            // This fails if the bot has already exited, which is a result and no error.
            let _ = child.raw_handle().map(|handle| job.assign_process(handle as isize));
            Ok((child, ProcessTree(Some(job))))
        }

        /// Windows has no way to ask.
        pub fn terminate(&mut self) {
            self.kill();
        }

        pub fn kill(&mut self) {
            self.0 = None;
        }
    }
}
