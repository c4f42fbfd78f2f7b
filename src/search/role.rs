//! What sets a search's threads apart. Threads that searched alike would mostly repeat each other's work.

use super::params;

/// The number of kinds of helper, after which they repeat.
const VARIETIES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Keeps the time, asks the solver, and gives the result.
    Main,
    /// Only fills the TT and the shared histories. Helpers are numbered from 1.
    Helper(usize),
}

impl Role {
    pub(super) fn is_main(self) -> bool {
        self == Self::Main
    }

    /// Every other helper runs ahead by leaving out half the iterations: by turns, the even and the odd.
    pub(super) fn skips_iteration(self, depth: i32) -> bool {
        let variety = self.variety();
        variety % 2 == 1 && depth > 1 && (depth + variety / 2) % 2 == 0
    }

    /// How much wider its aspiration windows are than the main thread's.
    pub(super) fn extra_aspiration(self) -> i32 {
        params::aspiration_per_helper() * self.variety()
    }

    fn variety(self) -> i32 {
        match self {
            Self::Main => 0,
            Self::Helper(number) => (number % VARIETIES) as i32,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_main_thread_makes_every_iteration_and_helpers_that_skip_share_them_out() {
        let iterations =
            |role: Role| (1..=7).filter(|&it| !role.skips_iteration(it)).collect::<Vec<_>>();
        assert_eq!(iterations(Role::Main), [1, 2, 3, 4, 5, 6, 7]);
        assert_eq!(iterations(Role::Helper(1)), [1, 3, 5, 7]);
        assert_eq!(iterations(Role::Helper(2)), iterations(Role::Main));
        assert_eq!(iterations(Role::Helper(3)), [1, 2, 4, 6]);
    }
}
