//! A bot's process with all that it starts, on each kind of system.

pub use platform::ProcessTree;

#[cfg(unix)]
mod platform {
    use std::io;
    use std::process::ExitStatus;

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};
    use tokio::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};

    /// A process group.
    #[derive(Debug)]
    pub struct ProcessTree {
        first: Child,
        group: Option<Pid>,
    }

    impl ProcessTree {
        pub fn spawn(mut command: Command) -> io::Result<ProcessTree> {
            // A group of its own keeps Ctrl-C from it, which would look like a crash.
            let first = command.process_group(0).spawn()?;
            let group = first.id().and_then(|id| Pid::from_raw(id.cast_signed()));
            Ok(ProcessTree { first, group })
        }

        pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
            let Child { stdin, stdout, stderr, .. } = &mut self.first;
            Some((stdin.take()?, stdout.take()?, stderr.take()?))
        }

        /// The first process's id, until it has been waited for.
        pub fn id(&self) -> Option<u32> {
            self.first.id()
        }

        /// Waits for the first process alone.
        pub async fn wait(&mut self) -> io::Result<ExitStatus> {
            self.first.wait().await
        }

        /// Asks the first process to end.
        pub fn terminate(&mut self) {
            if let Some(leader) = self.group {
                let _ = kill_process(leader, Signal::TERM);
            }
        }

        pub fn kill(&mut self) {
            if let Some(group) = self.group.take() {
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
    use std::process::ExitStatus;
    use std::thread::sleep;
    use std::time::{Duration, Instant};

    use process_wrap::tokio::{ChildWrapper, CommandWrap, CreationFlags, JobObject, KillOnDrop};
    use tokio::process::{ChildStderr, ChildStdin, ChildStdout, Command};

    use crate::process::CLEAN_UP_TIME;

    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// A job object, whose processes end when it is closed, even by the referee's death. The first
    /// one joins it before it runs, so that no child of a launcher escapes.
    #[derive(Debug)]
    pub struct ProcessTree(Box<dyn ChildWrapper>);

    impl ProcessTree {
        pub fn spawn(command: Command) -> io::Result<ProcessTree> {
            let mut command = CommandWrap::from(command);
            // A group of its own keeps Ctrl-C from it, which would look like a crash.
            command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP));
            command.wrap(KillOnDrop).wrap(JobObject).spawn().map(ProcessTree)
        }

        pub fn take_pipes(&mut self) -> Option<(ChildStdin, ChildStdout, ChildStderr)> {
            Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
        }

        /// The first process's id, until it has been waited for.
        pub fn id(&self) -> Option<u32> {
            self.0.id()
        }

        /// Waits for the first process alone.
        pub async fn wait(&mut self) -> io::Result<ExitStatus> {
            self.0.inner_mut().wait().await
        }

        /// Windows has no way to ask.
        pub fn terminate(&mut self) {
            self.kill();
        }

        /// It waits for them all to end, since their folder can't be removed before that.
        pub fn kill(&mut self) {
            let (_, started) = (self.0.start_kill(), Instant::now());
            while matches!(self.0.try_wait(), Ok(None)) && started.elapsed() < CLEAN_UP_TIME {
                sleep(Duration::from_millis(1));
            }
        }
    }

    impl Drop for ProcessTree {
        fn drop(&mut self) {
            self.kill();
        }
    }
}
