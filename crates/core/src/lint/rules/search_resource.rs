use crate::{
    address::Address,
    item::Field,
    lint::{Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "search-resource",
    finds: "A URI template with a variable that searches, sorts or filters, such as `query` or `sort`.",
    why: || {
        phrase!(
            "An address names one thing, and few agents let a model fill in a template. A search belongs in a tool, and serving with --tools adds one"
        )
    },
    bad: "# resources/articles.yaml\ndescription: Posts that match some words.\n\
        uri: blog://posts{?query,sort}\ntext: Posts on {{ query }}.",
    good: "# resources/articles.yaml\ndescription: One post, by its number.\n\
        uri: blog://posts/{id}\ntext: Post {{ id }}.",
    in_draft,
    ..Rule::WARNING
};

const NAMES: &str = "q query search searchterm keyword keywords filter filters sort sortby orderby";

fn in_draft(Subject { item, .. }: &Subject) -> Vec<Spot> {
    let address = item.resource().and_then(|resource| Address::parse(&resource.uri).ok());
    let searches =
        |name: &&str| NAMES.split(' ').any(|n| n.eq_ignore_ascii_case(&name.replace('_', "")));
    let found = address.iter().flat_map(Address::variables).find(searches);
    Vec::from_iter(found.map(|name| {
        Spot::new(Field::Uri, phrase!("“{name}” makes this a search, so it should be a tool", name))
    }))
}
