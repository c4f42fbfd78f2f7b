//! Numbering features one group after another.

/// The number of each group's first feature, and then the number of all, for an enum of groups with
/// a `const fn len`. It is a macro because constant code cannot call a trait's methods.
macro_rules! first_features {
    ($Group:ident) => {{
        let (mut firsts, mut group) = ([0; $Group::COUNT + 1], 0);
        while group < $Group::COUNT {
            firsts[group + 1] = firsts[group] + $Group::VARIANTS[group].len();
            group += 1;
        }
        firsts
    }};
}

pub(crate) use first_features;
