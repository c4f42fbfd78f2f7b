//! Thread voting: whose result to give, when threads end on different moves.

use std::cmp::Reverse;

use super::{Report, Score, params};

/// The index of the report to give. Among equals it is the first, which is the main thread's.
pub(super) fn winner(reports: &[Report]) -> usize {
    let score = |report: &Report| report.lines.first().map(|line| line.score);
    // A helper may have been stopped before it had any move.
    let voters = || (0..).zip(reports).filter_map(|(index, it)| Some((index, it, score(it)?)));
    let least = voters().map(|(_, _, score)| score).min().unwrap_or_default();
    let votes = |report: &Report| {
        let alike = voters().filter(|(_, other, _)| other.choice() == report.choice());
        alike
            .map(|(_, other, score)| (score - least + params::vote_base()) * other.depth as i32)
            .sum::<i32>()
    };
    let merit = |&(index, report, score): &(usize, &Report, Score)| {
        // A proof outranks every estimate.
        let proof = score.is_decisive().then_some(score);
        (proof, votes(report), report.depth, Reverse(index))
    };
    voters().max_by_key(merit).map_or(0, |(index, ..)| index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Bound, Line};

    fn report(mv: &str, depth: u32, score: Score) -> Report {
        let moves = vec![mv.parse().unwrap()];
        let lines = vec![Line { score, bound: Bound::Exact, moves, declares: false }];
        Report { depth, lines, ..Report::default() }
    }

    #[test]
    fn two_threads_that_agree_outvote_one_and_the_deeper_speaks() {
        let reports = [
            report("7g7f", 12, Score(35)),
            report("2g2f", 11, Score(30)),
            report("2g2f", 12, Score(30)),
        ];
        assert_eq!(winner(&reports), 2);
    }

    #[test]
    fn the_quickest_win_outranks_any_number_of_estimates() {
        let mut reports = vec![report("7g7f", 20, Score(2000)); 5];
        reports.extend([9, 5, 7].map(|plies| report("2g2f", 8, Score::win_at(plies))));
        assert_eq!(winner(&reports), 6);
    }

    #[test]
    fn a_helper_with_no_move_has_no_vote() {
        assert_eq!(winner(&[report("7g7f", 1, Score(-500)), Report::default()]), 0);
    }
}
