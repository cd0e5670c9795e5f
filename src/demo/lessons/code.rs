//! The code on a lesson's screen, which is cut from the text of the function that runs.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Fault,
    /// The code helps, but at a price.
    PartCure,
    Cure,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub role: Role,
    pub lines: Vec<String>,
}

/// A function that takes a lesson's state and `dt`, and returns the new state on its last line.
/// [`update!`] takes the function and its text from one name, so they cannot differ.
#[derive(Clone)]
pub struct Update<State> {
    pub run: fn(State, f64) -> State,
    pub code: Code,
}

/// The function of this name, in a file whose own text is in `SOURCE`.
macro_rules! update {
    ($name:ident, $role:ident) => {
        super::code::Update {
            run: $name,
            code: super::Code::of(SOURCE, stringify!($name), super::Role::$role),
        }
    };
}
pub(super) use update;

impl Code {
    /// The function's body without its last line, and without `let`, which only Rust needs.
    pub fn of(source: &str, function: &str, role: Role) -> Self {
        let heading = format!("fn {function}(");
        let from_heading = source.lines().skip_while(|line| !line.starts_with(&heading));
        let body = from_heading.skip_while(|line| !line.contains(") -> ")).skip(1);
        let body: Vec<_> = body.take_while(|line| *line != "}").collect();

        // Each level is indented by two spaces, to fit the screen.
        let shown = |line: &&str| {
            let text = line.trim_start();
            " ".repeat((line.len() - text.len()) / 2 - 2) + text.trim_start_matches("let ")
        };
        Self { role, lines: body[..body.len() - 1].iter().map(shown).collect() }
    }
}
