//! Each of these uses an item as a program outside the crate could.

/// The type has these traits.
macro_rules! implements {
    ($type:ty: $($traits:tt)+) => {
        const _: () = {
            const fn check<T: $($traits)+>() {}
            check::<$type>();
        };
    };
}

/// The type has methods that can be called with these signatures.
macro_rules! methods {
    ($type:ty:) => {};
    ($type:ty: const fn $name:ident($($arg:ident: $of:ty),*) -> $result:ty; $($rest:tt)*) => {
        const _: () = {
            const fn call($($arg: $of),*) -> $result {
                <$type>::$name($($arg),*)
            }
        };
        methods! { $type: $($rest)* }
    };
    ($type:ty: fn $name:ident($($arg:ident: $of:ty),*) $(-> $result:ty)?; $($rest:tt)*) => {
        const _: () = {
            fn call($($arg: $of),*) $(-> $result)? {
                <$type>::$name($($arg),*)
            }
        };
        methods! { $type: $($rest)* }
    };
}

/// The struct has these public fields.
macro_rules! fields {
    ($type:ident { $($field:ident: $of:ty,)+ .. }) => {
        $(const _: fn($type) -> $of = |it| it.$field;)+
    };
    ($type:ident { $($field:ident: $of:ty),+ }) => {
        fields!($type { $($field: $of,)+ .. });
        const _: fn($($of),+) -> $type = |$($field),+| $type { $($field),+ };
    };
}

/// The enum has these variants.
macro_rules! variants {
    ($type:ident { $($name:ident $(($($of:ty),+))? $({ $($field:ident: $is:ty),+ })?,)+ .. }) => {
        $(variant!($type::$name $(($($of),+))? $({ $($field: $is),+ })?);)+
    };
    ($type:ident { $($name:ident $(($($of:ty),+))?),+ }) => {
        variants!($type { $($name $(($($of),+))?,)+ .. });
        const _: fn($type) = |($($type::$name { .. })|+)| {};
    };
}

macro_rules! variant {
    ($type:ident::$name:ident) => {
        const _: $type = $type::$name;
    };
    ($type:ident::$name:ident($($of:ty),+)) => {
        const _: fn($($of),+) -> $type = $type::$name;
    };
    ($type:ident::$name:ident { $($field:ident: $of:ty),+ }) => {
        const _: fn($($of),+) -> $type = |$($field),+| $type::$name { $($field),+ };
    };
}

/// The enum has these variants, which `as` numbers from 0.
macro_rules! numbered {
    ($type:ident { $($name:ident),+ $(, .. $($never:lifetime)?)? }) => {
        variants!($type { $($name),+ $(, .. $($never)?)? });
        const _: () = {
            let (numbers, mut index) = ([$($type::$name as usize),+], 0);
            while index < numbers.len() {
                assert!(numbers[index] == index);
                index += 1;
            }
        };
    };
}
