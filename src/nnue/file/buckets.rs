//! Which bucket scheme picks among an SFNN's layer stacks, and what the user is told of each
//! guess. The file gives only the number of stacks.

use super::NetworkError;
use super::error::counted;
use crate::nnue::Shape;
use crate::nnue::buckets::Buckets;

/// How many alternatives to a guess are named.
const MAX_LISTED: usize = 3;

/// What the files say of the shape.
pub(super) struct ShapeHints<'a> {
    /// All of it but the bucket scheme.
    pub(super) sizes: Shape,
    /// Less likely hidden sizes that fit as well.
    pub(super) other_sizes: &'a [Shape],
    pub(super) stacks: usize,
    pub(super) has_progress_section: bool,
    pub(super) has_progress_file: bool,
    /// The shape that the description names, which may be wrong.
    pub(super) described: Option<Shape>,
    /// Likewise the number of stacks.
    pub(super) described_stacks: Option<usize>,
}

/// The shape, and what was assumed to arrive at it.
pub(super) fn infer_buckets(
    hints: &ShapeHints,
    wanted: Option<Shape>,
) -> Result<(Shape, Option<String>), NetworkError> {
    if let Some(shape) = wanted.filter(|shape| hints.allows(shape)) {
        return Ok((shape, hints.shortcut_note(&shape)));
    }
    let schemes = hints.schemes(hints.has_progress_file);
    let wants_more = wanted.is_some_and(|shape| shape.buckets.count() > hints.stacks);
    if let Some(described) = hints.more_stacks().filter(|_| schemes.is_empty() || wants_more) {
        return Err(NetworkError::MissingStacks { found: hints.stacks, described });
    }
    let (&buckets, others) = schemes.split_first().ok_or_else(|| hints.no_scheme())?;
    let shards = hints.described().and_then(|shape| shape.shards);
    Ok((Shape { buckets, shards, ..hints.sizes }, hints.assumption(buckets, others)))
}

impl ShapeHints<'_> {
    /// Whether the sections of a file of that shape would be as long as they are.
    fn allows(&self, shape: &Shape) -> bool {
        let sizes = |it: &Shape| (it.architecture, it.features, it.layers()[0], it.hidden[1]);
        sizes(shape) == sizes(&self.sizes)
            && shape.buckets.suits(self.stacks)
            && (shape.buckets.progress.is_some() || !self.has_progress_section)
    }

    fn described(&self) -> Option<Shape> {
        self.described.filter(|shape| self.allows(shape))
    }

    /// The description's number of stacks, if the file has fewer.
    fn more_stacks(&self) -> Option<usize> {
        self.described_stacks.filter(|&described| described > self.stacks)
    }

    /// Those that the file allows, likeliest first.
    fn schemes(&self, has_progress_file: bool) -> Vec<Buckets> {
        let has_progress = self.has_progress_section || has_progress_file;
        let described = self.described().map(|shape| shape.buckets);
        let mut schemes = Buckets::all();
        schemes.retain(|&buckets| self.allows(&Shape { buckets, ..self.sizes }));
        // Progress weights outweigh the description: some files that go by them say k3k3.
        schemes.sort_by_key(|&scheme| {
            let by_progress = scheme.progress.is_some();
            (has_progress && !by_progress, Some(scheme) != described, by_progress)
        });
        schemes
    }

    fn no_scheme(&self) -> NetworkError {
        let stacks = counted(self.stacks, "layer stack");
        let kind = if self.has_progress_section { " by progress" } else { "" };
        let cause = format!("{stacks}, which no known bucket scheme{kind} has; is it truncated?");
        NetworkError::Unsupported(cause)
    }

    fn assumption(&self, buckets: Buckets, others: &[Buckets]) -> Option<String> {
        let stacks = counted(self.stacks, "layer stack");
        let truncation = self.more_stacks().map(|described| {
            format!("it may be truncated: it has {stacks}, and its description counts {described}")
        });
        let sizes = alternatives(self.other_sizes.iter().map(hidden_sizes)).map(|rest| {
            format!("assumed hidden sizes {}, and not {rest}", hidden_sizes(&self.sizes))
        });
        let scheme = alternatives(others.iter().map(Buckets::to_string))
            .map(|rest| format!("assumed {buckets} for its {stacks}, and not {rest}"));
        let advice = if self.schemes(false).first() == Some(&buckets) {
            "EvalShape settles it"
        } else {
            "the progress.bin beside it decided that: if it is another network's, remove it or set EvalShape"
        };
        let advice = (sizes.is_some() || scheme.is_some()).then(|| advice.to_owned());
        [truncation, sizes, scheme, advice].into_iter().flatten().reduce(|a, b| format!("{a}; {b}"))
    }

    /// The lengths allow a `wanted` shape with or without the shortcut, but the weights may not.
    fn shortcut_note(&self, wanted: &Shape) -> Option<String> {
        let sizes = hidden_sizes(&self.sizes);
        (wanted.hidden != self.sizes.hidden).then(|| match self.sizes.has_shortcut() {
            true => {
                format!("but its zero padding points to hidden sizes {sizes}, with the shortcut")
            }
            false => format!("but its weights point to hidden sizes {sizes}, without the shortcut"),
        })
    }
}

fn hidden_sizes(shape: &Shape) -> String {
    format!("{}_{}", shape.hidden[0], shape.hidden[1])
}

/// As in "a, b, c or 2 more".
fn alternatives(mut names: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let mut listed: Vec<_> = names.by_ref().take(MAX_LISTED).collect();
    listed.extend((names.len() > 0).then(|| format!("{} more", names.len())));
    let last = listed.pop()?;
    Some(if listed.is_empty() { last } else { format!("{} or {last}", listed.join(", ")) })
}
