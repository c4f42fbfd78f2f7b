//! A match in words: its state and its result.

use std::fmt;

use super::standings::Usage;
use super::{GameConfig, Standings};
use crate::report::EndReason;
use crate::rules::Reason;
use crate::statistics::{Elo, Interval, SprtDecision, SprtStatus, Tally};

/// It displays as the closing summary.
pub(super) struct Summary<'a> {
    pub(super) config: &'a GameConfig,
    pub(super) standings: &'a Standings,
}

impl Standings {
    /// The state of the match on one line.
    pub(super) fn headline(&self) -> String {
        let Tally { wins, draws, losses } = self.score;
        let elo = self.pairs.elo().map(|elo| format!(", Elo {}", describe_elo(elo)));
        let llr = self.sprt_status().map(|status| format!(", LLR {:.2}", status.llr));
        format!("+{wins} ={draws} -{losses}{}{}", elo.unwrap_or_default(), llr.unwrap_or_default())
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([first, second], games) = (self.config.names(), self.standings.games());
        writeln!(f, "{first} against {second}, games played: {games}")?;
        if games > 0 {
            self.write_score(f)?;
            self.write_reasons(f)?;
            self.write_usages(f)?;
        }
        Ok(())
    }
}

impl Summary<'_> {
    fn write_score(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let standings = self.standings;
        let (Tally { wins, draws, losses }, [black, white]) =
            (standings.score, standings.color_wins);
        let percent = standings.score.percent();
        writeln!(f, "Score    {percent:.1}%: wins {wins}, draws {draws}, losses {losses}")?;
        writeln!(f, "Colours  Black won {black}, White won {white}")?;
        if let Some(elo) = standings.pairs.elo() {
            writeln!(f, "Pairs    {:?} with 0, 0.5, 1, 1.5 and 2 points", standings.pairs.0)?;
            writeln!(f, "Elo      {} at 95% confidence", describe_elo(elo))?;
        }
        if let Some(status) = standings.sprt_status() {
            writeln!(f, "SPRT     {}", describe_sprt(status, standings.sprt_pairs.pairs()))?;
        }
        if standings.replays > 0 {
            writeln!(f, "Replays  {} more had no result", standings.replays)?;
        }
        if standings.repeats() > 0 {
            let warning = "repeated an earlier one move for move, and told nothing new";
            writeln!(f, "Repeats  {} of the games {warning}", standings.repeats())?;
        }
        Ok(())
    }

    fn write_reasons(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "\n{:34}{:>7}{:>7}{:>7}", "Ending", "Wins", "Draws", "Losses")?;
        for EndReason { reason, tally: Tally { wins, draws, losses } } in &self.standings.reasons {
            let name = match reason {
                Reason::IllegalMove(foul) => format!("{} ({})", reason.name(), foul.name()),
                _ => reason.name().to_owned(),
            };
            writeln!(f, "{name:34}{wins:7}{draws:7}{losses:7}")?;
        }
        writeln!(f)
    }

    fn write_usages(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut usages = self.config.names().into_iter().zip(self.standings.usages);
        usages.try_for_each(|(name, usage)| writeln!(f, "{name} used {usage}"))
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (answers, seconds) = (self.answers.max(1), self.time.as_secs_f64());
        let (mean, longest) = (seconds * 1000.0 / answers as f64, self.longest.as_millis());
        write!(f, "{seconds:.1} s: {mean:.1} ms a move, {longest} ms at most")?;
        if self.nodes > 0 {
            write!(f, ", {} nodes a move", self.nodes / answers)?;
        }
        Ok(())
    }
}

fn describe_elo(Elo { estimate, interval: Interval { low, high } }: Elo) -> String {
    match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{estimate:+.1} ({low:+.1} to {high:+.1})"),
        (true, false) => format!("above {low:+.1}"),
        (false, _) => format!("below {high:+.1}"),
    }
}

fn describe_sprt(
    SprtStatus { hypotheses, llr, bounds, decision }: SprtStatus,
    pairs: u32,
) -> String {
    let (elo0, elo1) = (hypotheses.low, hypotheses.high);
    let verdict = match decision {
        Some(SprtDecision::H0) => format!("H0 accepted ({elo0} Elo rather than {elo1})"),
        Some(SprtDecision::H1) => format!("H1 accepted ({elo1} Elo rather than {elo0})"),
        None => format!("undecided between {elo0} and {elo1} Elo"),
    };
    format!("{verdict}: LLR {llr:.2} ({:.2} to {:.2}) at pair {pairs}", bounds.low, bounds.high)
}
