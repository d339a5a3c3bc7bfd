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
    for name in ["Support", "The_Adm1n", "b-a-s-t-a-r-d"] {
        assert!(CODEX.blocks_name(name), "{name}");
    }
    assert!(!CODEX.blocks_name("Cassandra 455"));
}
