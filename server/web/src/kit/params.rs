//! A page's query, or a form's fields.

use std::fmt::Display;
use std::str::FromStr;

use axum::Form;
use axum::extract::{FromRequest, Request};
use axum::http::{StatusCode, Uri};
use service::feedback::plain_text;
use store::StoreError;

use super::{Page, PageResult};

#[derive(Default)]
pub struct Params(Vec<(String, String)>);

impl<S: Send + Sync> FromRequest<S> for Params {
    type Rejection = Page;

    async fn from_request(request: Request, state: &S) -> PageResult<Self> {
        let Form(fields) = Form::<Vec<(String, String)>>::from_request(request, state)
            .await
            .map_err(|refusal| Page::refusal(refusal.status(), refusal.body_text()))?;
        Ok(Self(fields.into_iter().map(|(name, value)| (name, plain_text(&value))).collect()))
    }
}

impl Params {
    /// The query of a request that also has a form.
    pub fn of(uri: &Uri) -> Self {
        Self(form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes()).into_owned().collect())
    }

    /// Empty if it is absent.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// For a filter, which chooses nothing unless it can be read.
    pub fn choice<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name).parse().ok()
    }

    /// For a field that the page fills in, or offers a choice for.
    pub fn required<T: FromStr<Err: Display>>(&self, name: &str) -> FormResult<T> {
        self.get(name).parse().map_err(|cause| unusable(format_args!("The {name} cannot be read: {cause}.")))
    }

    /// For a field that is typed, where a parser's own words would be no help.
    pub fn typed<T: FromStr>(&self, name: &str, advice: &str) -> FormResult<T> {
        self.choice(name).ok_or_else(|| unusable(advice))
    }

    pub fn text(&self, name: &str, longest: usize) -> FormResult<String> {
        let text = self.get(name);
        match text.chars().count() {
            length if length > longest => {
                Err(unusable(format_args!("The {name} has {length} characters, and may have {longest}.")))
            }
            _ => Ok(text.to_owned()),
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// Whether the search `q` is found in any of these.
    pub fn finds<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> bool {
        let sought = self.get("q").to_lowercase();
        texts.into_iter().any(|text| text.to_lowercase().contains(&sought))
    }

    /// The query of the same page, with one parameter replaced.
    pub fn with(&self, name: &str, value: impl Display) -> String {
        let kept = self.0.iter().filter(|(key, value)| key != name && !value.is_empty());
        let mut query = form_urlencoded::Serializer::new(String::new());
        format!("?{}", query.extend_pairs(kept).append_pair(name, &value.to_string()).finish())
    }

    /// A query of only these parameters.
    pub fn keeping(&self, names: &[&str]) -> String {
        let kept = self.0.iter().filter(|(key, value)| names.contains(&key.as_str()) && !value.is_empty());
        format!("?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(kept).finish())
    }
}

pub enum FormError {
    /// Its sender can put it right, so it is best shown again with these words.
    Unusable(String),
    Other(Page),
}

pub type FormResult<T> = Result<T, FormError>;

/// Refuses a form that could be read, but not carried out.
pub fn unusable(reason: impl Display) -> FormError {
    FormError::Unusable(reason.to_string())
}

impl From<FormError> for Page {
    fn from(error: FormError) -> Self {
        match error {
            FormError::Unusable(words) => {
                Self::refusal(StatusCode::UNPROCESSABLE_ENTITY, words).titled("Nothing was changed")
            }
            FormError::Other(page) => page,
        }
    }
}

impl From<Page> for FormError {
    fn from(page: Page) -> Self {
        Self::Other(page)
    }
}

impl From<StoreError> for FormError {
    fn from(error: StoreError) -> Self {
        Self::Other(error.into())
    }
}
