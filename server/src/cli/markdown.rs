//! The Markdown that reports are written in.

pub fn table<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let lines =
        [header.join(" | "), ["---"; N].join(" | ")].into_iter().chain(rows.map(|row| row.join(" | ")));
    lines.map(|line| format!("| {line} |\n")).collect()
}

/// Somebody's words, on one line and with nothing in them that Markdown or a terminal would act on.
pub fn text(words: &str) -> String {
    let escape = |letter: char| match letter {
        _ if letter.is_control() => " ".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' => format!("\\{letter}"),
        _ => letter.to_string(),
    };
    words.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_stay_one_cell_of_plain_text() {
        assert_eq!(super::text("a|b\n<i>[c](d)\x1b"), r"a\|b \<i\>\[c\](d) ");
    }
}
