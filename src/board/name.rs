//! The error of the types that read from a name.

/// Text that is none of a type's names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the name '{0:.40}' is unknown")]
pub struct ParseNameError(String);

impl ParseNameError {
    pub(crate) fn new(text: &str) -> Self {
        Self(text.to_owned())
    }
}
