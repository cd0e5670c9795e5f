//! The methods and their names.

use std::{error::Error, fmt, str::FromStr};

/// A way to turn the time that a frame took into game time.
///
/// ```
/// use walkby::timing::Method;
///
/// assert_eq!("fixed-raw".parse(), Ok(Method::FixedRaw));
/// assert_eq!(Method::Steady.to_string(), "steady");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// One base frame, whatever the clock says: the fault that the others cure.
    Locked,
    /// The frame time.
    #[default]
    Variable,
    /// Half the frame time, plus half the mean of the recent ones.
    Blended,
    /// The mean of the recent frame times.
    Average,
    /// Equal ticks from an accumulator, drawn between the last two.
    Fixed,
    /// Equal ticks from an accumulator, drawn at the last one.
    FixedRaw,
    /// The nearest whole number of refresh periods, with the remainder carried.
    Snapped,
    /// A prediction of the next frame time, plus a little of what is owed to the clock.
    ///
    /// A frame far outside the recent spread passes straight through, and three that agree are a
    /// new frame rate. Repayment is at most a fifth of a step, and from the fourth even frame on,
    /// a step is within a fifth of the frame.
    Steady,
}

impl Method {
    /// Every method, simplest first.
    pub const ALL: &[Self] = &[
        Self::Locked,
        Self::Variable,
        Self::Blended,
        Self::Average,
        Self::Fixed,
        Self::FixedRaw,
        Self::Snapped,
        Self::Steady,
    ];

    /// The name that the command line and the exports use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Locked => "locked",
            Self::Variable => "variable",
            Self::Blended => "blended",
            Self::Average => "average",
            Self::Fixed => "fixed",
            Self::FixedRaw => "fixed-raw",
            Self::Snapped => "snapped",
            Self::Steady => "steady",
        }
    }

    /// Whether logic runs in equal ticks, apart from the frames.
    pub fn has_fixed_ticks(self) -> bool {
        matches!(self, Self::Fixed | Self::FixedRaw)
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Method {
    type Err = UnknownMethod;

    fn from_str(name: &str) -> Result<Self, UnknownMethod> {
        let is_named = |method: &Self| method.name().eq_ignore_ascii_case(name.trim());
        Self::ALL.iter().copied().find(is_named).ok_or(UnknownMethod)
    }
}

/// The error for a name that is no [`Method`]'s. Its message lists the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownMethod;

impl fmt::Display for UnknownMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Method::ALL.iter().map(|method| method.name()).collect();
        write!(f, "use one of {}", names.join(", "))
    }
}

impl Error for UnknownMethod {}
