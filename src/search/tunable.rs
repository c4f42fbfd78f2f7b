//! The macro behind [`params`](super::params): constants, or under `tune` values that can be set.

/// A search parameter that a tuner can set while the engine runs.
#[cfg(feature = "tune")]
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(super) value: &'static std::sync::atomic::AtomicI32,
    pub(crate) range: std::ops::RangeInclusive<i32>,
    pub(crate) step: i32,
}

#[cfg(feature = "tune")]
impl Tunable {
    pub(crate) fn get(&self) -> i32 {
        self.value.load(std::sync::atomic::Ordering::Relaxed)
    }

    pub(crate) fn put(&self, value: i32) {
        self.value.store(value, std::sync::atomic::Ordering::Relaxed);
    }
}

#[cfg(not(feature = "tune"))]
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $min:literal..=$max:literal, $step:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub(super) const fn $name() -> i32 {
            const { assert!(matches!($value, $min..=$max) && $step > 0) };
            $value
        }
    )*};
}

#[cfg(feature = "tune")]
macro_rules! tunables {
    ($($(#[$doc:meta])* $name:ident = $value:literal, $min:literal..=$max:literal, $step:literal;)*) => {
        use std::sync::atomic::{AtomicI32, Ordering};

        use super::tunable::Tunable;

        struct Values {
            $($name: AtomicI32,)*
        }

        static VALUES: Values = Values { $($name: AtomicI32::new($value),)* };

        pub(crate) static TUNABLES: &[Tunable] = &[$(
            Tunable { name: stringify!($name), value: &VALUES.$name, range: $min..=$max, step: $step },
        )*];

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                VALUES.$name.load(Ordering::Relaxed)
            }
        )*
    };
}

pub(super) use tunables;
