//! Gives each frame its class. A frame has only one, so the order of the passes matters, and each
//! says why it stands where it does.

use std::borrow::Cow;

use super::{
    AnalysisOptions, ClassifiedFrames, LongFrames, Stepping,
    clock_tick::{self, Tick},
    coarse_sleep,
    frame_rates::{self, FrameRates},
    frozen_screen::{self, Freezes},
    logged_thing, long_frames,
    missed_refreshes::{self, Misses},
    refresh::{self, EvenRate, OffRefresh},
};
use crate::{
    frames::{DisplayTimes, SPIKE_MARGIN_MS, Trace},
    walk::steps_s,
};

/// The classified frames, and what each pass found on the way.
pub struct Classification<'a> {
    pub classified: ClassifiedFrames<'a>,
    pub capped_off_refresh: Option<OffRefresh>,
    pub has_a_coarse_sleep: bool,
    pub tick: Option<Tick>,
    pub misses: Option<Misses>,
    pub freezes: Freezes,
    pub gated_frames: Option<LongFrames>,
    pub rates: FrameRates,
    pub even_rate: Option<EvenRate>,
    /// The log's own steps, or those of the method that the game uses.
    pub steps_s: Cow<'a, [f64]>,
}

impl<'a> Classification<'a> {
    pub fn of(trace: &'a Trace, options: &AnalysisOptions) -> Self {
        // Under a cap that fits no refresh, the screen's waits would make even frames look long.
        let capped_off_refresh = refresh::capped_off_refresh(trace);
        let by_refreshes = trace.is_on_refreshes() && capped_off_refresh.is_none();
        let mut classified = ClassifiedFrames::of(trace, by_refreshes);

        // 1. A coarse sleep comes first, since it also looks like a coarse clock and like spikes.
        let has_a_coarse_sleep =
            !options.has_vsync && coarse_sleep::classify(&mut classified, trace.is_simulated());
        let tick = clock_tick::tick_of(&classified).filter(|_| !has_a_coarse_sleep);

        // 2. Spikes and stalls. A frame that is one tick of a coarse clock longer is neither.
        let certain_tick = tick.filter(|tick| tick.is_certain && !trace.is_on_refreshes());
        let margin_ms = SPIKE_MARGIN_MS.max(certain_tick.map_or(0.0, |tick| 1.5 * tick.ms));
        long_frames::classify(&mut classified, margin_ms);

        // 3. Missed refreshes, which take over those spikes that are whole refreshes.
        let misses = match capped_off_refresh.is_none() && !has_a_coarse_sleep {
            true => missed_refreshes::classify(trace, options, &mut classified, tick),
            false => None,
        };

        // 4. The short frames that follow a long one. Every long frame is known by now.
        if certain_tick.is_none() {
            long_frames::classify_catching_up(&mut classified);
        }

        // 5. Freezes of the screen that none of those long frames explains.
        let freezes = match trace.display_times {
            DisplayTimes::Logged => frozen_screen::classify(&mut classified),
            _ => Freezes::default(),
        };
        let gated_frames =
            options.is_gated.then(|| LongFrames::of(&classified, margin_ms)).flatten();

        // 6. Changes of rate, among the frames that are still ordinary.
        let rates = frame_rates::classify(&mut classified);
        let even_rate = EvenRate::of(&classified, &rates.usual_frames);

        // 7. Pauses come last, since a paused game still has its frame rate.
        let steps_s = match Stepping::of(trace, options) {
            Stepping::OwnSteps => {
                let own_steps_s = trace.own_steps_s.as_deref().unwrap_or_default();
                logged_thing::classify_pauses(&mut classified, own_steps_s);
                Cow::Borrowed(own_steps_s)
            }
            Stepping::Method(method) => {
                steps_s(method, options.rules.options, &classified.times_ms).collect()
            }
        };

        Self {
            classified,
            capped_off_refresh,
            has_a_coarse_sleep,
            tick,
            misses,
            freezes,
            gated_frames,
            rates,
            even_rate,
            steps_s,
        }
    }
}
