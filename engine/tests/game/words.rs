//! The word filter.

use crate::support::CODEX;

#[test]
fn foul_text_is_caught_however_it_is_cased_or_spelt() {
    for text in ["What a BASTARD.", "this is sh1t", "(bullshitting)"] {
        assert!(CODEX.blocks_text(text), "{text}");
    }
}

#[test]
fn innocent_text_passes() {
    for text in ["Who really needs a classic support mod?", "455 damage", "Scunthorpe", "", "強い"] {
        assert!(!CODEX.blocks_text(text), "{text}");
    }
}

#[test]
fn a_name_may_not_pass_for_staff_or_hide_a_word_in_its_spacing() {
    let spaced = ["b-a-s-t-a-r-d", "Bi tch", "Big Bas tards", "xXb i t c hXx", "Game Master", "Sir A d min"];
    for name in ["Support", "The_Adm1n"].into_iter().chain(spaced) {
        assert!(CODEX.blocks_name(name), "{name}");
    }
}

#[test]
fn innocent_words_that_meet_in_a_blocked_one_make_a_name() {
    for name in ["Rabbit Chaser", "Mad Hobbit Chief", "Bit Chaser", "Grass Hole", "Cassandra 455"] {
        assert!(!CODEX.blocks_name(name), "{name}");
    }
}
