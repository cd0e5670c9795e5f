//! Chooses the plot, and lays one log's charts below another's.

use anyhow::Result;
use plotters::prelude::*;

use super::{
    over_time::{self, Scales},
    page::{Area, Caption, PLOT_WIDTH, TITLE_HEIGHT, draw_title},
    sweep,
};
use crate::analysis::report::{Report, changes, document::Block, one_run};

impl Report {
    pub fn svg(&self) -> Result<String> {
        let mut svg = String::new();
        match self.is_sweep() {
            true => self.draw_sweep(&mut svg)?,
            false => self.draw_runs(&mut svg)?,
        }
        Ok(svg)
    }

    fn draw_sweep(&self, svg: &mut String) -> Result<()> {
        let words = format!(
            "Simulated{}. A true lap is 6.5 s. Both scales are logarithmic.",
            self.with_conditions()
        );
        let caption = Caption::of(&[Block::Words(words)]);
        let page = page(svg, TITLE_HEIGHT + sweep::HEIGHT + caption.height())?;
        let (chart, foot) =
            draw_title(&page, "Walk-by time against frame rate")?.split_vertically(sweep::HEIGHT);
        sweep::draw(&chart, &self.runs)?;
        caption.draw(&foot)
    }

    /// The charts come first, and the report's words on the last log stand below them.
    fn draw_runs(&self, svg: &mut String) -> Result<()> {
        let mut blocks = changes::blocks(self);
        // Keep only the outcome's paragraph. The charts replace the table of figures below it.
        blocks.truncate(1);
        if let Some(last) = self.runs.last() {
            blocks.extend(one_run::findings(last));
            blocks.extend(one_run::closing_notes(last));
        }
        let (caption, scales) = (Caption::of(&blocks), Scales::shared_by(&self.runs));
        let height = |run| TITLE_HEIGHT + over_time::height(run, self.has_chosen_methods);
        let outcome = self.change.as_ref().map(|it| format!("Before and after: {}", it.outcome));
        let heights = self.runs.iter().map(height).chain(outcome.as_ref().map(|_| TITLE_HEIGHT));
        let mut rest = page(svg, heights.sum::<u32>() + caption.height())?;
        if let Some(outcome) = outcome {
            rest = draw_title(&rest, &outcome)?;
        }
        for run in &self.runs {
            let (screen, below) = rest.split_vertically(height(run));
            let title =
                format!("{} {}", one_run::title(run, &self.with_conditions()), one_run::tally(run));
            over_time::draw(&draw_title(&screen, &title)?, run, scales, self.has_chosen_methods)?;
            rest = below;
        }
        caption.draw(&rest)
    }
}

fn page(svg: &mut String, height: u32) -> Result<Area<'_>> {
    let page = SVGBackend::with_string(svg, (PLOT_WIDTH, height)).into_drawing_area();
    page.fill(&WHITE)?;
    Ok(page)
}
