//! The names of opening systems and castles.

use super::Language;
use crate::opening::{Castle, System};

impl Language {
    pub(crate) fn system(self, system: System) -> &'static str {
        match system {
            System::Yagura => self.pick("Yagura", "矢倉"),
            System::BishopExchange => self.pick("Bishop Exchange", "角換わり"),
            System::WrongDiagonalBishop => self.pick("Wrong Diagonal Bishop", "筋違い角"),
            System::DoubleWing => self.pick("Double Wing", "相掛かり"),
            System::SidePawnCapture => self.pick("Side Pawn Capture", "横歩取り"),
            System::Gangi => self.pick("Gangi", "雁木"),
            System::RightFourthFileRook => self.pick("Right Fourth File Rook", "右四間飛車"),
            System::StaticRook => self.pick("Static Rook", "居飛車"),
            System::CentralRook => self.pick("Central Rook", "中飛車"),
            System::FourthFileRook => self.pick("Fourth File Rook", "四間飛車"),
            System::ThirdFileRook => self.pick("Third File Rook", "三間飛車"),
            System::OpposingRook => self.pick("Opposing Rook", "向かい飛車"),
            System::FirstFileRook => self.pick("First File Rook", "一間飛車"),
        }
    }

    pub(crate) fn castle(self, castle: Castle) -> &'static str {
        match castle {
            Castle::StaticAnaguma => self.pick("Static Rook Anaguma", "居飛車穴熊"),
            Castle::LeftAnaguma => self.pick("Left Anaguma", "左穴熊"),
            Castle::RangingAnaguma => self.pick("Ranging Rook Anaguma", "振り飛車穴熊"),
            Castle::Millennium => self.pick("Millennium", "ミレニアム囲い"),
            Castle::SilverCrown => self.pick("Silver Crown", "銀冠"),
            Castle::DiamondMino => self.pick("Diamond Mino", "ダイヤモンド美濃"),
            Castle::HighMino => self.pick("High Mino", "高美濃囲い"),
            Castle::KimuraMino => self.pick("Kimura Mino", "木村美濃"),
            Castle::Mino => self.pick("Mino", "美濃囲い"),
            Castle::HalfMino => self.pick("Half Mino", "片美濃囲い"),
            Castle::LeftMino => self.pick("Left Mino", "左美濃"),
            Castle::SilverYagura => self.pick("Silver Yagura", "銀矢倉"),
            Castle::Yagura => self.pick("Yagura", "矢倉囲い"),
            Castle::HalfYagura => self.pick("Half Yagura", "片矢倉"),
            Castle::Gangi => self.pick("Gangi", "雁木囲い"),
            Castle::Elmo => self.pick("Elmo", "エルモ囲い"),
            Castle::PeerlessGolds => self.pick("Peerless Golds", "金無双"),
            Castle::RightKing => self.pick("Right King", "右玉"),
            Castle::Nakahara => self.pick("Nakahara", "中原囲い"),
            Castle::CentralHouse => self.pick("Central House", "中住まい"),
            Castle::Boat => self.pick("Boat", "舟囲い"),
            Castle::Crab => self.pick("Crab", "カニ囲い"),
        }
    }
}
