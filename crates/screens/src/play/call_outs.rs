//! Which waves are praised, and in what words.

use gridfall_ui::Lang;

/// The seconds for which what a script has said is left to be read.
const READING: f32 = 0.9;

#[derive(Debug, Default)]
pub(super) struct CallOuts {
    /// The highest rank that the move in play has reached.
    rank: u32,
    /// How much longer praise keeps quiet.
    quiet: f32,
}

impl CallOuts {
    pub(super) fn update(&mut self, seconds: f32, is_in_move: bool) {
        self.quiet -= seconds;
        if !is_in_move {
            self.rank = 0;
        }
    }

    pub(super) fn note_script_spoke(&mut self) {
        self.quiet = READING;
    }

    /// The word for a long cascade or a large wave, and how loudly to say it. Within a move, each
    /// is higher than the last.
    pub(super) fn praise<'a>(
        &mut self,
        lang: &'a Lang,
        combo: u32,
        cleared: u32,
    ) -> Option<(&'a str, f32)> {
        let rank = combo.max(cleared / 4).min(7);
        if rank <= self.rank || self.quiet > 0.0 {
            return None;
        }
        self.rank = rank;
        let word = lang.find(&format!("combo.{rank}"))?;
        Some((word, (rank as f32 - 2.0) / 5.0))
    }
}

#[cfg(test)]
mod tests {
    use gridfall_content::File;

    use super::*;

    #[test]
    fn praise_only_rises_within_a_move_and_lets_a_script_speak() {
        let words = b"combo = { 2 = 'two', 3 = 'three', 5 = 'five', 6 = 'six' }";
        let (lang, _) = Lang::load(&[File::from_bytes("en.toml", &words[..])]);
        let mut call_outs = CallOuts::default();
        let waves = [(1, 20), (2, 3), (3, 3), (4, 20), (5, 24)];
        let said = waves.map(|(combo, cleared)| Some(call_outs.praise(&lang, combo, cleared)?.0));
        assert_eq!(said, [Some("five"), None, None, None, Some("six")]);
        call_outs.update(0.1, false);
        assert_eq!(call_outs.praise(&lang, 2, 3), Some(("two", 0.0)));
        call_outs.note_script_spoke();
        assert_eq!(call_outs.praise(&lang, 3, 3), None);
        call_outs.update(1.0, true);
        assert_eq!(call_outs.praise(&lang, 3, 3), Some(("three", 0.2)));
    }
}
