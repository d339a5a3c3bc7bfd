//! The animated background of the four highest grades.

use engine::units::Grade;
use leptos::prelude::*;

use super::grade_class;

/// Fills its positioned parent. Put it before the art, and position the art, so that it lies under it.
#[component]
pub fn Aura(#[prop(into)] grade: Option<Grade>) -> impl IntoView {
    grade.filter(|&grade| grade >= Grade::Abyssal).map(|grade| {
        view! { <span class=format!("aura {}", grade_class(grade))><i /><i /><i /></span> }
    })
}
