//! Writing the classic layout, which is the one that the trainer makes.

use std::hash::Hasher;

use super::header::{ALL_ATTACKS_VERSION, Header, MIRRORED_VERSION, WIDE_VERSION};
use super::reader::padded;
use super::{LayerFile, NetworkFile, classic};
use crate::nnue::features::FeatureSet;
use crate::nnue::features::attack::{ATTACK_STEP, EARLY_ATTACK_FEATURES, WIDTH_STEP};
use crate::nnue::shape::Architecture;

impl NetworkFile {
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        debug_assert_eq!(self.shape.architecture, Architecture::Classic);
        let stack_hash = classic::stack_hash(&self.shape);
        let mut body: Vec<u8> =
            self.biases.iter().chain(&self.weights).flat_map(|n| n.to_le_bytes()).collect();
        body.extend(self.attack_weights.iter().flat_map(|n| n.to_le_bytes()));
        body.extend(stack_hash.to_le_bytes());
        body.extend(self.stacks[0].iter().flat_map(LayerFile::to_bytes));

        let is_early = self.attack_weights.len() == EARLY_ATTACK_FEATURES * ATTACK_STEP;
        let kps_version = match self.shape.features {
            FeatureSet::Kps if is_early => 1 + u8::from(self.has_checksum),
            FeatureSet::Kps => ALL_ATTACKS_VERSION,
            FeatureSet::KpsHm if self.shape.width != WIDTH_STEP => WIDE_VERSION,
            _ => MIRRORED_VERSION,
        };
        let transformer_hash = classic::transformer_hash(&self.shape, kps_version);
        let (hash, description) = (transformer_hash ^ stack_hash, self.description.clone());
        let kps_width = (kps_version == WIDE_VERSION).then_some(self.shape.width as u32);
        let mut header = Header { hash, description, checksum: None, transformer_hash, kps_width };
        let mut hasher = header.hasher();
        hasher.write(&body);
        header.checksum = self.has_checksum.then(|| hasher.finish());
        [header.to_bytes(), body].concat()
    }
}

impl LayerFile {
    pub(in crate::nnue) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.biases.iter().flat_map(|n| n.to_le_bytes()).collect();
        for row in (0..self.biases.len()).map(|output| self.row(output)) {
            bytes.extend(bytemuck::cast_slice::<_, u8>(row));
            bytes.resize(bytes.len() + padded(row.len()) - row.len(), 0);
        }
        bytes
    }
}
