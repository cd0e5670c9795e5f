//! Chooses the plot, and lays one screen below another for several logs.

use anyhow::Result;
use plotters::prelude::*;

use super::{
    over_time::{self, Scales},
    page::{Area, Heading, PLOT_WIDTH},
    sweep,
};
use crate::{
    analysis::{
        JudgedRun,
        report::Report,
        report::{answer, changes},
    },
    output::counted,
};

impl Report {
    pub fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        if self.is_sweep() {
            let words = format!(
                "Simulated{}. A true lap is 6.5 s. Both scales are logarithmic.",
                self.with_conditions()
            );
            let heading = Heading::new("Walk-by time against frame rate", &words);
            sweep::draw(
                &heading.draw(&sheet(&mut svg, heading.height() + sweep::HEIGHT)?)?,
                &self.runs,
            )?;
        } else {
            let height =
                |run| self.heading(run).height() + over_time::height(run, self.has_chosen_methods);
            let outcome = self.before_and_after().map(|(before, after)| {
                let (outcome, why) = changes::change(before, after);
                Heading::new(&format!("Before and after: {}", outcome.name()), &why)
            });
            let heights = outcome.iter().map(Heading::height).chain(self.runs.iter().map(height));
            let mut rest = sheet(&mut svg, heights.sum())?;
            if let Some(outcome) = outcome {
                rest = outcome.draw(&rest)?;
            }
            let scales = Scales::shared_by(&self.runs);
            for run in &self.runs {
                let (screen, below) = rest.split_vertically(height(run));
                let area = self.heading(run).draw(&screen)?;
                over_time::draw(&area, run, scales, self.has_chosen_methods)?;
                rest = below;
            }
        }
        Ok(svg)
    }

    fn heading(&self, run: &JudgedRun) -> Heading {
        let (frames, verdict) = (counted(run.summary.frames, "frame"), &run.verdict);
        let mut lines =
            vec![format!("{frames} at {:.1} FPS{}.", run.summary.fps(), self.with_conditions())];
        lines.extend(run.trace.notes.iter().cloned());
        lines.extend(
            verdict.findings.iter().map(|finding| format!("{}: {}", finding.kind, finding.text())),
        );
        lines.push(answer::conclusion(verdict));
        lines.extend(
            run.verdict.caveats.iter().map(|&caveat| answer::caveat_text(caveat).to_owned()),
        );
        Heading::new(&run.title(), &lines.join("\n"))
    }
}

fn sheet(svg: &mut String, height: u32) -> Result<Area<'_>> {
    let sheet = SVGBackend::with_string(svg, (PLOT_WIDTH, height)).into_drawing_area();
    sheet.fill(&WHITE)?;
    Ok(sheet)
}
