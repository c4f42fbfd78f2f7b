use super::*;

numbered!(Claim { Resign, Win, Impasse, .. });
implements!(Claim: Auto + Clone + Copy + Debug + PartialEq + Eq + Display
    + FromStr<Err = ParseNameError> + for<'a> TryFrom<&'a str, Error = ParseNameError>);

implements!(Game: Auto + Clone + Debug);
methods! { Game:
    fn new(start: Position, rules: Rules) -> Game;
    fn rules(this: &Game) -> &Rules;
    fn start(this: &Game) -> &Position;
    fn position(this: &Game) -> &Position;
    fn moves(this: &Game) -> &[Move];
    fn occurrences(this: &Game) -> Vec<usize>;
    fn verdict(this: &Game) -> Option<Verdict>;
    fn standing(this: &Game) -> Option<Verdict>;
    fn perpetual_checker(this: &Game) -> Option<Color>;
    fn play(this: &mut Game, mv: Move) -> Result<(), Foul>;
    fn claim(this: &mut Game, claim: Claim) -> Result<(), NoAgreedCount>;
    fn play_on(this: &mut Game);
}

implements!(NoAgreedCount: Auto + Clone + Copy + Debug + PartialEq + Eq + Error + Display);

fields!(Declaration { king_entered: bool, in_check: bool, before_limit: bool, pieces: u32,
    points: u32, credit: u32, points_to_win: Option<u32>, points_to_draw: Option<u32>, .. });
const _: u32 = Declaration::PIECES_NEEDED;
implements!(Declaration: Auto + Clone + Copy + Debug + PartialEq + Eq);
methods! { Declaration:
    fn outcome(this: &Declaration) -> Option<Outcome>;
}

numbered!(AgreedCount { Points24, Points27, .. });
implements!(AgreedCount: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize
    + DeserializeOwned);

numbered!(EnteringKing { None, Declare24, Declare27, Try, .. });
implements!(EnteringKing: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize
    + DeserializeOwned);

numbered!(Preset { Csa, Jsa, Amateur27, Auto27, Try, .. });
const _: &[Preset] = Preset::ALL;
implements!(Preset: Auto + Clone + Copy + Debug + Default + PartialEq + Eq + Display
    + FromStr<Err = ParseNameError> + for<'a> TryFrom<&'a str, Error = ParseNameError>
    + VariantArray + VariantNames);
methods! { Preset:
    fn rules(this: Preset) -> Rules;
}

fields!(Rules { entering_king: EnteringKing, handicap_credit: bool,
    agreed_count: Option<AgreedCount>, tie: Tie, automatic_win: bool, move_limit: Option<u32>,
    checks_extend_limit: bool, .. });
implements!(Rules: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize
    + DeserializeOwned + Default);
methods! { Rules:
    fn declaration(this: &Rules, position: &Position, color: Color) -> Declaration;
    fn total_points(this: &Rules, position: &Position, color: Color) -> u32;
    fn agreed_outcome(this: &Rules, position: &Position) -> Option<Outcome>;
    fn plies_left(this: &Rules, position: &Position) -> Option<u32>;
}

numbered!(Tie { White, Draw, .. });
implements!(Tie: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize
    + DeserializeOwned);

variants!(Outcome { Win(Color), Draw, Ongoing });
implements!(Outcome: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash);
methods! { Outcome:
    fn name(this: Outcome) -> &'static str;
}

variants!(Reason { Checkmate, NoLegalMoves, Resignation, Sennichite, PerpetualCheck, Declaration,
    FailedDeclaration, Impasse, Try, MoveLimit, IllegalMove(Foul), TimeLoss, EngineFailure,
    Adjudication, Aborted, .. });
implements!(Reason: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Serialize
    + DeserializeOwned);
implements!(&'static str: From<Reason>);
implements!(&'static str: for<'a> From<&'a Reason>);
methods! { Reason:
    fn name(this: Reason) -> &'static str;
}

fields!(Verdict { outcome: Outcome, reason: Reason, ply: usize, .. });
implements!(Verdict: Auto + Clone + Copy + Debug + PartialEq + Eq);
