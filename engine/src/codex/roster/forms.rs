//! `creatures.csv`, and the two tables that must agree with it.

use std::collections::BTreeSet;

use crate::codex::rules::RarityRow;
use crate::codex::sheet::{Reader, Row, Table, record};
use crate::units::{Axis, FormId, Level, LineId, Rarity, Stage, Type, Types};

record! {
    pub struct Form {
        id: FormId = "ID",
        line_key: String = "Line_ID",
        stage: Stage = "Stage",
        name: String = "Name",
        primary: Type = "Type_Primary",
        secondary: Option<Type> = "Type_Secondary",
        tertiary: Option<Type> = "Type_Tertiary",
        rarity: Rarity = "Rarity",
        home_zone: u8 = "Home_Zone",
        advances_at: Option<Level> = "Evolve_Level",
        attack: Axis = "Grade_Attack",
        defense: Axis = "Grade_Defense",
        utility: Axis = "Grade_Utility",
        speed: Axis = "Grade_Speed",
        description: String = "Description",
    }
}

impl Form {
    /// Its types, the primary first.
    pub fn type_list(&self) -> impl Iterator<Item = Type> {
        [Some(self.primary), self.secondary, self.tertiary].into_iter().flatten()
    }

    pub fn types(&self) -> Types {
        self.type_list().collect()
    }
}

pub(super) fn load<'a>(reader: &'a Reader<'a>, rarities: Option<&[RarityRow]>) -> Option<Vec<[Form; 3]>> {
    let table = reader.table("creatures.csv").keyed("ID", |form: &Form| form.id);
    let mut names = BTreeSet::new();
    for form in table.iter() {
        check_form(form);
        form.require(names.insert(form.name.to_lowercase()), "Name", "another form has this name");
        if let Some(rarities) = rarities {
            check_bands(form, &rarities[form.rarity.index()]);
        }
    }

    let lines = rarities?.iter().map(|rarity| rarity.lines).fold(0, u16::saturating_add);
    let expected = LineId::first(lines).flat_map(|line| Stage::all().map(move |stage| line.form(stage)));
    let table = table.covering("ID", expected, |form| form.id);
    table.whole()?.as_chunks().0.iter().for_each(check_line);
    check_counts(&table, rarities?);

    let lines = table.into_values()?.as_chunks().0.to_vec();
    Some(lines)
}

fn check_form(form: &Row<Form>) {
    form.require(
        form.stage == form.id.stage,
        "Stage",
        format_args!("{} is stage {}", form.id, form.id.stage),
    );
    form.require(form.name.chars().all(char::is_alphabetic), "Name", "a name is one word");
    form.require(
        form.primary.can_be_primary(),
        "Type_Primary",
        format_args!("{} is never a first type", form.primary),
    );
    form.require(
        form.types().iter().count() == form.type_list().count(),
        "Type_Secondary",
        "a type is repeated",
    );
    let advances = form.stage < Stage::MAX;
    form.require(
        form.advances_at.is_some() == advances,
        "Evolve_Level",
        "stages 1 and 2 have one; stage 3 has none",
    );
}

fn check_bands(form: &Row<Form>, rarity: &RarityRow) {
    let sum: u8 = [form.attack, form.defense, form.utility, form.speed].map(Axis::get).iter().sum();
    let (name, min, max) = (rarity.rarity, rarity.sum_min, rarity.sum_max);
    let reason = format_args!("the four grades sum to {sum}; {name} needs {min} to {max}");
    form.require((min..=max).contains(&sum), "Grade_Attack", reason);

    let band = rarity.advance_min.iter().zip(rarity.advance_max).nth(form.stage.index());
    if let (Some(level), Some((&min, max))) = (form.advances_at, band) {
        let reason = format_args!("{name} advances from this stage at {min} to {max}");
        form.require((min..=max).contains(&level), "Evolve_Level", reason);
    }
}

fn check_line(forms: &[Row<Form>; 3]) {
    let key = forms[2].name.to_uppercase();
    for form in forms {
        form.require(form.line_key == key, "Line_ID", format_args!("expected {key}, the last form's name"));
        form.require(form.rarity == forms[0].rarity, "Rarity", "differs from the line's first form");
        form.require(form.home_zone == forms[0].home_zone, "Home_Zone", "differs from the line's first form");
    }
}

fn check_counts(table: &Table<Form>, rarities: &[RarityRow]) {
    for RarityRow { rarity, lines, .. } in rarities {
        let found = table.iter().filter(|form| form.stage == Stage::MIN && form.rarity == *rarity).count();
        table.require(
            found == usize::from(*lines),
            format_args!("there are {found} {rarity} lines, not {lines}"),
        );
    }
    for kind in Type::ALL {
        table.require(
            table.iter().any(|form| form.types().contains(kind)),
            format_args!("no creature is {kind}"),
        );
    }
}
