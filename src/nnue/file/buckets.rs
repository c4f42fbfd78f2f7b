//! Which bucket scheme picks among an SFNN's layer stacks. The file gives only their number.

use super::NetworkError;
use crate::nnue::Shape;
use crate::nnue::buckets::Buckets;

/// What the files say of the shape.
pub(super) struct ShapeHints {
    /// All of it but the bucket scheme.
    pub(super) sizes: Shape,
    pub(super) stacks: usize,
    pub(super) has_progress_section: bool,
    pub(super) has_progress_file: bool,
    /// The shape that the description names, which may be wrong.
    pub(super) described: Option<Shape>,
}

/// The shape, and what was assumed to arrive at it.
pub(super) fn infer_buckets(
    hints: &ShapeHints,
    wanted: Option<Shape>,
) -> Result<(Shape, Option<String>), NetworkError> {
    if let Some(shape) = wanted.filter(|shape| hints.allows(shape)) {
        return Ok((shape, None));
    }
    let ShapeHints { sizes, stacks, .. } = *hints;
    let described = hints.described.filter(|shape| hints.allows(shape));
    let has_progress = hints.has_progress_section || hints.has_progress_file;
    let mut schemes = Buckets::all();
    schemes.retain(|&buckets| hints.allows(&Shape { buckets, ..sizes }));
    // Progress weights outweigh the description: some files that go by them say k3k3.
    schemes.sort_by_key(|&scheme| {
        (scheme.progress.is_some() != has_progress, described.is_none_or(|it| it.buckets != scheme))
    });
    let Some((&buckets, others)) = schemes.split_first() else {
        let cause =
            format!("{stacks} layer stacks, which no known bucket scheme has; is it truncated?");
        return Err(NetworkError::Unsupported(cause));
    };
    let shape = Shape { buckets, shards: described.and_then(|shape| shape.shards), ..sizes };
    let others: Vec<_> = others.iter().map(Buckets::to_string).collect();
    let assumption =
        format!("assumed {buckets} for its {stacks} layer stacks, and not {}", others.join(" or "));
    Ok((shape, (!others.is_empty()).then_some(assumption)))
}

impl ShapeHints {
    /// Whether the sections of a file of that shape would be as long as they are.
    fn allows(&self, shape: &Shape) -> bool {
        let sizes = |it: &Shape| (it.architecture, it.features, it.layers()[0], it.hidden[1]);
        sizes(shape) == sizes(&self.sizes)
            && shape.buckets.suits(self.stacks)
            && (shape.buckets.progress.is_some() || !self.has_progress_section)
    }
}
