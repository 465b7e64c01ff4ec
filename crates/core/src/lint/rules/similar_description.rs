use crate::{
    item::Field,
    lint::{Problem, Rule, Spot},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "similar-description",
    finds: "Two prompts, or two resources, whose descriptions have the same words apart from order, \
        plurals and fillers, or of which a long one only adds a word to the other.",
    why: || phrase!("A model cannot tell the two apart, and will sometimes read the wrong one"),
    bad: "# resources/eu.yaml\ndescription: The shipping rates.\nuri: rates://eu\ntext: 5 EUR\n\
        # resources/us.yaml\ndescription: Rates for shipping.\nuri: rates://us\ntext: 6 USD",
    good: "# resources/eu.yaml\ndescription: Shipping rates in Europe.\nuri: rates://eu\ntext: 5 EUR\n\
        # resources/us.yaml\ndescription: Shipping rates in America.\nuri: rates://us\ntext: 6 USD",
    ..Rule::WARNING
};

/// The problem of an item for which [`crate::lint::Twins`] has found the item `name`.
pub fn similar_to(name: &str, allow: &[String]) -> Option<Problem> {
    let phrase = phrase!("The description reads almost the same as that of “{name}”", name);
    (!RULE.is_silenced(allow)).then(|| RULE.problem(Spot::new(Field::Description, phrase)))
}
