//! The panel that says what the next wave holds, and when the next enemy comes.

use macroquad::prelude::*;
use wavesmith::{Director, Forecast, Lookahead, Spots};

use crate::hud::SMALL;

#[derive(Default)]
pub struct Panel {
    lookahead: Lookahead,
}

impl Panel {
    pub fn draw(&mut self, director: &Director) {
        let lines = self.lines(director);
        if !lines.is_empty() {
            draw_rectangle(
                8.0,
                8.0,
                190.0,
                (lines.len() as f32 + 0.6) * SMALL,
                BLACK.with_alpha(0.5),
            );
        }
        for (row, line) in lines.iter().enumerate() {
            draw_text(
                line,
                16.0,
                8.0 + (row + 1) as f32 * SMALL,
                SMALL,
                if line.starts_with(' ') {
                    LIGHTGRAY
                } else {
                    WHITE
                },
            );
        }
    }

    pub fn lines(&mut self, director: &Director) -> Vec<String> {
        let (level, mut lines) = (director.level(), Vec::new());
        if let Some(wave) = director.next_wave() {
            let total = count(director.forecast_total(wave.segment, wave.round));
            lines.push(format!("Wave {} brings {total}", wave.number));
            let kinds = director.forecast(wave.segment, wave.round);
            lines.extend(
                kinds.map(|(kind, it)| format!("  {} {}", count(it), level.kind_name(kind))),
            );
        }
        if let Some(ticks) = self.lookahead.ticks_to_next_spawn(director, &Spots::EMPTY) {
            lines.push(format!(
                "Next spawn in {:.1}s",
                ticks as f32 / level.tick_rate() as f32
            ));
        }
        lines
    }
}

fn count(Forecast { fewest, most, .. }: Forecast) -> String {
    match (fewest, most) {
        (_, Some(most)) if most == fewest => most.to_string(),
        (0, Some(most)) => format!("up to {most}"),
        (_, Some(most)) => format!("{fewest} to {most}"),
        (0, None) => "some".to_owned(),
        (_, None) => format!("{fewest} or more"),
    }
}
