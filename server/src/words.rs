//! Wording for the operator's messages.

/// "1 fault", "2 faults".
pub fn counted(count: usize, noun: &str) -> String {
    app::format::plural(count as u64, noun)
}

/// An enum whose variants are words in forms and in the store.
macro_rules! worded {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.word())
            }
        }

        impl std::str::FromStr for $name {
            type Err = engine::units::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let found = Self::ALL.iter().copied().find(|variant| variant.word() == text);
                found.ok_or_else(|| engine::units::ParseError::new(text, format!("one of {}", [$($word),+].join(", "))))
            }
        }
    };
}
pub(crate) use worded;
