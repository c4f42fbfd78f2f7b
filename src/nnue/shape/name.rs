//! Shapes in YaneuraOu's spelling: `halfkp_256x2_32_32`, `SFNN_halfka2_1024_7_64_k3k3`.

use std::fmt;
use std::str::FromStr;

use strum::VariantArray;

use super::{Architecture, Shape, Shards};
use crate::nnue::buckets::Buckets;
use crate::nnue::features::FeatureSet;

/// Older spellings, and what stands for each today.
const ALIASES: [(&str, &str); 11] = [
    ("sfnn1536", "sfnn_halfkahm2_1536_15_32_k3k3"),
    ("kp256", "kp_256x2_32_32"),
    ("halfkp_vm", "halfkpvm"),
    ("king3_by_king3", "k3k3"),
    ("king9_by_king9", "k9k9"),
    ("king9z_by_king9z", "k9k9z"),
    ("king9zone_by_king9zone", "k9k9z"),
    ("king13z_by_king13z", "k13k13z"),
    ("king13zone_by_king13zone", "k13k13z"),
    ("king21_by_king21", "k21k21"),
    ("king29_by_king29", "k29k29"),
];

/// Text that names no shape which can be loaded.
#[derive(Clone, Debug, thiserror::Error)]
#[error("expected a shape such as halfkp_256x2_32_32 or SFNN_halfka2_1024_7_64_k3k3")]
#[non_exhaustive]
pub struct ParseShapeError;

impl FeatureSet {
    fn edition_name(self) -> String {
        self.to_string().to_ascii_lowercase().replace(['-', '+', '_'], "")
    }

    fn from_edition_name(name: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|features| features.edition_name() == name)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, hidden: [first, second], .. } = *self;
        let features = self.features.edition_name();
        match self.architecture {
            Architecture::Classic => write!(f, "{features}_{width}x2_{first}_{second}")?,
            Architecture::Sfnn => write!(f, "SFNN_{features}_{width}_{first}_{second}")?,
        }
        if let Some(Shards { common, count }) = self.shards {
            write!(f, "_c{common}_s{}x{count}", (width - common) / count)?;
        }
        if self.buckets != Buckets::default() {
            write!(f, "_{}", self.buckets)?;
        }
        Ok(())
    }
}

impl FromStr for Shape {
    type Err = ParseShapeError;

    fn from_str(name: &str) -> Result<Self, ParseShapeError> {
        let name = name.trim().to_ascii_lowercase().replace('-', "_");
        let name = ALIASES.iter().fold(name, |name, (old, new)| name.replace(old, new));
        let name = name.trim_start_matches("yaneuraou_engine_").trim_start_matches("nnue_");
        let words: Vec<_> = name.split('_').collect();
        parse(&words).filter(Self::is_valid).ok_or(ParseShapeError)
    }
}

fn parse(words: &[&str]) -> Option<Shape> {
    let sizes = |first: &str, second: &str| Some([first.parse().ok()?, second.parse().ok()?]);
    match *words {
        ["sfnn", features, width, first, second, ref rest @ ..] => {
            let (features, width) = (FeatureSet::from_edition_name(features)?, width.parse().ok()?);
            let shards = parse_shards(rest, width);
            let buckets = Buckets::from_words(&rest[if shards.is_some() { 2 } else { 0 }..])?;
            Some(Shape { shards, buckets, ..Shape::sfnn(features, width, sizes(first, second)?) })
        }
        [features, width, first, second] => {
            let width = width.strip_suffix("x2")?.parse().ok()?;
            Some(Shape::classic(
                FeatureSet::from_edition_name(features)?,
                width,
                sizes(first, second)?,
            ))
        }
        _ => None,
    }
}

/// From words that begin as `c1024_s256x8` does.
fn parse_shards(words: &[&str], width: usize) -> Option<Shards> {
    let [common, shards, ..] = words else { return None };
    let (size, count) = shards.strip_prefix('s')?.split_once('x')?;
    let numbers = [common.strip_prefix('c')?, size, count].map(|it| it.parse::<u16>().ok());
    let [common, size, count] = [numbers[0]?, numbers[1]?, numbers[2]?].map(usize::from);
    (common + size * count == width).then_some(Shards { common, count })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_reads_as_the_usual_one() {
        for (name, usual) in [
            ("NNUE_halfkp_768x2_16_64", "halfkp_768x2_16_64"),
            ("YANEURAOU_ENGINE_NNUE_HALFKP_VM_256X2_32_32", "halfkpvm_256x2_32_32"),
            ("NNUE_KP256", "kp_256x2_32_32"),
            (" halfkahm1_512x2-8-96 ", "halfkahm1_512x2_8_96"),
            ("SFNN1536", "SFNN_halfkahm2_1536_15_32_k3k3"),
            (
                "SFNN_KA2_64_8_64_progress4_king9_by_king9_hand4",
                "SFNN_ka2_64_8_64_hand4_k9k9_progress4",
            ),
            ("sfnn_ka2_3072_7_64_c1024_s256x8_k3k3", "SFNN_ka2_3072_7_64_c1024_s256x8_k3k3"),
        ] {
            assert_eq!(name.parse::<Shape>().unwrap().to_string(), usual);
        }
    }

    #[test]
    fn an_impossible_shape_is_refused() {
        for name in [
            "",
            "halfkpe9_256x2_32_32",
            "halfkp_256_32_32",
            "halfkp_0x2_32_32",
            "kps_512x2_32_32",
            "kpshm_384x2_32_32",
            "halfkp_256x2_32_32_k3k3",
            "SFNN_ka2_64_18446744073709551615_64",
            "SFNN_ka2_64_6_64",
            "SFNN_ka2_64_7_64_k3k3_k9k9",
            "SFNN_ka2_64_7_64_progress5",
            "SFNN_ka2_64_7_64_c64_s0x0",
            "SFNN_ka2_1024_7_64_c0_s64x8",
        ] {
            assert!(name.parse::<Shape>().is_err(), "{name}");
        }
    }
}
