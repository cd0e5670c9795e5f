//! Which folder of `src/` may import which.

use std::{collections::BTreeSet, fs, path::Path};

/// Each folder, and all that it may import. `demo`, `analysis` and `log` never import one another.
const FOLDERS: [(&str, &[&str]); 8] = [
    ("timing", &[]),
    ("output", &["timing"]),
    ("frames", &["timing"]),
    ("walk", &["timing", "frames"]),
    ("log", &["timing", "output", "frames"]),
    ("analysis", &["timing", "output", "frames", "walk"]),
    ("demo", &["timing", "output", "frames", "walk"]),
    ("cli", &["timing", "output", "frames", "walk", "log", "analysis", "demo"]),
];

/// The first name of each path in `code` that starts at `root`. From a module that is `depth`
/// below it, that many `super::` lead there too.
fn roots_in(code: &str, depth: usize, root: &str) -> BTreeSet<String> {
    let (mut roots, climb) = (BTreeSet::new(), "super::".repeat(depth));
    for path in code.split(root).skip(1).chain(code.split(&climb).skip(1)) {
        let (mut braces, mut starts_a_path) = (0, true);
        for piece in path.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_') {
            let name = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
            if !name.is_empty() && std::mem::take(&mut starts_a_path) {
                roots.insert(name.to_owned());
            }
            braces += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
            starts_a_path |= braces == 1 && piece.ends_with(',');
            if braces <= 0 {
                break;
            }
        }
    }
    roots
}

fn imports_under(folder: &Path, depth: usize, root: &str) -> BTreeSet<String> {
    let imports_of = |path: &Path| match path.is_dir() {
        true => imports_under(path, depth + 1, root),
        false => {
            let depth = depth + usize::from(!path.ends_with("mod.rs"));
            roots_in(&fs::read_to_string(path).unwrap(), depth, root)
        }
    };
    fs::read_dir(folder).unwrap().flat_map(|file| imports_of(&file.unwrap().path())).collect()
}

#[test]
fn no_folder_imports_one_that_is_beside_it_or_above_it() {
    let is_a_folder = |name: &String| FOLDERS.iter().any(|(folder, _)| folder == name);
    for (folder, allowed) in FOLDERS {
        let imports = imports_under(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder),
            1,
            "crate::",
        );
        for name in imports.into_iter().filter(is_a_folder) {
            assert!(name == folder || allowed.contains(&&*name), "{folder} imports {name}");
        }
    }
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let code = "use crate::{\n    log::{a, demo},\n    frames,\n};\nuse super::super::cli;\n\
                use super::output;\nfn f() { crate::analysis::g(a, timing) }";
    assert_eq!(Vec::from_iter(roots_in(code, 2, "crate::")), ["analysis", "cli", "frames", "log"]);
}

#[test]
fn no_step_of_the_analyser_imports_a_later_one() {
    // `run.rs` joins the first three steps, so only the report may know what it gives.
    let steps = ["measure", "findings", "advice", "change", "AnalysedRun", "report"];
    for (place, step) in steps.iter().enumerate().filter(|&(_, &step)| step != "AnalysedRun") {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/analysis").join(step);
        let imports = imports_under(&folder, 1, "analysis::");
        assert!(place == 0 || imports.contains("measure"), "no import of {step} was seen");
        for name in imports {
            let is_earlier = steps[..=place].contains(&&*name);
            let is_its_own = name.starts_with(char::is_lowercase) && !steps.contains(&&*name);
            assert!(is_earlier || is_its_own, "{step} imports {name}");
        }
    }
}
