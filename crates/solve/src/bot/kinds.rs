//! The bots that there are.

use std::fmt;

use gridfall_core::Game;

use super::{Skill, only_rearranges};

/// Declares [`Bot`], with a hidden variant for each skill of the player bot. One variant that
/// held the skill would break the programs that write `bot as u8`.
macro_rules! bots {
    ($($player:ident)*) => {
        /// A way of choosing moves. Beside these three there is the [player](Self::player) bot.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Bot {
            /// Any legal move, each as likely as the next.
            Random,
            /// The move that does most for the goals, or else for the score, in one imagined future.
            Greedy,
            /// Looks two moves ahead in several imagined futures. Where nothing is left to chance,
            /// it plans the whole game with a solver.
            Search,
            $(#[doc(hidden)] $player,)*
        }

        const PLAYERS: [Bot; Skill::COUNT] = [$(Bot::$player),*];
    };
}

bots! {
    P0 P1 P2 P3 P4 P5 P6 P7 P8 P9 P10 P11 P12 P13 P14 P15 P16
    P17 P18 P19 P20 P21 P22 P23 P24 P25 P26 P27 P28 P29 P30 P31 P32 P33
    P34 P35 P36 P37 P38 P39 P40 P41 P42 P43 P44 P45 P46 P47 P48 P49 P50
    P51 P52 P53 P54 P55 P56 P57 P58 P59 P60 P61 P62 P63 P64 P65 P66 P67
    P68 P69 P70 P71 P72 P73 P74 P75 P76 P77 P78 P79 P80 P81 P82 P83 P84
    P85 P86 P87 P88 P89 P90 P91 P92 P93 P94 P95 P96 P97 P98 P99 P100
}

impl Bot {
    /// Every bot that has no skill to set, weakest first.
    pub const ALL: [Self; 3] = [Self::Random, Self::Greedy, Self::Search];

    /// The bot that errs as a person might: it overlooks moves, and favours the obvious. At skill
    /// 0 it is little better than [`Random`](Self::Random), and at 1 nearly as good as
    /// [`Search`](Self::Search).
    ///
    /// It is a model, with no people's data behind it.
    pub const fn player(skill: Skill) -> Self {
        PLAYERS[skill.index()]
    }

    /// Its skill, if it is the [player](Self::player) bot.
    pub fn skill(self) -> Option<Skill> {
        Skill::at((self as usize).checked_sub(PLAYERS[0] as usize)?)
    }

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search => "search",
            _ => "player",
        }
    }

    /// The quickest bot whose win rate says something about `game`'s level: greedy, except
    /// in a puzzle of rearranging, which one move of foresight does not solve.
    pub fn suited_to(game: &Game) -> Self {
        if only_rearranges(game) {
            Self::Search
        } else {
            Self::Greedy
        }
    }
}

/// `greedy bot`, or `player bot at skill 0.5`.
impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} bot", self.name())?;
        (self.skill()).map_or(Ok(()), |skill| write!(f, " at skill {skill}"))
    }
}
