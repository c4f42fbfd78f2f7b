use super::*;

variants!(ResourceError { Memory { wanted: usize, free: usize }, Allocation(io::Error),
    Threads(String), .. });
implements!(ResourceError: Send + Sync + Unpin + Debug + Error + Display + From<io::Error>);

fields!(Clock { main: Option<Duration>, byoyomi: Duration, increment: Duration,
    moves_to_go: Option<u32>, move_time: Option<Duration>, delay: Duration, .. });
implements!(Clock: Auto + Clone + Copy + Debug + Default + PartialEq + Eq);

variants!(Choice { Move(Move), Declare, Resign });
implements!(Choice: Auto + Clone + Copy + Debug + PartialEq + Eq);

fields!(Line { bound: Bound, moves: Vec<Move>, declares: bool, .. });
implements!(Line: Auto + Clone + Debug);
methods! { Line:
    fn value(this: &Line) -> ScoreValue;
}

fields!(Report { depth: u32, selective_depth: u32, nodes: u64, elapsed: Duration, hashfull: u32,
    lines: Vec<Line>, .. });
implements!(Report: Auto + Clone + Debug + Default);
methods! { Report:
    fn choice(this: &Report) -> Choice;
}

implements!(Control: Auto + Debug + Default);
methods! { Control:
    fn stop(this: &Control);
    fn start_clock(this: &Control, clock: Clock);
}

fields!(Request { depth: Option<u32>, nodes: Option<u64>, multi_pv: usize, root_moves: Vec<Move>,
    draw_value: i32, .. });
implements!(Request: Auto + Clone + Debug + Default);
methods! { Request:
    fn to_depth(depth: u32) -> Request;
}

numbered!(Bound { Exact, Lower, Upper });
implements!(Bound: Auto + Clone + Copy + Debug + PartialEq + Eq);

variants!(ScoreValue { Centipawns(i32), MateIn(u32), MatedIn(u32) });
implements!(ScoreValue: Auto + Clone + Copy + Debug + PartialEq + Eq);

implements!(Searcher: Send + Sync + Unpin + Debug);
methods! { Searcher:
    fn new(evaluator: Evaluator, threads: usize, hash_mb: usize) -> Result<Searcher, ResourceError>;
    fn set_evaluator(this: &mut Searcher, evaluator: Evaluator);
    fn set_hash(this: &mut Searcher, megabytes: usize) -> Result<(), ResourceError>;
    fn warm_up(this: &mut Searcher);
    fn set_threads(this: &mut Searcher, threads: usize) -> Result<(), ResourceError>;
    fn new_game(this: &mut Searcher);
    fn search(this: &mut Searcher, game: &Game, request: &Request, control: &Control,
        on_report: &mut dyn FnMut(&Report)) -> Report;
}
