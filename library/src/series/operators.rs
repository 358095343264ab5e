//! What [`Series`](super::Series) and [`Polynomial`](crate::polynomial::Polynomial) have in common.

/// Given `a += &b`, defines `a += b`, and `a + b` with either side owned or borrowed. Likewise for
/// any other operator.
macro_rules! binary_operator {
    ($Type:ident, $Op:ident $op:ident, $Assign:ident $assign:ident) => {
        impl<const M: u32> std::ops::$Assign for $Type<M> {
            #[track_caller]
            fn $assign(&mut self, other: Self) {
                std::ops::$Assign::$assign(self, &other);
            }
        }

        operator_by_assignment!($Type, $Op $op, $Assign $assign);
    };
}

/// Given `a += b`, defines `a + b` and `&a + b`. Likewise for any other operator.
macro_rules! operator_by_assignment {
    ($Type:ident, $Op:ident $op:ident, $Assign:ident $assign:ident) => {
        impl<const M: u32, T> std::ops::$Op<T> for $Type<M>
        where
            Self: std::ops::$Assign<T>,
        {
            type Output = Self;
            #[track_caller]
            fn $op(mut self, other: T) -> Self {
                std::ops::$Assign::$assign(&mut self, other);
                self
            }
        }

        impl<const M: u32, T> std::ops::$Op<T> for &$Type<M>
        where
            $Type<M>: std::ops::$Assign<T>,
        {
            type Output = $Type<M>;
            #[track_caller]
            fn $op(self, other: T) -> $Type<M> {
                std::ops::$Op::$op(self.clone(), other)
            }
        }
    };
}

/// Defines an operator with an integer literal on its left, as in `1 - f`. The type's `constant`
/// method makes the left side.
macro_rules! literal_operator {
    ($Type:ident, $Op:ident $op:ident) => {
        impl<const M: u32> std::ops::$Op<&$Type<M>> for i32 {
            type Output = $Type<M>;
            #[track_caller]
            fn $op(self, other: &$Type<M>) -> $Type<M> {
                std::ops::$Op::$op(other.constant(self), other)
            }
        }

        impl<const M: u32> std::ops::$Op<$Type<M>> for i32 {
            type Output = $Type<M>;
            #[track_caller]
            fn $op(self, other: $Type<M>) -> $Type<M> {
                std::ops::$Op::$op(self, &other)
            }
        }
    };
}

pub(crate) use {binary_operator, literal_operator, operator_by_assignment};
