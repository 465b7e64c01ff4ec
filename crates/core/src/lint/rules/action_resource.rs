use std::sync::LazyLock;

use regex::Regex;

use crate::{
    item::Field,
    lint::{Rule, Spot, Subject},
    phrase,
};

pub const RULE: Rule = Rule {
    name: "action-resource",
    finds: "A resource whose address or description says that reading it does something, such as \
        refresh or delete. Documentation of an action passes.",
    why: || {
        phrase!(
            "A read changes nothing, and agents repeat or cache it without asking. An action belongs in a tool"
        )
    },
    bad: "# resources/cache.yaml\ndescription: Refreshes the price cache.\nuri: cache://refresh\ntext: Done.",
    good: "# resources/cache.yaml\ndescription: When prices were last fetched.\nuri: cache://status\ntext: At noon.",
    in_draft,
    ..Rule::WARNING
};

const VERBS: &str =
    "refresh|delete|remove|reset|clear|purge|restart|reload|create|update|send|cancel";

static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
    [
        format!(r"(?i)[/:=]({VERBS})(?:$|[/?{{&])"),
        format!(r"(?i)^((?:{VERBS})(?:e?s)?) (?:the|an?|all|every) |^(刷新|删除|清空|清除|重置|重启)"),
        r"(?i)\b(?:how|guide|docs?|documentation|reference|policy|steps)\b|文档|说明|如何|接口|指南|规则".to_owned(),
    ]
    .map(|pattern| Regex::new(&pattern).expect("the pattern is valid"))
});

fn in_draft(Subject { item, .. }: &Subject) -> Vec<Spot> {
    let Some(resource) = item.resource() else { return Vec::new() };
    let [in_address, in_description, documentation] = &*PATTERNS;
    let texts = [
        (Field::Uri, in_address, &resource.uri),
        (Field::Description, in_description, &item.description),
    ];
    if texts.iter().any(|(_, _, text)| documentation.is_match(text)) {
        return Vec::new();
    }
    Vec::from_iter(texts.into_iter().find_map(|(field, pattern, text)| {
        let word = pattern.captures(text)?.iter().skip(1).flatten().next()?.as_str();
        Some(Spot::new(field, phrase!("“{word}” is an action, so this should be a tool", word)))
    }))
}
