//! Chooses the plot, and lays one screen below another for several logs.

use anyhow::Result;
use plotters::prelude::*;

use super::{
    over_time,
    page::{Area, Heading, PLOT_WIDTH},
    sweep,
};
use crate::{
    report::{Comparison, Scored, advice},
    text::counted,
};

impl Comparison {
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
            let mut rest = sheet(&mut svg, self.runs.iter().map(height).sum())?;
            for run in &self.runs {
                let (screen, below) = rest.split_vertically(height(run));
                over_time::draw(&self.heading(run).draw(&screen)?, run, self.has_chosen_methods)?;
                rest = below;
            }
        }
        Ok(svg)
    }

    fn heading(&self, run: &Scored) -> Heading {
        let (frames, verdict) = (counted(run.summary.frames, "frame"), &run.verdict);
        let mut lines =
            vec![format!("{frames} at {:.1} FPS{}.", run.summary.fps(), self.with_conditions())];
        lines.extend(verdict.findings.iter().map(|finding| {
            format!("{}: {}", finding.kind().name(), advice::text(finding, verdict))
        }));
        lines.push(advice::conclusion(verdict));
        Heading::new(&run.title(), &lines.join("\n"))
    }
}

fn sheet(svg: &mut String, height: u32) -> Result<Area<'_>> {
    let sheet = SVGBackend::with_string(svg, (PLOT_WIDTH, height)).into_drawing_area();
    sheet.fill(&WHITE)?;
    Ok(sheet)
}
