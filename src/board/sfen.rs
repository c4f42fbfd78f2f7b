//! SFEN, the one-line text of a position.

use std::fmt;
use std::str::FromStr;

use super::{Color, Hand, Kind, Piece, Position, Setup, SetupError, Square};

/// Why text is not the SFEN of a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SfenError {
    /// Too few or too many fields.
    #[error("SFEN has a board, a side to move, hands and a move number, but found {0} field(s)")]
    FieldCount(usize),
    /// A board without nine ranks.
    #[error("the SFEN board has {0} ranks instead of 9")]
    RankCount(usize),
    /// A rank, counted from the top, without nine squares.
    #[error("rank {0} of the SFEN board does not have 9 squares")]
    RankWidth(u8),
    /// Something on a rank that is no piece.
    #[error("'{1}' on rank {0} of the SFEN board is not a piece")]
    Piece(u8, String),
    /// A side to move other than `b` or `w`.
    #[error("the side to move is '{0:.20}' instead of b or w")]
    Side(String),
    /// Hands that cannot be read.
    #[error("the hands '{0:.40}' are not '-' or pieces such as R2Pb18p")]
    Hands(String),
    /// A move number that cannot be read.
    #[error("'{0:.20}' is not a move number")]
    MoveNumber(String),
    /// Readable text whose position is impossible.
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl FromStr for Position {
    type Err = SfenError;

    /// Reads SFEN. The move number may be left out, and hands may come in any order.
    fn from_str(text: &str) -> Result<Self, SfenError> {
        let fields: Vec<&str> = text.split_whitespace().collect();
        let (board, side, hands, number) = match fields[..] {
            [board, side, hands] => (board, side, hands, "1"),
            [board, side, hands, number] => (board, side, hands, number),
            _ => return Err(SfenError::FieldCount(fields.len())),
        };
        let setup = Setup {
            board: read_board(board)?,
            side_to_move: match side {
                "b" => Color::Black,
                "w" => Color::White,
                _ => return Err(SfenError::Side(side.to_owned())),
            },
            hands: read_hands(hands).ok_or_else(|| SfenError::Hands(hands.to_owned()))?,
            plies: match number.parse::<u32>() {
                // Opening books write 0 for "any".
                Ok(number) => number.saturating_sub(1),
                Err(_) => return Err(SfenError::MoveNumber(number.to_owned())),
            },
        };
        Ok(Self::try_from(&setup)?)
    }
}

fn read_piece(letter: char, promoted: bool) -> Option<Piece> {
    let color = if letter.is_ascii_uppercase() { Color::Black } else { Color::White };
    let kind = Kind::from_letter(letter.to_ascii_uppercase())?;
    Some(Piece::new(color, if promoted { kind.promoted()? } else { kind }))
}

fn read_board(text: &str) -> Result<[Option<Piece>; Square::COUNT], SfenError> {
    let ranks = text.split('/').count();
    if ranks != 9 {
        return Err(SfenError::RankCount(ranks));
    }
    let mut board = [None; Square::COUNT];
    for (rank, row) in (1..).zip(text.split('/')) {
        for (file, piece) in (1..=9).rev().zip(read_rank(rank, row)?) {
            board[Square::new(file, rank).expect("both run from 1 to 9")] = piece;
        }
    }
    Ok(board)
}

fn read_rank(rank: u8, row: &str) -> Result<[Option<Piece>; 9], SfenError> {
    let mut cells = [None; 9];
    let mut filled = 0;
    let mut symbols = row.chars();
    while let Some(symbol) = symbols.next() {
        if let Some(gap @ 1..) = symbol.to_digit(10) {
            filled += gap as usize;
            continue;
        }
        let promoted = symbol == '+';
        let letter = if promoted { symbols.next().unwrap_or(' ') } else { symbol };
        let piece = read_piece(letter, promoted).ok_or_else(|| {
            let sign = if promoted { "+" } else { "" };
            SfenError::Piece(rank, format!("{sign}{letter}"))
        })?;
        *cells.get_mut(filled).ok_or(SfenError::RankWidth(rank))? = Some(piece);
        filled += 1;
    }
    if filled == 9 { Ok(cells) } else { Err(SfenError::RankWidth(rank)) }
}

fn read_hands(text: &str) -> Option<[Hand; 2]> {
    let mut hands = [Hand::default(); 2];
    if text == "-" {
        return Some(hands);
    }
    for entry in text.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
        let letter = entry.chars().next_back()?;
        let piece = read_piece(letter, false)?;
        let count = match entry.strip_suffix(letter)? {
            "" => 1,
            digits => digits.parse::<u8>().ok()?,
        };
        hands[piece.color()].add(piece.kind(), count.into());
    }
    Some(hands)
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in 1..=9 {
            for run in self.row(rank).chunk_by(|a, b| a.is_none() && b.is_none()) {
                match run[0] {
                    Some(piece) => write!(f, "{piece}")?,
                    None => write!(f, "{}", run.len())?,
                }
            }
            f.write_str(if rank < 9 { "/" } else { " " })?;
        }
        f.write_str(["b ", "w "][self.side_to_move()])?;
        if Color::ALL.iter().all(|&color| self.hand(color).is_empty()) {
            f.write_str("-")?;
        }
        for color in Color::ALL {
            for (kind, count) in self.hand(color).iter() {
                if count > 1 {
                    write!(f, "{count}")?;
                }
                write!(f, "{}", Piece::new(color, kind))?;
            }
        }
        write!(f, " {}", self.plies().min(Setup::MAX_PLIES) + 1)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
