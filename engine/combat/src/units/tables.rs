//! One value for each grade or rarity.

use std::ops::Index;

use super::{Grade, Rarity};

macro_rules! table_by {
    ($name:ident, $key:ty) => {
        #[derive(Debug, Clone, Copy, PartialEq)]
        pub struct $name<T>(pub [T; <$key>::COUNT]);

        impl<T> $name<T> {
            pub fn from_fn(value: impl FnMut($key) -> T) -> Self {
                Self(<$key>::ALL.map(value))
            }
        }

        impl<T: Copy + Into<f64>> $name<T> {
            pub fn total(&self) -> f64 {
                self.0.map(Into::into).iter().sum()
            }
        }

        impl<T> Index<$key> for $name<T> {
            type Output = T;

            fn index(&self, key: $key) -> &T {
                &self.0[key.index()]
            }
        }
    };
}

table_by!(ByGrade, Grade);
table_by!(ByRarity, Rarity);
