//! A child process that cannot outlive this one, and nor can its own children.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use crate::record::text;

/// How much of a line of standard error is kept, in bytes.
const LAST_WORDS: u64 = 300;

/// Dropping it kills the process and its descendants.
pub(super) struct Process {
    child: Child,
    last_words: Arc<Mutex<Vec<u8>>>,
    _family: Family,
}

impl Process {
    pub(super) fn spawn(mut command: Command) -> io::Result<(Self, ChildStdin, ChildStdout)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut child, family) = Family::spawn(&mut command)?;
        let (Some(input), Some(output), Some(errors)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped");
        };
        let process = Self { child, last_words: Arc::default(), _family: family };
        let last_words = Arc::clone(&process.last_words);
        thread::Builder::new().spawn(move || keep_last_line(errors, &last_words))?;
        Ok((process, input, output))
    }

    pub(super) fn id(&self) -> u32 {
        self.child.id()
    }

    /// How the process ended, if it does within `patience`.
    pub(super) fn wait(&mut self, patience: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        loop {
            let status = self.child.try_wait().ok()?;
            if status.is_some() || started.elapsed() >= patience {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }

    /// The last line of standard error, which tends to say why a program failed.
    pub(super) fn last_words(&self) -> Option<String> {
        let bytes = self.last_words.lock().ok().filter(|bytes| !bytes.is_empty())?;
        Some(text::one_line(&text::decode(&bytes)))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn keep_last_line(errors: impl Read, last: &Mutex<Vec<u8>>) -> Option<()> {
    let mut errors = BufReader::new(errors);
    let mut line = Vec::new();
    while errors.by_ref().take(LAST_WORDS).read_until(b'\n', &mut line).ok()? > 0 {
        if !line.trim_ascii().is_empty() {
            line.trim_ascii().clone_into(&mut *last.lock().ok()?);
        }
        line.clear();
    }
    Some(())
}

/// A process group, led by a warden that kills the group when its own input closes.
///
/// The system closes that pipe however this process ends, even by `SIGKILL`. A parent-death signal
/// would not do: only Linux has one, and it does not reach grandchildren. In a group of its own, an
/// engine is also out of reach of the terminal's Ctrl-C.
#[cfg(unix)]
struct Family(Child);

#[cfg(unix)]
impl Family {
    fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;

        let mut warden = Command::new("/bin/sh");
        warden.args(["-c", "trap '' HUP INT TERM; read -r line; kill -s KILL 0"]);
        warden.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let family = Self(warden.process_group(0).spawn()?);
        Ok((command.process_group(family.0.id().cast_signed()).spawn()?, family))
    }
}

#[cfg(unix)]
impl Drop for Family {
    fn drop(&mut self) {
        // Waiting closes the warden's input first.
        self.0.wait().ok();
    }
}

/// A job whose members die when its handle closes, as it does however this process ends.
#[cfg(windows)]
struct Family {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Family {
    fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};

        /// Keeps the console's Ctrl-C from the engine.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        job.assign_process(child.as_raw_handle() as isize)?;
        Ok((child, Self { _job: job }))
    }
}
