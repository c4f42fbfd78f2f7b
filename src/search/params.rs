//! Every number that shapes the search, as `name = value, range, step`.
//!
//! Each is a constant, except under the `tune` feature, where it is a USI option. The step is how
//! far SPSA should perturb it. Margins are in the search's unit, with a pawn as 90, and depths in plies.

use super::tunable::tunables;

tunables! {
    /// The search's unit: a network is scaled until its values are of this size on average.
    mean_eval = 612, 300..=1000, 70;

    // Aspiration windows.
    aspiration_min_depth = 4, 2..=8, 1;
    aspiration_delta = 38, 8..=100, 10;
    /// Each kind of helper thread has a window so much wider than the last, so that their trees differ.
    aspiration_per_helper = 8, 0..=30, 4;
    /// The window widens by the score's size over this.
    aspiration_score_divisor = 24, 8..=100, 4;
    /// In 64ths, after each failure.
    aspiration_growth = 32, 8..=96, 6;
    /// The most plies that fail-highs take off the root.
    aspiration_max_reduction = 3, 0..=6, 1;

    // Hindsight: a node's depth, once the static eval shows how good the move before it was.
    hindsight_extension_min_reduction = 3, 1..=6, 1;
    hindsight_reduction_margin = 158, 0..=500, 62;

    // Volatility: a base, and so much for each attacked square beside a king, and for each piece above a pawn.
    volatility_base = 65, 0..=200, 30;
    volatility_our_king = 11, 0..=80, 12;
    /// Besides, where only the king defends it.
    volatility_weak_square = 41, 0..=150, 25;
    volatility_their_king = 26, 0..=80, 16;
    volatility_our_hand = 16, 0..=80, 14;
    volatility_their_hand = 20, 0..=80, 14;
    volatility_hanging = 52, 0..=200, 35;
    volatility_max = 480, 200..=1200, 100;

    // Razoring.
    razor_max_depth = 4, 1..=8, 1;
    razor_base = 515, 100..=1200, 125;
    razor_per_depth_squared = 281, 50..=700, 75;

    // Reverse futility pruning.
    rfp_max_depth = 10, 4..=16, 1;
    rfp_base = -8, -100..=150, 30;
    rfp_per_depth = 22, -20..=250, 16;
    rfp_per_depth_squared = 2, 0..=16, 3;
    /// In 64ths of the static eval's correction.
    rfp_correction = 27, 0..=128, 24;
    /// In 64ths.
    rfp_volatility = 8, -20..=64, 10;
    rfp_volatility_per_depth = 10, 0..=40, 5;
    /// In 64ths: how much of the lead is returned.
    rfp_lead_share = 21, 0..=64, 14;
    /// A static eval this far above beta counts as improving.
    improving_lead = 34, 0..=600, 100;
    rfp_improving = 60, 0..=250, 30;

    // Null move pruning.
    nmp_min_depth = 3, 1..=6, 1;
    nmp_margin = 25, 0..=500, 80;
    nmp_margin_per_depth = 10, 0..=50, 8;
    /// In 64ths.
    nmp_volatility = 8, 0..=80, 16;
    nmp_base_reduction = 3, 2..=8, 1;
    nmp_depth_divisor = 3, 2..=8, 1;
    nmp_eval_divisor = 250, 80..=600, 25;
    nmp_max_eval_reduction = 3, 0..=6, 1;

    // ProbCut.
    probcut_margin = 160, 40..=600, 55;
    /// In 64ths.
    probcut_volatility = 32, 0..=128, 20;
    probcut_reduction = 4, 3..=6, 1;
    probcut_tt_margin = 412, 150..=1000, 130;
    /// How much shallower the TT's score may be.
    probcut_tt_depth = 3, 1..=6, 1;

    /// How far back the same board is looked for, with a superior or inferior hand.
    superiority_max_plies = 6, 2..=12, 2;

    // Fail-highs are moved toward beta by so many 64ths; in the main search, over the depth plus 1.
    fail_high_softening = 61, 0..=128, 32;
    stand_pat_softening = 14, 0..=60, 18;
    qsearch_softening = 14, 0..=60, 18;

    // Internal iterative reduction.
    iir_min_depth = 5, 2..=9, 1;

    // Singular extension.
    singular_min_depth = 6, 4..=10, 1;
    singular_tt_depth_margin = 3, 1..=5, 1;
    /// In 16ths.
    singular_margin_per_depth = 29, 8..=96, 10;
    double_extension_margin = 34, 0..=150, 15;
    /// A line that is so many plies longer than the root's depth gets single extensions only.
    multiple_extension_limit = 4, 1..=12, 2;
    triple_extension_margin = 130, 30..=400, 50;
    /// Too shallow for a singular search, a TT move is extended if it lifts a node this far behind.
    low_depth_singular_margin = 50, 0..=500, 80;
    negative_extension = 2, 0..=3, 1;

    // Late move pruning, which starts at move (base + scale × depth²) / 16, or a share of that.
    lmp_not_improving = 37, 16..=64, 9;
    lmp_base = 59, 16..=160, 20;
    lmp_scale = 24, 6..=48, 5;

    // Futility pruning: a node that is far behind generates no quiet moves but direct checks.
    futility_base = 70, 0..=400, 45;
    futility_per_depth = 140, 40..=350, 35;
    futility_max_depth = 6, 2..=10, 1;

    // The policy. A prior is in 16ths of log-odds, from zero for one chance in a hundred.
    /// In 64ths: how much of a prior is believed, less so much for each doubling of the depth.
    prior_weight = 50, 20..=90, 8;
    prior_weight_fading = 9, 0..=20, 3;
    prior_weight_min = 16, 0..=40, 6;
    /// The policy is asked for so much more than would reach alpha.
    needed_gain_base = 50, -100..=200, 50;
    needed_gain_per_depth = 6, -20..=60, 15;

    // The threshold, or bar. A quiet move below it is searched only if all else loses.
    bar_prior = 20, -64..=80, 14;
    bar_per_depth = 15, 0..=40, 5;
    bar_tt_pv = 20, 0..=64, 14;
    /// Up to this depth, a move that hangs a piece is below it too.
    safe_quiets_max_depth = 3, 0..=6, 1;
    /// From this depth on there is none, and moves that decline a free promotion are searched too.
    declined_promotion_min_depth = 7, 4..=16, 1;

    // A move's odds of beating alpha, in 1024ths of their natural logarithm.
    odds_quiet = -3440, -6000..=-1000, 400;
    odds_check = -3090, -6000..=-1000, 400;
    odds_capture = -3820, -6000..=-1000, 400;
    odds_capture_prior = 11, 0..=40, 8;
    /// In 1024ths of the history score.
    odds_quiet_history = 51, 0..=160, 20;
    odds_capture_history = 92, 0..=200, 30;
    /// In 16ths of how far the static eval is below alpha.
    odds_quiet_deficit = 92, 0..=200, 25;
    odds_check_deficit = 23, 0..=120, 16;
    odds_capture_deficit = 41, 0..=120, 20;
    odds_max_deficit = 800, 200..=1500, 150;
    /// For each 16th of a doubling of the move's number.
    odds_quiet_lateness = 32, 0..=80, 10;
    odds_check_lateness = 14, 0..=80, 10;
    odds_capture_lateness = 6, 0..=80, 10;
    odds_lateness_per_depth = 6, 0..=20, 3;
    odds_see_threshold = -50, -300..=0, 50;
    odds_quiet_bad_see = 450, 0..=2500, 350;
    odds_check_bad_see = 920, 0..=2500, 350;
    odds_not_all_node = 860, 0..=2000, 350;
    odds_failed_before = 610, 0..=2000, 350;
    /// A move with longer odds is pruned.
    least_odds = -2700, -5000..=-1000, 400;
    least_odds_per_doubling = 1380, 600..=2400, 200;
    least_odds_per_depth = 60, 20..=300, 40;
    least_odds_tt_pv = 400, 0..=2000, 400;

    // Late move reductions, in 1024ths of a ply.
    lmr_base = 450, -512..=2048, 250;
    /// In 64ths, on the product of the logarithms of depth and move number.
    lmr_scale = 56, 24..=128, 12;
    /// In 64ths of the reduction so far.
    lmr_not_improving = 17, 0..=48, 8;
    lmr_no_tt_move = 815, 0..=2048, 450;
    lmr_alpha_raised = 574, 0..=2048, 450;
    /// In 16ths of the static eval's correction.
    lmr_correction = 17, 0..=200, 45;
    /// In 16ths of how far the static eval is below alpha.
    lmr_behind = 22, -16..=64, 16;
    lmr_max_behind = 400, 100..=1000, 100;
    lmr_cut_node = 1779, 0..=3584, 425;
    lmr_tt_capture = 880, 0..=2048, 300;
    lmr_many_cutoffs = 874, 0..=2048, 300;
    lmr_declined_promotion = 1024, 0..=3072, 200;
    lmr_pv = 506, -512..=2048, 300;
    lmr_tt_pv = 1165, 0..=2560, 325;
    lmr_capture = 800, -512..=2048, 325;
    lmr_check = 608, -512..=2048, 325;
    lmr_drop_near_king = 473, -512..=2048, 325;
    /// In 1000ths of the move's history score.
    lmr_history = 48, 20..=250, 30;
    /// For each unit by which its prior is above the neutral one.
    lmr_prior = 18, 0..=80, 12;
    lmr_neutral_prior = 11, -32..=64, 12;
    /// A reduced move that beats the best so far by this much is searched again one ply deeper.
    lmr_deeper_margin = 83, 0..=200, 25;
    lmr_shallower_margin = 10, 0..=60, 4;

    // Quiescence search.
    qsearch_futility_margin = 315, 50..=700, 75;
    qsearch_see_threshold = -89, -300..=0, 50;
    qsearch_least_prior = 6, -100..=60, 24;
    /// Past this many captures, only checks and recaptures are searched.
    qsearch_max_captures = 2, 1..=6, 1;

    // History updates.
    history_bonus_per_depth = 319, 80..=600, 70;
    history_bonus_offset = 120, 0..=250, 20;
    history_bonus_max = 2400, 1000..=4500, 200;
    history_malus_per_depth = 414, 80..=900, 110;
    history_malus_offset = 120, 0..=300, 60;
    history_malus_max = 2400, 800..=4500, 600;
    /// In 64ths, from each failed move to the next.
    history_malus_decay = 63, 40..=64, 5;
    // These are in 64ths of the bonus or malus.
    capture_bonus_share = 55, 16..=160, 24;
    capture_malus_share = 69, 16..=160, 24;
    history_refuted_share = 23, 0..=96, 20;
    history_research_share = 32, 0..=128, 24;
    history_later_move_share = 58, 0..=128, 24;
    history_surprise_share = 18, 0..=128, 24;
    history_surprise_margin = 120, 0..=400, 50;
    // How fast each history learns, in 32nds.
    butterfly_rate = 32, 8..=64, 11;
    threat_rate = 31, 4..=64, 10;
    eval_threat_rate = 9, 0..=64, 14;
    /// In 64ths of the bonus, for a quiet TT move that cuts off.
    history_tt_cutoff_share = 24, 0..=96, 15;
    /// In 64ths of the bonus, for a first move that nothing answered.
    history_first_move_share = 28, 0..=64, 12;
    eval_history_scale = 7, 0..=16, 1;
    eval_history_offset = 325, 0..=1000, 150;
    eval_history_min = -1000, -2500..=0, 120;
    eval_history_max = 1400, 0..=3000, 150;

    // Move ordering. The weights of the histories are in 32nds.
    butterfly_weight = 14, 0..=48, 10;
    threat_weight = 21, 0..=48, 10;
    class_weight = 23, 0..=48, 10;
    continuation_1_weight = 44, 8..=64, 10;
    continuation_2_weight = 22, 0..=48, 10;
    continuation_4_weight = 13, 0..=40, 10;
    pawn_history_weight = 10, 0..=40, 10;
    low_ply_weight = 12, 0..=40, 10;
    /// How much history a unit of prior is worth, for each 64th that is believed.
    prior_order_weight = 15, 0..=40, 5;
    capture_prior_weight = 600, 0..=2000, 250;
    capture_gain_weight = 19, 4..=24, 5;
    /// A capture is good if it loses less than its ordering score over this.
    good_capture_divisor = 118, 40..=400, 50;
    /// It may lose so much more for each unit of prior above this one.
    good_capture_prior_weight = 16, 0..=60, 8;
    good_capture_prior = 28, -48..=80, 20;

    // Correction history.
    // The weights of its tables are in 8192nds.
    castle_correction = 40, 0..=140, 22;
    major_correction = 51, 0..=140, 22;
    hand_correction = 42, 0..=140, 22;
    pawn_correction = 24, 0..=140, 22;
    continuation_correction = 32, 0..=140, 22;
    /// In 16ths, on the error times the depth.
    correction_rate = 29, 4..=64, 8;
    correction_max_bonus = 4096, 1024..=8192, 400;

    // The transposition table.
    /// From this depth on, a TT score must be a ply deeper to cut off by failing high.
    tt_fail_high_deeper_from = 8, 1..=20, 4;
    tt_pv_inheritance_min_depth = 3, 1..=12, 2;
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
    time_opening_moves_left = 56, 20..=90, 4;
    time_min_moves_left = 10, 5..=40, 2;
    time_sudden_death_moves_left = 45, 30..=70, 2;
    /// The last iteration overruns the soft limit by about a quarter.
    time_soft_share = 750, 300..=1300, 50;
    time_hard_share = 4000, 2000..=7000, 250;
    time_stability_base = 1300, 900..=2000, 60;
    time_stability_per_iteration = 60, 0..=100, 6;
    time_falling_eval_divisor = 400, 150..=1000, 40;
    time_effort_base = 1900, 1500..=2600, 60;
    time_effort_scale = 1300, 500..=1450, 60;
    /// Earlier iterations are too small to show which root move takes the effort.
    time_effort_min_depth = 5, 1..=10, 1;
}
