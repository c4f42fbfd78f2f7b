use super::*;

numbered!(Color { Black, White });
const _: [Color; 2] = Color::ALL;
implements!(Color: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Display
    + Not<Output = Color>);
implements!([u8; 2]: Index<Color, Output = u8>);
implements!([u8; 2]: IndexMut<Color>);

implements!(Hand: Auto + Clone + Copy + Default + PartialEq + Eq + Hash + Debug);
methods! { Hand:
    fn count(this: &Hand, kind: Kind) -> u32;
    fn has(this: &Hand, kind: Kind) -> bool;
    fn is_empty(this: &Hand) -> bool;
    fn iter(this: Hand) -> impl Iterator<Item = (Kind, u32)>;
    fn add(this: &mut Hand, kind: Kind, count: u32);
}

numbered!(Handicap { Lance, RightLance, Bishop, Rook, RookLance, TwoPieces, FourPieces, SixPieces,
    EightPieces, TenPieces, .. });
const _: &[Handicap] = Handicap::ALL;
implements!(Handicap: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Display
    + FromStr<Err = ParseNameError> + for<'a> TryFrom<&'a str, Error = ParseNameError>
    + VariantArray);
methods! { Handicap:
    fn position(this: Handicap) -> Position;
}

numbered!(Foul { Nifu, Uchifuzume, DeadPiece, KingLeftInCheck, BadPromotion, ImpossibleMove,
    OutOfTurn, .. });
implements!(Foul: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Error + Display
    + FromStr<Err = ParseNameError> + for<'a> TryFrom<&'a str, Error = ParseNameError> + Serialize
    + DeserializeOwned);
implements!(&'static str: From<Foul>);
implements!(&'static str: for<'a> From<&'a Foul>);
methods! { Foul:
    fn name(this: Foul) -> &'static str;
}

implements!(Move: Auto + Clone + Copy + PartialEq + Eq + Hash + FromStr<Err = ParseMoveError>
    + Display + Debug);
methods! { Move:
    fn new(from: Square, to: Square, promotes: bool) -> Move;
    fn drop(kind: Kind, to: Square) -> Move;
    fn origin(this: Move) -> Origin;
    fn to(this: Move) -> Square;
    fn promotes(this: Move) -> bool;
}

variants!(Origin { Board(Square), Hand(Kind) });
implements!(Origin: Auto + Clone + Copy + Debug + PartialEq + Eq);

implements!(ParseMoveError: Auto + Clone + Debug + PartialEq + Eq + Error + Display);

implements!(ParseNameError: Auto + Clone + Debug + PartialEq + Eq + Error + Display);

numbered!(Kind { Pawn, Lance, Knight, Silver, Bishop, Rook, Gold, King, PromotedPawn,
    PromotedLance, PromotedKnight, PromotedSilver, Horse, Dragon });
const _: usize = Kind::COUNT;
const _: [Kind; 14] = Kind::ALL;
const _: [Kind; 7] = Kind::IN_HAND;
implements!(Kind: Auto + Clone + Copy + Debug + PartialEq + Eq + Hash + Display);
methods! { Kind:
    const fn promoted(this: Kind) -> Option<Kind>;
    const fn unpromoted(this: Kind) -> Kind;
    const fn is_promoted(this: Kind) -> bool;
    const fn in_full_set(this: Kind) -> u32;
}

implements!(Piece: Auto + Clone + Copy + PartialEq + Eq + Hash + Display + Debug);
methods! { Piece:
    const fn new(color: Color, kind: Kind) -> Piece;
    const fn color(this: Piece) -> Color;
    const fn kind(this: Piece) -> Kind;
}

implements!(Position: Auto + Clone + PartialEq + Eq
    + for<'a> TryFrom<&'a Setup, Error = SetupError> + FromStr<Err = SfenError> + Display
    + Debug);
methods! { Position:
    fn start() -> Position;
    fn try_play(this: &Position, mv: Move) -> Result<Position, Foul>;
    fn is_legal(this: &Position, mv: Move) -> bool;
    fn legal_moves(this: &Position) -> Vec<Move>;
    fn count_legal_moves(this: &Position) -> u32;
    fn perft(this: &Position, depth: u32) -> u64;
    fn piece_at(this: &Position, square: Square) -> Option<Piece>;
    fn pieces(this: &Position) -> impl Iterator<Item = (Square, Piece)>;
    fn hand(this: &Position, color: Color) -> &Hand;
    fn side_to_move(this: &Position) -> Color;
    fn king(this: &Position, color: Color) -> Option<Square>;
    fn plies(this: &Position) -> u32;
    fn in_check(this: &Position) -> bool;
    fn key(this: &Position) -> u64;
    fn to_setup(this: &Position) -> Setup;
}

fields!(Setup { board: [Option<Piece>; 81], hands: [Hand; 2], side_to_move: Color, plies: u32 });
const _: u32 = Setup::MAX_PLIES;
implements!(Setup: Auto + Clone + Debug + PartialEq + Eq + Default);

variants!(SetupError { SurplusPieces(Kind, u32), SurplusKing(Color), CapturableKing(Color),
    MoveNumber, .. });
implements!(SetupError: Auto + Clone + Copy + Debug + PartialEq + Eq + Error + Display);

variants!(SfenError { FieldCount(usize), RankCount(usize), RankWidth(u8), Piece(u8, String),
    Side(String), Hands(String), MoveNumber(String), Setup(SetupError), .. });
implements!(SfenError: Auto + Clone + Debug + PartialEq + Eq + Error + Display + From<SetupError>);

const _: usize = Square::COUNT;
implements!(Square: Auto + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Hash + Display
    + Debug);
implements!([u8; 81]: Index<Square, Output = u8>);
implements!([u8; 81]: IndexMut<Square>);
methods! { Square:
    const fn new(file: u8, rank: u8) -> Option<Square>;
    fn all() -> impl DoubleEndedIterator<Item = Square>;
    const fn file(this: Square) -> u8;
    const fn rank(this: Square) -> u8;
    const fn index(this: Square) -> usize;
}
