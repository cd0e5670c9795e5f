//! The findings, the advice, and before and after.

mod advice;
mod against_a_modelled_screen;
mod before_and_after;
mod planted_faults;
mod report_wording;
mod where_it_went;
