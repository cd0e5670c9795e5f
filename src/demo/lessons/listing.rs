//! The code that a lesson's screen lists, with the lines that a cure changed.

use super::{LessonLane, Role, lesson::Lesson};

pub struct Line {
    pub text: String,
    pub is_changed: bool,
}

/// The code of one or more lanes.
pub struct Piece {
    pub role: Role,
    pub lane_label: String,
    pub lines: Vec<Line>,
}

pub struct Listing {
    pub pieces: Vec<Piece>,
    /// How many lines the fault or the cure takes with its legend, whichever is more.
    pub max_lines: usize,
}

impl Listing {
    pub fn of(lesson: &Lesson, is_cured: bool) -> Self {
        let fault_lanes = (lesson.fault.lanes)(lesson.dial.usual);
        let cure_lanes = (lesson.cure.lanes)(lesson.dial.usual);
        let faulty_lanes = fault_lanes.iter().filter(|lane| lane.code.role == Role::Fault);
        let faulty_lines = faulty_lanes.map(|lane| &lane.code.lines[..]).next().unwrap_or_default();
        let fault = pieces(&fault_lanes, None);
        let cure = pieces(&cure_lanes, Some(faulty_lines));
        let max_lines = usize::max(
            rows(&fault) + lesson.fault.legend.len(),
            rows(&cure) + lesson.cure.legend.len(),
        );
        Self { pieces: if is_cured { cure } else { fault }, max_lines }
    }

    pub fn is_a_list(&self) -> bool {
        is_a_list(&self.pieces)
    }
}

/// Pieces of one line each are listed one under another. Longer ones stand side by side.
fn is_a_list(pieces: &[Piece]) -> bool {
    pieces.iter().all(|piece| piece.lines.len() == 1)
}

fn rows(pieces: &[Piece]) -> usize {
    let longest = pieces.iter().map(|piece| piece.lines.len()).max().unwrap_or(0);
    if is_a_list(pieces) { pieces.len() } else { longest }
}

/// Each piece of code that a lane runs, once. A line is changed if `faulty_lines` lacks it.
fn pieces(lanes: &[LessonLane], faulty_lines: Option<&[String]>) -> Vec<Piece> {
    let piece = |lane: &LessonLane| {
        let mut unmatched = faulty_lines.unwrap_or(&lane.code.lines).to_vec();
        let mut line = |text: &String| {
            let place = unmatched.iter().position(|faulty| faulty.trim() == text.trim());
            if let Some(place) = place {
                unmatched.remove(place);
            }
            Line { text: text.clone(), is_changed: place.is_none() }
        };
        let lines = lane.code.lines.iter().map(&mut line).collect();
        Piece { role: lane.code.role, lane_label: lane.label.clone(), lines }
    };
    lanes.chunk_by(|a, b| a.code == b.code).map(|alike| piece(&alike[0])).collect()
}

#[cfg(test)]
mod tests {
    use super::{super::LESSONS, *};

    fn changed_lines(index: usize, is_cured: bool) -> Vec<String> {
        let pieces = Listing::of(&LESSONS[index], is_cured).pieces;
        let lines = pieces.into_iter().flat_map(|piece| piece.lines);
        lines.filter(|line| line.is_changed).map(|line| line.text.trim().to_owned()).collect()
    }

    #[test]
    fn a_cure_marks_only_the_lines_that_it_changed_and_a_fault_marks_none() {
        assert_eq!(changed_lines(6, true), ["accumulator += min(dt, 4.0 * TICK);"]);
        assert_eq!(
            changed_lines(5, true),
            ["last_x = x;", "drawn_x = lerp(last_x, x, accumulator / TICK);"]
        );
        assert!((0..LESSONS.len()).all(|index| changed_lines(index, false).is_empty()));
    }
}
