//! A value that is bound to a statement.

use std::borrow::Cow;

use engine::units::Time;
use sqlx::Any;
use sqlx::any::AnyArguments;
use sqlx::query::Query;

use crate::AccountId;

/// PostgreSQL wants to know the type even of a null.
pub(super) enum Value<'a> {
    Integer(Option<i64>),
    Real(Option<f64>),
    Text(Option<Cow<'a, str>>),
    Bytes(Option<Vec<u8>>),
}

impl Value<'_> {
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Integer(number) => Value::Integer(number),
            Self::Real(number) => Value::Real(number),
            Self::Text(text) => Value::Text(text.map(|text| text.into_owned().into())),
            Self::Bytes(bytes) => Value::Bytes(bytes),
        }
    }

    pub fn bind_to<'q>(&self, query: Query<'q, Any, AnyArguments>) -> Query<'q, Any, AnyArguments> {
        match self {
            Self::Integer(number) => query.bind(*number),
            Self::Real(number) => query.bind(*number),
            Self::Text(text) => query.bind(text.as_deref()),
            Self::Bytes(bytes) => query.bind(bytes.as_deref()),
        }
    }
}

macro_rules! values_from {
    ($($value:ident: $kind:ty => $made:expr,)+) => {$(
        impl<'a> From<$kind> for Value<'a> {
            fn from($value: $kind) -> Self {
                $made
            }
        }
    )+};
}

values_from! {
    number: Option<i64> => Self::Integer(number),
    number: i64 => Self::Integer(Some(number)),
    number: u64 => number.cast_signed().into(),
    number: u32 => i64::from(number).into(),
    flag: bool => i64::from(flag).into(),
    account: AccountId => account.0.into(),
    time: Time => time.0.into(),
    time: Option<Time> => time.map(|time| time.0.cast_signed()).into(),
    number: f64 => Self::Real(Some(number)),
    bytes: Vec<u8> => Self::Bytes(Some(bytes)),
    text: String => Self::Text(Some(text.into())),
    text: &'a str => Self::Text(Some(text.into())),
}
