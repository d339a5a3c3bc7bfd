//! Declaring a door: its server function, and the method of the server that it calls.

/// Declares the server function `POST /api/<name>`, whose body is one call to the server's `$api`.
///
/// A `Retried` call is sent until it is answered. A `SentOnce` call must not take effect long after it
/// was asked for, as a reset must not.
macro_rules! server_function {
    (
        $(#[$doc:meta])*
        $sending:ident fn $name:ident($($(#[$($option:tt)+])? $argument:ident: $kind:ty),*) -> $answer:ty
            = $api:ident::$method:ident($($passed:expr),*)
    ) => {
        // `endpoint` takes only a string literal, which pasting makes from the name.
        pastey::paste! {
            $(#[$doc])*
            #[leptos::server(
                name = [<$name:camel Arguments>],
                prefix = "/api",
                endpoint = "" $name,
                protocol = $crate::protocol::$sending
            )]
            pub async fn $name($($(#[$($option)+])? $argument: $kind),*) -> Result<$answer, DoorError> {
                $crate::protocol::caller::<dyn $api>()?.$method($($passed),*).await
            }
        }
    };
}

/// Declares doors, and a trait with a method of the same name for each, after any that are given.
macro_rules! doors {
    (
        $api:ident { $(fn $method:ident(&self, $($given:ident: $given_kind:ty),*) -> $gives:ty;)* }
        $(
            $(#[$doc:meta])*
            $sending:ident fn $name:ident($($(#[$($option:tt)+])? $argument:ident: $kind:ty),*) -> $answer:ty;
        )+
    ) => {
        /// The server's half of these doors, for one caller.
        #[cfg(feature = "ssr")]
        pub trait $api: Send + Sync {
            $(fn $method(&self, $($given: $given_kind),*) -> $crate::protocol::ApiFuture<'_, $gives>;)*
            $(fn $name(&self, $($argument: $kind),*) -> $crate::protocol::ApiFuture<'_, $answer>;)+
        }

        $($crate::declare::server_function! {
            $(#[$doc])*
            $sending fn $name($($(#[$($option)+])? $argument: $kind),*) -> $answer = $api::$name($($argument),*)
        })+
    };
}

pub(crate) use doors;
pub(crate) use server_function;
