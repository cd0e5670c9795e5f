//! Output files: checked before the work starts, and replaced only when whole.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tempfile::NamedTempFile;

use super::terminal::{ignore_broken_pipe, print};

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Held while a draft exists. A draft is the temporary file that is written first, and then renamed
/// to the output's name.
static DRAFTING: Mutex<()> = Mutex::new(());

/// Ends the process, as soon as that would leave no draft behind.
pub fn exit_interrupted() {
    let _no_draft = DRAFTING.lock();
    std::process::exit(INTERRUPTED);
}

/// `-` stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Stops a command from writing over one of its inputs, or writing two outputs to one file.
#[derive(Default)]
pub struct Outputs {
    inputs: Vec<PathBuf>,
    files: Vec<PathBuf>,
    uses_stdout: bool,
}

pub struct Output {
    name: PathBuf,
    target: Target,
}

enum Target {
    Stdout,
    /// A device or a pipe, which must be written to and not replaced.
    Stream,
    /// A file's path, with its links followed.
    File(PathBuf),
}

impl Outputs {
    pub fn protecting_inputs<'a>(inputs: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let real_path = |path: &PathBuf| {
            if is_standard_stream(path) {
                fs::canonicalize("/dev/stdin")
            } else {
                path.canonicalize()
            }
        };
        Self { inputs: inputs.into_iter().flat_map(real_path).collect(), ..Self::default() }
    }

    pub fn check(&mut self, path: &Option<PathBuf>) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let target =
            self.target_of(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(Output { name: path.clone(), target }))
    }

    fn target_of(&mut self, path: &Path) -> Result<Target> {
        if is_standard_stream(path) || path.as_os_str() == "/dev/stdout" {
            ensure!(!self.uses_stdout, "another export goes there; give one a file");
            self.uses_stdout = true;
            return Ok(Target::Stdout);
        }
        let unwritable = |error: io::Error| {
            anyhow!("{}; choose a folder that exists and is writable", cause_of(&error))
        };
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => bail!("it is a folder; name a file"),
            Ok(found) if !found.is_file() => return Ok(Target::Stream),
            Ok(found) => {
                ensure!(!found.permissions().readonly(), "it is read-only; name another file")
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(unwritable(error)),
            Err(_) => ensure!(
                !path.to_string_lossy().ends_with(std::path::is_separator),
                "it is a folder; name a file"
            ),
        }
        let file = resolved(path).map_err(unwritable)?;
        ensure!(!self.inputs.contains(&file), "it is also an input; name another file");
        ensure!(!self.files.contains(&file), "another output has that name; give each its own");
        with_draft_beside(&file, |_| Ok(())).map_err(unwritable)?;
        self.files.push(file.clone());
        Ok(Target::File(file))
    }

    /// Prints text for people, where it cannot get into an export.
    pub fn say(&self, text: &str) -> Result<()> {
        if self.uses_stdout {
            _ = io::stderr().write_all(text.as_bytes());
            return Ok(());
        }
        print(text).context("cannot write to standard output")
    }
}

impl Output {
    pub fn write_with(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let write_to = |sink: &mut dyn Write| {
            let mut buffered = BufWriter::new(sink);
            write(&mut buffered).and_then(|()| buffered.flush())
        };
        match &self.target {
            Target::Stdout => ignore_broken_pipe(write_to(&mut io::stdout().lock())),
            Target::Stream => ignore_broken_pipe(
                File::create(&self.name).and_then(|mut file| write_to(&mut file)),
            ),
            Target::File(path) => with_draft_beside(path, |mut draft| {
                write_to(draft.as_file_mut())?;
                draft.as_file().sync_all()?;
                draft.persist(path).map(drop).map_err(|failure| failure.error)
            }),
        }
        .map_err(|error| {
            anyhow!(
                "cannot write {}: {}; free some space or name another file",
                self.name.display(),
                cause_of(&error)
            )
        })
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|sink| sink.write_all(bytes))
    }
}

/// The error's text without the draft's name, which means nothing to the user. tempfile adds that
/// name in a private type, so it can only be cut from the text.
fn cause_of(error: &io::Error) -> String {
    error.to_string().split(" at path ").next().unwrap_or_default().to_owned()
}

/// The real place of a file that may not exist yet, even behind a link.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    path.canonicalize().or_else(|error| {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(error);
        };
        match path.read_link() {
            Ok(target) => resolved(&folder.join(target)),
            Err(_) => Ok(folder.canonicalize()?.join(name)),
        }
    })
}

fn with_draft_beside(
    path: &Path,
    finish: impl FnOnce(NamedTempFile) -> io::Result<()>,
) -> io::Result<()> {
    let _drafting = DRAFTING.lock();
    // tempfile would make the draft private. Created this way, it gets a new file's usual
    // permissions.
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new()
        .prefix(".walkby-")
        .make_in(path.parent().unwrap_or(path), create)?;
    if let Ok(old) = fs::metadata(path) {
        // Some file systems have no permissions to keep.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    finish(draft)
}
