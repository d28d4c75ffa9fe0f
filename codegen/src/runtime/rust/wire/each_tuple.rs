//! A macro for implementing a trait for tuples of 1 to 12 elements, as the standard library does.

/// Calls `$apply!` once for each tuple length from 1 to 12. Each element gets three tokens: a type
/// parameter for its value, one for its `EntryReader` or `EntryWriter`, and its index. For a pair,
/// the call is `$apply!(A M 0 B N 1)`.
macro_rules! for_each_tuple {
    ($apply:ident) => {
        for_each_tuple!($apply [] A M 0 B N 1 C O 2 D P 3 E Q 4 F R 5 G U 6 H V 7 I W 8 J X 9 K Y 10 L Z 11);
    };
    ($apply:ident [$($done:tt)*]) => {};
    ($apply:ident [$($done:tt)*] $type:ident $adapter:ident $index:tt $($rest:tt)*) => {
        $apply!($($done)* $type $adapter $index);
        for_each_tuple!($apply [$($done)* $type $adapter $index] $($rest)*);
    };
}
