//! Every number that shapes the search, as `name = value, range, step`.
//!
//! Each is a constant, except under the `tune` feature, where it is a USI option. The step is how
//! far SPSA should perturb it. Margins are in the search's unit, with a pawn as 90, and depths in plies.

use super::tunable::tunables;

tunables! {
    // Aspiration windows.
    aspiration_min_depth = 4, 2..=8, 1;
    aspiration_delta = 24, 8..=100, 4;
    /// The window widens by the score's size over this.
    aspiration_score_divisor = 24, 8..=100, 4;
    /// In 64ths, after each failure.
    aspiration_growth = 32, 8..=96, 6;
    /// The most plies that fail-highs take off the root.
    aspiration_max_reduction = 3, 0..=6, 1;

    // Hindsight: a node's depth, once the static eval shows how good the move before it was.
    hindsight_extension_min_reduction = 3, 1..=6, 1;
    hindsight_reduction_margin = 180, 0..=500, 25;

    // Razoring.
    razor_max_depth = 4, 1..=8, 1;
    razor_base = 500, 100..=1200, 50;
    razor_per_depth_squared = 300, 50..=700, 30;

    // Reverse futility pruning.
    rfp_max_depth = 10, 4..=16, 1;
    rfp_per_depth = 85, 30..=250, 9;
    rfp_improving = 63, 0..=250, 12;

    // Null move pruning.
    nmp_min_depth = 3, 1..=6, 1;
    nmp_base_reduction = 4, 2..=8, 1;
    nmp_depth_divisor = 3, 2..=8, 1;
    nmp_eval_divisor = 250, 80..=600, 25;
    nmp_max_eval_reduction = 3, 0..=6, 1;

    // ProbCut.
    probcut_margin = 240, 80..=600, 22;
    probcut_reduction = 4, 3..=6, 1;

    // Internal iterative reduction.
    iir_min_depth = 5, 2..=9, 1;

    // Singular extension.
    singular_min_depth = 6, 4..=10, 1;
    singular_tt_depth_margin = 3, 1..=5, 1;
    /// In 16ths.
    singular_margin_per_depth = 32, 8..=96, 4;
    double_extension_margin = 30, 0..=150, 6;
    negative_extension = 2, 0..=3, 1;

    // Late move pruning, which starts at move (base + scale × depth²) / 16, or half that.
    lmp_base = 48, 16..=160, 8;
    lmp_scale = 16, 6..=48, 2;

    // Futility pruning.
    futility_base = 120, 0..=400, 18;
    futility_per_depth = 130, 40..=350, 14;
    futility_max_depth = 7, 3..=12, 1;
    /// Up to this depth, a node that is far behind generates no quiet moves but direct checks.
    node_futility_max_depth = 6, 2..=10, 1;
    capture_futility_margin = 120, 0..=500, 22;

    // SEE pruning and history pruning.
    see_quiet_per_depth_squared = 30, 5..=90, 4;
    see_noisy_per_depth = 190, 50..=450, 18;
    see_noisy_history_divisor = 64, 16..=160, 8;
    history_pruning_per_depth = 4000, 1000..=10000, 400;
    /// This much history is worth a ply to the pruning of quiet moves.
    pruning_history_divisor = 6000, 2000..=14000, 500;
    /// Up to this depth, a quiet move that hangs a piece is searched only if all else loses.
    safe_quiets_max_depth = 3, 0..=6, 1;
    /// From this depth on, moves that decline a free promotion are searched too.
    declined_promotion_min_depth = 7, 4..=16, 1;

    // Late move reductions, in 1024ths of a ply.
    lmr_base = 512, -512..=2048, 100;
    /// In 64ths, on the product of the logarithms of depth and move number.
    lmr_scale = 56, 24..=128, 5;
    /// In 64ths of the reduction so far.
    lmr_not_improving = 16, 0..=48, 3;
    lmr_cut_node = 1536, 0..=3584, 170;
    lmr_tt_capture = 768, 0..=2048, 120;
    lmr_many_cutoffs = 768, 0..=2048, 120;
    lmr_declined_promotion = 1024, 0..=3072, 200;
    lmr_pv = 512, -512..=2048, 120;
    lmr_tt_pv = 1024, 0..=2560, 130;
    lmr_capture = 512, -512..=2048, 130;
    lmr_check = 512, -512..=2048, 130;
    lmr_drop_near_king = 512, -512..=2048, 130;
    /// In 1000ths of the move's history score.
    lmr_history = 100, 20..=250, 12;
    /// A reduced move that beats the best so far by this much is searched again one ply deeper.
    lmr_deeper_margin = 70, 0..=200, 10;
    lmr_shallower_margin = 10, 0..=60, 4;

    // Quiescence search.
    qsearch_futility_margin = 280, 50..=700, 30;
    qsearch_see_threshold = -80, -300..=0, 20;
    /// Past this many captures, only checks and recaptures are searched.
    qsearch_max_captures = 2, 1..=6, 1;

    // History updates.
    history_bonus_per_depth = 260, 80..=600, 28;
    history_bonus_offset = 120, 0..=250, 20;
    history_bonus_max = 2400, 1000..=4500, 200;
    /// In 64ths of the bonus, for a quiet TT move that cuts off.
    history_tt_cutoff_share = 32, 0..=96, 6;
    /// In 64ths of the bonus, for a first move that nothing answered.
    history_first_move_share = 16, 0..=64, 5;
    eval_history_scale = 6, 0..=16, 1;
    eval_history_offset = 400, 0..=1000, 60;
    eval_history_min = -1000, -2500..=0, 120;
    eval_history_max = 1400, 0..=3000, 150;

    // Move ordering.
    capture_gain_weight = 16, 4..=24, 2;
    /// A capture is good if it loses less than its ordering score over this.
    good_capture_divisor = 160, 40..=400, 20;
    safe_check_bonus = 10000, 0..=25000, 1300;

    // Correction history.
    correction_divisor = 160, 60..=400, 16;
    /// In 16ths, on the error times the depth.
    correction_rate = 24, 4..=64, 3;
    correction_max_bonus = 4096, 1024..=8192, 400;

    // The transposition table's replacement scheme.
    tt_keep_deeper_by = 4, 1..=8, 1;
    tt_age_weight = 4, 1..=12, 1;

    // Piece values, for SEE and futility.
    pawn_value = 90, 60..=130, 5;
    lance_value = 280, 150..=450, 15;
    knight_value = 330, 200..=520, 16;
    silver_value = 480, 350..=680, 18;
    gold_value = 550, 400..=800, 20;
    bishop_value = 740, 550..=1050, 25;
    rook_value = 880, 650..=1250, 30;
    promoted_minor_value = 520, 400..=750, 20;
    promoted_silver_value = 540, 400..=750, 20;
    horse_value = 1000, 750..=1350, 30;
    dragon_value = 1220, 950..=1600, 35;

    // The bonus for an entered king's progress.
    entering_per_piece = 40, 0..=120, 6;
    entering_per_point = 30, 0..=90, 5;
    /// Points count from this far short of a win; with fewer, a declaration is no plan.
    entering_point_range = 18, 8..=28, 2;
    try_per_step = 60, 0..=200, 10;

    // A draw at the move limit leans toward the side that is ahead.
    limit_lean_divisor = 32, 8..=128, 6;
    limit_lean_max = 150, 0..=400, 20;

    // Time management. Factors are in 1000ths.
    time_opening_moves_left = 50, 20..=90, 4;
    time_min_moves_left = 16, 8..=40, 2;
    time_sudden_death_moves_left = 40, 30..=70, 2;
    /// The last iteration overruns the soft limit by about half.
    time_soft_share = 667, 300..=1300, 50;
    time_hard_share = 4000, 2000..=7000, 250;
    time_stability_base = 1300, 900..=2000, 60;
    time_stability_per_iteration = 60, 0..=100, 6;
    time_falling_eval_divisor = 400, 150..=1000, 40;
    time_effort_base = 1900, 1500..=2600, 60;
    time_effort_scale = 1300, 500..=1450, 60;
    /// Earlier iterations are too small to show which root move takes the effort.
    time_effort_min_depth = 5, 1..=10, 1;
}
