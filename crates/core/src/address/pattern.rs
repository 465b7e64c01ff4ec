//! Matching, and testing for overlap, in time bounded by the product of the two lengths.

use std::collections::HashSet;

use super::{
    Part,
    units::{self, Unit},
};

#[derive(Debug, Clone)]
pub struct Pattern {
    steps: Vec<Step>,
    variables: usize,
    literal_len: usize,
}

#[derive(Debug, Clone, Copy)]
enum Step {
    Literal(Unit),
    /// The next `steps` may be skipped.
    Optional {
        steps: usize,
    },
    /// The first unit of a value.
    First(Slot),
    /// Any number of further units.
    Rest(Slot),
}

#[derive(Debug, Clone, Copy)]
struct Slot {
    variable: usize,
    wide: bool,
    /// Takes as little as it can, so that an optional variable after it gets its share.
    lazy: bool,
}

impl Step {
    fn accepts(self, unit: Unit) -> bool {
        match self {
            Step::Literal(literal) => literal == unit,
            Step::Optional { .. } => false,
            Step::First(slot) | Step::Rest(slot) => {
                slot.wide || !b"/?#".map(Unit::from).contains(&unit)
            }
        }
    }

    /// The steps that can be reached from this one, at `index`, without taking a unit.
    fn skips(self, index: usize) -> impl Iterator<Item = usize> {
        let (near, far) = match self {
            Step::Optional { steps } => (Some(index + 1), Some(index + 1 + steps)),
            Step::Rest(_) => (Some(index + 1), None),
            Step::Literal(_) | Step::First(_) => (None, None),
        };
        near.into_iter().chain(far)
    }

    /// The step that follows taking a unit.
    fn next(self, index: usize) -> usize {
        if matches!(self, Step::Rest(_)) { index } else { index + 1 }
    }
}

impl Pattern {
    pub fn new(parts: &[Part]) -> Self {
        let mut pattern = Self { steps: Vec::new(), variables: 0, literal_len: 0 };
        for (index, part) in parts.iter().enumerate() {
            match part {
                Part::Literal(text) => {
                    let units = if index == 0 { units::of_uri(text) } else { units::of(text) };
                    pattern.literal_len += units.len();
                    pattern.steps.extend(units.into_iter().map(Step::Literal));
                }
                Part::Variable(variable) => {
                    let lead = units::of(&variable.lead);
                    if !lead.is_empty() {
                        pattern.steps.push(Step::Optional { steps: lead.len() + 2 });
                    }
                    let lazy = matches!(parts.get(index + 1), Some(Part::Variable(_)));
                    let slot = Slot { variable: pattern.variables, wide: variable.wide, lazy };
                    pattern.steps.extend(lead.into_iter().map(Step::Literal));
                    pattern.steps.extend([Step::First(slot), Step::Rest(slot)]);
                    pattern.variables += 1;
                }
            }
        }
        pattern
    }

    pub fn literal_len(&self) -> usize {
        self.literal_len
    }

    pub fn prefix(&self) -> String {
        let literals = self.steps.iter().map_while(|step| match step {
            Step::Literal(unit) => Some(*unit),
            _ => None,
        });
        units::spell(&literals.collect::<Vec<_>>())
    }

    /// Each variable's value, empty for an optional one that is absent.
    pub fn captures(&self, uri: &[Unit]) -> Option<Vec<String>> {
        // Working backwards: can the steps from `index` on take the units from `at` on?
        let width = uri.len() + 1;
        let mut fits = vec![false; (self.steps.len() + 1) * width];
        fits[self.steps.len() * width + uri.len()] = true;
        let takes = |fits: &[bool], index: usize, at: usize| {
            let step = self.steps[index];
            at < uri.len() && step.accepts(uri[at]) && fits[step.next(index) * width + at + 1]
        };
        for (index, step) in self.steps.iter().enumerate().rev() {
            for at in (0..width).rev() {
                fits[index * width + at] =
                    takes(&fits, index, at) || step.skips(index).any(|to| fits[to * width + at]);
            }
        }
        if !fits[0] {
            return None;
        }

        let mut values = vec![Vec::new(); self.variables];
        let (mut index, mut at) = (0, 0);
        while let Some(&step) = self.steps.get(index) {
            let skip = step.skips(index).find(|to| fits[to * width + at]);
            let lazy = matches!(step, Step::Rest(Slot { lazy: true, .. }));
            if let Some(to) = skip.filter(|_| lazy || !takes(&fits, index, at)) {
                index = to;
                continue;
            }
            if let Step::First(slot) | Step::Rest(slot) = step {
                values[slot.variable].push(uri[at]);
            }
            (index, at) = (step.next(index), at + 1);
        }
        values.iter().map(|value| units::decode(value)).collect()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let mut seen = HashSet::new();
        let mut pending = vec![(0, 0)];
        while let Some((i, j)) = pending.pop() {
            if !seen.insert((i, j)) {
                continue;
            }
            let (ours, theirs) = (self.steps.get(i).copied(), other.steps.get(j).copied());
            pending.extend(ours.into_iter().flat_map(|step| step.skips(i)).map(|to| (to, j)));
            pending.extend(theirs.into_iter().flat_map(|step| step.skips(j)).map(|to| (i, to)));
            match (ours, theirs) {
                (None, None) => return true,
                (Some(a), Some(b)) => {
                    let unit = match (a, b) {
                        (Step::Literal(unit), _) | (_, Step::Literal(unit)) => unit,
                        _ => b'a'.into(),
                    };
                    if a.accepts(unit) && b.accepts(unit) {
                        pending.push((a.next(i), b.next(j)));
                    }
                }
                _ => {}
            }
        }
        false
    }
}
