use crate::{
    item::{Field, Kind},
    lint::{Rule, Spot, Subject},
    phrase,
    words::significant,
};

pub const RULE: Rule = Rule {
    name: "vague-description",
    finds: "A description that adds nothing to the name and title but words such as “data” or “stuff”.",
    why: || phrase!("A model cannot tell from it when the item is the right one"),
    bad: "# resources/app-settings.yaml\ndescription: The app settings data.\n\
        uri: config://app\ntext: dark",
    good: "# resources/app-settings.yaml\ndescription: The theme that new users start with.\n\
        uri: config://app\ntext: dark",
    in_draft,
    ..Rule::WARNING
};

const EMPTY_WORDS: &str = "command contains content data description doc document file general get \
    helper here info information misc prompt provides resource returns some stuff tbd text things \
    todo useful various 一些 这个 相关 数据 信息 内容 文件 文档 资源 提示词 描述 待补充";

fn in_draft(Subject { item, .. }: &Subject) -> Vec<Spot> {
    if item.kind() == Kind::Snippet || item.description.trim().is_empty() {
        return Vec::new();
    }
    let known = significant(&format!("{} {} {EMPTY_WORDS}", item.name, item.title));
    let said = significant(&item.description);
    // A long name can say enough by itself.
    let is_vague = said.len() <= 6 && said.is_subset(&known);
    Vec::from_iter(is_vague.then(|| {
        Spot::new(Field::Description, phrase!("The description says no more than the name"))
    }))
}
