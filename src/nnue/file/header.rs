//! How every `nn.bin` begins: a version, a hash of the shape, a description, and the feature
//! transformer's hash. Files that we write end their description with a checksum of all else.

use std::hash::Hasher;
use std::num::NonZeroU16;

use twox_hash::XxHash64;

use super::NetworkError;
use super::reader::Reader;

pub(in crate::nnue) const VERSION: u32 = 0x7af3_2f16;
/// Those of Stockfish's networks, and of the layer stacks that tatara writes for rshogi.
const FOREIGN_VERSIONS: [u32; 2] = [0x7af3_2f20, 0x7af3_2f21];
const MAX_DESCRIPTION: u32 = 1 << 20;
/// Sixteen hexadecimal digits follow it.
const CHECKSUM_KEY: &str = ", tachiai_xxh64=";

/// The first K-P-S format has no checksum, and later ones must. The third has more attack features.
/// The fourth is K-P-S_hm, and the fifth states its width.
pub(super) const KPS_VERSION: u8 = WIDE_VERSION;
/// That of `kpshm` files of any other width than 256.
pub(super) const WIDE_VERSION: u8 = 5;
/// That of `kpshm` files of width 256.
pub(super) const MIRRORED_VERSION: u8 = 4;
/// That of `kps` files with every attack feature.
pub(super) const ALL_ATTACKS_VERSION: u8 = 3;

/// What each layer stack of an SFNN begins with.
pub(in crate::nnue) const STACK_HASH: u32 = 0x6333_718a;

/// Words of a description that tell of inputs which are not computed here.
const UNSUPPORTED_INPUTS: [(&str, &str); 4] = [
    ("threat", "threat inputs"),
    ("psqt=", "a PSQT section"),
    ("effectbucket", "effect-bucket inputs"),
    ("halfkpe9", "HalfKPE9 features"),
];
/// Likewise of activations. Nothing else in a classic file tells of them.
const UNSUPPORTED_ACTIVATIONS: [(&str, &str); 3] = [
    ("sqrclippedrelu", "squared activation (SCReLU) in the classic layout"),
    ("screlu", "squared activation (SCReLU) in the classic layout"),
    ("pairwise", "pairwise activation in the classic layout"),
];

pub(super) struct Header {
    pub(super) hash: u32,
    pub(super) description: String,
    pub(super) checksum: Option<u64>,
    pub(super) transformer_hash: u32,
    /// The word after that hash, in a K-P-S file that states its width.
    pub(super) kps_width: Option<u32>,
}

impl Header {
    pub(super) fn read(reader: &mut Reader) -> Result<Self, NetworkError> {
        if reader.len < 4 && !VERSION.to_le_bytes().starts_with(&reader.peek(0, 4)?) {
            return Err(NetworkError::NotANetwork);
        }
        let version = reader.word()?;
        if FOREIGN_VERSIONS.contains(&version) {
            let format = "the format of Stockfish or rshogi, and not YaneuraOu's";
            return Err(NetworkError::Unsupported(format.into()));
        } else if version != VERSION {
            return Err(NetworkError::NotANetwork);
        }
        let (hash, len) = (reader.word()?, reader.word()?);
        let text = reader.skip(len.into())?;
        if len > MAX_DESCRIPTION {
            return Err(NetworkError::Damaged("its description is over a megabyte long"));
        }
        let text = reader.peek(text.start, len.into())?;
        let (description, checksum) = split_checksum(&String::from_utf8_lossy(&text));
        let transformer_hash = reader.word()?;
        let states_width = transformer_hash == kps_hash(WIDE_VERSION);
        let kps_width = states_width.then(|| reader.word()).transpose()?;
        Ok(Self { hash, description, checksum, transformer_hash, kps_width })
    }

    #[cfg(any(test, feature = "cli"))]
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let checksum =
            self.checksum.map_or(String::new(), |sum| format!("{CHECKSUM_KEY}{sum:016x}"));
        self.bytes_with(&format!("{}{checksum}", self.description))
    }

    fn bytes_with(&self, text: &str) -> Vec<u8> {
        let words = [VERSION, self.hash, text.len() as u32].map(u32::to_le_bytes);
        let last_words = [self.transformer_hash].into_iter().chain(self.kps_width);
        let mut bytes = [words.as_flattened(), text.as_bytes()].concat();
        bytes.extend(last_words.flat_map(u32::to_le_bytes));
        bytes
    }

    /// A hash of the header without its checksum, to which the rest of the file is to be added.
    pub(super) fn hasher(&self) -> XxHash64 {
        let mut hasher = XxHash64::with_seed(0);
        hasher.write(&self.bytes_with(&self.description));
        hasher
    }

    /// In the classic layout.
    pub(super) fn stack_hash(&self) -> u32 {
        self.hash ^ self.transformer_hash
    }

    pub(super) fn kps_version(&self) -> Option<u8> {
        let version = self.transformer_hash.to_le_bytes()[3];
        (self.transformer_hash == kps_hash(version)).then_some(version)
    }

    /// Unsupported inputs that the description speaks of anywhere. That may be mere prose, so it
    /// only serves to explain a file whose lengths are wrong.
    pub(super) fn mentioned_inputs(&self) -> Option<&'static str> {
        let description = self.description.to_ascii_lowercase();
        UNSUPPORTED_INPUTS.iter().find(|(word, _)| description.contains(word)).map(|sign| sign.1)
    }

    /// Refuses what would otherwise fail to load for no clear reason, or load and be misread.
    pub(super) fn check_support(&self, is_classic: bool) -> Result<(), NetworkError> {
        let description = self.description.to_ascii_lowercase();
        let mut signs =
            UNSUPPORTED_INPUTS.iter().chain(UNSUPPORTED_ACTIVATIONS.iter().filter(|_| is_classic));
        if let Some(&(_, name)) =
            signs.find(|(word, _)| fields(&description).any(|field| field.contains(word)))
        {
            return Err(NetworkError::Unsupported(name.into()));
        }
        match (self.kps_version(), self.checksum) {
            (None, _) | (Some(1), None) | (Some(2..=KPS_VERSION), Some(_)) => Ok(()),
            (Some(0..=KPS_VERSION), _) => {
                Err(NetworkError::Damaged("its format and its checksum do not go together"))
            }
            _ => Err(NetworkError::Unsupported("a K-P-S format that needs a newer tachiai".into())),
        }
    }
}

pub(super) fn kps_hash(version: u8) -> u32 {
    u32::from_le_bytes([b'K', b'P', b'S', version])
}

fn split_checksum(text: &str) -> (String, Option<u64>) {
    let split = text.rsplit_once(CHECKSUM_KEY).and_then(|(description, digits)| {
        let checksum = u64::from_str_radix(digits, 16).ok()?;
        (format!("{checksum:016x}") == digits).then(|| (description.to_owned(), Some(checksum)))
    });
    split.unwrap_or_else(|| (text.to_owned(), None))
}

/// The parts of a description that a trainer wrote, such as `key=value` or `layer[32]`, but for
/// those that turn something off.
fn fields(description: &str) -> impl Iterator<Item = &str> {
    let is_off = |field: &str| ["=0", "=false", "=none"].iter().any(|off| field.ends_with(off));
    let words = description.split(|it: char| it.is_whitespace() || ",;".contains(it));
    words.filter(move |word| word.contains(['=', '[']) && !is_off(word))
}

/// The word that follows `key` in a description.
pub(super) fn field<'a>(description: &'a str, key: &str) -> Option<&'a str> {
    let rest = &description[description.find(key)? + key.len()..];
    rest.split(|it: char| !it.is_ascii_alphanumeric() && !"_+-".contains(it)).next()
}

pub(super) fn stated_scale(description: &str) -> Option<NonZeroU16> {
    field(&description.to_ascii_lowercase(), "fv_scale=")?.parse().ok()
}
