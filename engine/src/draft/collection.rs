//! Records the forms that an account has met and owned. Every change to a creature passes through here.

use super::Draft;
use crate::account::{Creature, Feats, Knowledge, Record};
use crate::units::{FormId, Grade};

impl Draft<'_> {
    pub(crate) fn learn(&mut self, form: FormId, knowledge: Knowledge) {
        if self.account.knowledge(form) < knowledge {
            let mut entry = self.account.collection_entry(form.line);
            entry.forms[form.stage.index()] = knowledge;
            self.put(Record::Collection(entry));
        }
    }

    pub(crate) fn edit_feats(&mut self, edit: impl FnOnce(&mut Feats)) {
        let mut feats = self.account.feats.clone();
        edit(&mut feats);
        self.put(Record::Feats(feats));
    }

    pub(super) fn note_owned(&mut self, creature: &Creature) {
        let (feats, void_line) =
            (&self.account.feats, (creature.grade == Grade::Void).then_some(creature.form.line));
        if !feats.grades.contains(&creature.grade)
            || void_line.is_some_and(|line| !feats.void_lines.contains(&line))
        {
            self.edit_feats(|feats| {
                feats.grades.insert(creature.grade);
                feats.void_lines.extend(void_line);
            });
        }
        self.learn(creature.form, if creature.mutant { Knowledge::Mutant } else { Knowledge::Acquired });
    }
}
