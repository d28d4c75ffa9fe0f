//! The tuples that the standard traits cover.

/// Calls `$apply!` for each length, with two type parameters and the index for each element.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        for_each_tuple!($apply [] A M 0 B N 1 C O 2 D P 3 E Q 4 F R 5 G U 6 H V 7 I W 8 J X 9 K Y 10 L Z 11);
    };
    ($apply:ident [$($done:tt)*]) => {};
    ($apply:ident [$($done:tt)*] $type:ident $way:ident $index:tt $($rest:tt)*) => {
        $apply!($($done)* $type $way $index);
        for_each_tuple!($apply [$($done)* $type $way $index] $($rest)*);
    };
}
